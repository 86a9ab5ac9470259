"""Turns links that name vault files into addresses of the site, and expands embeds.

It works on sanitised HTML, so wikilinks, Markdown links and a note's own HTML take one route.
Links that lead nowhere are only marked here: `obsidian/broken.py` has reported them.
"""

import posixpath
import re
from dataclasses import dataclass, field, replace
from functools import cache, partial
from html import escape, unescape
from urllib.parse import quote

from vaultgen.obsidian.broken import DOCUMENTS
from vaultgen.obsidian.links import EXTERNAL, split_url
from vaultgen.obsidian.notebooks import NOTEBOOK
from vaultgen.site.base_files import Files
from vaultgen.site.bases import read_views, render_views
from vaultgen.site.canvas import CanvasReader
from vaultgen.site.catalog import Catalog, Page
from vaultgen.site.deck import is_deck
from vaultgen.site.dialect.convert import Converter
from vaultgen.site.dialect.inlines import wikilink_text
from vaultgen.site.interactive import figure_data
from vaultgen.site.media import Attachments, media_html, remote_html, start_tag
from vaultgen.site.report import ExportReport, Withheld
from vaultgen.site.urls import href
from vaultgen.site.vault import MEDIA, Vault, suffix

MAX_EMBED_DEPTH = 8
MAX_NESTED_EMBEDS = 200  # on one page; notes that all embed each other would never end

_ELEMENT = re.compile(
    r'<pre class="base">(?P<base>[^<]*)</pre>'
    r"|<(?P<tag>a|img|audio|video|source)(?P<attributes> [^<>]*)>"
)
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_ID = re.compile(r'(<[^<>]* (?:id|data-jump)=")')
_NOT_PUBLISHED = '<span class="withheld">This part is not published.</span>'
_WITHOUT_ROWS = (
    "In the vault this figure also shows single rows, which the text may mention. "
    "They are left out here, to keep the data private."
)

Attributes = dict[str, str]


@dataclass(frozen=True, slots=True)
class _LinkContext:
    """The page that is being linked, and the file that the HTML at hand comes from."""

    page: Page
    source: str
    trail: tuple[tuple[str, str], ...]  # file and anchor: the page, then each enclosing embed
    embeds: list[int] = field(default_factory=list)  # the depth of each on the page so far


