"""Gives an exercise's page the numbers by which it checks a reader's answers.

They are read from the published Solutions and from nowhere else, so the site can never hold an
answer whose solution is withheld.
"""

import json
import re
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from vaultgen.obsidian.solutions import SOLUTIONS_TAG
from vaultgen.site.catalog import Catalog, Page


class Answer(NamedTuple):
    asks: str  # What the number is. May be empty.
    value: float
    doubt: float  # How far the true value may lie from it, if the page only has it rounded.


Answers = dict[tuple[str, str], list[Answer]]  # By heading and letter.

_HEADING = r'<h2 id="(?P<heading>[^"]*)">'
_LISTS = re.compile(rf'{_HEADING}|data-callout="success">.*?<ul>(?P<items>.*?)</ul>', re.S)
_ITEM = re.compile(r"<li>(?:<p>)?\((\w)\)(.*?)</(?:p|li)>")
_ANSWER = re.compile(
    r"(?:(?P<asks>[^<=≈]*)[=≈])?\s*"
    r'(?:<span title="(?P<exact>-?\d+(?:\.\d+)?(?:e-\d+)?)">)?'
    r"(?P<shown>-?\d[\d,]{0,20}(?:\.(?P<decimals>\d+))?)(?:</span>)?"
    r"(?P<tolerance> ± [\d.]+)?\s*"  # Released vaults have this, after a rounded number.
)
_PARTS = re.compile(rf"{_HEADING}|<p(?=(?: id=\"[^\"]*\")?><strong>\((?P<letter>\w)\)</strong>)")


def with_answers(html: str, page: Page, catalog: Catalog) -> str:
    """The HTML of a sheet of exercises, with each part's answers attached if they are published."""
    edition, solutions = page.properties.get("edition"), catalog.tags.get(SOLUTIONS_TAG)
    if not edition or not solutions or SOLUTIONS_TAG in page.tags:
        return html
    answers: Answers = {}
    for other in solutions.children:
        if other.properties.get("edition") == edition:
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


def _listed(html: str) -> Iterator[tuple[tuple[str, str], list[Answer]]]:
    """The answers in a Solutions page, from lines such as `(b) samples = 1,600; recall ≈ 0.667`.

    A rounded number has its exact value as a title. A line that was reworded is skipped.
    """
    heading = ""
    for found in _LISTS.finditer(html):
        heading = found["heading"] or heading
        for letter, text in _ITEM.findall(found["items"] or ""):
            read = [_ANSWER.fullmatch(each) for each in unescape(text).split(";")]
            if all(read):
                yield (heading, letter), [_answer(each) for each in read if each]


def _answer(listed: re.Match[str]) -> Answer:
    asks, shown = (listed["asks"] or "").strip(), float(listed["shown"].replace(",", ""))
    half_step = 0.5 * 10.0 ** -len(listed["decimals"] or "")
    # A teacher who corrects a number does not see its title.
    if listed["exact"] and abs(float(listed["exact"]) - shown) <= half_step:
        return Answer(asks, float(listed["exact"]), 0)
    is_rounded = listed["tolerance"] or "≈" in listed[0]
    return Answer(asks, shown, half_step if is_rounded else 0)
