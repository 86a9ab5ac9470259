"""The training layer gives what plain scikit-learn gives."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import cross_val_predict

from vaultgen.data.builtin import read_bundled
from vaultgen.evaluation.fitting.fits import FitFailed, fit_final, fit_fold, fitted
from vaultgen.evaluation.fitting.spec import BadModel, EstimatorSpec, describe_estimator, pipeline
from vaultgen.evaluation.metrics.scores import Counts, Scores, curve, out_of_fold
from vaultgen.settings.config import default_models

DIGITS = read_bundled("digits", 0.25, 3, 42).data.sample(150)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", default_models())
def test_predictions_are_scikit_learns(name):
    declared = default_models()[name]
    spec = EstimatorSpec(declared["estimator"], declared["params"], "standard")
    folds = [fit_fold(DIGITS, spec, number).predictions for number in range(3)]
    plain = cross_val_predict(
        pipeline(spec, DIGITS), DIGITS.train.X, DIGITS.train.y, cv=DIGITS.folds
    )
    assert np.array_equal(out_of_fold(DIGITS.folds, folds).predicted, plain)


def test_an_svcs_vote_stands_where_its_top_score_differs():
    spec, data = EstimatorSpec("sklearn.svm.SVC"), read_bundled("digits", 0.9, 3, 42).data
    found = fit_final(data, spec).predictions
    assert np.array_equal(found.predicted, fitted(data, spec).predict(data.test.X))
    assert (found.predicted != found.scores.argmax(axis=1)).any()


def test_a_class_that_training_lacks_keeps_its_column():
    data = DIGITS.keep(np.flatnonzero(DIGITS.train.y != 3))
    found = fit_final(data, EstimatorSpec("sklearn.neighbors.KNeighborsClassifier")).predictions
    assert not found.scores[:, 3].any()
    assert np.array_equal(found.scores.argmax(axis=1), found.predicted)


def test_a_cap_on_rows_holds_in_folds_too():
    spec = EstimatorSpec("sklearn.neighbors.KNeighborsClassifier", max_rows=40)
    assert fitted(DIGITS, spec)[-1].n_samples_fit_ == 40
    assert fit_fold(DIGITS, spec, 0).rows == 40


def test_a_convergence_warning_is_kept():
    fit = fit_final(
        DIGITS, EstimatorSpec("sklearn.linear_model.LogisticRegression", {"max_iter": 1})
    )
    assert "failed to converge" in fit.warnings[0]


def test_a_failed_fit_gives_its_reason():
    with pytest.raises(FitFailed, match="Negative values"):
        fit_final(DIGITS, EstimatorSpec("sklearn.naive_bayes.MultinomialNB", scale="standard"))


@pytest.mark.parametrize(
    ("estimator", "params", "said"),
    [
        ("sklearn.svm.SVC", {"kernal": "rbf"}, "no parameter `kernal`. Did you mean `kernel`"),
        ("sklearn.svm.SVC", {"C": -1}, "'C' parameter of SVC must be"),
        ("sklearn.ensemble.RandomForestClassifier", {"n_estimators": 0}, "'n_estimators' param"),
        ("sklearn.svm.SCV", {}, "sklearn.svm has no `SCV`"),
        ("sklearn.svn.SVC", {}, "sklearn.svn cannot be imported"),
        ("SVC", {}, "not a full import path"),
        ("sklearn.svm.SVR", {}, "is not a classifier"),
    ],
)
def test_a_bad_model_is_known_before_any_fit(estimator, params, said):
    with pytest.raises(BadModel, match=said):
        describe_estimator(EstimatorSpec(estimator, params), 42)


@pytest.mark.filterwarnings("ignore")
def test_scores_are_scikit_learns_even_with_absent_classes():
    random = np.random.default_rng(0)
    truth, predicted = random.choice([0, 1, 2], 80), random.choice([0, 1, 3], 80)
    scores = Scores.of(truth, predicted, 5)
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, predicted))
    assert scores.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(truth, predicted)
    )
    for average in ("macro", "weighted"):
        expected = metrics.f1_score(truth, predicted, average=average)
        assert getattr(scores, f"f1_{average}") == pytest.approx(expected)


def test_a_thinned_curve_has_exact_counts_and_areas():
    random = np.random.default_rng(0)
    truth = random.random(5000) < 0.1
    scores = truth + random.normal(size=5000)
    thin = curve(truth, scores, points=50)
    assert len(thin.tp) <= 50
    assert (thin.positives, thin.negatives) == (truth.sum(), (~truth).sum())
    assert thin.roc_auc == metrics.roc_auc_score(truth, scores)
    for threshold, tp, fp in zip(thin.thresholds, thin.tp, thin.fp, strict=True):
        counts = Counts.of(truth, scores >= threshold)
        assert (counts.tp, counts.fp) == (tp, fp)