class Linker:
    """Resolves the links and embeds of a site's pages, and collects their attachments."""

    def __init__(
        self, vault: Vault, catalog: Catalog, converter: Converter, report: ExportReport
    ) -> None:
        self.vault, self.catalog, self.converter, self.report = vault, catalog, converter, report
        self.attachments = Attachments(vault, catalog.names, report)
        self._reported: set[str] = set()
        # Many notes may embed one base.
        self._views = cache(partial(read_views, files=Files(vault, catalog.files)))

    def link(self, html: str, page: Page) -> str:
        """The HTML with its links resolved and its embeds expanded.

        Also records the page's links, the attachments that it uses, and its problems.
        """
        return self._rewrite(html, _LinkContext(page, page.path, ((page.path, ""),)))

    def board(self, page: Page, view: str = "", host: str = "") -> str:
        """The HTML of a Canvas or a Base, ready for `link`. `host` is the file that embeds it."""
        if page.kind == "base":
            return self._base(self.vault.boards[page.path], page.path, view, host)
        try:
            return CanvasReader(self.vault, self.catalog.files, self.converter).render(page.path)
        except ValueError as error:
            return self._unreadable(page.path, error)

    def _rewrite(self, html: str, place: _LinkContext) -> str:
        return _ELEMENT.sub(lambda element: self._element(element, place), html)

    def _element(self, element: re.Match[str], place: _LinkContext) -> str:
        tag = element["tag"]
        if tag is None:
            return self._rewrite(self._base(unescape(element["base"]), place.source), place)
        given = {key: unescape(value) for key, value in _ATTRIBUTE.findall(element["attributes"])}
        if tag == "a":
            return start_tag("a", self._anchor(given, place))
        if tag == "img":
            return self._embed(given, place)
        if "src" in given and not EXTERNAL.match(given["src"]):
            path = self._find(split_url(given.pop("src"))[0], place.source)
            if path and suffix(path) in MEDIA and (file := self.attachments.get(path)):
                given["src"] = file.url(place.page.address)
        return start_tag(tag, given)

    def _anchor(self, given: Attributes, place: _LinkContext) -> Attributes:
        url = given.pop("href", None)
        if "data-jump" in given:
            return given | {"href": "#" + given["data-jump"]}
        if tag := self.catalog.tags.get(given.pop("data-tag", "").lower().strip("/")):
            return {"class": "tag", "href": href(tag.address, place.page.address)}
        if url is None or url.strip().lower().startswith("data:"):
            return given
        if EXTERNAL.match(url):
            return given | {"href": url, "class": "external", "rel": "noopener"}
        target, subpath = split_url(url)
        path = self._find(target, given.pop("data-from", place.source))
        if path is None:
            return given | {"class": "unresolved", "title": "There is no such page"}
        if suffix(path) in MEDIA and (url := self.attachments.link(path, place.page.address)):
            return given | {"href": f"{url}#{subpath}" if subpath else url}
        if download := self._download(path, place):
            return given | download
        page = self.catalog.files.get(path)
        if page is None:
            return given | {"class": "unpublished", "title": "Not published"}
        anchor = _place_in(page, subpath)
        self._record(page, place)
        classes = "internal unresolved" if anchor is None else "internal"
        return given | {"href": _page_href(page, anchor, place.page), "class": classes}

    def _embed(self, given: Attributes, place: _LinkContext) -> str:
        url = given.get("src", "")
        if not url:
            return escape(given.get("alt", ""))
        if EXTERNAL.match(url):
            return remote_html(url, given)
        target, subpath = split_url(url)
        path = self._find(target, place.source)
        if path is None:
            return _missing(target, subpath)
        if suffix(path) in MEDIA:
            return self._media(path, subpath, given, place)
        if download := self._download(path, place):
            return f"{start_tag('a', download)}{escape(download['download'])}</a>"
        if path in self.vault.drawings:
            return '<span class="withheld">This drawing has no picture to show.</span>'
        page = self.catalog.files.get(path)
        if page is None:
            return _NOT_PUBLISHED
        anchor = _place_in(page, subpath)
        self._record(page, place)
        if anchor is None:
            return _missing(target, subpath)
        title = start_tag("a", {"class": "internal", "href": _page_href(page, anchor, place.page)})
        title += f"{escape(page.title)}</a>"
        if not self._may_embed(page, anchor, place):
            return title
        if page.kind != "note":
            html = self.board(page, subpath, place.source)
        elif anchor:
            html = self.converter.excerpt(self.vault.notes[path].parsed, anchor)
        else:
            html = page.document.html
        place.embeds.append(len(place.trail))
        html = _ID.sub(rf"\1e{len(place.embeds)}_", html)
        html = self._rewrite(
            html, replace(place, source=path, trail=(*place.trail, (path, anchor)))
        )
        return f'<div class="embed {page.kind}">{html}<div class="embed-source">{title}</div></div>'

    def _download(self, path: str, place: _LinkContext) -> Attributes | None:
        """The attributes of a link that downloads a published notebook or deck, or None."""
        if not _is_download(path) or not (url := self.attachments.link(path, place.page.address)):
            return None
        name = posixpath.basename(path)
        return {"href": url, "download": name, "class": "download", "title": f"Download {name}"}

    def _may_embed(self, page: Page, anchor: str, place: _LinkContext) -> bool:
        if (page.path, anchor) in place.trail:
            circle = place.trail[place.trail.index((page.path, anchor)) :]
            names = sorted({path for path, _ in circle})
            verb = "embed each other" if len(names) > 1 else "embeds itself"
            message = f"{' and '.join(names)} {verb}; a link ends the circle"
            self._report_once(self.report.problems, message)
            return False
        depth, nested = len(place.trail), len(place.embeds) - place.embeds.count(1)
        if depth > MAX_EMBED_DEPTH or (depth > 1 and nested >= MAX_NESTED_EMBEDS):
            message = f"{place.page.path}: too many embeds within embeds; the rest are links"
            self._report_once(self.report.problems, message)
            return False
        return True

    def _media(self, path: str, subpath: str, given: Attributes, place: _LinkContext) -> str:
        file = self.attachments.get(path)
        if file is None and path in self.vault.barred:
            return _NOT_PUBLISHED
        if file is None:
            solves = self.vault.privacy.why_withhold_file(
                path, (self.vault.root / path).read_bytes()
            )
            shows = "a solution" if solves else "single rows"
            return f'<span class="withheld">This figure shows {shows}, and is not published.</span>'
        given = file.themed(given, place.page.address)
        html = media_html(path, file.url(place.page.address), subpath, given)
        if file.without_rows:
            return f'{html}<small class="without-rows">{_WITHOUT_ROWS}</small>'
        return self._with_data(html, path)

    def _with_data(self, html: str, image: str) -> str:
        try:
            data = figure_data(self.vault, image)
        except ValueError as error:
            self._report_once(
                self.report.problems, f"{image}: the JSON beside it is unusable: {error}"
            )
            return html
        if data is None:
            return html
        return f"{start_tag('div', {'class': 'interactive', 'data-figure': data})}{html}</div>"

    def _base(self, text: str, source: str, name: str = "", host: str = "") -> str:
        this = self.catalog.files[host or source] if "this" in text else None
        try:
            views = self._views(text, name, this)
        except ValueError as error:
            return self._unreadable(source, error)
        if not views:
            return _missing(source, name)
        for view in views:
            for notice in view.notices:
                self._report_once(self.report.notices, f"{source} ({view.name}): {notice}")
        return render_views(views)

    def _find(self, target: str, source: str) -> str | None:
        """The file that a link shows. For a drawing, that is its picture."""
        path = self.vault.resolve(target, source)
        if path in self.vault.drawings:
            if picture := self.vault.drawings[path]:
                return picture
            advice = "the drawing is left out. Let Excalidraw export an SVG or PNG beside it"
            self._report_once(self.report.notices, f"{path}: {advice}")
        elif path and not _may_publish(path) and self._is_new(path):
            reason = "only images, audio, video and PDFs are published as attachments"
            self.report.withheld.append(Withheld(path, reason))
        return path

    def _record(self, page: Page, place: _LinkContext) -> None:
        if len(place.trail) == 1 and place.page.kind == "note" and page is not place.page:
            place.page.links[page] = None

    def _unreadable(self, path: str, error: ValueError) -> str:
        if self._is_new(path):
            self.report.add_unreadable(path, f"{error}. Open it in Obsidian and correct it.")
        return f'<p class="notice">This cannot be shown: {error}.</p>'

    def _report_once(self, messages: list[str], message: str) -> None:
        if self._is_new(message):
            messages.append(message)

    def _is_new(self, message: str) -> bool:
        new = message not in self._reported
        self._reported.add(message)
        return new


def _is_download(path: str) -> bool:
    return suffix(path) == NOTEBOOK or is_deck(path)


def _may_publish(path: str) -> bool:
    return suffix(path) in (*MEDIA, *DOCUMENTS) or _is_download(path)


def _place_in(page: Page, subpath: str) -> str | None:
    """The anchor that a subpath means: empty for the whole page, None if it is missing."""
    return page.document.anchor(subpath) if subpath and page.kind == "note" else ""


def _page_href(page: Page, anchor: str | None, here: Page) -> str:
    url = href(page.address, here.address)
    return f"{'' if page is here else url}#{quote(anchor)}" if anchor else url


def _missing(target: str, subpath: str) -> str:
    name = escape(wikilink_text(target, subpath))
    return f'<span class="withheld unresolved">“{name}” could not be found.</span>'
