"""Attachments: which are copied, under what address, and the HTML that embeds them."""

import math
import posixpath
import re
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from vaultgen.obsidian.notebooks import NOTEBOOK
from vaultgen.obsidian.rows import read_mark
from vaultgen.site.assets import content_hash
from vaultgen.site.deck import NO_CARDS, is_deck, published_deck
from vaultgen.site.folder import Content
from vaultgen.site.notebooks import NOT_GENERATED, as_generated
from vaultgen.site.report import ExportReport, Withheld
from vaultgen.site.templating import render
from vaultgen.site.urls import UniqueNames, href, slug_path
from vaultgen.site.vault import MEDIA, Vault, suffix

_SIZE = re.compile(r"(?:^|\|)\s*(\d+)(?:x(\d+))?\s*$")
_IF_DARK = b"@media (prefers-color-scheme:dark)"
_VIEW_WIDTH = re.compile(rb'viewBox="0 0 ([\d.]+)')
_FONT_SIZE = re.compile(rb"font-size: ([\d.]+)px")
_SMALLEST_TEXT = 9  # In pixels.
_PLAYER = re.compile(
    r"https?://(?:www\.|m\.)?(?:youtube\.com/|youtu\.be/|(?:twitter|x)\.com/\w+/status/)"
)


class Attachment(NamedTuple):
    """A file that is copied to the site."""

    address: str
    content: Content
    version: str  # Keeps a browser from showing the file that it got from an earlier export.
    without_rows: bool
    dark: "Attachment | None" = None  # Of vaultgen's figures, the copy for the dark theme.
    legible_width: int = 0  # Of those too, in pixels.

    def url(self, page: str) -> str:
        return f"{href(self.address, page)}?v={self.version}"

    def themed(self, given: Mapping[str, str], page: str) -> dict[str, str]:
        """An image's attributes, with the dark copy as a background that prose.css uncovers."""
        if self.dark is None:
            return dict(given)
        legible = f"--legible:{self.legible_width}px;" if self.legible_width else ""
        style = f"background-image:url({self.dark.url(page)});{legible}{given.get('style', '')}"
        return {**given, "class": "themed", "style": style}


class Attachments:
    """The attachments that published pages use. No other is copied."""

    def __init__(self, vault: Vault, names: UniqueNames, report: ExportReport) -> None:
        self._vault, self._names, self._report = vault, names, report
        self._asked: dict[str, Attachment | None] = {}
        self._viewers: dict[str, str] = {}

    def __len__(self) -> int:
        return sum(map(bool, self._asked.values()))

    def get(self, path: str) -> Attachment | None:
        """The attachment for a file of the vault, or None if it is withheld."""
        if path not in self._asked:
            self._asked[path] = self._read(path)
        return self._asked[path]

    def link(self, path: str, page: str) -> str | None:
        """The URL by which `page` links to an attachment, or None if that is withheld.

        An SVG could run scripts if it were opened by itself, so its link leads to a page that shows
        it as an image.
        """
        file = self.get(path)
        if file is None or suffix(path) != ".svg":
            return file and file.url(page)
        if path not in self._viewers:
            self._viewers[path] = self._names.claim(file.address, ".html")
        return href(self._viewers[path], page)

    def files(self) -> dict[str, Content]:
        files: dict[str, Content] = {}
        for path, file in self._asked.items():
            if file:
                files |= {copy.address: copy.content for copy in (file, file.dark) if copy}
            if file and (viewer := self._viewers.get(path)):
                name = posixpath.basename(path)
                files[viewer] = render("image.html", name=name, url=file.url(viewer)).encode()
        return files

    def _read(self, path: str) -> Attachment | None:
        if path in self._vault.barred:  # `read_vault` has reported it.
            return None
        content: Content | None = self._vault.root / path
        reason, themed = "", False
        if suffix(path) == ".svg":
            svg = (self._vault.root / path).read_bytes()
            content, reason = self._vault.privacy.figure(path, svg)
            themed = b"vaultgen_id" in svg or read_mark(svg) is not None
        elif suffix(path) == NOTEBOOK:
            content, reason = self._notebook(path)
        elif is_deck(path):
            content = published_deck(self._vault, path)
            reason = "" if content else NO_CARDS
        if reason:
            instead = ". The site shows it without them" if content else ""
            self._report.withheld.append(Withheld(path, reason + instead))
        if content is None:
            return None
        stem = slug_path(posixpath.splitext(path)[0])

        def publish(name: str, copy: Content) -> Attachment:
            address = self._names.claim(name, suffix(path))
            return Attachment(address, copy, content_hash(copy), bool(reason))

        if not themed or not isinstance(content, bytes):
            return publish(stem, content)
        # Safari tells an image the system's theme, not the page's, so no copy is left to ask.
        light = publish(stem, content.replace(_IF_DARK, b"@media not all"))
        return light._replace(
            dark=publish(f"{stem}.dark", content.replace(_IF_DARK, b"@media all")),
            legible_width=_legible_width(content),
        )

    def _notebook(self, path: str) -> tuple[bytes | None, str]:
        content = as_generated(self._vault.root / path)
        if content is None:
            return None, NOT_GENERATED
        reason = self._vault.privacy.why_withhold_file(path, content)
        return (None, reason) if reason else (content, "")


def _legible_width(svg: bytes) -> int:
    """The least width at which a generated figure's smallest text can be read. 0 if it has none."""
    view, sizes = _VIEW_WIDTH.search(svg), set(map(float, _FONT_SIZE.findall(svg))) - {0}
    return math.ceil(float(view[1]) * _SMALLEST_TEXT / min(sizes)) if view and sizes else 0


def start_tag(name: str, attributes: Mapping[str, str]) -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>"


def remote_html(url: str, attributes: Mapping[str, str]) -> str:
    """HTML for an embed by URL. A YouTube video or a post becomes a link, as it needs scripts."""
    if not _PLAYER.match(url):
        path = re.split(r"[?#]", url)[0]
        plays = MEDIA.get(suffix(path)) in ("audio", "video")
        return media_html(path if plays else "image", url, "", attributes)
    link = start_tag("a", {"href": url, "class": "external", "rel": "noopener"})
    return f"{link}{escape(attributes.get('alt') or url)}</a>"


def media_html(path: str, url: str, subpath: str, attributes: Mapping[str, str]) -> str:
    """HTML for an image, player or PDF. Its label may end in a size: `alt text|300x200`."""
    label, given = attributes.get("alt", ""), dict(attributes)
    if size := _SIZE.search(label):
        label = label[: size.start()]
        given |= {"width": size[1]} | ({"height": size[2]} if size[2] else {})
    label = label.strip() or posixpath.splitext(posixpath.basename(path))[0]
    kind = MEDIA.get(suffix(path), "img")
    if kind == "img":
        if subpath in ("light", "dark"):
            given["class"] = f"{given.get('class', '')} only-{subpath}".lstrip()
        return start_tag("img", given | {"src": url, "alt": label})
    given.pop("alt", None)
    given |= {"src": f"{url}#{subpath}" if subpath else url, "title": label}
    if kind == "pdf":
        link = f"{start_tag('a', {'href': given['src']})}{escape(label)} (PDF)</a>"
        return f"{start_tag('iframe', given | {'class': 'pdf', 'loading': 'lazy'})}</iframe>{link}"
    return f"{start_tag(kind, given | {'controls': '', 'preload': 'metadata'})}</{kind}>"
