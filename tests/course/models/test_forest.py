import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from support.glossary import early_uses, undefined
from support.model_lessons import APART, FOREST, lesson, table, write
from support.models import learnable

from vaultgen.course.examples.seeds import SPROUTED, WARMTH
from vaultgen.course.models.forest.compute import NEW_SEED
from vaultgen.course.models.forest.formulas import forest_probability


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    vault = tmp_path_factory.mktemp("forest")
    return lesson(vault, table(vault, APART), FOREST[0], "n_estimators = 5", reproduce=True)


def test_the_small_forest_is_split_and_each_vote_can_be_checked(note):
    voters, sprouted = note.draft.values["voters"], dict(zip(WARMTH, SPROUTED, strict=True))
    assert len(voters) / 2 < sum(each.sprouts for each in voters) < len(voters)
    for each in voters:
        assert each.sprouts == sprouted[each.drawn[np.abs(each.drawn - NEW_SEED).argmin()]]


def test_worse_trees_make_a_better_vote_that_levels_off(note):
    crowd = note.draft.values["crowd"]
    assert crowd.members.mean() + 0.015 < crowd.lone_tree < crowd.by_size[-1] - 0.015
    assert crowd.by_size[3:].min() > crowd.members.max()
    assert np.ptp(crowd.by_size[-3:]) < 0.005


def test_noise_earns_importance(note):
    assert note.draft.values["crowd"].credit_to_noise > 0.1


def test_its_terms_come_in_order(note):
    notes = {"Random Forest": note}
    assert early_uses(notes) + undefined(notes) == []


@pytest.mark.slow
@pytest.mark.parametrize(("columns", "verdict"), [(1, "tie"), (20, "higher")])
def test_the_vote_helps_only_where_one_question_does_not_suffice(tmp_path, columns, verdict):
    frame, random = learnable(300, step=0), np.random.default_rng(0)
    for column in range(columns):
        signal = (frame["label"] == "yes") * (4 if columns == 1 else 0.8)
        frame[f"clue {column}"] = (signal + random.normal(size=300)).round(3)
    assert write(tmp_path, frame, Forest=FOREST)["Forest"].draft.verdicts["forest"] == verdict


X, Y = load_iris(return_X_y=True)


def test_the_variance_of_a_mean_of_correlated_trees():
    random = np.random.default_rng(0)
    answers = random.normal(size=50_000) + 2 * random.normal(size=(6, 50_000))
    correlation = np.corrcoef(answers)[0, 1]
    expected = answers.var() * (correlation + (1 - correlation) / len(answers))
    assert answers.mean(axis=0).var() == pytest.approx(expected, rel=0.03)


def test_forest_probability():
    forest = RandomForestClassifier(5, max_depth=2, random_state=0).fit(X, Y)
    shares = np.array([tree.predict_proba(X) for tree in forest.estimators_])
    assert forest_probability(shares) == pytest.approx(forest.predict_proba(X))
