from vaultgen.formula import formula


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
