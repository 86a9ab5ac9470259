"""Puts each page's content into the site's layout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from vaultgen.site.answers import with_answers
from vaultgen.site.catalog import Catalog, Page
from vaultgen.site.linker import Linker
from vaultgen.site.search import plain_text
from vaultgen.site.templating import render, show_value
from vaultgen.site.urls import href

# Shown in a place of their own, or meant for programs.
_UNLISTED = {
    "aliases", "cssclasses", "description", "dg-publish", "draft", "order", "permalink", "private",
    "publish", "published", "site_name", "sr-due", "sr-ease", "sr-interval", "tags", "title",
}  # fmt: skip
_HEADING = re.compile(r'<h([1-4]) id="([^"_]*)">(.*?)</h\1>', re.S)
_OPENING_TITLE = re.compile(r'<h1 (id="[^"]*")>(.*?)</h1>', re.S)
_INTERACTIVE = re.compile('<div class="interactive" data-figure=|<p data-answers=')
_NOT_IN_CONTENTS = re.compile(r"<sup.*?</sup>|<(?!/?(?:span|code)\b)[^<>]*>")


@dataclass(frozen=True, slots=True)
class Section:
    """An entry in a page's table of contents."""

    depth: int
    anchor: Markup
    title: Markup


@dataclass(frozen=True, slots=True)
class Article:
    """A page's own content, with its links resolved and without the layout."""

    html: str
    properties: dict[str, Markup]


def link_pages(catalog: Catalog, linker: Linker) -> dict[Page, Article]:
    """Every page's content. All are linked before any is laid out, as each lists its backlinks."""
    return {page: _content(page, catalog, linker) for page in catalog.pages()}


def render_pages(
    catalog: Catalog, contents: Mapping[Page, Article], assets: Mapping[str, str]
) -> Iterator[tuple[Page, str]]:
    """Each page with its complete HTML."""
    backlinks: dict[Page, list[Page]] = defaultdict(list)
    for page in catalog.in_reading_order():
        for target in page.links:
            backlinks[target].append(page)
    for page, content in contents.items():
        html = render(
            "page.html",
            catalog=catalog,
            page=page,
            assets=assets,
            content=Markup(content.html),
            properties=content.properties,
            sections=_sections(content.html) if page.kind == "note" else [],
            backlinks=backlinks[page],
            folders=_folders(page),
            tags=[(tag, catalog.tags[tag.lower()]) for tag in _narrowest(page.tags)],
            href=partial(href, page=page.address),
            root="../" * page.address.count("/"),
            is_slides="slides" in re.findall(r"[\w-]+", str(page.properties.get("cssclasses"))),
            has_math=has_math(content.html),
            has_figures=bool(_INTERACTIVE.search(content.html)),
        )
        yield page, html


def has_math(html: str) -> bool:
    return '<span class="math' in html


def _content(page: Page, catalog: Catalog, linker: Linker) -> Article:
    if page.kind in ("canvas", "base"):
        board = linker.board(page)
        if page.kind == "canvas":
            page.document = replace(page.document, html=board)  # so that search finds its cards
        return Article(linker.link(board, page), {})
    html = with_answers(page.document.html, page, catalog)
    title = _OPENING_TITLE.match(html)
    if title and plain_text(title[2]).casefold() == page.title.casefold():
        html = f"<span {title[1]}></span>{html[title.end() :]}"  # the layout shows the title
    properties = {
        name: Markup(linker.link(str(show_value(value, page.path)), page))
        for name, value in page.properties.items()
        if name.lower() not in _UNLISTED and value not in (None, "", [])
    }
    return Article(linker.link(html, page), properties)


def _sections(html: str) -> list[Section]:
    """The page's table of contents, without embedded headings, whose anchors have underscores."""
    headings = _HEADING.findall(html)
    levels = sorted({level for level, _, _ in headings})
    return [
        Section(levels.index(level), Markup(anchor), Markup(_NOT_IN_CONTENTS.sub("", title)))
        for level, anchor, title in headings
    ]


def _narrowest(tags: list[str]) -> list[str]:
    """The tags without those that another implies, as `a/b` implies `a`."""
    return [tag for tag in tags if not any(other.startswith(f"{tag}/") for other in tags)]


def _folders(page: Page) -> list[Page]:
    return [*_folders(page.parent), page.parent] if page.parent and page.parent.path else []
