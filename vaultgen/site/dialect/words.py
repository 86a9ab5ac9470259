"""A last check, independent of the conversion, that a page holds every word of its note."""

import re
from collections import Counter
from html import unescape

from vaultgen.obsidian.html import NON_TEXT_ELEMENTS, closed_elements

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
    | \[\[[^\n|\[\]]*\| | (?<=\])\[(?!\[)[^\[\]]*\]            # a link's target
    | (?<=\])\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)
    | \[[!^][^\[\]]*\]  # a callout's type, a footnote's label
    | \^[a-z0-9-]+(?=[ \t]*(?:\n|\Z)) | &\#?\w+;)""",
    re.I | re.S | re.X,
)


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
