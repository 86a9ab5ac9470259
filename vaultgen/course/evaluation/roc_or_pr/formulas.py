from vaultgen.formula import formula


@formula(
    "Precision at any prevalence",
    r"\text{precision} = \frac{q \cdot TPR}{q \cdot TPR + (1 - q) \cdot FPR}",
    "$q$ is the prevalence, the share of samples that are positive, $TPR$ is the true positive "
    "rate and $FPR$ is the false positive rate",
)
def precision_at(share: float, tpr: float, fpr: float) -> float:
    return share * tpr / (share * tpr + (1 - share) * fpr)
