import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier
from support.checked import checked
from support.model_lessons import APART, lesson, table

from vaultgen.course.models.network.compute import AND, SWITCHES, XOR, B, C, V, W, perceptron
from vaultgen.course.models.network.formulas import backpropagation, hidden_units, perceptron_rule


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    return checked("network", tmp_path_factory.mktemp("network"), "iris").draft.values


def test_the_perceptron_learns_and_but_never_xor():
    learnt = perceptron(AND)
    assert (SWITCHES @ learnt.weights[:2] + learnt.weights[2] > 0).tolist() == AND.tolist()
    assert learnt.weights[2] < 0, "the lesson prints it without a plus sign"
    assert perceptron(XOR).epochs is None


def test_the_perceptron_rule():
    X = np.random.default_rng(0).normal(size=(30, 3))
    y, weights = np.arange(1, 31) % 2, np.zeros(4)
    for x, label in zip(X, y, strict=True):
        weights = perceptron_rule(weights, np.append(x, 1), label)
    theirs = Perceptron(shuffle=False).partial_fit(X, y, classes=[0, 1])
    assert weights == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


def test_the_forward_passes_are_those_of_scikit_learn(values):
    model = MLPClassifier(2).partial_fit(SWITCHES, XOR, classes=[0, 1])
    model.coefs_, model.intercepts_ = [W.T, V[:, None]], [B, np.array([C])]
    assert [p for *_, p, _ in values["passes"]] == pytest.approx(
        model.predict_proba(SWITCHES)[:, 1]
    )
    assert model.predict(SWITCHES).tolist() == XOR.tolist()


def test_backpropagation_gives_the_slopes_of_the_loss():
    x, start = np.array([1.0, -2]), np.array([0.5, -1, 2, 1, -1, -1, 1, 0.5, -2])

    def forward(weights):
        h = hidden_units(x, weights[3:].reshape(3, 2), np.full(3, 0.1))
        return h, expit(weights[:3] @ h)

    h, p = forward(start)
    assert 0 < np.count_nonzero(h) < 3
    slopes = np.concatenate(backpropagation(p - 1, x, h, start[:3]), axis=None)
    numerical = approx_fprime(start, lambda weights: -np.log(forward(weights)[1]))
    assert slopes == pytest.approx(numerical, abs=1e-5)


def test_units_bend_the_boundary_unless_the_start_is_unlucky(values):
    one, stuck, lucky, wide = (each.accuracy for each in values["bent"])
    assert max(one, stuck) + 0.02 < min(lucky, wide)


def test_the_held_out_loss_turns_while_the_training_loss_sinks(values):
    reader = values["reader"]
    assert reader.held_out[-1] > reader.held_out.min() + 0.02
    assert reader.training[-1] < 0.02 and reader.best_epoch < 40
    assert reader.dead > 1


def test_a_declared_network_gets_the_lesson(tmp_path):
    estimator = "sklearn.neural_network.MLPClassifier"
    body = lesson(tmp_path, table(tmp_path, APART), estimator, "max_iter = 20", True).body
    assert "^forward" in body and "^scores" in body
