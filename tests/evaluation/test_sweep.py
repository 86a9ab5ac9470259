import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.stats import binomtest
from sklearn import metrics
from support.chances import CHANCES, TRUTH

from vaultgen.course.examples.figures.tradeoff import tradeoff
from vaultgen.evaluation.thresholds.sweep import sweep
from vaultgen.evaluation.uncertainty.intervals import share_interval


def test_the_threshold_for_a_precision_has_the_most_recall_that_reaches_it():
    precisions, recalls, _ = metrics.precision_recall_curve(TRUTH, CHANCES)
    target = sweep(TRUTH, CHANCES >= 0.5, CHANCES, True, 0.9).target
    assert target.counts.recall == recalls[precisions >= 0.9].max()


@pytest.mark.parametrize("private", [False, True])
def test_the_threshold_for_a_precision_raises_no_needless_alarm(private):
    truth, scores = np.r_[[True] * 30, False, True, [False] * 20], np.linspace(0.99, 0.01, 52)
    counts = sweep(truth, scores >= 0.5, scores, True, 0.9, private).target.counts
    assert (counts.tp, counts.fp) == (31, 1)  # Two more alarms would still be precise enough.


@pytest.mark.parametrize("complete", [True, False])
def test_the_plot_by_threshold_draws_stairs_only_where_it_knows_every_step(complete):
    truth, scores = TRUTH[:250], CHANCES[:250]  # More steps than a figure can show are thinned.
    swept, figure = sweep(truth, scores >= 0.5, scores, True, 0.9, private=True), Figure()
    steps = swept.steps if complete else swept.public_steps
    tradeoff(figure, steps, swept.own, swept.spread.edges, "probability", "default")
    line = figure.axes[0].lines[1]
    x, recalls = line.get_data()
    assert line.get_drawstyle() == ("steps-pre" if complete else "default")
    asked = np.linspace(0.01, 0.99, 99) if complete else x
    true = [metrics.recall_score(truth, each <= scores) for each in asked]
    assert recalls[np.searchsorted(x, asked)] == pytest.approx(true)


def test_the_default_threshold_gives_the_models_own_answers():
    own = sweep(TRUTH, CHANCES > 0.5, CHANCES, True, 0.9).own
    assert own.threshold == 0.501
    assert list(own.counts) == metrics.confusion_matrix(TRUTH, CHANCES > 0.5).ravel().tolist()
    assert not sweep(TRUTH, TRUTH, CHANCES, True, 0.9).agrees


def test_saying_no_to_a_tied_vote_keeps_the_default_beside_one_half():
    votes = np.array([0.1, 0.5, 0.5, 0.8])
    assert sweep(np.array([0, 0, 1, 1]) == 1, votes > 0.5, votes, True, 0.9).own.threshold == 0.501


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_a_shares_interval_is_wilsons(hits):
    expected = binomtest(hits, 20).proportion_ci(method="wilson")
    assert list(map(float, share_interval(hits, 20))) == pytest.approx(list(expected))
