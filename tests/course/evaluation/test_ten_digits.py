"""The pencil example: what the prose says of it in words, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics
from support.arithmetic import equations
from support.curriculum import TOPICS
from support.glossary import early_uses, undefined
from support.writing import written

from vaultgen.course.examples.ten_digits import DIGITS, FIVE, SCORES, counts_at

EVALUATION = [name.partition("/")[2] for name in TOPICS if name.startswith("evaluation/")]
PREDICTED = np.array(SCORES) >= 0


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    models = (
        "[models.sgd]\ntitle = 'SGD Classifier'\nestimator = 'sklearn.linear_model.SGDClassifier'"
    )
    return written(EVALUATION, tmp_path_factory.mktemp("chapter"), "digits", models)


def test_the_line_is_as_the_prose_describes_it():
    assert DIGITS == (5, 5, 3, 5, 5, 8, 6, 5, 0, 1)
    assert list(SCORES) == sorted(set(SCORES), reverse=True)
    assert counts_at(0) == tuple(metrics.confusion_matrix(FIVE, PREDICTED).ravel()) == (4, 1, 2, 3)
    assert counts_at(-1) == (4, 1, 1, 4), "one more hit for no more false alarms"
    assert (counts_at(-4).fn, counts_at(-5).fn) == (1, 0)
    assert metrics.f1_score(FIVE, [True] * 10) == pytest.approx(metrics.f1_score(FIVE, PREDICTED))


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Confusion Matrix", metrics.accuracy_score(FIVE, PREDICTED)),
        ("Precision and Recall", metrics.precision_score(FIVE, PREDICTED)),
        ("Precision and Recall", metrics.recall_score(FIVE, PREDICTED)),
        ("F1 Score", metrics.f1_score(FIVE, PREDICTED)),
        ("F1 Score", metrics.fbeta_score(FIVE, PREDICTED, beta=2)),
        ("Decision Threshold", metrics.precision_score(FIVE, np.array(SCORES) >= -5)),
        ("Precision-Recall Curve", metrics.average_precision_score(FIVE, SCORES)),
        ("ROC Curve", metrics.roc_auc_score(FIVE, SCORES)),
        (
            "ROC or PR Curve",
            metrics.precision_score(FIVE, PREDICTED, sample_weight=np.where(FIVE, 1, 9)),
        ),
    ],
)
def test_a_worked_example_gives_scikit_learns_number(notes, title, expected):
    assert pytest.approx(expected) in [each.left for each in equations(notes[title].body)]


def test_the_slider_walks_the_roc_curve(notes):
    shown = notes["ROC Curve"].figures["ten-digits-cut"].plot.interactive
    across, up, _ = metrics.roc_curve(FIVE, SCORES, drop_intermediate=False)
    points = {(fp / 5, tp / 5) for fp, tp in zip(shown["fp"], shown["tp"], strict=True)}
    assert points == set(zip(across, up, strict=True))
    assert shown["thresholds"][shown["start"]] == 0


def test_rarity_sinks_the_real_detectors_average_precision(notes):
    values = notes["ROC or PR Curve"].draft.values
    assert values["rare"].roc_auc == pytest.approx(values["common"].roc_auc)
    assert values["rare"].average_precision < values["common"].average_precision - 0.1


def test_the_chapter_defines_its_terms_before_it_uses_them(notes):
    assert early_uses(notes) + undefined(notes) == []
