"""The site's HTML templates, and how a property's value is shown in them."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from vaultgen.obsidian.links import split_wikilink
from vaultgen.obsidian.properties import Written
from vaultgen.obsidian.spans import WIKILINK
from vaultgen.site.dialect.inlines import wikilink_href, wikilink_text

_WIKILINK = re.compile(WIKILINK)
_URL = re.compile(r"https?://\S+")


class NoteLink(str):
    """A text that links to a note, such as a Base's `file.name`. It compares as its text."""

    path: str

    @classmethod
    def to(cls, path: str, text: str) -> "NoteLink":
        link = cls(text)
        link.path = path
        return link


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def show_value(value: object, source: str, depth: int = 0) -> Markup:
    """HTML for a property of the note at `source`. As in Obsidian, Markdown stays literal."""
    if isinstance(value, list | dict) and depth > 1:
        return Markup("…")
    if isinstance(value, list):
        return Markup(", ").join(show_value(item, source, depth + 1) for item in value)
    if isinstance(value, dict):
        pairs = (f"{key}: " + show_value(item, source, depth + 1) for key, item in value.items())
        return Markup("; ").join(pairs)
    if isinstance(value, bool):
        return Markup("Yes" if value else "No")
    if isinstance(value, float) and not isinstance(value, Written):
        return escape(f"{value:.12g}")
    if isinstance(value, NoteLink):
        return Markup('<a href="{}">{}</a>').format(vault_href(value.path), str(value))
    text = "" if value is None else str(value)
    if link := _WIKILINK.fullmatch(text):
        target, subpath, label = split_wikilink(link[1])
        return Markup('<a href="{}" data-from="{}">{}</a>').format(
            wikilink_href(target, subpath), source, label or wikilink_text(target, subpath)
        )
    return Markup('<a href="{0}">{0}</a>').format(text) if _URL.fullmatch(text) else escape(text)


def vault_href(path: str, subpath: str = "") -> str:
    """A link to exactly this file, for the linker to turn into an address."""
    return wikilink_href("/" + path, subpath)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("vaultgen.templates", "site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
