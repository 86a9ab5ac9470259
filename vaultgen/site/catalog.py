"""Every page of the site with its address, known before any page is written."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeGuard

from vaultgen.obsidian.blocks import walk
from vaultgen.obsidian.comments import is_plugin
from vaultgen.obsidian.live import LANGUAGE
from vaultgen.obsidian.spans import HASHTAG
from vaultgen.site.dialect.convert import Converter, Document
from vaultgen.site.dialect.words import lost_words, raw_tex
from vaultgen.site.report import ExportReport
from vaultgen.site.urls import UniqueNames, slug_path
from vaultgen.site.vault import PublicNote, Vault, suffix

Kind = Literal["note", "canvas", "base", "folder", "tag", "tags", "graph"]

_AFTER_EACH_CHAPTER = ("Exercises/", "Recaps/")  # The start of such a note's id.
_FRONT_PAGES = ("index.md", "home.md", "readme.md")
_TAG = re.compile(HASHTAG)


@dataclass(slots=True, eq=False)
class Page:
    """A page of the site: a file of the vault, or a listing of a folder, a tag or the graph."""

    kind: Kind
    path: str  # in the vault; for a tag, its name
    title: str
    address: str
    description: str = ""
    order: float = math.inf
    note_id: str = ""  # Of a generated note.
    properties: Mapping[str, object] = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    document: Document = field(default_factory=Document)
    parent: "Page | None" = None
    children: list["Page"] = field(default_factory=list)  # of a folder, a tag or the tag index
    links: dict["Page", None] = field(default_factory=dict)  # an ordered set


class Catalog:
    """All pages of a vault's site, with their addresses, folders and tags."""

    def __init__(self, vault: Vault, converter: Converter, report: ExportReport) -> None:
        self.names = UniqueNames()
        lower = {path.lower(): path for path in vault.notes}
        front = next((lower[name] for name in _FRONT_PAGES if name in lower), None)
        self.root = Page("folder", "", vault.root.name, self.names.claim("index", ".html"))
        self.files: dict[str, Page] = {}
        addresses = self._permalinks(vault, front, report)
        for path, note in vault.notes.items():
            address = addresses.get(path) or self._address(_stem(path))
            self.files[path] = _note_page(note, address, converter.convert(note.parsed))
            self.files[path].note_id = vault.ids.get(path, "")
            _report_differences(note, self.files[path].document, report)
        for path in vault.boards:
            kind: Kind = "canvas" if suffix(path) == ".canvas" else "base"
            self.files[path] = Page(kind, path, bare_name(path), self._address(_stem(path)))
        self.home = self.files[front] if front else self.root
        named = self.home.properties.get("site_name") or self.home.properties.get("title")
        self.root.title = " ".join(_texts(named)) or self.root.title
        self.folders = {"": self.root}
        for page in self.files.values():
            self._file_under_folder(page)
        self._sort(self.root)
        self.tags = self._tag_pages()
        self.tag_index = Page("tags", "", "Tags", self._address("tags/index"))
        self.tag_index.children = list(self.tags.values())
        self.graph = Page("graph", "", "Graph", self._address("graph"))

    def pages(self) -> list[Page]:
        folders = [page for page in self.folders.values() if page.path or page is self.home]
        return [*self.files.values(), *folders, *self.tags.values(), self.tag_index, self.graph]

    def in_reading_order(self, folder: Page | None = None) -> list[Page]:
        """The notes, canvases and bases, as the navigation lists them."""
        pages = []
        for page in (folder or self.root).children:
            pages += self.in_reading_order(page) if page.kind == "folder" else [page]
        return pages

    def _address(self, stem: str) -> str:
        return self.names.claim(slug_path(stem), ".html")

    def _permalinks(self, vault: Vault, front: str | None, report: ExportReport) -> dict[str, str]:
        """The addresses that notes have chosen, which go before those made from names."""
        addresses = {front: self.root.address} if front else {}
        for path, note in vault.notes.items():
            chosen = "".join(_texts(note.properties.get("permalink"))[:1]).strip("/ ")
            if chosen and path != front:
                stem = slug_path(chosen.removesuffix(".html"))
                addresses[path] = address = self.names.claim(stem, ".html")
                if address != f"{stem}.html":
                    report.problems.append(f"{path}: its permalink is taken, so it is {address}")
        return addresses

    def _file_under_folder(self, page: Page) -> None:
        path = posixpath.dirname(page.path)
        if path not in self.folders:
            address = self._address(f"{path}/index")
            self.folders[path] = Page("folder", path, posixpath.basename(path), address)
            self._file_under_folder(self.folders[path])
        page.parent = self.folders[path]
        page.parent.children.append(page)

    def _sort(self, folder: Page) -> None:
        """Sorts a folder's pages by `order`, then folders first, then by name.

        A folder takes the `order` of its first note. The course's Exercises and Recaps have a note
        at the end of every chapter, so they take that of their last.
        """
        for page in folder.children:
            if page.kind == "folder":
                self._sort(page)
                spread = (n for n in page.children if n.note_id.startswith(_AFTER_EACH_CHAPTER))
                page.order = max(
                    (n.order for n in spread if n.order < math.inf), default=page.children[0].order
                )
        folder.children.sort(
            key=lambda page: (
                page is not self.home,
                page.order,
                page.kind != "folder",
                natural_key(page.title),
            )
        )

    def _tag_pages(self) -> dict[str, Page]:
        """A page for each tag. A note tagged `a/b` is also listed under `a`."""
        tagged: dict[str, dict[Page, None]] = defaultdict(dict)
        for page in self.in_reading_order():
            for tag in page.tags:
                parts = tag.lower().split("/")
                for length in range(1, len(parts) + 1):
                    tagged["/".join(parts[:length])][page] = None
        return {
            tag: Page("tag", tag, f"#{tag}", self._address(f"tags/{tag}"), children=list(pages))
            for tag, pages in sorted(tagged.items())
        }


