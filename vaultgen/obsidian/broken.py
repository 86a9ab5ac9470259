"""Finds broken links. A build, `check` and `export` all use this, so they agree."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import yaml

from vaultgen.obsidian.anchors import Heading, anchors_of
from vaultgen.obsidian.links import Resolver, links_of
from vaultgen.obsidian.parse import Parsed, parse, recently_parsed

DOCUMENTS = (".md", ".canvas", ".base")  # The files that hold links, or places to link to.

_LIVE_HEADING = (
    "the heading at {}:{} holds a live value, which changes the name that Obsidian knows it by. "
    "Move the value out of the heading, or end the heading with an id such as `^result` and link "
    "to `#^result`"
)


class Reference(NamedTuple):
    """A link, an embed or a canvas's card."""

    target: str
    subpath: str
    line: int
    written: str


class Outline(NamedTuple):
    """What a note, canvas or Base links to, and a test for its headings, blocks or views."""

    references: list[Reference]
    has: Callable[[str], bool]
    live_heading: Callable[[str], Heading | None] = lambda _: None


@dataclass(frozen=True, slots=True)
class BrokenLink:
    path: str
    line: int
    message: str
    by_live_value: bool = False

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


_BLANK = Outline([], lambda _: True)


def read_outline(path: str, text: str) -> Outline:
    if path.lower().endswith(".canvas"):
        return _BLANK._replace(references=list(_cards(text)))
    if path.lower().endswith(".base"):
        return Outline([], lambda view: _has_view(text, view))
    return _outline_of_text(text)


@lru_cache(maxsize=256)  # Under `--watch`, most texts are those of the last build.
def _outline_of_text(text: str) -> Outline:
    return note_outline(recently_parsed(text))


def note_outline(note: Parsed) -> Outline:
    if "excalidraw-plugin:" in note.source[: note.start]:
        return _BLANK  # A drawing, whose text is the plugin's data.
    references = [
        Reference(link.target, link.subpath, link.line, note.source[link.start : link.end])
        for link in links_of(note)
    ]
    anchors = anchors_of(note)
    return Outline(references, anchors.has, anchors.live_heading)


def broken_links(texts: Mapping[str, str], paths: Iterable[str]) -> list[BrokenLink]:
    """The broken links in `texts`, which are by path. `paths` are the vault's other files."""
    outlines = {path: read_outline(path, text) for path, text in texts.items()}
    return list(find_broken(outlines, Resolver({*paths, *texts}).resolve, outlines.get))


def find_broken(
    sources: Iterable[str],
    resolve: Callable[[str, str], str | None],
    outline_of: Callable[[str], Outline | None],
) -> Iterator[BrokenLink]:
    """The broken links in the files `sources`. A file with no outline may have any heading."""
    for path in sorted(sources):
        for target, subpath, line, written in (outline_of(path) or _BLANK).references:
            found, live = resolve(target, path), None
            if found is None:
                missing = f'there is no note or file "{target}"'
            elif subpath and (outline := outline_of(found)) and not outline.has(subpath):
                place = "block" if subpath.startswith("^") else "heading"
                missing = (
                    f'{found} has no {"view" if found.endswith(".base") else place} "{subpath}"'
                )
                if live := outline.live_heading(subpath):
                    missing = _LIVE_HEADING.format(found, live.line)
            else:
                continue
            yield BrokenLink(path, line, f"{' '.join(written.split())}: {missing}", bool(live))


def _cards(canvas: str) -> Iterator[Reference]:
    with suppress(ValueError, AttributeError, LookupError, TypeError):  # No canvas, so no links.
        for node in json.loads(canvas).get("nodes", []):
            line = canvas.count("\n", 0, max(canvas.find(json.dumps(node.get("id"))), 0)) + 1
            if node.get("type") == "file":
                subpath = node.get("subpath", "").removeprefix("#")
                yield Reference(str(node["file"]), subpath, line, "a card")
            for reference in note_outline(parse(node.get("text", ""))).references:
                yield reference._replace(line=line)


def _has_view(base: str, name: str) -> bool:
    try:
        views = (yaml.safe_load(base) or {}).get("views") or [{}]
        return any(str(view.get("name", "Table")).lower() == name.lower() for view in views)
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError):
        return True  # The Base does not parse, so the link may well be right.
