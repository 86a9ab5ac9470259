"""`predict --keep` and `--refit`, the score, and a model from Python that decides as it does."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.model_selection import train_test_split
from support.predicting import predicted, vault_on
from support.tables import plain

import vaultgen

COSTS = "[evaluation]\ncosts = { miss = 9, false_alarm = 1 }\n"


def test_kept_columns_come_back_as_written_beside_their_rows(tmp_path):
    vault = vault_on(tmp_path, plain(120))
    text = "Id,length,mass,prediction\n007,20,3000,=1+1\n\n010,23,3300,old\n"
    found, result = predicted(vault, text, "logistic", ["id", "prediction", "ID"], dtype=str)
    assert list(found) == ["row", "Id", "prediction (2)", "prediction", "probability"]
    assert found.iloc[:, :3].to_numpy().tolist() == [["2", "007", "'=1+1"], ["4", "010", "old"]]
    assert "Score" not in result.summary


def test_a_column_to_keep_must_be_there(tmp_path):
    with pytest.raises(vaultgen.InputError, match=r"`--keep` names `mas`.*Did you mean `mass`"):
        predicted(vault_on(tmp_path, plain(120)), plain(), keep=["mas"])


def test_refit_trains_on_every_labelled_row(tmp_path):
    vault, new = vault_on(tmp_path, plain(120)), plain(seed=1)
    found, result = predicted(vault, new, "logistic", refit=True)
    whole = clone(vaultgen.model(vault, "logistic")).fit(plain(120), plain(120)["label"])
    np.testing.assert_allclose(found["probability"], whole.predict_proba(new)[:, 1], rtol=1e-6)
    assert not np.allclose(
        found["probability"], predicted(vault, new, "logistic")[0]["probability"]
    )
    assert "on 120 rows" in result.summary


@pytest.mark.parametrize("refit", [False, True])
def test_a_category_of_the_test_set_alone_is_new_unless_that_is_trained_on(tmp_path, refit):
    rows = plain(120, colour=["red", "blue", "grey"] * 40)
    _, tested = train_test_split(rows.index, stratify=rows["label"], random_state=42)
    rows.loc[tested, "colour"] = "green"
    _, result = predicted(vault_on(tmp_path, rows), rows, "logistic", refit=refit)
    assert any("no training row has" in notice for notice in result.notices) != refit


def test_a_file_with_the_target_is_scored_on_its_labelled_rows(tmp_path):
    vault, new = vault_on(tmp_path, plain(120)), plain(seed=1)
    new.loc[:3, "label"] = ["", "?", "maybe", "YES"]
    found, result = predicted(vault, new, "logistic")
    truth, found = new["label"][3:].str.lower(), found[3:]
    area = roc_auc_score(truth, found["probability"])
    accuracy = accuracy_score(truth, found["prediction"])
    assert result.summary.endswith(
        f"37 rows with a known label: ROC AUC {area:.4f}, accuracy {accuracy:.4f}."
    )
    assert "rows equal to 90 of them" in predicted(vault, plain(120), "logistic")[1].summary
    assert re.search(r"label: accuracy [\d.]+$", predicted(vault, new[4:5])[1].summary[:-1])


@pytest.mark.filterwarnings("ignore:Findings")
@pytest.mark.parametrize("labels", [("no", "yes"), (1, 2, 3)])
@pytest.mark.parametrize("estimator", ["LogisticRegression", "RidgeClassifier"])
def test_the_model_with_no_name_decides_as_predict_does(tmp_path, labels, estimator):
    models = f"[models.only]\nestimator = 'sklearn.linear_model.{estimator}'\n"
    table = plain(120, labels).assign(length=lambda rows: rows["length"] + rows.index % len(labels))
    vault, new = vault_on(tmp_path, table, COSTS, models), plain(60, labels, seed=1)
    answers = pickle.loads(pickle.dumps(vaultgen.model(vault))).predict(new)
    pd.testing.assert_series_equal(
        predicted(vault, new)[0]["prediction"], pd.Series(answers.tolist(), name="prediction")
    )
    assert (answers != vaultgen.model(vault, "only").predict(new)).any()
