"""Findings on public tables, against scikit-learn code that uses nothing of vaultgen."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import average_precision_score
from sklearn.model_selection import cross_val_predict, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from support.docs import commands, examples
from support.files import replace_in
from support.reading import notes_of, properties
from support.soundness import faults
from support.tables import repeated_folds
from support.writing import ask, drafted

from vaultgen.cli import main
from vaultgen.obsidian.properties import split_note

pytestmark = pytest.mark.slow
FEW_MODELS = "[evaluation]\n[course]\nlessons = []\n[models.logistic]\n[models.knn]\n"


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


def cost(truth, flagged):
    return (5 * (truth & ~flagged) + (flagged & ~truth)).mean()


def cheapest(truth, scores):
    return min(np.unique(scores)[::-1], key=lambda each: cost(truth, scores >= each))


def chances(model, X, y, folds):
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


def costs_by_fold(model, X, y, folds):
    """Each fold is answered at the cheapest threshold of the other folds of its round."""
    for first in range(0, len(folds), 5):
        scores = chances(model, X, y, folds[first : first + 5])
        for others, held in folds[first : first + 5]:
            yield cost(y[held], scores[held] >= cheapest(y[others], scores[others]))


def p_value(first, second):
    """Of the corrected resampled t-test, on repeats of five folds."""
    gaps = first - second
    t = gaps.mean() / np.sqrt((1 / len(gaps) + 1 / 4) * gaps.var(ddof=1))
    return 2 * stats.t.sf(abs(t), len(gaps) - 1)


def not_beaten(scores):
    """The best model, and those that Holm's correction leaves level with it."""
    best = max(scores, key=lambda name: scores[name].mean())
    chance = {name: p_value(scores[best], each) for name, each in scores.items() if name != best}
    left = sorted(chance, key=chance.get)
    while left and chance[left[0]] < 0.05 / len(left):
        left.pop(0)
    return best, set(left)


def findings(vault, name, settings, models):
    async def draft(context):
        return (await drafted(["summary"], context))[0].draft

    settings += "".join(f"\n[models.{each}]" for each in models)
    return ask(draft, vault, table(name).as_posix(), settings)


def scores_agree(draft, models, X, y, folds):
    scores = {
        name: cross_val_score(model, X, y, cv=folds, scoring="roc_auc")
        for name, model in models.items()
    }
    ranking = draft.values["ranking"]
    ours = {each.model.name: ranking.score(each) for each in ranking.results}
    assert ours == pytest.approx({name: each.mean() for name, each in scores.items()}, abs=1e-4)
    assert (draft.properties["best_model"], set(draft.properties["tied_with"])) == not_beaten(
        scores
    )
    return scores


def test_on_titanic_boosting_beats_the_weak_models_and_ties_with_logistic_regression(tmp_path):
    rows = pd.read_csv(table("titanic-train.csv"))
    rows["Ticket"] = pd.to_numeric(rows["Ticket"], errors="coerce")
    X, _, y, _ = train_test_split(
        rows, rows["Survived"], stratify=rows["Survived"], random_state=42
    )
    numbers, words = (
        ["Pclass", "Age", "SibSp", "Parch", "Ticket", "Fare"],
        ["Sex", "Cabin", "Embarked"],
    )
    encoder = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=30, sparse_output=False
    )
    steps = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), encoder), words),
        (MissingIndicator(error_on_new=False), ["Age", "Ticket", "Cabin", "Embarked"]),
    )
    estimators = {
        "boosting": HistGradientBoostingClassifier(min_samples_leaf=5, l2_regularization=1.0),
        "logistic": LogisticRegression(max_iter=1000),
        "knn": KNeighborsClassifier(),
        "sgd": SGDClassifier(random_state=42),
        "naive_bayes": GaussianNB(),
    }
    settings = "target = 'Survived'\nnumeric = ['Ticket']\nrepeats = 10"
    draft = findings(tmp_path, "titanic-train.csv", settings, estimators)
    models = {name: make_pipeline(steps, each) for name, each in estimators.items()}
    scores = scores_agree(draft, models, X, y, repeated_folds(y))
    assert (draft.properties["best_model"], draft.properties["tied_with"]) == (
        "boosting",
        ["logistic"],
    )
    assert scores["naive_bayes"].mean() > 0.78  # Its folds' scores, pooled, give about 0.65.
    assert draft.properties["top_features"][:2] == ["Sex", "Pclass"]


