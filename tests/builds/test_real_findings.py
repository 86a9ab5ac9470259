"""Findings on two public tables, against scikit-learn code that uses nothing of vaultgen."""

import os
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from support.docs import examples
from support.files import replace_in
from support.models import block
from support.reading import notes_of, properties
from support.soundness import faults
from support.writing import ask, drafted

from vaultgen.cli import main
from vaultgen.obsidian.properties import split_note

pytestmark = pytest.mark.slow


def table(name):
    return Path(os.environ["VAULTGEN_TABLES"], name).resolve()


def prepared(estimator):
    steps = make_column_transformer(
        (StandardScaler(), make_column_selector(dtype_include="number")),
        (
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            make_column_selector(dtype_exclude="number"),
        ),
    )
    return make_pipeline(steps, estimator)


def forest():
    return prepared(RandomForestClassifier(random_state=42))


def chances(model, X, y, cv=3):
    return cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]


def cost(truth, flagged):
    return (5 * (truth & ~flagged) + (flagged & ~truth)).mean()


def cheapest(truth, scores):
    return min(np.unique(scores)[::-1], key=lambda each: cost(truth, scores >= each))


def dealt(truth):
    """Three inner folds: the rows are dealt out in turn, the rarer class first."""
    fold = np.argsort(np.argsort(~truth, kind="stable")) % 3
    return [(np.flatnonzero(fold != at), np.flatnonzero(fold == at)) for at in range(3)]


def test_the_manual_leads_from_the_credit_table_to_scored_applicants(tmp_path, monkeypatch):
    credit = pd.read_csv(table("credit.csv"))
    X, test_X, y, test_y = train_test_split(
        credit.drop(columns="risk"),
        credit["risk"].to_numpy() == 2,
        stratify=credit["risk"],
        random_state=42,
    )
    monkeypatch.chdir(tmp_path)
    credit.to_csv("credit.csv", index=False)
    test_X[:10].iloc[:, ::-1].to_csv("applicants.csv", index=False)
    first, again, predict = (
        shlex.split(line)[1:]
        for line in "".join(examples("docs/findings.md", "sh")[:2]).splitlines()
    )
    assert main(first) == 0
    costs = examples("docs/findings.md", "toml")[0]
    replace_in(Path("loans/vaultgen.toml"), "[evaluation]\n", f"[evaluation]\n{costs}")
    assert main(again) == 0
    assert main(predict) == 0
    scored = pd.read_csv("scored.csv")
    notes = notes_of(Path("loans"))
    said = properties(notes["Findings.md"])

    scores, flagged = chances(forest(), X, y), np.zeros(len(y), dtype=bool)
    for train, held in StratifiedKFold(3).split(X, y):
        inner = chances(forest(), X.iloc[train], y[train], dealt(y[train]))
        flagged[held] = scores[held] >= cheapest(y[train], inner)
    model, threshold = forest().fit(X, y), cheapest(y, scores)
    tested = model.predict_proba(test_X)[:, 1]
    falls = permutation_importance(model, test_X, test_y, scoring="roc_auc", random_state=0)
    blind = y & (X["checking"] == "A14").to_numpy()

    assert (said["best_model"], said["metric"], said["beats_dummy"]) == ("forest", "cost", True)
    assert said["cv_score"] == round(cost(y, flagged), 4) < 0.6
    assert said["threshold"] == pytest.approx(threshold)
    assert said["test_score"] == round(cost(test_y, tested >= threshold), 4)
    assert said["top_features"][0] == X.columns[falls.importances_mean.argmax()] == "checking"
    failure = block(notes["Findings.md"], "failures")
    assert all(str(each) in failure for each in ("A14", blind.sum(), (blind & ~flagged).sum()))
    assert scored["probability"].to_numpy() == pytest.approx(tested[:10])
    assert scored["prediction"].tolist() == (1 + (tested[:10] >= threshold)).tolist()
    assert split_note(notes["Home.md"])[1].split("[[")[1].startswith("Findings]]")
    assert faults(Path("loans"), reproduce=False) == []


def mammography(vault, topic, metric):
    async def draft(context):
        return (await drafted([topic], context))[0].draft

    models = "".join(f"[models.{name}]\n" for name in ("logistic", "naive_bayes", "forest"))
    settings = f"header = false\ntarget = 7\n[evaluation]\nmetric = '{metric}'\n{models}"
    return ask(draft, vault, table("mammography.csv").as_posix(), settings)


def test_on_mammography_the_forest_leads_and_naive_bayes_comes_last(tmp_path):
    rows = pd.read_csv(table("mammography.csv"), header=None).add_prefix("x")
    truth = (rows.pop("x6") == "'1'").to_numpy()
    X, test_X, y, test_y = train_test_split(rows, truth, stratify=truth, random_state=42)
    best, worst = (average_precision_score(y, chances(m, X, y)) for m in (forest(), GaussianNB()))
    tested = average_precision_score(test_y, forest().fit(X, y).predict_proba(test_X)[:, 1])

    draft = mammography(tmp_path, "summary", "auto")
    said, ranking = draft.properties, draft.values["ranking"]
    assert (said["best_model"], said["metric"]) == ("forest", "average_precision")
    assert (said["cv_score"], said["test_score"]) == (round(best, 4), round(tested, 4))
    assert ranking.results[-1].model.name == "naive_bayes"
    assert ranking.score(ranking.results[-1]) == pytest.approx(worst, abs=1e-3)
    assert (round(best, 3), round(worst, 3)) == (0.713, 0.504)
    assert "naive_bayes" not in said["tied_with"]


def test_by_balanced_accuracy_home_says_why_naive_bayes_wins(tmp_path):
    draft = mammography(tmp_path, "home", "balanced_accuracy")
    assert draft.values["ranking"].winner.model.name == "naive_bayes"
    assert draft.values["threshold_win"].threshold_free.winner.model.name == "forest"
