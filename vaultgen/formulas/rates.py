"""Rates that follow from the four counts of a binary confusion matrix."""

from vaultgen.arrays import Array
from vaultgen.formulas.formula import formula


@formula(
    "Accuracy",
    r"\text{accuracy} = \frac{1}{n} \sum_{i=1}^{n} [\hat{y}_i = y_i]",
    r"$n$ is the number of samples, $y_i$ is the true class of sample $i$, $\hat{y}_i$ is the "
    "predicted one, and the bracket counts 1 when they agree and 0 when they do not",
)
def accuracy(truth: Array, predicted: Array) -> float:
    return float((truth == predicted).mean())


@formula(
    "Precision",
    r"\text{precision} = \frac{TP}{TP + FP}",
    "$TP$ counts the positives that the classifier found, and $FP$ the negatives that it called "
    "positive",
)
def precision(tp: int, fp: int) -> float:
    return tp / (tp + fp)


@formula(
    "Recall",
    r"\text{recall} = \frac{TP}{TP + FN}",
    "$TP$ counts the positives that the classifier found, and $FN$ the positives that it missed",
)
def recall(tp: int, fn: int) -> float:
    return tp / (tp + fn)


@formula(
    "F1 score",
    r"F_1 = \frac{2}{\dfrac{1}{P} + \dfrac{1}{R}} = \frac{2 \, P \, R}{P + R}",
    "$P$ is the precision and $R$ is the recall",
)
def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


@formula(
    "F1 score from counts",
    r"F_1 = \frac{TP}{TP + \dfrac{FN + FP}{2}}",
    "$TP$ counts the positives that were found, $FN$ those that were missed, and $FP$ the false "
    "alarms",
)
def f1_from_counts(tp: int, fp: int, fn: int) -> float:
    return tp / (tp + (fn + fp) / 2)


@formula(
    "F-beta score",
    r"F_\beta = \frac{(1 + \beta^2) \, TP}{(1 + \beta^2) \, TP + \beta^2 \, FN + FP}",
    r"$\beta$ says how many times as much recall matters as precision, $TP$ counts the positives "
    "that were found, $FN$ those that were missed, and $FP$ the false alarms",
)
def f_beta(tp: int, fp: int, fn: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


@formula(
    "Specificity (true negative rate)",
    r"TNR = \frac{TN}{TN + FP}",
    "$TN$ counts the negatives that the classifier rejected, and $FP$ those that it called "
    "positive",
)
def specificity(tn: int, fp: int) -> float:
    return tn / (tn + fp)


@formula(
    "False positive rate (fall-out)",
    r"FPR = \frac{FP}{FP + TN} = 1 - TNR",
    "$FP$ counts the negatives that were called positive, $TN$ those that were rejected, and "
    "$TNR$ is the specificity",
)
def false_positive_rate(fp: int, tn: int) -> float:
    return fp / (fp + tn)


@formula(
    "Precision at any prevalence",
    r"\text{precision} = \frac{s \cdot TPR}{s \cdot TPR + (1 - s) \cdot FPR}",
    "$s$ is the prevalence, the share of samples that are positive, $TPR$ is the true positive "
    "rate and $FPR$ is the false positive rate",
)
def precision_at(share: float, tpr: float, fpr: float) -> float:
    return share * tpr / (share * tpr + (1 - share) * fpr)
