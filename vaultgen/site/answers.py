"""Gives an exercise's page the numbers by which it checks a reader's answers.

They are read from the published Solutions and from nowhere else, so the site can never hold an
answer whose solution is withheld.
"""

import json
import re
from collections.abc import Iterator
from html import escape

from vaultgen.obsidian.solutions import SOLUTIONS_TAG
from vaultgen.site.catalog import Catalog, Page

Answers = dict[tuple[str, str], list[tuple[float, float]]]  # By heading and letter.

_HEADING = r'<h2 id="(?P<heading>[^"]*)">'
_LISTS = re.compile(rf'{_HEADING}|data-callout="success">.*?<ul>(?P<items>.*?)</ul>', re.S)
_ITEM = re.compile(r"<li>(?:<p>)?\((\w)\)([^<]*)</")
_NUMBER = re.compile(r"\s*(-?\d[\d,]{0,20}(?:\.\d+)?)(?: ± (\d{1,9}(?:\.\d+)?))?\s*")
_PARTS = re.compile(rf"{_HEADING}|<p(?=(?: id=\"[^\"]*\")?><strong>\((?P<letter>\w)\)</strong>)")


def with_answers(html: str, page: Page, catalog: Catalog) -> str:
    """The HTML of a sheet of exercises, with each part's answers attached if they are published."""
    edition = page.properties.get("edition")
    if not edition or SOLUTIONS_TAG in page.tags:
        return html
    answers: Answers = {}
    for other in catalog.files.values():
        if SOLUTIONS_TAG in other.tags and other.properties.get("edition") == edition:
            answers.update(_listed(other.document.html))
    heading = ""

    def mark(found: re.Match[str]) -> str:
        nonlocal heading
        heading = found["heading"] or heading
        # Once only: what follows with the same letter is the reader's own working.
        numbers = answers.pop((heading, found["letter"]), None)
        if not numbers:
            return found[0]
        name = f"problem {heading.partition('-')[0]} ({found['letter']})"
        return f'<p data-answers="{escape(json.dumps({"name": name, "answers": numbers}))}"'

    return _PARTS.sub(mark, html)


def _listed(html: str) -> Iterator[tuple[tuple[str, str], list[tuple[float, float]]]]:
    """The answers in a Solutions page, from lines such as `(b) 1,600; 0.760 ± 0.002`.

    A line that was reworded is skipped.
    """
    heading = ""
    for found in _LISTS.finditer(html):
        heading = found["heading"] or heading
        for letter, text in _ITEM.findall(found["items"] or ""):
            read = [_NUMBER.fullmatch(each) for each in text.split(";")]
            numbers = [(float(n[1].replace(",", "")), float(n[2] or 0)) for n in read if n]
            if len(numbers) == len(read):
                yield (heading, letter), numbers
