"""Turns the Flashcards note into a text file that Anki imports.

A build does that with the note that it generates, and the site with what it publishes of the note.
"""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from vaultgen.obsidian.links import find_links

CARDS_NOTE = "Reference/Flashcards.md"
DECK_FILE = "Reference/Flashcards.anki.txt"

_HEADER = """\
#separator:Tab
#html:true
#notetype:Basic
#deck:Classification
#guid column:1
#tags column:4
"""
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class _Card(NamedTuple):
    source: str  # The target of the link to its note.
    question: str  # Markdown, like the answer.
    answer: str


def anki_deck(text: str, path_of: Callable[[str], str | None]) -> bytes:
    """The cards in a note's text. `path_of` resolves a link; its folder is the card's tag.

    A card's id comes from the words of its question. So a second import updates the card, and keeps
    its schedule, when its answer, its numbers, its place or its note's title have changed.
    """
    file, seen = io.StringIO(), Counter[str]()
    rows = csv.writer(file, delimiter="\t", lineterminator="\n")
    for source, question, answer in _cards(text):
        words = " ".join(_NUMBER.sub("0", question).split())
        seen[words] += 1
        guid = "vaultgen-" + hashlib.sha256(f"{seen[words]} {words}".encode()).hexdigest()[:16]
        chapter = (path_of(source) or "").split("/")[-2:-1]
        tag = "::".join(["classification", *("_".join(each.split()) for each in chapter)])
        rows.writerow([guid, _html(question), _html(answer), tag])
    return (_HEADER + file.getvalue()).encode()


def _cards(text: str) -> Iterator[_Card]:
    """As the Spaced Repetition plugin reads them: a card is a paragraph with a line of just `?`."""
    source = ""
    for paragraph in re.split(r"\n\s*\n", text):
        question, parted, answer = paragraph.strip().partition("\n?\n")
        if parted:
            yield _Card(source, question, answer)
        elif question.startswith("From ") and (links := find_links(question)):
            source = links[0].target


def _math(latex: str, options: dict[str, Any]) -> str:
    """In the brackets that Anki's MathJax looks for."""
    opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
    return opening + escape(latex, quote=False) + closing


_MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_math, allow_space=False, allow_digits=False, double_inline=True
)


@lru_cache(maxsize=1024)  # Under `--watch`, nearly all cards are those of the last build.
def _html(markdown: str) -> str:
    """HTML in which a link to a note is just its words."""
    for link in reversed(find_links(markdown)) if "[" in markdown else ():
        words = link.label or link.target.rpartition("/")[2]
        markdown = markdown[: link.start] + words + markdown[link.end :]
    html: str = _MARKDOWN.render(markdown).strip()
    return html[len("<p>") : -len("</p>")] if re.fullmatch(r"<p>.*</p>", html) else html
