import numpy as np

from vaultgen.arrays import Array, Floats
from vaultgen.formula import Formula, formula


@formula(
    "Logistic function, from the odds",
    r"p = \frac{e^{z}}{1 + e^{z}} = \frac{e^{b + w x}}{1 + e^{b + w x}}",
    "$p$ is the probability of the positive class, and $e^z$, also written $\\exp(z)$, is its odds "
    "at the score $z = b + w x$",
)
def from_odds(score: Floats) -> Floats:
    return np.asarray(np.exp(score) / (1 + np.exp(score)))


many_features = Formula(
    "Logistic regression on many features",
    r"p = \frac{1}{1 + e^{-z}} = \frac{e^{z}}{1 + e^{z}}, \qquad "
    r"z = b + w_1 x_1 + w_2 x_2 + \dots + w_d x_d",
    "$p$ is the probability of the positive class, and the score $z$ adds the intercept $b$ to "
    "each of the $d$ features $x_j$ times its weight $w_j$",
)


@formula(
    "Likelihood of the labels",
    r"\mathcal{L} = \prod_{i=1}^{n} p_i^{\,y_i} \, (1 - p_i)^{1 - y_i}",
    "$y_i$ is the label of the $i$th of $n$ samples, 1 or 0, and $p_i$ is the probability that the "
    "model gave it of being a 1",
)
def likelihood(truth: Array, probability: Floats) -> float:
    return float(np.prod(probability**truth * (1 - probability) ** (1 - truth)))


@formula(
    "Log loss",
    r"L = -\frac{1}{n} \sum_{i=1}^{n} \big[ y_i \ln p_i + (1 - y_i) \ln (1 - p_i) \big]",
    "$y_i$ is 1 if the $i$th of $n$ samples is positive and 0 if it is not, and $p_i$ is the "
    "probability that the model gave it of being positive",
)
def log_loss(truth: Array, probability: Floats) -> float:
    given = np.where(truth, probability, 1 - probability)
    return float(-np.log(np.maximum(given, np.finfo(float).eps)).mean())


@formula(
    "Gradient of the log loss",
    r"\frac{\partial L}{\partial w_j} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i) \, x_{ij}",
    "$p_i - y_i$ is the error for sample $i$, its probability minus its label, and $x_{ij}$ is its "
    "value of the feature whose weight is $w_j$",
)
def loss_gradient(X: Floats, truth: Array, probability: Floats) -> Floats:
    return np.asarray((probability - truth) @ X / len(X))


cross_entropy = Formula(
    "Cross-entropy",
    r"L = -\frac{1}{n} \sum_{i=1}^{n} \sum_{c=1}^{N} y_{ic} \ln p_{ic}",
    "$y_{ic}$ is 1 if sample $i$ belongs to class $c$ and 0 if it does not, and $p_{ic}$ is the "
    "probability that the model gave to that class",
)


penalised_loss = Formula(
    "Penalised log loss",
    r"L + \frac{1}{2 n C} \sum_{j=1}^{d} w_j^2",
    "$L$ is the log loss on the $n$ training samples, $w_j$ are the $d$ weights, and a smaller "
    "$C$ makes the penalty stronger",
)


@formula(
    "Odds ratio",
    r"\frac{\text{odds after}}{\text{odds before}} = e^{w_j \Delta}, "
    r"\qquad \text{odds} = \frac{p}{1 - p}",
    r"$p$ is a logistic regression's probability, and the feature whose weight is $w_j$ rises by "
    r"$\Delta$ while all others stay as they are",
)
def odds_ratio(weight: float, step: float = 1) -> float:
    return float(np.exp(weight * step))
