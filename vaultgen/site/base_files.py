"""The published notes as a Base's formulas see them: their fields, and the links between them."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property

from vaultgen.obsidian.links import links_of, split_wikilink
from vaultgen.obsidian.text import fold
from vaultgen.site.catalog import Page, bare_name
from vaultgen.site.templating import NoteLink
from vaultgen.site.vault import Vault


class FileLink(str):
    """The text of a wikilink. It stands for its file, and equals every other link to that."""

    key: str  # The file's path or, if there is no such file, the link's folded target.
    page: Page | None

    def __eq__(self, other: object) -> bool:
        return self.key == other.key if isinstance(other, FileLink) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal is NotImplemented or not equal

    def __hash__(self) -> int:
        return hash(self.key)


class Files:
    """What the Bases of one vault can ask about. Only published notes have fields or links."""

    def __init__(self, vault: Vault, pages: Mapping[str, Page]) -> None:
        self._vault, self._pages = vault, pages
        self.notes = [page for page in pages.values() if page.kind == "note"]
        self.outer_folders = vault.root.parts[1:]  # A Base may name a folder by its longer path.
        # Each view asks again for every row.
        self.link, self.links = cache(self._link), cache(self._links)

    def link_to(self, page: Page) -> FileLink:
        return self.link(f"/{page.path}|{bare_name(page.path)}", page.path)

    def with_links(self, value: object, source: str) -> object:
        """A property of the note at `source`, with each wikilink in it as a `FileLink`."""
        if isinstance(value, list):
            return [
                each if isinstance(each, list) else self.with_links(each, source) for each in value
            ]
        if isinstance(value, str) and value.startswith("[[") and value.endswith("]]"):
            return self.link(value[2:-2], source)
        return value

    def field(self, page: Page, name: str) -> object:
        """The value of `file.NAME`, or None if the site does not know it."""
        match name:
            case "name" | "basename":
                return NoteLink.to(page.path, bare_name(page.path))
            case "links":
                return self.links(page)
            case "backlinks":
                return self._backlinks[page.path]
        folder, extension = posixpath.dirname(page.path), page.path.rpartition(".")[2]
        return {"path": page.path, "folder": folder, "ext": extension, "tags": page.tags}.get(name)

    def _link(self, inner: str, source: str) -> FileLink:
        link, target = FileLink(f"[[{inner}]]"), split_wikilink(inner)[0]
        link.key = self._vault.resolve(target, source) or fold(target)
        link.page = self._pages.get(link.key)
        return link

    def _links(self, page: Page) -> list[FileLink]:
        found = links_of(self._vault.notes[page.path].parsed) if page.kind == "note" else []
        return list(
            dict.fromkeys(self.link(each.target, page.path) for each in found if each.target)
        )

    @cached_property
    def _backlinks(self) -> dict[str, list[FileLink]]:
        sources = defaultdict(list)
        for page in self.notes:
            for link in self.links(page):
                sources[link.key].append(self.link_to(page))
        return sources
