"""Many classes from binary classifiers, and one score from many classes."""

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.formulas.formula import formula


@formula(
    "Macro average",
    r"F_{\text{macro}} = \frac{1}{N} \sum_{c=1}^{N} F_c",
    "$N$ is the number of classes, and $F_c$ is the F1 score of class $c$ against all the others",
)
def macro_average(scores: Floats) -> float:
    return float(np.sum(scores) / len(scores))


@formula(
    "Weighted average",
    r"F_{\text{weighted}} = \frac{\sum_{c=1}^{N} m_c F_c}{\sum_{c=1}^{N} m_c}",
    "$F_c$ is the F1 score of class $c$, one of $N$, and $m_c$ is its *support*, the number of "
    "scored samples that really belong to it",
)
def weighted_average(scores: Floats, support: Ints) -> float:
    return float(support @ scores / support.sum())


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
    r"\hat{y} = \operatorname*{arg\,max}_{c} \sum_{d \ne c} w_{cd}(\mathbf{x})",
    r"$w_{cd}(\mathbf{x})$ is 1 if class $c$ wins its duel with class $d$ for the sample "
    r"$\mathbf{x}$ and 0 if it loses, and the prediction $\hat{y}$ is the class with most wins",
)
def one_versus_one(wins: Bools) -> Ints:
    return np.asarray(wins.sum(axis=-1).argmax(axis=-1))
