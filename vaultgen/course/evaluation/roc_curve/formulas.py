from vaultgen.formula import formula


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
    "$TNR$ is the share that were rejected",
)
def false_positive_rate(fp: int, tn: int) -> float:
    return fp / (fp + tn)


@formula(
    "Area under the ROC curve",
    r"AUC = \frac{W + \frac{1}{2} D}{n_+ \, n_-}",
    "each of the $n_+$ positives is paired with each of the $n_-$ negatives, $W$ counts the pairs "
    "that the positive wins by having the higher score, and $D$ counts the draws",
)
def roc_auc(wins: int, draws: int, positives: int, negatives: int) -> float:
    return (wins + draws / 2) / (positives * negatives)
