"""The half-blind detector shows each effect, whatever the vault's own data."""

import pytest
from support.checked import ONE_MODEL
from support.writing import written

from vaultgen.course.examples.outcomes import roc_flatters


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    topics = ["pr_curve", "roc_curve", "roc_or_pr"]
    notes = written(topics, tmp_path_factory.mktemp("weak_detector"), "iris", ONE_MODEL)
    return {title: note.draft.values for title, note in notes.items()}


def test_the_last_positives_are_the_dearest(values):
    prices = values["Precision-Recall Curve"]["prices"]
    half, most, nearly_all = prices
    assert [each.recall for each in prices] == pytest.approx([0.5, 0.7, 0.9], abs=0.01)
    assert half.fp / half.tp < (most.fp - half.fp) / (most.tp - half.tp)
    assert half.precision > 0.85 and nearly_all.precision < 0.5


def test_one_detector_is_only_quicker_and_another_sharper(values):
    cautious, quick, sharp = values["ROC Curve"]["points"]
    assert cautious.tp < quick.tp == sharp.tp
    assert cautious.fp < sharp.fp < 0.6 * quick.fp


def test_its_roc_curve_flatters_it_and_rarity_ruins_its_precision(values):
    usual, rare = values["ROC or PR Curve"]["weak"].curve, values["ROC or PR Curve"]["weak_rare"]
    assert roc_flatters(usual)
    assert rare.roc_auc == pytest.approx(usual.roc_auc)
    assert rare.average_precision < usual.average_precision / 2
