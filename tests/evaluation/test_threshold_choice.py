import numpy as np
import pytest
from support.worlds import KINDS, world

from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import cost_of
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, choose_threshold, decide
from vaultgen.evaluation.tuning.nested import within
from vaultgen.settings import Costs


def scored(seed):
    random = np.random.default_rng(seed)
    truth = np.r_[True, False, random.random(60) < 0.3]
    return truth, random.normal(truth * random.uniform(-1, 2)).round(random.integers(1, 9))


@pytest.mark.parametrize("recall", [None, 0.7, 1])
@pytest.mark.parametrize("costs", [Costs(5, 1), Costs(0.01, 0.3)])
def test_no_threshold_that_meets_the_goal_is_cheaper(costs, recall):
    for truth, scores in map(scored, range(30)):
        chosen = choose_threshold(truth, scores, False, ThresholdGoal(costs, recall))
        options = [scores >= each for each in (chosen, *scores, np.inf)]
        met = [flags[truth].mean() >= (recall or 0) for flags in options]
        spent = np.array([cost_of(truth, flags, costs).sum() for flags in options])
        assert met[0]
        assert spent[0] == pytest.approx(spent[met].min())


def test_a_target_recall_flags_no_more_than_it_must():
    truth, scores = np.arange(20) % 2 == 0, np.linspace(0.0312, 0.9871, 20)
    threshold = choose_threshold(truth, scores, True, ThresholdGoal(None, 0.7))
    assert ((scores >= threshold)[truth].sum(), (scores >= threshold).sum()) == (7, 14)
    assert threshold not in scores


def test_below_the_threshold_the_likeliest_other_class_is_answered():
    scores = np.array([[0.5, 0.2, 0.3], [0.1, 0.8, 0.1], [0.3, 0.1, 0.6]])
    own = Predictions(scores.argmax(axis=1), scores, True)
    assert decide(own, 1, 0.2).predicted.tolist() == [1, 1, 2]
    assert decide(own, 1, 0.9).predicted.tolist() == [0, 0, 2]
    assert decide(own, 1, None) is own


@pytest.mark.parametrize("kind", KINDS)
def test_inner_folds_see_no_held_row_and_keep_groups_and_time(kind):
    data = world(kind, 0, [1])
    inner = within(data, 1)
    assert not set(inner.train.numbers) & set(data.train.numbers[data.folds[1].held])
    assert len(inner.folds) == 3
    for train, held in inner.folds:
        units = inner.train.groups if kind == "groups" else inner.train.numbers
        assert not set(units[train]) & set(units[held])
        assert kind != "time" or units[train].max() < units[held].min()
