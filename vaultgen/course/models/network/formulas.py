"""The perceptron, and a network with one hidden layer."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import Formula, formula


@formula(
    "Perceptron rule",
    r"w_j \leftarrow w_j + (y - \hat{y})\, x_j, \qquad b \leftarrow b + (y - \hat{y})",
    r"$x_j$ is feature $j$ of one sample and $w_j$ its weight, $b$ is the intercept, $y$ is the "
    r"label, 0 or 1, and $\hat{y}$ is the answer: 1 if $b + \sum_j w_j x_j$ is above 0, else 0",
)
def perceptron_rule(weights: Floats, x: Floats, y: int) -> Floats:
    """The intercept is the last weight, whose feature is 1."""
    return np.asarray(weights + (y - int(weights @ x > 0)) * x)


@formula(
    "Hidden unit",
    r"h_k = \max\Big(0,\ b_k + \sum_{j=1}^{d} w_{kj}\, x_j\Big)",
    "$h_k$ is the output of hidden unit $k$, $w_{kj}$ is the weight that it gives to feature "
    "$x_j$, $b_k$ is its intercept, and $d$ is the number of features",
)
def hidden_units(X: Floats, weights: Floats, intercepts: Floats) -> Floats:
    return np.asarray(np.maximum(0, X @ weights.T + intercepts))


network_output = Formula(
    "Output of a network",
    r"z = c + \sum_{k=1}^{m} v_k\, h_k, \qquad p = \frac{1}{1 + e^{-z}}",
    "$h_k$ is the output of hidden unit $k$ and $v_k$ its weight, $m$ is the number of those "
    "units, $c$ is the intercept, and $p$ is the probability of the positive class",
)


@formula(
    "Backpropagation",
    r"\frac{\partial L}{\partial v_k} = (p - y)\, h_k, \qquad "
    r"\frac{\partial L}{\partial w_{kj}} = (p - y)\, v_k\, a_k\, x_j",
    "$L$ is the log loss of one sample, $p - y$ is its probability less its label, $v_k$ is the "
    "weight from hidden unit $k$ to the output, $w_{kj}$ is that from feature $x_j$ to the unit, "
    "and $a_k$ is 1 if the unit's output $h_k$ is above 0, else 0",
)
def backpropagation(error: float, x: Floats, h: Floats, v: Floats) -> tuple[Floats, Floats]:
    return error * h, np.outer(error * v * (h > 0), x)
