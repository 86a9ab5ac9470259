"""The verdicts, on counts small enough to check by eye. Counts are TN, FP, FN, TP."""

import pytest

from vaultgen.course.evaluation.binary_classifier.lesson import dominant
from vaultgen.course.evaluation.pr_curve.lesson import ThresholdTrial, price, requirement
from vaultgen.course.evaluation.roc_curve.lesson import rival_area
from vaultgen.course.examples.outcomes import answers, mistakes, roc_flatters
from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.evaluation.uncertainty.intervals import Difference


@pytest.mark.parametrize(
    ("verdict", "arguments", "expected"),
    [
        (mistakes, [Counts(5, 1, 0, 5)], "only alarms"),
        (mistakes, [Counts(5, 1, 2, 5)], "more misses"),
        (mistakes, [Counts(5, 2, 1, 5)], "more alarms"),
        (mistakes, [Counts(5, 2, 2, 5)], "level"),
        (answers, [Counts(5, 0, 2, 0)], "always no"),
        (answers, [Counts(0, 5, 0, 2)], "always yes"),
        (answers, [Counts(0, 5, 2, 0)], "both"),
        (dominant, [Counts(5, 0, 0, 2)], "negatives"),
        (dominant, [Counts(4, 0, 0, 2)], "neither"),
        (dominant, [Counts(2, 0, 0, 5)], "positives"),
        (price, [Counts(5, 0, 2, 2), Counts(4, 1, 1, 3)], "fewer hits"),
        (price, [Counts(4, 1, 1, 3), Counts(5, 0, 2, 2)], "more hits"),
        (requirement, [ThresholdTrial(Counts(5, 0, 2, 0), ()), 0.9], "untried"),
        (roc_flatters, [Curve(None, None, None, 0.9605, 0.81)], True),
        (roc_flatters, [Curve(None, None, None, 0.998, 0.988)], False),
        (roc_flatters, [Curve(None, None, None, 0.75, 0.4)], False),
        (rival_area, [Difference(0.9, 0.6, 0.3, doubt="few rows")], "too few"),
        (rival_area, [Difference(0.9, 0.9, 0.1)], "same"),
    ],
)
def test_a_verdict_follows_from_the_counts(verdict, arguments, expected):
    assert verdict(*arguments) == expected


def test_a_requirement_is_judged_by_the_precision_and_its_interval():
    trial = ThresholdTrial(Counts(50, 4, 0, 16), (0.6, 0.9))
    judged = [requirement(trial, wanted) for wanted in (0.6, 0.8, 0.9, 0.95)]
    assert judged == ["safely met", "met", "nearly met", "missed"]
