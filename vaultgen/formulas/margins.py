"""Linear scores, the hinge loss and kernels: what the SGD and support vector classifiers share."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formulas.formula import formula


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


@formula(
    "Width of the margin",
    r"\text{width} = \frac{2}{\lVert \mathbf{w} \rVert}",
    r"$\lVert \mathbf{w} \rVert$ is the square root of the sum of a linear classifier's squared "
    "weights",
)
def margin_width(weights: Floats) -> float:
    return 2 / float(np.linalg.norm(weights))


@formula(
    "Soft-margin cost",
    r"J = \tfrac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_{i=1}^{n} L_i",
    r"$\mathbf{w}$ holds the weights, $L_i$ is the hinge loss of training sample $i$ of $n$, and "
    "$C$ is the price of one unit of that loss",
)
def soft_margin_cost(weights: Floats, losses: Floats, price: float) -> float:
    return float(weights @ weights / 2 + price * losses.sum())


@formula(
    "Score of a kernel classifier",
    r"s = \sum_{i} a_i \, y_i \, K(\mathbf{x}_i, \mathbf{x}) + b",
    r"the sum runs over the support vectors $\mathbf{x}_i$, each with its label $y_i$ ($+1$ or "
    r"$-1$) and a learned weight $a_i$, $K$ measures its likeness to the new sample $\mathbf{x}$, "
    "and $b$ is the intercept",
)
def kernel_score(likeness: Floats, signed_weights: Floats, intercept: float) -> Floats:
    return np.asarray(likeness @ signed_weights + intercept)


@formula(
    "Radial basis function (RBF) kernel",
    r"K(\mathbf{u}, \mathbf{v}) = \exp\left(-\gamma \, \lVert \mathbf{u} - \mathbf{v} \rVert^2"
    r"\right)",
    r"$\lVert \mathbf{u} - \mathbf{v} \rVert$ is the Euclidean distance between two samples, and "
    r"$\gamma$ sets how fast their likeness fades with it",
)
def rbf_kernel(u: Floats, v: Floats, gamma: float) -> Floats:
    return np.asarray(np.exp(-gamma * ((u - v) ** 2).sum(axis=-1)))
