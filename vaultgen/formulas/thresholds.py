"""From scores to decisions, and how good the scores are whatever the threshold."""

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.formulas.formula import formula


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
    "Average precision",
    r"AP = \sum_{k} (R_k - R_{k-1}) \, P_k",
    "$P_k$ and $R_k$ are the precision and the recall at the $k$-th threshold, counting from the "
    "strictest, and recall starts from $R_0 = 0$",
)
def average_precision(precision: Floats, recall: Floats) -> float:
    return float(np.diff(recall, prepend=0) @ precision)


@formula(
    "Area under the ROC curve",
    r"AUC = \frac{W + \frac{1}{2} D}{n_+ \, n_-}",
    "each of the $n_+$ positives is paired with each of the $n_-$ negatives, $W$ counts the pairs "
    "that the positive wins by having the higher score, and $D$ counts the draws",
)
def roc_auc(wins: int, draws: int, positives: int, negatives: int) -> float:
    return (wins + draws / 2) / (positives * negatives)


@formula(
    "Brier score",
    r"\text{Brier} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i)^2",
    "$n$ is the number of samples, $p_i$ is the probability given to sample $i$ of being positive, "
    "and $y_i$ is 1 if it is positive and 0 if it is not",
)
def brier(truth: Bools, probabilities: Floats) -> float:
    return float(np.mean((probabilities - truth) ** 2))
