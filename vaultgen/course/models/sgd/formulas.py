import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


@formula(
    "Linear score",
    r"s = \mathbf{w} \cdot \mathbf{x} + b = w_1 x_1 + \dots + w_d x_d + b",
    "$x_1$ to $x_d$ are a sample's features, $w_1$ to $w_d$ their weights, and $b$ is the "
    "intercept",
)
def linear_score(x: Floats, weights: Floats, intercept: float) -> Floats:
    return np.asarray(x @ weights + intercept)


@formula(
    "Hinge loss",
    r"L = \max(0,\ 1 - y\,s)",
    "$s$ is a sample's score, and $y$ is $+1$ if the sample is positive and $-1$ if it is not",
)
def hinge_loss(y: Floats, score: Floats) -> Floats:
    return np.asarray(np.maximum(0, 1 - y * score))


@formula(
    "SGD update for the hinge loss",
    r"\mathbf{w} \leftarrow (1 - \eta\alpha)\,\mathbf{w} + \eta\,g\,\mathbf{x}, \qquad "
    r"b \leftarrow b + \eta\,g",
    r"$\mathbf{w}$ and $b$ are the weights and the intercept, $\mathbf{x}$ is one sample, $g$ is "
    r"its label ($+1$ or $-1$) if it has a hinge loss and 0 if it has none, $\eta$ is the learning "
    r"rate, and $\alpha$ is the strength of the penalty on large weights",
)
def sgd_update(
    x: Floats, y: float, weights: Floats, intercept: float, rate: float, penalty: float
) -> tuple[Floats, float]:
    push = rate * y if y * linear_score(x, weights, intercept) < 1 else 0.0
    return (1 - rate * penalty) * weights + push * x, intercept + push