def natural_key(text: str) -> list[tuple[int, str]]:
    """A sort key under which `Week 2` precedes `Week 10`."""
    runs = re.findall(r"([0-9]{1,18})|([^0-9]+)", text.casefold())
    return [(int(digits), "") if digits else (10**18, words) for digits, words in runs]


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and value == value


def _report_differences(note: PublicNote, document: Document, report: ExportReport) -> None:
    """Reports where a note's page differs from what Obsidian shows."""
    parsed = note.parsed
    if lost := lost_words(parsed.text, document.html):
        words = ", ".join(f"“{word}”" for word in lost[:5]) + " and more" * (len(lost) > 5)
        report.problems.append(
            f"{note.path}: its page lacks {words}. Look for HTML around them, and put it in `code`"
        )
    if tex := raw_tex(parsed.text, document.html):
        report.problems.append(
            f"{note.path}: its page shows raw TeX at “{tex}”. Close the formula, with no space "
            "inside a single $, or put it in `code`"
        )
    for block in walk(parsed.blocks):
        if block.kind == "fence" and is_plugin(block.language) and block.language != LANGUAGE:
            notice = f"the {block.language} block is shown as code"
        elif block.kind == "definition" and not {*block.info} & {*"./#:"}:
            notice = (
                "this line defines a link, so it is not shown. If it is text, start it with \\["
            )
        else:
            continue
        line = parsed.line_at(parsed.in_source(parsed.lines.extent(block)[0]))
        report.notices.append(f"{note.path}:{line}: {notice}")


def _note_page(note: PublicNote, address: str, document: Document) -> Page:
    properties = note.properties
    title = " ".join(_texts(properties.get("title"))) or bare_name(note.path)
    order = properties.get("order")
    listed = _TAG.findall(" ".join(_texts(properties.get("tags"))))
    tags = {tag.strip("/").lower(): tag.strip("/") for tag in (*listed, *document.tags)}
    return Page(
        "note",
        note.path,
        title,
        address,
        description=" ".join(_texts(properties.get("description"))),
        order=order if is_number(order) else math.inf,
        properties=properties,
        aliases=_texts(properties.get("aliases")),
        tags=[tag for tag in tags.values() if tag],
        document=document,
    )


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [str(item) for item in values if isinstance(item, str | int | float) and item != ""]


def _stem(path: str) -> str:
    return posixpath.splitext(path)[0]


def bare_name(path: str) -> str:
    """A file's name without its folder and its suffix."""
    return posixpath.basename(_stem(path))