def test_on_telco_logistic_regression_leads_and_the_ranked_fits_say_what_matters(tmp_path):
    rows = pd.read_csv(table("telco.csv"), na_values=" ").drop(columns="customerID")
    truth = (rows.pop("Churn") == "Yes").to_numpy()
    X, _, y, _ = train_test_split(rows, truth, stratify=truth, random_state=42)
    numbers = X.select_dtypes("number").columns
    steps = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (OneHotEncoder(sparse_output=False), X.columns.drop(numbers)),
        (MissingIndicator(error_on_new=False), ["TotalCharges"]),
    )
    models = {
        "logistic": make_pipeline(steps, LogisticRegression(max_iter=1000)),
        "lda": make_pipeline(steps, LinearDiscriminantAnalysis()),
        "forest": make_pipeline(steps, RandomForestClassifier(random_state=42)),
    }
    draft, folds = findings(tmp_path, "telco.csv", "target = 'Churn'", models), repeated_folds(y, 2)
    scores_agree(draft, models, X, y, folds)
    assert (draft.properties["best_model"], draft.properties["tied_with"]) == ("logistic", [])

    def falls(train, held):
        fit, options = (
            models["logistic"].fit(X.iloc[train], y[train]),
            {"n_repeats": 1, "random_state": 0},
        )
        return permutation_importance(
            fit, X.iloc[held], y[held], scoring="roc_auc", **options
        ).importances_mean

    expected = dict(zip(X.columns, np.mean([falls(*fold) for fold in folds], axis=0), strict=True))
    ours = {each.name: each.fall for each in draft.values["importance"].columns}
    assert ours == pytest.approx(expected, abs=0.015)
    assert {"tenure", "Contract", "TotalCharges"} <= set(draft.properties["top_features"])
    assert draft.values["spots"] == []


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
    page, walk = "docs/getting-started.md", "Judge your own data"
    first, again, predict = commands(page, walk)
    Path("loans").mkdir()
    Path("loans/vaultgen.toml").write_text(FEW_MODELS, encoding="utf-8")
    assert main(first) == 0
    (costs,) = examples(page, "toml", walk)
    replace_in(Path("loans/vaultgen.toml"), "[evaluation]\n", f"[evaluation]\n{costs}")
    assert main(again) == 0
    assert main(predict) == 0
    scored = pd.read_csv("scored.csv")
    notes = notes_of(Path("loans"))
    said = properties(notes["Findings.md"])

    model, folds = prepared(LogisticRegression(max_iter=1000)), repeated_folds(y)
    expected = np.mean([*costs_by_fold(model, X, y, folds)])
    threshold = cheapest(y, chances(model, X, y, folds[:5]))
    model.fit(X, y)
    tested = model.predict_proba(test_X)[:, 1]
    falls = permutation_importance(model, test_X, test_y, scoring="roc_auc", random_state=0)

    assert (said["best_model"], said["metric"], said["beats_dummy"]) == ("logistic", "cost", True)
    assert said["cv_score"] == pytest.approx(expected, abs=0.005)
    assert said["threshold"] == pytest.approx(threshold, abs=0.002)
    threshold = said["threshold"]  # It is rounded down, to no other row's score.
    assert said["test_score"] == round(cost(test_y, tested >= threshold), 4)
    assert said["top_features"][0] == X.columns[falls.importances_mean.argmax()] == "checking"
    assert scored["probability"].to_numpy() == pytest.approx(tested[:10], abs=1e-3)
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
    options = {"cv": repeated_folds(y, 2), "scoring": "average_precision"}
    best, worst = (cross_val_score(m, X, y, **options).mean() for m in (forest(), GaussianNB()))
    tested = average_precision_score(test_y, forest().fit(X, y).predict_proba(test_X)[:, 1])

    draft = mammography(tmp_path, "summary", "auto")
    said, ranking = draft.properties, draft.values["ranking"]
    assert (said["best_model"], said["metric"]) == ("forest", "average_precision")
    assert (said["cv_score"], said["test_score"]) == (round(best, 4), round(tested, 4))
    assert ranking.results[-1].model.name == "naive_bayes"
    assert ranking.score(ranking.results[-1]) == pytest.approx(worst, abs=1e-3)
    assert best > worst + 0.15
    assert "naive_bayes" not in said["tied_with"]


def test_by_balanced_accuracy_home_says_why_naive_bayes_wins(tmp_path):
    draft = mammography(tmp_path, "home", "balanced_accuracy")
    assert draft.values["ranking"].winner.model.name == "naive_bayes"
    assert draft.values["threshold_win"].threshold_free.winner.model.name == "forest"
