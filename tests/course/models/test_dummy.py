import numpy as np
import pytest
from sklearn.utils.class_weight import compute_class_weight
from support.glossary import early_uses, undefined
from support.model_lessons import APART, lesson, table, write
from support.models import DUMMY, learnable

from vaultgen.course.models.dummy.formulas import class_weights


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    vault = tmp_path_factory.mktemp("dummy")
    return lesson(vault, table(vault, APART), "sklearn.dummy.DummyClassifier", reproduce=True)


def test_a_fine_accuracy_is_only_the_dummys(note):
    (_, dummy, chance), (_, plain, balanced), _ = note.draft.values["rivals"]
    assert plain.accuracy == pytest.approx(dummy.accuracy, abs=0.01)
    assert 0 < plain.recall < 0.25
    assert 0.5 == chance < balanced < 0.62


def test_weights_buy_the_rare_class_with_accuracy(note):
    (_, dummy, _), (_, _, before), (_, weighted, after) = note.draft.values["rivals"]
    assert weighted.recall > 0.7
    assert weighted.accuracy < dummy.accuracy - 0.1
    assert after > before + 0.1


def test_its_terms_come_in_order(note):
    notes = {"Dummy Classifier": note}
    assert early_uses(notes) + undefined(notes) == []


@pytest.mark.slow
def test_the_dummy_is_flattered_only_by_skewed_classes(tmp_path):
    even = write(tmp_path, learnable(), Dummy=DUMMY)["Dummy"]
    frame = learnable(200, ("yes", "a", "b", "c", "d")).replace(dict.fromkeys("abcd", "no"))
    skewed = write(tmp_path, frame, Dummy=DUMMY)["Dummy"]
    assert (even.draft.verdicts["skewed"], skewed.draft.verdicts["skewed"]) == (False, True)
    assert not skewed.draft.values["says_yes"]
    assert r"\frac{120}{150} = 0.8000" in skewed.body


TRUTH = np.random.default_rng(0).choice(3, 200, p=[0.7, 0.2, 0.1])


def test_class_weights():
    expected = compute_class_weight("balanced", classes=np.arange(3), y=TRUTH)
    assert class_weights(np.bincount(TRUTH)) == pytest.approx(expected)
