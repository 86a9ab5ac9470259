"""Typed answers are judged rightly, over every problem and many seeds. One page judges them all."""

import json
import math
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from support.exercises import EXERCISES

from vaultgen.site.assets import source

pytestmark = [pytest.mark.slow, pytest.mark.chromium]

IS_RIGHT = """cases => JSON.parse(cases)
    .map(([typed, value]) => judge(typed, ["", value, 0], [])[0] === "right")"""


@pytest.fixture(scope="module")
def misjudged(browser):
    """Of cases `(typed, true value, is right)`, those that the site judges otherwise."""
    page = browser.new_page()
    page.add_script_tag(content=source("judge.js").decode())

    def run(cases):
        verdicts = page.evaluate(IS_RIGHT, json.dumps(cases))
        return [case for case, right in zip(cases, verdicts, strict=True) if right != case[2]]

    return run


@pytest.fixture(scope="module")
def problems():
    """The true values of each problem."""
    drawn = (each.problem(seed) for each in EXERCISES.values() for seed in range(50))
    return {tuple(a.value for part in each.answers.values() for a in part) for each in drawn}


def rounded(value, digits, rounding=ROUND_HALF_UP):
    """To so many significant digits, but never to tens."""
    number = Decimal(repr(value))
    return number.quantize(Decimal(10) ** min(number.adjusted() + 1 - digits, 0), rounding)


def is_a_rounding(typed, value):
    ways = (ROUND_HALF_UP, ROUND_HALF_DOWN)
    return any(Decimal(repr(value)).quantize(typed, way) == typed for way in ways)


def test_an_answer_is_right_to_the_digits_that_were_typed(misjudged):
    right = [("0.67", 2 / 3), ("4.6", 4.608), ("0.022", 0.0225), ("0.023", 0.0225), ("0.02", 0.02)]
    wrong = [("0.025", 0.0225), ("0.021", 0.02), ("0.7", 2 / 3), ("0.670", 2 / 3), ("0", 0.004)]
    wrong += [("160", 155), ("5", 4.608), ("67/100", 2 / 3), ("0.01", 0), ("0e9", 5)]
    assert misjudged([(*case, True) for case in right] + [(*case, False) for case in wrong]) == []


def test_each_correct_rounding_passes(misjudged, problems):
    cases = []
    for value in set().union(*problems):
        for digits in range(2, 8):
            number = rounded(value, digits)
            spellings = f"{number:f}", f"{number:f}".replace(".", ",")
            if abs(value) < 1:
                spellings += (f"{number.scaleb(2):f}%",)
            cases += [(typed, value, True) for typed in spellings]
        fraction = Fraction(value).limit_denominator(10_000)
        if math.isclose(fraction, value, rel_tol=1e-11):
            cases.append((str(fraction), value, True))
    assert len(cases) > 10_000
    assert misjudged(cases) == []


def test_each_likely_mistake_fails_unless_it_happens_to_give_the_same_digits(misjudged, problems):
    cases = set()
    for values in problems:
        for value in values:
            # Another part's number; the complement, the sign, a percentage, a count that is one
            # off, a lost half, reciprocal, root or square; and n - 1 for n.
            slips = {*values, 1 - value, -value, 100 * value, value + 1, value - 1, value / 2}
            slips |= {2 * value, 1 / (value or 1), abs(value) ** 0.5, value**2, value * 20 / 19}
            for digits in (2, 3):
                typed = {rounded(slip, digits) for slip in slips}
                last_digit = Decimal(1).scaleb(rounded(value, digits).as_tuple().exponent)
                typed |= {rounded(value, digits) + sign * last_digit for sign in (1, -1)}
                typed.add(rounded(value, digits, ROUND_DOWN))
                cases |= {(f"{n:f}", value, False) for n in typed if not is_a_rounding(n, value)}
    assert len(cases) > 10_000
    assert misjudged(sorted(cases)) == []
