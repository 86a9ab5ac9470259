"""Last checks, independent of the conversion: a page has every word of its note, and no raw TeX."""

import re
from collections import Counter
from html import unescape

from vaultgen.obsidian.html import NON_TEXT_ELEMENTS, closed_elements
from vaultgen.obsidian.text import one_line

_WORD = re.compile(r"[^\W_]+")
_TAG = re.compile(r"<[^<>]*>")
# Whatever may be markup. Taking too much for markup can only silence the check.
_MARKUP = re.compile(
    r"""(?=[\n<\[(!^&])(?:
      \n[-*+> \t]*(?:\d+[.)][-*+> \t]*)*+(?:                   # list numbers, and then
          (?P<fence>```|~~~)[`~ ]*base\b.*?(?:(?P=fence)|\Z)   # a Base's query
        | (?:```|~~~|collapse:|icon:|color:)[^\n]* | title:    # a fence, or Admonition's options
        | \[(?!\^)[^\[\]]+\]:\s*[^\n]*(?:\n[> \t]*["'(][^\n]*)?  # a link's definition
        | (?:\[[^\n]\]\s)?)                                    # or a task's box
    | <[a-z][^<>=]*=(?:"[^"]*"|'[^']*'|[^<>])*>                # a tag with an attribute
    | </?(?:[bhtw]b?r|d[dt]|li|p|t[dh])\s*/?>                  # or one that needs no end
    | !\[\[[^\n]{0,999}?\]\] | !\[(?:[^\[\]]|\[[^\[\]]*\])*+\] # an embed
    | \[\[(?:(?!\[\[|\]\])[^\n|])*+\|                          # a link's target
    | (?<=\])\[(?!\[)[^\[\]]*\]
    | (?<=\])\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)
    | \[[!^][^\[\]]*\]  # a callout's type, a footnote's label
    | \^[a-z0-9-]+(?=[ \t]*(?:\n|\Z)) | &\#?\w+;)""",
    re.I | re.S | re.X,
)
_NOT_PROSE = re.compile(
    r'<(code|pre)\b.*?</\1>|<span class="math[^<]*|</(?:p|li|t[dh]|div|h\d)>', re.S
)
# A dollar, and then what only TeX has. A bare backslash could be a path, as in $HOME\bin.
_RAW_TEX = re.compile(
    r"\$(?:\$\s*\0)?[^$\0]{0,200}?"
    r"(?:[_^]\{|\\[a-zA-Z]+\{|\\(?:alpha|beta|gamma|delta|theta|lambda|mu|pi|sigma"
    r"|sum|prod|int|cdot|times|approx|neq|leq|geq|infty|partial|left|right)(?![a-zA-Z\\]))"
)
_LAYOUT = re.compile(r"[\s\0>*]")


def raw_tex(markdown: str, html: str) -> str | None:
    """The start of a formula that `html` shows as text, though `markdown` did not escape it."""
    if "$" not in html:
        return None
    written = _LAYOUT.sub("", markdown.replace("\\$", ""))
    shown = _RAW_TEX.findall(unescape(_TAG.sub(" ", _NOT_PROSE.sub("\0", html))))
    raw = next((tex for tex in shown if _LAYOUT.sub("", tex) in written), None)
    return raw and one_line(raw)


def lost_words(markdown: str, html: str) -> list[str]:
    """The words that `markdown`, which has no comments, holds more often than `html` does."""
    for name in closed_elements(markdown):
        whole = rf"<{name}\b.*?</{name}\s*>|" if name in NON_TEXT_ELEMENTS else ""
        markdown = re.sub(rf"{whole}</?{name}\b[^<>=]*>", " ", markdown, flags=re.I | re.S)
    written = Counter(_WORD.findall(_MARKUP.sub(" ", f"\n{markdown}")))
    shown = Counter(_WORD.findall(unescape(_TAG.sub(" ", html))))
    lost = [word for word, count in written.items() if shown[word] < count]
    # Highlighted code has tags inside its words, and an entity may join two.
    joined = unescape(_TAG.sub("", html)) if lost else ""
    return [word for word in lost if joined.count(word) < written[word]]
