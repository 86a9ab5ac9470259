"""What a note's HTML may contain. Everything else, scripts above all, is removed."""

import re

import nh3

from vaultgen.obsidian.html import ELEMENTS, NON_TEXT_ELEMENTS

_FRAME = re.compile(r"""<iframe\b[^<>]*?\ssrc=["']([^"'<>]+)["'][^<>]*>""", re.I)
_PLAIN_BACKGROUND = re.compile(
    r"""(<\w[^<>]*\sstyle=["'][^"'<>]*\bbackground)(?=:\s*(?:#?\w+|rgba?\([^()]*\))\s*[;"'])"""
)
_ATTRIBUTES = {
    "*": {"align", "aria-label", "class", "dir", "hidden", "id", "lang", "style", "title"},
    "a": {"href", "name", "data-jump", "data-tag"},
    "audio": {"src", "loop"},
    "details": {"open", "data-callout"},
    "div": {"data-callout"},
    "font": {"color"},
    "img": {"src", "alt", "width", "height"},
    "input": {"checked"},
    "ol": {"start"},
    "pre": {"data-language"},
    "progress": {"value", "max"},
    "source": {"src", "type"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "video": {"src", "loop", "width", "height"},
}
# None of these can fetch anything or leave the article's box.
_STYLES = {
    "background-color", "border", "border-radius", "color", "display", "float", "font-family",
    "font-size", "font-style", "font-weight", "height", "margin", "max-width", "padding",
    "text-align", "text-decoration", "vertical-align", "width",
}  # fmt: skip
# An address of any other program stays as text, since some can be made to run commands.
_APPS = {
    "anki", "bear", "calibre", "drafts", "evernote", "file", "hook", "logseq", "message", "notion",
    "obsidian", "omnifocus", "onenote", "slack", "spotify", "things", "vscode",
    "x-devonthink-item", "zoommtg", "zotero",
}  # fmt: skip

_CLEANER = nh3.Cleaner(
    tags=ELEMENTS,
    clean_content_tags=set(NON_TEXT_ELEMENTS),
    attributes=_ATTRIBUTES,
    set_tag_attribute_values={
        "input": {"type": "checkbox"},
        "audio": {"controls": ""},
        "video": {"controls": ""},
    },
    filter_style_properties=_STYLES,
    url_schemes=nh3.ALLOWED_URL_SCHEMES | _APPS | {"data"},  # the linker keeps data: for images
    link_rel=None,
)


def sanitize(html: str) -> str:
    """Balanced HTML in which every attribute is written `name="value"`, with `<` escaped."""
    if "background:" in html:  # could also name an image, so only a colour is let through
        html = _PLAIN_BACKGROUND.sub(r"\1-color", html)
    # A frame would run another site's scripts, so it becomes a link.
    return _CLEANER.clean(_FRAME.sub(r'<a href="\1">\1</a>', html))
