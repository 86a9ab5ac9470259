import numpy as np
import pytest
from sklearn import datasets
from sklearn.model_selection import train_test_split

from vaultgen.data.builtin import read_bundled
from vaultgen.data.dataset import stratified
from vaultgen.errors import InputError
from vaultgen.evaluation.positive import choose_positive
from vaultgen.settings import BUNDLED_SOURCES


def bundled(name):
    return read_bundled(name, 0.25, 3, 42).data


@pytest.mark.parametrize("name", BUNDLED_SOURCES)
def test_the_split_is_the_one_that_a_reader_would_make(name):
    bunch, data = getattr(datasets, f"load_{name}")(), bundled(name)
    X, _, y, _ = train_test_split(bunch.data, bunch.target, stratify=bunch.target, random_state=42)
    assert np.array_equal(data.train.X, X)
    assert np.array_equal(data.labels[data.train.y], bunch.target_names[y])


def test_a_sample_keeps_the_shares_and_omits_no_class():
    y = np.repeat([0, 1, 2], [899, 100, 1])
    assert np.bincount(y[stratified(y, 101, seed=0)]).tolist() == [90, 10, 1]


def test_a_sample_too_small_for_every_fold_still_has_every_class():
    assert sorted(bundled("digits").sample(10).train.y) == list(range(10))


def test_a_sampled_row_stays_in_its_fold():
    data = bundled("digits")
    sample = data.sample(300)
    assert len(sample.train) == len(sample.held) == 300
    for small, whole in zip(sample.folds, data.folds, strict=True):
        assert set(sample.train.numbers[small.held]) <= set(data.train.numbers[whole.held])


@pytest.mark.parametrize(
    ("name", "wanted", "positive"),
    [
        ("digits", None, "5"),
        ("digits", "8", "8"),
        ("breast_cancer", None, "malignant"),
        ("wine", None, "Barbera"),
        ("wine", "class_0", "Barolo"),
        ("wine", "barolo", "Barolo"),
        ("iris", None, "versicolor"),
        ("iris", "SETOSA", "setosa"),
    ],
)
def test_the_positive_class(name, wanted, positive):
    data = bundled(name)
    assert data.classes[choose_positive(data, wanted, name == "digits").index] == positive


def test_an_unknown_positive_class_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean `virginica`"):
        choose_positive(bundled("iris"), "virginca", False)
