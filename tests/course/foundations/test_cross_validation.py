import re

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.metrics import accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from support.checked import ONE_MODEL, checked
from support.tables import gaussians

from vaultgen.course.foundations.cross_validation.compute import MIDDLE
from vaultgen.course.foundations.cross_validation.formulas import pooled_accuracy


def test_each_effect_shows_whatever_the_vaults_data_and_folds(tmp_path):
    values = checked("cross_validation", tmp_path, "iris", f"folds = 4\n{ONE_MODEL}").draft.values
    (seen, held, reshuffled), (single, pooled) = values["curve"], values["shuffles"]
    assert len(np.unique(values["trees"][0].regions)) == 2
    assert values["trees"][-1].accuracy == 1
    assert (np.diff(seen) >= 0).all()
    assert values["best_depth"] == MIDDLE
    assert held.max() == values["accuracy"] > max(held[0], held[-1]) + 0.08
    assert 0 < held[-1] - held[0] < 0.07
    assert single.std() > 2.5 * pooled.std()
    assert values["accuracy"] > pooled.mean() + 0.01, "the note calls its own deal lucky"
    assert 0 < values["lead"] / 133 < np.ptp(reshuffled[:, MIDDLE - 1])
    assert set(reshuffled.argmax(axis=1)) == {MIDDLE - 1}
    (known, _), (new, _) = values["writers"]
    assert new > 2 * known > 20
    assert values["leak"].leaky > 0.8
    assert abs(values["leak"].honest - 0.5) < 0.07


def test_the_file_of_digits_keeps_each_form_together():
    """A form asks for 0 to 9 three times, and then for the same jumble."""
    written = "".join(map(str, load_digits().target))
    starts = [found.start() for found in re.finditer("678909556", written)]
    assert len(starts) >= 13
    assert 100 < min(np.diff(starts)) <= max(np.diff(starts)) < 140


def test_folds_in_time_are_not_called_stratified(tmp_path):
    table = gaussians(1).assign(day=pd.date_range("2020-01-01", periods=120))
    note = checked("cross_validation", tmp_path, table, f"order_by = 'day'\n{ONE_MODEL}")
    assert note.draft.verdicts["folds"] == "ordered"
    assert "**day**" in note.body


X, Y = load_iris(return_X_y=True)


def test_pooled_accuracy():
    folds = list(StratifiedKFold(4).split(X, Y))  # Of unequal sizes.
    predicted = cross_val_predict(GaussianNB(), X, Y, cv=folds)
    right = [(predicted == Y)[held].sum() for _, held in folds]
    pooled = pooled_accuracy(right, [len(held) for _, held in folds])
    assert pooled == pytest.approx(accuracy_score(Y, predicted))
