"""The formulas of the scores that follow from a confusion matrix.

The rates take counts, or arrays of them. As in scikit-learn, one with nothing to divide by is 0.
"""

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.formula import formula

Count = Array | float


def ratio(part: Count, whole: Count) -> Floats:
    """`part / whole`, or 0 where there is no whole."""
    return np.asarray(np.divide(part, np.where(np.asarray(whole) == 0, 1, whole)))


@formula(
    "Confusion matrix",
    r"C_{ab} = \sum_{i=1}^{n} [y_i = a] \, [\hat{y}_i = b]",
    r"$C_{ab}$ is the cell in row $a$ and column $b$, $y_i$ and $\hat{y}_i$ are the true and the "
    "predicted class of the $i$-th of $n$ samples, and a bracket counts 1 when its statement is "
    "true and 0 otherwise",
)
def confusion_matrix(truth: Array, predicted: Array, classes: int) -> Ints:
    cells = np.bincount(truth.astype(int) * classes + predicted, minlength=classes**2)
    return cells.reshape(classes, classes)


@formula(
    "Accuracy",
    r"\text{accuracy} = \frac{1}{n} \sum_{i=1}^{n} [\hat{y}_i = y_i]",
    r"$n$ is the number of samples, $y_i$ is the true class of sample $i$, $\hat{y}_i$ is the "
    "predicted one, and the bracket counts 1 when they agree and 0 when they do not",
)
def accuracy(agreeing: int, samples: int) -> float:
    return agreeing / samples


@formula(
    "Balanced accuracy",
    r"\text{balanced accuracy} = \frac{1}{N} \sum_{c=1}^{N} \frac{r_c}{n_c}",
    "$N$ is the number of classes, $n_c$ counts the samples that really are of class $c$, and "
    "$r_c$ counts those of them that were classified rightly",
)
def balanced_accuracy(right: Ints, rows: Ints) -> float:
    return float(np.mean(right / rows))


@formula(
    "Precision",
    r"\text{precision} = \frac{TP}{TP + FP}",
    "$TP$ counts the positives that the classifier found, and $FP$ the negatives that it called "
    "positive",
)
def precision(tp: Count, fp: Count) -> Floats:
    return ratio(tp, tp + fp)


@formula(
    "Recall",
    r"\text{recall} = \frac{TP}{TP + FN}",
    "$TP$ counts the positives that the classifier found, and $FN$ the positives that it missed",
)
def recall(tp: Count, fn: Count) -> Floats:
    return ratio(tp, tp + fn)


@formula(
    "Specificity (true negative rate)",
    r"TNR = \frac{TN}{TN + FP}",
    "$TN$ counts the negatives that the classifier rejected, and $FP$ those that it called "
    "positive",
)
def specificity(tn: Count, fp: Count) -> Floats:
    return ratio(tn, tn + fp)


@formula(
    "False positive rate (fall-out)",
    r"FPR = \frac{FP}{FP + TN} = 1 - TNR",
    "$FP$ counts the negatives that were called positive, $TN$ those that were rejected, and "
    "$TNR$ is the share that were rejected",
)
def false_positive_rate(fp: Count, tn: Count) -> Floats:
    return ratio(fp, fp + tn)


@formula(
    "F1 score",
    r"F_1 = \frac{2}{\dfrac{1}{P} + \dfrac{1}{R}} = \frac{2 \, P \, R}{P + R}",
    "$P$ is the precision and $R$ is the recall",
)
def f1(precision: Count, recall: Count) -> Floats:
    return ratio(2 * precision * recall, precision + recall)


@formula(
    "F1 score from counts",
    r"F_1 = \frac{TP}{TP + \dfrac{FN + FP}{2}}",
    "$TP$ counts the positives that were found, $FN$ those that were missed, and $FP$ the false "
    "alarms",
)
def f1_from_counts(tp: Count, fp: Count, fn: Count) -> Floats:
    return ratio(tp, tp + (fn + fp) / 2)


@formula(
    "F-beta score",
    r"F_\beta = \frac{(1 + \beta^2) \, TP}{(1 + \beta^2) \, TP + \beta^2 \, FN + FP}",
    r"$\beta$ says how many times as much recall matters as precision, $TP$ counts the positives "
    "that were found, $FN$ those that were missed, and $FP$ the false alarms",
)
def f_beta(tp: Count, fp: Count, fn: Count, beta: float) -> Floats:
    return ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)


@formula(
    "Macro average",
    r"F_{\text{macro}} = \frac{1}{N} \sum_{c=1}^{N} F_c",
    "$N$ is the number of classes, and $F_c$ is the F1 score of class $c$ against all the others",
)
def macro_average(scores: Floats) -> float:
    return float(np.sum(scores) / len(scores))


@formula(
    "Weighted average",
    r"F_{\text{weighted}} = \frac{\sum_{c=1}^{N} n_c F_c}{\sum_{c=1}^{N} n_c}",
    "$F_c$ is the F1 score of class $c$, one of $N$, and $n_c$ is its *support*, the number of "
    "scored samples that really belong to it",
)
def weighted_average(scores: Floats, support: Ints) -> float:
    return float((support * scores).sum() / support.sum())
