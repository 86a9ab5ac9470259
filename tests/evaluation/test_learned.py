"""What a fit records: its inputs, gaps among them, and what its wrappers chose."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    RandomizedSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler
from sklearn.svm import LinearSVC

from vaultgen.data.dataset import Dataset, Feature, Subset
from vaultgen.evaluation.fitting.fits import fit_final, fitted
from vaultgen.evaluation.fitting.learned import ModelThreshold, learned
from vaultgen.evaluation.fitting.spec import EstimatorSpec

LOGISTIC = EstimatorSpec("sklearn.linear_model.LogisticRegression", scale="standard")


def table(gaps_in=None, levels=3):
    """`dose` tells little. A gap, if there are any, is nearly always a row of the second class."""
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 400)
    X = np.column_stack([random.normal(y * 20, 50), random.integers(0, levels, 400)])
    if gaps_in is not None:
        X[random.random(400) < np.where(y, 0.9, 0.05), gaps_in] = np.nan
    rows = Subset(X, y, np.arange(400))
    features = Feature("dose"), Feature("ward", tuple(f"w{at:02}" for at in range(levels)))
    parts = rows.take(slice(300)), rows.take(slice(300, None))
    return Dataset(*parts, (), features, np.array(["no", "yes"]), 42, "table")


def fit(estimator, data=None):
    data = data or table()
    model = make_pipeline(data.preprocessing.transformer("standard"), estimator)
    model.fit(data.inputs(data.train.X), data.labels[data.train.y])
    return model[-1], learned(model, data, data.train)


@pytest.mark.parametrize(("column", "name"), [(0, "dose"), (1, "ward")])
def test_a_linear_model_sees_that_a_cell_was_missing(column, name):
    data = table(gaps_in=column)
    found = fit_final(data, LOGISTIC)
    assert np.mean(found.predictions.predicted == data.test.y) > 0.85
    strongest = found.learned.sources[found.learned.weights.argmax()]
    assert (strongest.name, strongest.column, strongest.kind) == (f"{name} (missing)", name, "gap")


def test_a_table_without_gaps_gets_no_further_input_and_a_new_gap_is_filled():
    data = table()
    data.test.X[0] = np.nan
    assert fit_final(data, LOGISTIC).learned.inputs == ("dose", "ward_w00", "ward_w01", "ward_w02")


@pytest.mark.parametrize("scale", ["standard", "none"])
def test_weights_and_scales_give_the_odds_ratios_in_the_columns_own_units(scale):
    data, spec = table(), replace(LOGISTIC, scale=scale)
    found = fit_final(data, spec).learned
    odds = fitted(data, spec).decision_function(data.inputs([[10, 0], [11, 0], [10, 2]]))
    weight = {s.category: w / s.scale for s, w in zip(found.sources, found.weights[0], strict=True)}
    assert odds[1:] - odds[0] == pytest.approx([weight[None], weight["w02"] - weight["w00"]])


def test_rare_categories_share_one_input():
    data = table(gaps_in=1, levels=40)
    found = fit_final(data, LOGISTIC).learned
    assert found.inputs[-2:] == ("ward (other values)", "ward (missing)")
    assert found.inputs[1:-2] == tuple(
        name.removeprefix("categories__")
        for name in fitted(data, LOGISTIC)[0].get_feature_names_out()[1:-2]
    )


@pytest.mark.parametrize("search", [GridSearchCV, RandomizedSearchCV])
def test_a_search_reports_what_it_chose_and_fitted(search):
    model, found = fit(search(LogisticRegression(), {"C": np.linspace(0.1, 0.2, 10)}, cv=2))
    best = repr(float(model.best_params_["C"]))
    assert (found.chosen, found.params["C"]) == ({"C": best}, best)
    assert (found.class_name, found.threshold) == ("LogisticRegression", None)
    assert np.array_equal(found.weights, model.best_estimator_.coef_)


@pytest.mark.parametrize(("label", "position"), [("no", 0), ("yes", 1)])
@pytest.mark.parametrize("kind", [LogisticRegression, LinearSVC])
def test_nested_wrappers_report_threshold_class_and_parameters(kind, label, position):
    search, scorer = GridSearchCV(kind(), {"C": [0.1]}), make_scorer(f1_score, pos_label=label)
    tuned = TunedThresholdClassifierCV(search, scoring=scorer, cv=2)
    _, found = fit(make_pipeline(MinMaxScaler(), tuned))
    probability = kind is LogisticRegression
    assert found.threshold == ModelThreshold(tuned.best_threshold_, position, probability, True)
    assert (found.chosen, found.params["C"]) == ({"C": "0.1"}, "0.1")
    assert found.sources[0].scale == pytest.approx(np.ptp(table().train.X[:, 0]))


def test_a_fixed_threshold_inside_a_search_is_reported():
    fixed = FixedThresholdClassifier(LogisticRegression(), pos_label="no")
    assert fit(fixed)[1].threshold == ModelThreshold(0.5, 0, True, False)
    found = fit(GridSearchCV(fixed, {"threshold": [0.2]}))[1]
    assert (found.threshold.value, found.chosen) == (0.2, {"threshold": "0.2"})


@pytest.mark.parametrize(
    ("step", "columns"),
    [(SelectKBest(k=1), ["dose"]), (PCA(2), [None, None]), (FunctionTransformer(np.tanh), [])],
)
def test_a_weight_is_never_laid_at_the_wrong_column(step, columns):
    _, found = fit(make_pipeline(step, LogisticRegression()))
    assert [source.column for source in found.sources] == columns
    assert (found.weights is None) == (not columns)
