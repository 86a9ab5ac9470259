"""The formulas that several notes compute with. Each is taught in one of them."""

from statistics import NormalDist

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.formula import formula


def scatter_of(values: Floats) -> Floats:
    """Of each column."""
    return np.asarray(((values - values.mean(axis=0)) ** 2).sum(axis=0))


@formula(
    "Fisher's ratio",
    r"J = \frac{(m_1 - m_2)^2}{s_1^2 + s_2^2}",
    "$m_1$ and $m_2$ are the means of two classes along an axis, and $s_1^2$ and $s_2^2$ are their "
    "scatters: for each class, the sum of the squared distances along that axis from its samples "
    "to its mean",
)
def fisher_ratio(first: Floats, second: Floats) -> Floats:
    """Of each column, given the positions of two classes' rows."""
    gap = first.mean(axis=0) - second.mean(axis=0)
    return np.asarray(gap**2 / (scatter_of(first) + scatter_of(second)))


@formula(
    "Fisher's best axis",
    r"\mathbf{w} \propto S_W^{-1} (\boldsymbol{\mu}_1 - \boldsymbol{\mu}_2)",
    r"$\mathbf{w}$ points along the axis, $\boldsymbol{\mu}_1$ and $\boldsymbol{\mu}_2$ are the "
    r"centres of the two classes, and the scatter matrix $S_W$ sums $(\mathbf{x} - "
    r"\boldsymbol{\mu})(\mathbf{x} - \boldsymbol{\mu})^\top$ over all samples $\mathbf{x}$, each "
    r"with the centre $\boldsymbol{\mu}$ of its own class",
)
def best_axis(first: Floats, second: Floats) -> Floats:
    within = np.vstack([first - first.mean(axis=0), second - second.mean(axis=0)])
    return np.asarray(np.linalg.solve(within.T @ within, first.mean(axis=0) - second.mean(axis=0)))


@formula(
    "Logistic regression on one feature",
    r"p = \sigma(b + w x), \qquad \sigma(z) = \frac{1}{1 + e^{-z}}",
    r"$p$ is the probability of the positive class, $x$ the feature, $w$ its weight, $b$ the "
    r"intercept and $\sigma$ the sigmoid function",
)
def one_feature(x: Floats, weight: float, intercept: float) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -(intercept + weight * x))))


@formula(
    "Softmax",
    r"P(c \mid \mathbf{x}) = \frac{e^{z_c}}{\sum_{m=1}^{N} e^{z_m}}",
    r"$z_c$ is the score that class $c$, one of $N$, gives the sample $\mathbf{x}$ with its own "
    "weights and intercept",
)
def softmax(scores: Floats) -> Floats:
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)))


@formula(
    "One-versus-rest",
    r"\hat{y} = \operatorname*{arg\,max}_{c} \; s_c(\mathbf{x})",
    r"$s_c(\mathbf{x})$ is the score that the detector of class $c$ gives the sample "
    r"$\mathbf{x}$, and the prediction $\hat{y}$ is the class whose score is highest",
)
def one_versus_rest(scores: Floats) -> Ints:
    return np.asarray(scores.argmax(axis=-1))


@formula(
    "Number of duels in one-versus-one",
    r"\text{duels} = \frac{N(N - 1)}{2}",
    "$N$ is the number of classes",
)
def duels(classes: int) -> int:
    return classes * (classes - 1) // 2


@formula(
    "One-versus-one",
    r"\hat{y} = \operatorname*{arg\,max}_{c} \sum_{r \ne c} w_{cr}(\mathbf{x})",
    r"$w_{cr}(\mathbf{x})$ is 1 if class $c$ wins its duel with the rival $r$ for the sample "
    r"$\mathbf{x}$ and 0 if it loses, and the prediction $\hat{y}$ is the class with most wins",
)
def one_versus_one(wins: Bools) -> Ints:
    return np.asarray(wins.sum(axis=-1).argmax(axis=-1))


@formula(
    "Hamming loss",
    r"\text{Hamming loss} = \frac{1}{nL} \sum_{i=1}^{n} \sum_{j=1}^{L} [\hat{y}_{ij} \ne y_{ij}]",
    r"$n$ samples have $L$ tags each, $y_{ij}$ is the true value of tag $j$ for sample $i$, "
    r"$\hat{y}_{ij}$ is the predicted one, and the square brackets count 1 when what they hold is "
    "true",
)
def hamming_loss(truth: Bools, predicted: Bools) -> float:
    return float(np.mean(truth != predicted))


@formula(
    "Subset accuracy",
    r"\text{subset accuracy} = \frac{1}{n} \sum_{i=1}^{n} [\hat{\mathbf{y}}_i = \mathbf{y}_i]",
    r"$\mathbf{y}_i$ is the whole row of true tags for sample $i$, one of $n$, and the square "
    r"brackets count 1 when the predicted row $\hat{\mathbf{y}}_i$ matches it in every place",
)
def subset_accuracy(truth: Bools, predicted: Bools) -> float:
    return float((truth == predicted).all(axis=1).mean())


CONFIDENCE = 0.95


def critical_z(comparisons: int) -> float:
    """The standard errors that noise can span, with Bonferroni's correction."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / comparisons)


def critical_t(freedom: float, comparisons: float) -> float:
    """The same where the standard error is itself estimated, with so many degrees of freedom."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - (1 - CONFIDENCE) / 2 / comparisons))


@formula(
    "Noise margin of the corrected resampled t-test",
    r"m = t\,s\,\sqrt{\frac{1}{J} + \frac{n_{\text{held}}}{n_{\text{train}}}}",
    r"$s$ is the standard deviation of the gap between two models' scores over the $J$ folds, "
    r"$n_{\text{held}}$ and $n_{\text{train}}$ count the samples that an average fold holds out "
    "and trains on, and $t$ is the number of standard errors that luck seldom exceeds, from "
    "Student's distribution with $J - 1$ degrees of freedom",
)
def corrected_share(folds: int, held: float, trained: float) -> float:
    """The term under the root: the variance of the mean gap, as a share of that of one fold's."""
    return 1 / folds + held / trained


@formula(
    "Noise margin of a paired bootstrap",
    r"m = t\,s\,\sqrt{c} + \frac{1}{n}",
    "$s$ is the standard deviation of the gap between two models' scores over the resamples, $t$ "
    "is the number of standard deviations that luck seldom exceeds, $c$ allows for the luck of the "
    "training set, and $n$ counts the scored samples",
)
def noise_margin(gaps: Floats, factor: float, t: float, step: float) -> float:
    return float(t * gaps.std(ddof=1) * factor**0.5 + step)


@formula(
    "Decision at a threshold",
    r"\hat{y} = \begin{cases} \text{positive} & \text{if } s(x) \ge T \\ "
    r"\text{negative} & \text{if } s(x) < T \end{cases}",
    r"$s(x)$ is the score that the classifier gives to the sample $x$, $T$ is the threshold, and "
    r"$\hat{y}$ is the answer",
)
def decision(scores: Floats, threshold: float) -> Bools:
    return scores >= threshold


@formula(
    "Brier score",
    r"\text{Brier} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i)^2",
    "$n$ is the number of samples, $p_i$ is the probability given to sample $i$ of being positive, "
    "and $y_i$ is 1 if it is positive and 0 if it is not",
)
def brier(truth: Bools, probabilities: Floats) -> float:
    return float(np.mean((probabilities - truth) ** 2))
