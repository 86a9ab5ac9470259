from dataclasses import replace

import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from support import tables
from support.chances import CHANCES, TRUTH
from support.models import declared
from support.reading import unreproduced
from support.writing import write_notes, written

from vaultgen.evaluation.inspection.calibration import BINS, compare_brier, reliability
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def test_the_brier_score_is_reproduced_when_early_folds_lack_a_class(tmp_path):
    table = tables.plain(80, day=np.arange(80))
    table.loc[36::3, "label"] = "late"
    models = declared(Bayes="sklearn.naive_bayes.GaussianNB")
    settings = f'target = "label"\norder_by = "day"\n{models}'
    source = tables.save(tmp_path, table).name
    (tmp_path / "vaultgen.toml").write_text(f'[data]\nsource = "{source}"\n{settings}')
    note = write_notes(["calibration"], tmp_path, source, settings)["Calibration"]
    assert unreproduced(f"{note}\n", tmp_path) == []


def test_the_reliability_curve_is_scikit_learns():
    observed, promised = calibration_curve(TRUTH, CHANCES, n_bins=BINS)
    measured = reliability(SamplingDesign.independent(TRUTH, 0), CHANCES)
    assert measured.observed == pytest.approx(observed)
    assert measured.promised == pytest.approx(promised)


def test_easy_negatives_do_not_hide_overconfidence():
    truth = np.arange(5000) < 80
    measured = reliability(
        SamplingDesign.independent(truth, 0), (np.arange(5000) < 100).astype(float)
    )
    assert measured.sure_yes == (100, 20, True)
    assert not measured.sure_no.overconfident


def test_the_rows_of_one_group_count_as_one_mistake():
    design = replace(
        SamplingDesign.independent(np.arange(5000) < 80, 0), units=np.arange(5000) // 20
    )
    assert reliability(design, (np.arange(5000) < 100).astype(float)).sure_yes == (100, 20, False)


def test_honest_forecasts_for_groups_are_seldom_called_off():
    random, units = np.random.default_rng(0), np.arange(480) // 8
    holds = []
    for _ in range(100):
        chances = random.choice([0.25, 0.45, 0.75], 60)
        truth = (random.random(60) < chances)[units]
        design = replace(SamplingDesign.independent(truth, 0), units=units)
        holds.extend(reliability(design, chances[units]).holds)
    assert np.mean(holds) > 0.93


def test_brier_scores_within_noise_are_a_tie():
    jitter = np.random.default_rng(2).normal(0, 0.05, len(TRUTH))
    compared = compare_brier(
        SamplingDesign.independent(TRUTH, 0), [CHANCES + jitter, CHANCES - jitter, CHANCES.round()]
    )
    assert [compared.between(0, other).verdict for other in (1, 2)] == ["tie", "lower"]


def test_on_the_digits_the_forest_is_timid_and_naive_bayes_overconfident(tmp_path):
    models = declared(
        Forest="sklearn.ensemble.RandomForestClassifier", Bayes="sklearn.naive_bayes.GaussianNB"
    )
    verdicts = written(["calibration"], tmp_path, "digits", models)["Calibration"].draft.verdicts
    ((timid, measured),) = verdicts["timid"]
    assert timid.title == "Forest"
    assert measured.leaning.right > measured.leaning.promised + 0.2
    assert [model.title for model, *_ in verdicts["overconfident"]] == ["Bayes"]
    assert [model.title for model in verdicts["looks_diagonal"]] == ["Bayes"]


def test_it_is_the_penalty_that_makes_logistic_regression_timid(tmp_path):
    models = "".join(
        f"[models.c{C}]\nestimator = 'sklearn.linear_model.LogisticRegression'\n"
        f"title = 'C {C}'\nparams = {{ C = {C}, max_iter = 1000 }}\n"
        for C in (1, 100)
    )
    verdicts = written(["calibration"], tmp_path, "digits", models)["Calibration"].draft.verdicts
    assert [model.title for model, _ in verdicts["timid"]] == ["C 1"]


@pytest.mark.parametrize(
    ("said", "timid"),
    [(lambda p: p, False), (lambda p: 0.25 + p / 2, True), (lambda p: p**3, False)],
    ids=["honest", "timid", "merely low"],
)
def test_only_a_forecast_that_shrinks_from_both_ends_is_timid(said, timid):
    random, given = np.random.default_rng(0), []
    for _ in range(40):
        chances = random.random(400)
        design = SamplingDesign.independent(random.random(400) < chances, 0)
        given.append(reliability(design, said(chances)).temper == "timid")
    assert np.mean(given) == pytest.approx(float(timid), abs=0.05)
