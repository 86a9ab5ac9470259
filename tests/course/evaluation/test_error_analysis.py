import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from support.checked import checked

from vaultgen.course.evaluation.error_analysis.formulas import by_row
from vaultgen.course.evaluation.error_analysis.pairs import confused_pairs


def analysed(vault, estimator):
    settings = f"[evaluation]\nmodel = 'm'\n[models.m]\nestimator = '{estimator}'\n"
    return checked("error_analysis", vault, "digits", settings)


def shows_both_mistakes(figure, pair):
    (_, there, back, _), titles, _ = figure.plot.arguments
    assert titles[1] == f"{pair.first} called {pair.second}: {pair.there}"
    return (len(there), len(back)) == (min(12, pair.there), min(12, pair.back))


def test_a_confusion_that_holds_is_shown_with_its_images(tmp_path):
    note = analysed(tmp_path, "sklearn.naive_bayes.GaussianNB")
    pair = note.draft.verdicts["holding"][0]
    assert shows_both_mistakes(note.figures["error-pair"], pair)
    assert "error-pattern" not in note.figures


def test_where_mistakes_are_too_scattered_a_real_pattern_is_borrowed(tmp_path):
    note = analysed(tmp_path, "sklearn.linear_model.SGDClassifier")
    pattern = note.draft.values["pattern"]
    assert note.draft.verdicts["holding"] == []
    assert pattern.holds
    assert note.draft.values["model"].unscaled_in_binary, "so the note tells of the change of scale"
    assert note.draft.values["cv"].predictions.scores.max(axis=1).min() < 0, "yet it wins"
    counts = note.figures["error-pattern-counts"].plot.arguments[0]
    assert (counts == 0).mean() > 1 / 3
    assert counts[~np.eye(10, dtype=bool)].max() == pattern.there
    assert shows_both_mistakes(note.figures["error-pattern"], pattern)


def test_one_folds_accident_does_not_hold():
    folds = np.full((3, 5, 5), 2)
    folds[:, 3, 1] = 40
    folds[0, 2, 4] = 200
    accident, weakness, *_ = confused_pairs(folds)
    assert (accident[:2], accident.holds) == ((2, 4), False)
    assert weakness == (3, 1, 120, 6, (42, 42, 42), True)


@pytest.mark.parametrize(("classes", "rate"), [(3, 3), (10, 0.3), (10, 1.5), (10, 8), (26, 0.3)])
def test_evenly_spread_mistakes_seldom_hold(classes, rate):
    draws = np.random.default_rng(0).poisson(rate, (100, 3, classes, classes))
    assert np.mean([any(pair.holds for pair in confused_pairs(each)) for each in draws]) <= 0.05


# The last class is predicted, but has no rows of its own.
TRUTH, PREDICTED = np.random.default_rng(0).integers([[3], [4]], size=(2, 200))


def test_by_row():
    expected = confusion_matrix(TRUTH, PREDICTED, normalize="true")
    assert by_row(confusion_matrix(TRUTH, PREDICTED)) == pytest.approx(expected)
