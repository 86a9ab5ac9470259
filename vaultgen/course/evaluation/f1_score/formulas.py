from vaultgen.formula import formula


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
