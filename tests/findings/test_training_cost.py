import itertools
import signal
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.checked import checked, gives
from support.curriculum import TOPICS
from support.writing import ask

from vaultgen.evaluation.fitting import prepared
from vaultgen.findings.training_cost import compute as timing
from vaultgen.findings.training_cost.compute import Timing
from vaultgen.findings.training_cost.finding import slow_starters

MODELS = """
[models.bayes]
title = "Bayes"
estimator = "sklearn.naive_bayes.GaussianNB"
[models.near]
title = "Near"
estimator = "sklearn.neighbors.KNeighborsClassifier"
params = { n_neighbors = 50 }
"""
ENDLESS = """
from sklearn.dummy import DummyClassifier

class Endless(DummyClassifier):
    def fit(self, X, y):
        while True:
            try:
                sum(range(1000))
            except Exception:
                pass
"""


@pytest.fixture
def note_with(tmp_path, monkeypatch):
    """The note, had the clock given these milliseconds to both fitting and predicting."""

    def write(bayes=1.0, near=1.0, searches=(1.0, 2.0, 4.0, 8.0), rest=10.0):
        def outcome(time, rows=100):
            return time if isinstance(time, str) else Timing(rows, time, time)

        def measured(function, *arguments):
            if function is timing.time_neighbours:
                return [outcome(time, 100 * 2**at) for at, time in enumerate(searches)]
            if function is timing.time_strategies:
                return outcome(10.0), outcome(rest)
            times = {"GaussianNB": bayes, "KNeighborsClassifier": near, "DummyClassifier": 0.9}
            return [outcome(times[arguments[1].class_name])] * 2

        async def report(context):
            really = context.run

            async def run(function, *arguments):
                if function.__module__ == timing.__name__:
                    return measured(function, *arguments)
                return await really(function, *arguments)

            context.evaluation.run = run
            draft = await real.make_draft(context)
            assert not draft.results
            assert not draft.properties
            return draft

        monkeypatch.setitem(TOPICS, real.template, replace(real, make_draft=report))
        return checked("training_cost", tmp_path, "iris", MODELS)

    real = TOPICS["findings/training_cost"]
    return write


@pytest.mark.parametrize(
    ("times", "slowest"),
    [
        ({"near": 1.8}, ["the dummy", "Bayes", "Near"]),
        ({"near": 30.0}, ["Near"]),
        ({"near": 30.0, "bayes": 20.0}, ["Bayes", "Near"]),
        ({"near": "stopped", "bayes": "failed"}, ["the dummy"]),
    ],
)
def test_the_slowest_are_those_that_no_model_is_clearly_slower_than(note_with, times, slowest):
    assert [model.title for model in note_with(**times).draft.verdicts["slowest_fit"]] == slowest


@pytest.mark.parametrize(
    ("rest", "faster"), [(19.0, "neither"), (50.0, "one"), (2.0, "rest"), ("stopped", None)]
)
def test_a_strategy_is_faster_only_if_clearly_so(note_with, rest, faster):
    gives(note_with(rest=rest), faster={"fit": faster, "predict": faster} if faster else {})


@pytest.mark.parametrize(
    ("searches", "growth"),
    [
        ((1.0, 2.0, 4.0, 8.0), "in step"),
        ((2.0, 3.0, 4.0, 6.0), "slower"),
        ((1.0, 3.0, 9.0, 27.0), "faster"),
        ((5.0, 3.0, 4.0, 4.0), "unclear"),
    ],
)
def test_growth_follows_the_times(note_with, searches, growth):
    gives(note_with(searches=searches), growth=growth)


def test_a_slow_fit_whose_cost_grows_gently_is_explained():
    kinds = "DummyClassifier", "SVC", "SGDClassifier"
    models = [SimpleNamespace(kind=kind) for kind in kinds]
    assert slow_starters(models, [1, 30, 2000]) == models[2:]
    assert slow_starters(models, [1, 2000, 30]) == []
    assert slow_starters(models, [1, 1, 1]) == []


def outcomes(vault, models, patience):
    async def measure(context):
        return timing.time_model(context.data, context.evaluation.models[-1].spec, patience)

    return ask(measure, vault, "iris", models)


def test_a_model_that_fails_on_the_small_sample_is_still_timed_on_the_large(tmp_path):
    small, large = outcomes(tmp_path, MODELS, patience=600)
    assert small == "failed"
    assert large.rows == 112
    assert min(large.fit, large.predict) > 0


def test_a_model_that_never_ends_is_stopped(tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS)
    before = signal.getsignal(signal.SIGABRT)
    declared = "[models.endless]\nestimator = 'endless.py:Endless'"
    assert outcomes(tmp_path, declared, patience=0.1) == ("stopped", "stopped")
    assert signal.getsignal(signal.SIGABRT) == before


def test_each_timed_run_starts_without_remembered_preprocessing(monkeypatch):
    monkeypatch.setattr(prepared, "_known", {})
    known = []

    def work():
        known.append(len(prepared._known))
        prepared._known["rows"] = None

    timing._timed(work)
    timing._timed(work)
    assert set(known) == {0}


def test_a_coarse_clock_never_gives_a_time_of_zero(tmp_path, monkeypatch):
    readings = (0.016 * (reading // 7) for reading in itertools.count())
    monkeypatch.setattr(timing.time, "process_time", readings.__next__)
    _, large = outcomes(tmp_path, MODELS, patience=600)
    assert min(large.fit, large.predict) > 0
