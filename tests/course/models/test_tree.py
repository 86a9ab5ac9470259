import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier
from support.checked import ONE_MODEL, checked
from support.curriculum import TOPICS
from support.model_lessons import APART, FOREST, declare, lesson, table
from support.writing import ask

from vaultgen.course.examples.seeds import SPROUTED, WARMTH
from vaultgen.course.models.tree.formulas import entropy, gini, information_gain
from vaultgen.planning.contents import arrange

TREE = "sklearn.tree.DecisionTreeClassifier"
X, Y = load_iris(return_X_y=True)


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    return checked("tree", tmp_path_factory.mktemp("tree"), "iris")


def test_the_tree_by_hand_is_that_of_scikit_learn(note):
    first, second = (note.draft.values[f"{each}_question"] for each in ("first", "second"))
    tree = DecisionTreeClassifier().fit(WARMTH[:, None], SPROUTED).tree_
    assert tree.threshold[tree.feature == 0].tolist() == [first.cut, second.cut]
    assert np.array([first.sides, second.sides]).tolist() == [[[2, 0], [1, 3]], [[0, 3], [1, 0]]]
    assert (first.impurity, second.impurity) == pytest.approx((0.25, 0))


def test_entropy_chooses_the_same_root(note):
    values = note.draft.values
    assert max(values["questions"], key=lambda each: each.gain).cut == values["first_question"].cut


def test_the_bottle_answers_no_twice_and_the_root_cuts_across(note):
    root = note.draft.values["root"]
    assert note.draft.values["leaf"] is root.children[1].children[1]
    assert (root.feature, root.children[1].feature) == (1, 0)


def test_pruning_helps_and_the_leaves_beyond_do_harm(note):
    trees, chosen = note.figures["model-tree-pruning"].plot.arguments
    assert (trees[0].leaves, trees[-1].training) == (2, 0)
    assert (np.diff([tree.training for tree in trees]) < 0).all()
    assert chosen.fresh + 0.02 < min(trees[0].fresh, trees[-1].fresh)


def test_a_declared_tree_gets_the_lesson(tmp_path):
    body = lesson(tmp_path, table(tmp_path, APART), TREE, reproduce=True).body
    assert "^pruning" in body and "^scores" in body


@pytest.mark.parametrize(("tree", "title"), [("", "Decision Tree"), (declare(TREE), "It")])
def test_trees_are_taught_before_the_forest(tmp_path, tree, title):
    async def titles(context):
        contents = arrange(list(TOPICS.values()), context.evaluation, context.settings)
        return [topic.title for topic in contents.topics]

    forest = f"[models.f]\ntitle = 'Forest'\nestimator = '{FOREST[0]}'\n"
    order = ask(titles, tmp_path, "iris", ONE_MODEL + forest + tree)
    assert order.index(title) + 1 == order.index("Forest")


@pytest.mark.parametrize("measure", [gini, entropy])
def test_impurity(measure):
    model = DecisionTreeClassifier(criterion=measure.function.__name__, random_state=0).fit(X, Y)
    reaching = model.decision_path(X).toarray().T == 1
    found = [measure(np.bincount(Y[rows])) for rows in reaching]
    assert found == pytest.approx(model.tree_.impurity)


def test_information_gain_is_the_mutual_information_of_answer_and_class():
    yes = X[:, 0] <= 5.5
    gain = information_gain([np.bincount(Y[side], minlength=3) for side in (yes, ~yes)])
    assert gain == pytest.approx(mutual_info_score(yes, Y) / np.log(2))


def test_the_derived_fall_in_gini_impurity():
    first, second = np.array([7, 2]), np.array([5, 16])
    q, gap = 9 / 30, 2 / 9 - 16 / 21
    fall = gini(first + second) - q * gini(first) - (1 - q) * gini(second)
    assert fall == pytest.approx(2 * q * (1 - q) * gap**2)
