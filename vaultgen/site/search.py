"""The data for navigation and search. They are written as scripts, since `file://` has no fetch."""

import json
import re
from html import escape, unescape
from urllib.parse import quote

from vaultgen.obsidian.solutions import SOLUTIONS_ID
from vaultgen.site.catalog import Catalog, Page
from vaultgen.site.tex_text import tex_text

_HEADING = re.compile(r'<h[1-6] id="([^"]*)">(.*?)</h[1-6]>', re.S)
_MATH = re.compile(r'<span class="math[^"]*">([^<]*)</span>')
_PASSAGE_END = re.compile(
    r'</(?:p|li|tr|dd|pre|summary|figcaption|div)>(?!<p><span class="math display)|<[ou]l\b[^<>]*>'
)
_STRESS = re.compile(r"</?(?:strong|em)>")
_ASIDE = re.compile(r"(?=<(?:pre|tr|summary)\b)")
# What generated notes hold that explains nothing: sources, footers, bare pointers and imports.
_FILLER = re.compile(
    r"<details[^<>]*><summary[^<>]*><span>(?:Reproduce|Where the numbers come from)<.*?</details>"
    r"|<hr><p>(?:Previous|Next): .*?</p>"
    r"|<p>(?:From |<em>[\w ]+, after )<a [^<>]*>[^<>]*</a>\.(?:</em>)?</p>"
    r'|<span class="k">(?:import|from)</span>[^\n]*\n',
    re.S,
)
# By the start of their ids, the generated notes that repeat or apply what a lesson explains.
_SECONDARY = (
    "Home.md", "Exercises/", SOLUTIONS_ID, "Recaps/", "Reference/Flashcards", "Reference/Formula",
    "results/",
)  # fmt: skip
_INLINE_TAG = re.compile(r"</?(?:a|b|code|del|em|i|mark|span|strong)(?: [^<>]*)?>")
_BLOCK_TAG = re.compile(r'<pre class="base">[^<]*|<[^<>]*>')


def pages_script(catalog: Catalog, search_address: str) -> bytes:
    """The navigation and the graph, shared by all pages so that a page's size stays constant."""
    pages = catalog.in_reading_order()
    numbers = {page: number for number, page in enumerate(pages)}

    def branch(page: Page) -> object:
        if page.kind != "folder":
            return numbers[page]
        children = [branch(child) for child in page.children]
        return {"title": page.title, "url": quote(page.address), "children": children}

    records = [
        {
            "title": page.title,
            "url": quote(page.address),
            "kind": page.kind,
            "folder": page.path.rpartition("/")[0],
            "links": [numbers[target] for target in page.links],
        }
        for page in pages
    ]
    return _script(
        "VaultPages", {"pages": records, "tree": branch(catalog.root), "text": search_address}
    )


def search_script(catalog: Catalog) -> bytes:
    """For each page, in the same order: other names, then [anchor, heading, text] by section.

    The text has a line for each passage, and a backspace on either side of what is stressed.
    A line of code, a table's row or a callout's title starts with a bell character.
    """
    return _script("VaultText", [_entry(page) for page in catalog.in_reading_order()])


def plain_text(html: str) -> str:
    html = _MATH.sub(_words_of_math, html)
    return " ".join(unescape(_BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())


def _words_of_math(math: re.Match[str]) -> str:
    return escape(tex_text(unescape(math[1])), quote=False)


def _passages(html: str) -> str:
    text = plain_text(_PASSAGE_END.sub("\0", _ASIDE.sub("\a", _STRESS.sub("\b", html))))
    return "\n".join(filter(None, map(str.strip, text.split("\0"))))


def _entry(page: Page) -> dict[str, object]:
    html = page.document.html
    opening, *rest = _HEADING.split(_FILLER.sub("", html) if page.note_id else html)
    sections = [["", "", f"{' '.join(page.description.split())}\n{_passages(opening)}".strip()]]
    for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        sections.append([unescape(anchor), plain_text(heading), _passages(body)])
    secondary = page.note_id.startswith(_SECONDARY)
    return {
        "aliases": page.aliases,
        "tags": page.tags,
        "secondary": secondary,
        "sections": sections,
    }


def _script(name: str, data: object) -> bytes:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return f"window.{name} = {text};\n".encode(errors="replace")
