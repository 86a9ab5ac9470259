"""Links between the files of a vault: finding them, and following them as Obsidian does.

Paths are vault-relative POSIX strings.
"""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from vaultgen.obsidian.properties import FRONT_MATTER
from vaultgen.obsidian.regions import mask

WIKILINK = r"\[\[(?P<wiki>(?:[^\[\]\n]|\](?!\])|\[(?!\[))+?)\]\]"
EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?! )|//")
BLOCK_ID = re.compile(r"\^(?<![^\s\0\]]\^)([A-Za-z0-9-]+)[ \t]*\r?$", re.M)

_LINK = re.compile(
    rf"\\.|{WIKILINK}"
    r"|\[(?P<label>(?:[^\[\]\\\n]|\\.|\[[^\[\]\n]*\])*+)\]"
    r"\([ \t]*(?:<(?P<angled>[^<>\n]*)>|(?P<url>(?:[^\s()]|\([^\s()]*\))++))"
    r"""(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'))?[ \t]*\)"""
)
_PROPERTY_LINK = re.compile(rf"""(?<=["']){WIKILINK}(?=["'])""")
_HEADING = re.compile(
    r"\n(?: {0,3}> ?)* {0,3}(?P<marks>#{1,6})[ \t]+(?P<text>[^\r\n]*)"
    r"|\n {0,3}(?P<rule>=+|-{2,})[ \t]*(?=\r?\n|\Z)"
)
_HEADING_END = re.compile(r"[ \t]+(?:#+|\^[A-Za-z0-9-]+)[ \t]*$")
_NOT_A_PARAGRAPH = re.compile(r"\s*(?:$|[>|\0]|#+ |[-*+] |\d+[.)] |[-=]+\s*$)")
_PUNCTUATION = re.compile(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\\s]+""")


@dataclass(frozen=True, slots=True)
class Link:
    """`text[start:end]` is the whole link, with the `!` of an embed."""

    target: str  # empty for a place in the same note
    subpath: str  # after the first `#`: "Heading", "Heading#Subheading", "^block" or ""
    label: str | None
    embed: bool
    wiki: bool
    line: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Anchors:
    headings: tuple[Heading, ...]
    blocks: Mapping[str, int]  # lower-case id, without the caret -> line

    def has(self, subpath: str) -> bool:
        if subpath.startswith("^"):
            return subpath[1:].lower() in self.blocks
        outline = [(heading.level, heading.text) for heading in self.headings]
        return find_heading(outline, subpath) is not None


@dataclass(frozen=True, slots=True)
class BrokenLink:
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class Resolver:
    """Finds the file that Obsidian would open for a link's target."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in sorted(paths, key=lambda path: (len(path), path)):
            key = "/" + _fold(path)
            self._by_name[posixpath.basename(key)].append((key, path))

    def resolve(self, target: str, from_path: str) -> str | None:
        """An exact path wins, then the linking note's folder, then the shortest path."""
        if not target:
            return from_path
        folder = posixpath.dirname(from_path)
        relative = target.startswith(("./", "../"))
        if relative:
            target = posixpath.normpath(posixpath.join(folder, target))
        rooted = relative or target.startswith("/")
        target = target.lstrip("/")
        for name in (target, target + ".md") if "." in target else (target + ".md",):
            tail = "/" + _fold(name)
            found = [
                (key, path)
                for key, path in self._by_name.get(posixpath.basename(tail), ())
                if (key == tail if rooted else key.endswith(tail))
            ]
            if len(found) > 1:
                near = "/" + _fold(folder) if folder else ""
                found.sort(
                    key=lambda file: (
                        file[0] != tail,
                        file[0] != near + tail,
                        not file[0].startswith(near + "/"),
                        not file[1].endswith(name),
                    )
                )
            if found:
                return found[0][1]
        return None


def split_wikilink(inner: str) -> tuple[str, str, str | None]:
    """Target, subpath and label of `[[inner]]`. In a table the bar is written `\\|`."""
    destination, bar, label = inner.replace("\\|", "|").partition("|")
    target, _, subpath = destination.partition("#")
    return target.strip(), subpath.strip(), label.strip() if bar else None


