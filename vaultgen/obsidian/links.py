"""Links between the files of a vault: finding them, and following them as Obsidian does.

Paths are vault-relative POSIX strings.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from vaultgen.obsidian.blocks import PROSE, split_id, walk
from vaultgen.obsidian.html import attributes
from vaultgen.obsidian.parse import Parsed, recently_parsed
from vaultgen.obsidian.spans import WIKILINK, Span
from vaultgen.obsidian.text import fold

EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?! )|//")

_PROPERTY_LINK = re.compile(rf"""(?<=["']){WIKILINK}(?=["'])""")
_LINKING_TAG = re.compile(r"<(?:(a)|img|audio|video|source)\s", re.I)

_Parts = tuple[str, str, str | None, bool, bool]


@dataclass(frozen=True, slots=True)
class Link:
    """A link or embed in a note. `text[start:end]` is all of it, with the `!` of an embed."""

    target: str  # empty for a place in the same note
    subpath: str  # after the first `#`: "Heading", "Heading#Subheading", "^block" or ""
    label: str | None
    embed: bool
    wiki: bool
    line: int
    start: int
    end: int


class Resolver:
    """Finds the file that Obsidian would open for a link's target."""

    def __init__(self, paths: Iterable[str], folder: Path | None = None) -> None:
        """`paths` are the vault's files.

        Give their `folder` if it may lie in a larger vault: links may then start with its path.
        """
        above = folder.parts if folder and not (folder / ".obsidian").exists() else ()
        self._prefixes = ["/".join([*above[start:], ""]) for start in range(1, len(above))]
        self._by_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._by_key: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in sorted(paths, key=lambda path: (len(path), path)):
            key = "/" + fold(path)
            self._by_name[posixpath.basename(key)].append((key, path))
            self._by_key[key].append((key, path))

    def resolve(self, target: str, from_path: str) -> str | None:
        """The path that a link in the file `from_path` leads to, or None if it is broken."""
        found, rooted = self._find(target, from_path), target.lstrip("/")
        for prefix in self._prefixes:
            if found is None and rooted.startswith(prefix):
                found = self._find(rooted[len(prefix) - 1 :], from_path)
        return found

    def _find(self, target: str, from_path: str) -> str | None:
        """An exact path wins, then the linking note's folder, then the shortest path."""
        if not target:
            return from_path
        folder = posixpath.dirname(from_path)
        relative = target.startswith(("./", "../"))
        if relative:
            target = posixpath.normpath(posixpath.join(folder, target))
        rooted = relative or target.startswith("/")
        target, near = target.lstrip("/"), "/" + fold(folder) if folder else ""
        for name in (target, target + ".md") if "." in target else (target + ".md",):
            tail = "/" + fold(name)
            found = self._by_key.get(tail)
            if not found and not rooted:
                named = self._by_name.get(posixpath.basename(tail), ())
                found = self._by_key.get(near + tail) or [f for f in named if f[0].endswith(tail)]
            if found:
                return min(
                    found, key=lambda f: (not f[0].startswith(near + "/"), not f[1].endswith(name))
                )[1]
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
    return list(_links_in(text))


@lru_cache(maxsize=256)  # Under `--watch`, most texts are those of the last build.
def _links_in(text: str) -> list[Link]:
    return links_of(recently_parsed(text))


def links_of(note: Parsed) -> list[Link]:
    found: list[tuple[_Parts, int, int]] = [
        ((*split_wikilink(link["wiki"]), False, True), *link.span())
        for link in _PROPERTY_LINK.finditer(note.source, 0, note.start)
    ]
    for block in walk(note.blocks):
        html = block.kind == "html"
        if (html or block.kind in PROSE) and ("[" in block.text or "<" in block.text):
            text, in_text = split_id(block)[0], note.lines.positions(block)
            for parts, span in _link_spans(text, note.spans(text, html=html)):
                start, last = (note.in_source(in_text(at)) for at in (span.start, span.end - 1))
                found.append((parts, start, last + 1))
    return [Link(*parts, note.line_at(start), start, end) for parts, start, end in found]


def _link_spans(text: str, spans: Sequence[Span]) -> Iterator[tuple[_Parts, Span]]:
    for span in spans:
        written, url, label, embed = text[span.start : span.end], "", None, span.kind == "image"
        if span.kind == "wikilink":
            yield (*split_wikilink(written.lstrip("!")[2:-2]), written[0] == "!", True), span
        elif span.kind == "html" and (tag := _LINKING_TAG.match(written)):
            url, embed = attributes(written).get("href" if tag[1] else "src", ""), not tag[1]
        elif span.kind in ("link", "image"):
            url, label = span.destination.url, text[span.label]
        if url and not EXTERNAL.match(url):
            yield (*split_url(url), label, embed, False), span
        if span.kind != "image":  # Its label is shown as plain text.
            yield from _link_spans(text, span.children)
