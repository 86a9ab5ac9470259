"""Keeps links leading to the right file when notes are renamed, moved or share a name."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from urllib.parse import quote

from vaultgen.obsidian.blocks import read_blocks, walk
from vaultgen.obsidian.links import Link, Resolver, find_links
from vaultgen.obsidian.text import fold
from vaultgen.sync.headings import Renamed, follow_headings
from vaultgen.sync.listing import Listing, name_of
from vaultgen.sync.notes import Note

_WIKI_TARGET = re.compile(r"(?<=\[\[).*?(?=#|\\?\||\]\])")
_URL_TARGET = re.compile(r"(?<=\]\()(?:<[^>#]*>|[^\s#]*?(?=[\s#]|\)$))")
_WIKI_SUBPATH = re.compile(r"(?<=#).*?(?=\\?\||\]\])")
_URL_SUBPATH = re.compile(r"(?<=#)[^\s\]>]*(?=>?\)$)")


class VaultFiles:
    """A set of files, as Obsidian resolves links among them."""

    def __init__(self, listing: Listing, files: Iterable[str]) -> None:
        self.listing, self.files = listing, frozenset(files)

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {self.listing.rooted(path): path for path in self.files}

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self._paths)

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(map(name_of, self.files))

    def resolve(self, target: str, from_path: str) -> str | None:
        return self._paths.get(self._resolver.resolve(target, self.listing.rooted(from_path)) or "")

    def is_unique(self, path: str) -> bool:
        return self._names[name_of(path)] == 1

    def spelling(self, path: str) -> str:
        """The shortest target that leads to `path` from everywhere."""
        target = posixpath.basename(path) if self.is_unique(path) else self.listing.rooted(path)
        return target.removesuffix(".md")


class LinkRewriter:
    """Turns the plan's links into links to where the files really are."""

    def __init__(
        self, view: VaultFiles, places: Mapping[str, str], headings: Mapping[str, Renamed]
    ) -> None:
        """By planned path, `places` gives each real path and `headings` the renamed headings."""
        self._view, self._places, self._headings = view, places, headings
        self._plan = Resolver(places)
        self._as_planned = all(p == real and view.is_unique(p) for p, real in places.items())

    def note(self, note: Note, planned: str) -> Note:
        if self._headings:
            note = _rewrite(note, lambda text, link: self._heading_link(text, link, planned))
        if self._as_planned:
            return note
        return _rewrite(note, lambda text, link: self._link(text, link, planned))

    def canvas(self, content: bytes, planned: str) -> bytes:
        if self._as_planned and not self._headings and not self._view.listing.folder:
            return content
        canvas = json.loads(content)
        for node in canvas.get("nodes", ()):
            if "file" in node:
                node["file"] = self._view.listing.rooted(
                    self._places.get(node["file"], node["file"])
                )
            if "text" in node:
                node["text"] = self.note(Note("", node["text"]), planned).body
        return (json.dumps(canvas, indent="\t", ensure_ascii=False) + "\n").encode()

    def _heading_link(self, text: str, link: Link, planned: str) -> str | None:
        renamed = self._headings.get(self._plan.resolve(link.target, planned) or "", {})
        subpath = follow_headings(link.subpath, renamed)
        if subpath == link.subpath:
            return None
        written = text[link.start : link.end]
        if link.wiki:
            return _WIKI_SUBPATH.sub(lambda _: subpath, written, count=1)
        return _URL_SUBPATH.sub(quote(subpath, "#"), written, count=1)

    def _link(self, text: str, link: Link, planned: str) -> str | None:
        meant = self._plan.resolve(link.target, planned)
        if meant is None or not link.target:
            return None
        place = self._places[meant]
        reached = self._view.resolve(link.target, self._places[planned])
        if reached == place and self._view.is_unique(place):
            return None
        return _respell(text, link, self._view.spelling(place))


def undo_renames(
    mine: Note, base: Note, path: str, view: VaultFiles, former: Mapping[str, str]
) -> Note:
    """Undoes Obsidian's updates of links after a rename, which are no edits of the user's.

    `former` maps each generated file's path to the path that it had when `base` was generated.
    """
    text = _text(base)
    links = [(text[link.start : link.end], link) for link in find_links(text)]
    now = _text(mine)
    lost = Counter(written for written, _ in links)
    lost.subtract(now[link.start : link.end] for link in find_links(now))
    spellings: dict[tuple[object, ...], dict[str, Link]] = {}
    for written, link in links:
        if lost[written] > 0:
            spellings.setdefault(_link_key(link, link.target), {})[written] = link

    def restore(text: str, link: Link) -> str | None:
        target = view.resolve(link.target, path)
        if target is None or target not in former:
            return None
        olds, in_row = spellings.get(_link_key(link, former[target]), {}), _in_row(text, link)
        # In a table, and only there, the bar before a label is escaped.
        fitting = [w for w in olds if lost[w] > 0 and ("|" not in w or ("\\|" in w) == in_row)]
        if not fitting or text[link.start : link.end] in olds:
            return None
        written = min(fitting, key=lambda written: olds[written].label != link.label)
        lost[written] -= 1
        return written

    return _rewrite(mine, restore) if spellings else mine


def follow_moves(note: Note, path: str, view: VaultFiles, moved: Mapping[str, str]) -> Note:
    """Mends the links that broke when a build moved files. `moved` maps old paths to new."""
    old = VaultFiles(view.listing, moved)

    def follow(text: str, link: Link) -> str | None:
        was = old.resolve(link.target, path)
        if was is None or view.resolve(link.target, path):
            return None
        return _respell(text, link, view.spelling(moved[was]))

    return _rewrite(note, follow) if moved else note


def _stem(target: str) -> str:
    return name_of(target).removesuffix(".md")


def _link_key(link: Link, target: str) -> tuple[object, ...]:
    """What a link means, however its target is spelt and whether or not it has a default label."""
    default = link.label is None or fold(link.label) in (_stem(target), _stem(link.target))
    return _stem(target), link.subpath, link.embed, None if default else link.label


def _in_row(text: str, link: Link) -> bool:
    return text.count("\n", 0, link.start) in _row_lines(text)


@lru_cache(maxsize=1)
def _row_lines(text: str) -> set[int]:
    return {block.first for block in walk(read_blocks(text)) if block.kind == "row"}


def _text(note: Note) -> str:
    return f"---\n{note.front}---\n{note.body}"


def _rewrite(note: Note, change: Callable[[str, Link], str | None]) -> Note:
    """Replaces each link by what `change` returns for it, unless that is None."""
    text = _text(note)
    parts, done = [], 0
    for link in find_links(text):
        if (written := change(text, link)) is not None:
            parts += [text[done : link.start], written]
            done = link.end
    front, _, body = ("".join(parts) + text[done:])[3:].partition("\n---\n")
    return Note(f"{front}\n"[1:], body)


def _respell(text: str, link: Link, target: str) -> str:
    """The link with another target, and a label that keeps what the reader saw."""
    written = text[link.start : link.end]
    if not link.wiki:
        url = quote(target + ".md" * link.target.endswith(".md"))
        return _URL_TARGET.sub(lambda _: url, written, count=1)
    written = _WIKI_TARGET.sub(lambda _: target, written, count=1)
    if link.embed or link.label is not None or target == link.target:
        return written
    bar = "\\|" if _in_row(text, link) else "|"
    label = " > ".join(filter(None, [link.target, *link.subpath.split("#")]))
    return f"{written[:-2]}{bar}{label}]]"
