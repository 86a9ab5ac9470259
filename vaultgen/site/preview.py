"""Keeps the site of a vault that is being edited, and what its pages should say."""

import difflib
import sys
import tomllib
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from vaultgen.environment.watcher import Stamps, stamps_of
from vaultgen.errors import described
from vaultgen.site.catalog import Page
from vaultgen.site.dialect.convert import Converter
from vaultgen.site.export import Site, plan_site
from vaultgen.site.pages import Article, render_pages
from vaultgen.site.texts import Texts
from vaultgen.site.vault import walk
from vaultgen.summary import printable


class BuildNews(NamedTuple):
    running: bool = False
    error: str = ""  # It stopped the last build.
    problems: tuple[str, ...] = ()  # These did not.


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The state of a preview. It is replaced as a whole, so no request sees half of an export."""

    site: Site | None = None
    version: str = ""
    error: str = ""  # Of the last export.
    build: BuildNews = field(default_factory=BuildNews)
    moved: Mapping[str, str] = field(default_factory=dict)  # A page's last address, by its others.

    def status(self) -> dict[str, object]:
        """What reload.js polls: the site's version, and the errors and problems to show."""
        return {
            "version": self.version,
            "running": self.build.running,
            "error": self.build.error or self.error,
            "problems": self.build.problems,
            "remarks": self.site.report.problems if self.site else [],
        }

    def new_address(self, address: str) -> str | None:
        new = self.moved.get(address)
        return new if self.site and new in self.site.files and new != address else None

    def missing_page(self, address: str) -> bytes:
        """The "not found" page, which suggests the pages with the most similar addresses."""
        if self.site is None:
            return _NOT_YET
        catalog = self.site.catalog
        pages = {page.address: page for page in catalog.files.values()}
        alike = [pages[each] for each in difflib.get_close_matches(address, pages, n=5)]
        page = Page(
            "folder",
            "",
            "Page not found",
            "_/" * address.count("/") + "_.html",  # As deep, so that relative links hold.
            description="Its note may have been renamed, withheld or not written yet. Try these.",
            children=list(dict.fromkeys([*alike, catalog.home])),
        )
        [(_, html)] = render_pages(catalog, {page: Article("", {})}, self.site.assets)
        return html.encode(errors="replace")


_NOT_YET = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>One moment</title>'
    b'<meta name="color-scheme" content="light dark"><body style="font-family: system-ui">'
    b"<p>The site will appear here as soon as it is ready.</p></body></html>"
)


class Preview:
    """Exports a vault into memory whenever it changes, with the last good text of a broken file."""

    def __init__(self, vault: Path) -> None:
        self.vault = vault
        self.state = Snapshot()
        self._files: Stamps | None = None
        self._build_error = ""
        self._converter: Converter | None = None
        self._good_texts: dict[Path, str] = {}
        self._addresses: dict[object, str] = {}  # By each thing that a page can be known by.

    def tell(self, news: BuildNews) -> None:
        """Records the status of a build. One that has ended is exported first."""
        self._build_error = news.error
        if not news.running:
            self.refresh()
        self.state = replace(self.state, build=news)

    def refresh(self) -> None:
        """Exports again if a file has changed. An error is shown, and the preview goes on."""
        # Stamps are taken before the work, so that an edit made during it counts as new.
        if (files := self._stamps()) != self._files:
            self._files = files
            try:
                self._export()
            except Exception as error:
                self.state = replace(self.state, error=described(error))
                print(printable(self.state.error), file=sys.stderr)

    def _export(self) -> None:
        (site, error), last = self._plan(), self.state.site
        addresses = dict(self._identities(site))
        steps = {old: addresses[each] for each, old in self._addresses.items() if each in addresses}
        moved = {old: steps.get(new, new) for old, new in self.state.moved.items()} | steps
        self._addresses |= addresses
        self.state = Snapshot(site, uuid.uuid4().hex, error, self.state.build, moved)
        if not last or site.report.lines() != last.report.lines():
            told = set(last.report.withheld if last else ())
            news = replace(site.report, withheld=[w for w in site.report.withheld if w not in told])
            print(news, file=sys.stderr)

    def _plan(self) -> tuple[Site, str]:
        """The site, and what is wrong with the files whose last good text it shows."""
        texts, self._converter = Texts(), Converter(self._converter)
        site = plan_site(self.vault, texts, self._converter)
        root = self.vault.resolve()
        faults = {root / path: problem for path, problem in site.report.unreadable.items()}
        faults |= self._faulty_settings(texts)
        kept = {file: text for file, text in self._good_texts.items() if file in faults}
        self._good_texts = {file: t for file, t in texts.seen.items() if file not in faults} | kept
        error = "\n".join(faults[file] for file in sorted(kept))
        if error and error != self.state.error and not self._build_error:
            print(printable(error), file=sys.stderr)
        return plan_site(self.vault, Texts(kept), self._converter) if kept else site, error

    def _faulty_settings(self, texts: Texts) -> dict[Path, str]:
        faults = {}
        for file in (file for file in texts.seen if file.suffix == ".toml"):
            if file.name in self._build_error:
                faults[file] = self._build_error
            try:
                tomllib.loads(texts.seen[file])
            except ValueError as error:
                faults[file] = f"{file.name}: {error}"
        return faults

    def _identities(self, site: Site) -> Iterator[tuple[object, str]]:
        """Pairs of a key and a page's address, by which a page is found again after it moves.

        The keys are its note's id or path, and its file's inode, which survives renaming.
        """
        for path, page in site.catalog.files.items():
            yield page.note_id or path, page.address
            with suppress(OSError):
                status = (self.vault / path).stat()
                yield (status.st_ino, status.st_size, status.st_mtime_ns), page.address

    def _stamps(self) -> Stamps:
        try:
            return stamps_of(Path(entry.path) for _, entry in walk(self.vault))
        except OSError:  # the export will say what is wrong
            return {}
