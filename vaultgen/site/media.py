"""Attachments: which are copied, under what address, and the HTML that embeds them."""

import posixpath
import re
from collections.abc import Mapping
from html import escape

from vaultgen.site.templating import render
from vaultgen.site.urls import Names, href, slug_path
from vaultgen.site.vault import MEDIA, suffix

_SIZE = re.compile(r"(?:^|\|)\s*(\d+)(?:x(\d+))?\s*$")
_PLAYER = re.compile(
    r"https?://(?:www\.|m\.)?(?:youtube\.com/|youtu\.be/|(?:twitter|x)\.com/\w+/status/)"
)


class Attachments:
    """A file is copied only if a published page has asked for its address."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.addresses: dict[str, str] = {}
        self._viewers: dict[str, str] = {}

    def address(self, path: str) -> str:
        if path not in self.addresses:
            stem = slug_path(posixpath.splitext(path)[0])
            self.addresses[path] = self._names.claim(stem, suffix(path))
        return self.addresses[path]

    def link_address(self, path: str) -> str:
        """Opened by itself, an SVG could run scripts, so a link leads to a page that shows it."""
        address = self.address(path)
        if suffix(path) == ".svg" and path not in self._viewers:
            self._viewers[path] = self._names.claim(address, ".html")
        return self._viewers.get(path, address)

    def viewer_pages(self) -> dict[str, bytes]:
        return {
            address: render(
                "image.html", name=posixpath.basename(path), url=href(self.addresses[path], address)
            ).encode()
            for path, address in self._viewers.items()
        }


def start_tag(name: str, attributes: Mapping[str, str]) -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>"


def remote_html(url: str, attributes: Mapping[str, str]) -> str:
    """An image by URL. Obsidian also embeds videos and posts, whose scripts the site never runs."""
    if not _PLAYER.match(url):
        path = re.split(r"[?#]", url)[0]
        plays = MEDIA.get(suffix(path)) in ("audio", "video")
        return media_html(path if plays else "image", url, "", attributes)
    link = start_tag("a", {"href": url, "class": "external", "rel": "noopener"})
    return f"{link}{escape(attributes.get('alt') or url)}</a>"


def media_html(path: str, url: str, subpath: str, attributes: Mapping[str, str]) -> str:
    """An image, player or PDF. Obsidian writes the size in the label: `alt text|300x200`."""
    label, given = attributes.get("alt", ""), dict(attributes)
    if size := _SIZE.search(label):
        label = label[: size.start()]
        given |= {"width": size[1]} | ({"height": size[2]} if size[2] else {})
    label = label.strip() or posixpath.splitext(posixpath.basename(path))[0]
    kind = MEDIA.get(suffix(path), "img")
    if kind == "img":
        if subpath in ("light", "dark"):
            given["class"] = f"only-{subpath}"
        return start_tag("img", given | {"src": url, "alt": label})
    given.pop("alt", None)
    given |= {"src": f"{url}#{subpath}" if subpath else url, "title": label}
    if kind == "pdf":
        link = f"{start_tag('a', {'href': given['src']})}{escape(label)} (PDF)</a>"
        return f"{start_tag('iframe', given | {'class': 'pdf', 'loading': 'lazy'})}</iframe>{link}"
    return f"{start_tag(kind, given | {'controls': '', 'preload': 'metadata'})}</{kind}>"
