"""From any Obsidian vault to a static site: read, catalogue, link, lay out, and only then write."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vaultgen.errors import InputError
from vaultgen.site.assets import Assets, content_hash
from vaultgen.site.catalog import Catalog
from vaultgen.site.dialect.convert import Converter
from vaultgen.site.folder import Content, own_files, write_site
from vaultgen.site.linker import Linker
from vaultgen.site.pages import has_math, link_pages, render_pages
from vaultgen.site.report import ExportReport
from vaultgen.site.search import pages_script, search_script
from vaultgen.site.texts import Texts
from vaultgen.site.vault import read_vault

__all__ = ["ExportReport", "Site", "export", "plan_site"]

_PREAMBLE = "preamble.sty"  # Where Obsidian's Extended MathJax plugin finds its macros.


@dataclass(frozen=True, slots=True)
class Site:
    """A whole site in memory, with the report of its export."""

    files: dict[str, Content]  # by address
    report: ExportReport
    # For a preview, which redirects to pages that have moved and renders a "not found" page.
    catalog: Catalog
    assets: dict[str, str]


def export(vault: Path, site: Path) -> ExportReport:
    """Writes the site into `site`: a new or empty folder, or an earlier export."""
    if vault.resolve().is_relative_to(site.resolve()):
        raise InputError(f"{site} is or holds the vault. Export to a folder of its own.")
    try:
        own_files(site)  # refuses a wrong folder before any work is done
        planned = plan_site(vault)
        write_site(site, {name: _versioned(name, each) for name, each in planned.files.items()})
    except OSError as error:
        cause = f"{error.filename or site}: {error.strerror or error}"
        raise InputError(f"{cause}. The site is as it was; correct that and retry.") from error
    return planned.report


def _versioned(address: str, content: Content) -> Content:
    """Adds to a page the hash by which current.js tells it from the one that the host has now."""
    if not (address.endswith(".html") and isinstance(content, bytes)):
        return content
    return content.replace(b"<html ", f'<html data-version="{content_hash(content)}" '.encode(), 1)


@contextmanager
def _gc_disabled() -> Iterator[None]:
    """Pauses garbage collection, which only wastes time while nearly every object stays in use."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_gc_disabled()
def plan_site(folder: Path, texts: Texts | None = None, converter: Converter | None = None) -> Site:
    """Makes the site of the vault in `folder`, and writes nothing."""
    report, converter = ExportReport(), converter or Converter()
    vault = read_vault(folder, report, texts or Texts())
    catalog = Catalog(vault, converter, report)
    linker = Linker(vault, catalog, converter, report)
    articles = link_pages(catalog, linker)

    assets = Assets()
    assets.add("pages.js", pages_script(catalog, assets.add("text.js", search_script(catalog))))
    if any(has_math(article.html) for article in articles.values()):
        file = vault.root / _PREAMBLE
        assets.add_math(file.read_text("utf-8-sig", "replace") if _PREAMBLE in vault.files else "")
    files = assets.files | linker.attachments.files()
    for page, html in render_pages(catalog, articles, assets.addresses):
        files[page.address] = html.encode(errors="replace")

    report.pages, report.attachments = len(catalog.files), len(linker.attachments)
    return Site(files, report, catalog, assets.addresses)