def split_url(url: str) -> tuple[str, str]:
    """Target and subpath of a Markdown link's destination."""
    target, _, subpath = url.partition("#")
    return unquote(target), unquote(subpath)


def find_links(text: str) -> list[Link]:
    """Links and embeds into the vault, from properties and body; not from code, math, comments."""
    body = _body_start(text)
    matches = [*_PROPERTY_LINK.finditer(text, 0, body), *_LINK.finditer(mask(text, body), body)]
    links, line, counted = [], 1, 0
    for match in matches:
        if match.lastgroup is None:
            continue
        written = text[slice(*match.span(match.lastgroup))]
        wiki = match.lastgroup == "wiki"
        if wiki:
            target, subpath, label = split_wikilink(written)
        elif EXTERNAL.match(written):
            continue
        else:
            target, subpath = split_url(written)
            label = text[slice(*match.span("label"))]
        start = match.start()
        embed = text.endswith("!", 0, start) and not text.endswith("\\!", 0, start)
        line += text.count("\n", counted, start)
        counted = start
        links.append(Link(target, subpath, label, embed, wiki, line, start - embed, match.end()))
    return links


def find_anchors(text: str) -> Anchors:
    """The headings and block ids that a link into this note can name."""
    text = "\n" + text.removeprefix("\ufeff")  # so that every line follows a line end
    body = _body_start(text[1:])
    masked = mask(text, body)
    headings = []
    for match in _HEADING.finditer(masked, body):
        line = text.count("\n", 0, match.start() + 1)
        if match["marks"]:
            title = _HEADING_END.sub("", text[slice(*match.span("text"))])
            headings.append(Heading(len(match["marks"]), title.strip(), line))
            continue
        above = masked.rfind("\n", 0, match.start()) + 1
        if not _NOT_A_PARAGRAPH.match(masked[above : match.start()]):
            level = 1 if match["rule"][0] == "=" else 2
            headings.append(Heading(level, text[above : match.start()].strip(), line - 1))
    blocks = {
        match[1].lower(): text.count("\n", 0, match.start())
        for match in BLOCK_ID.finditer(masked, body)
    }
    return Anchors(tuple(headings), blocks)


def find_heading(outline: Sequence[tuple[int, str]], subpath: str) -> int | None:
    """The index among (level, text) pairs of the heading that `Heading#Subheading` names."""
    wanted = [_heading_key(part) for part in subpath.split("#") if part.strip()]
    depth = 0
    for index, (level, text) in enumerate(outline):
        if wanted and level > depth and _heading_key(text) == wanted[0]:
            depth, wanted = level, wanted[1:]
            if not wanted:
                return index
    return None


def broken_links(notes: Mapping[str, str], paths: Iterable[str]) -> list[BrokenLink]:
    """Links in `notes` (path -> text) to a missing file, heading or block.

    `paths` are the vault's other files; a heading or block is checked only in one of `notes`.
    """
    resolver = Resolver({*paths, *notes})
    anchors: dict[str, Anchors] = {}
    broken = []
    for path, text in notes.items():
        for link in find_links(text):
            found = resolver.resolve(link.target, path)
            if found is None:
                missing = f'there is no note or file "{link.target}"'
            elif link.subpath and found in notes:
                if found not in anchors:
                    anchors[found] = find_anchors(notes[found])
                if anchors[found].has(link.subpath):
                    continue
                kind = "block" if link.subpath.startswith("^") else "heading"
                missing = f'{found} has no {kind} "{link.subpath}"'
            else:
                continue
            broken.append(BrokenLink(path, link.line, f"{text[link.start : link.end]}: {missing}"))
    return broken


def _body_start(text: str) -> int:
    match = FRONT_MATTER.match(text)
    return match.end() if match else 0


def _fold(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


@lru_cache(maxsize=4096)
def _heading_key(text: str) -> str:
    """Obsidian ignores case and punctuation when it matches a heading."""
    return _PUNCTUATION.sub(" ", _fold(text)).strip()
