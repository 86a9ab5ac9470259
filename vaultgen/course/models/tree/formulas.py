"""How a decision tree scores its questions, and its size."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.formula import Formula, formula


@formula(
    "Gini impurity",
    r"G = 1 - \sum_{c=1}^{N} p_c^2",
    "$p_c$ is the share of a group's samples that are of class $c$, and $N$ is the number of "
    "classes",
)
def gini(counts: Ints) -> float:
    return float(1 - ((counts / counts.sum()) ** 2).sum())


@formula(
    "Entropy",
    r"H = -\sum_{c=1}^{N} p_c \log_2 p_c",
    "$p_c$ is the share of a group's samples that are of class $c$, and a class with no sample "
    "adds nothing",
)
def entropy(counts: Ints) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(shares @ np.log2(1 / shares))


@formula(
    "Information gain",
    r"\text{gain} = H - \frac{n_\text{yes}}{n} H_\text{yes} - \frac{n_\text{no}}{n} H_\text{no}",
    r"$H$ is the entropy of a group of $n$ samples, of which $n_\text{yes}$ answer yes to the "
    r"question and $n_\text{no}$ answer no, and $H_\text{yes}$ and $H_\text{no}$ are the "
    "entropies of those two parts",
)
def information_gain(sides: Sequence[Ints]) -> float:
    left = np.average([entropy(side) for side in sides], weights=[side.sum() for side in sides])
    return entropy(np.sum(sides, axis=0)) - float(left)


pruning_cost = Formula(
    "Cost of a tree",
    r"R_\alpha = R + \alpha \, L",
    r"$R$ is the mean impurity of the tree's leaves, weighted by their sizes, $L$ is the number "
    r"of leaves, and $\alpha$ is the price of one leaf",
)
