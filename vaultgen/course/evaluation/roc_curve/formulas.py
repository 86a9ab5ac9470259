from vaultgen.formula import Formula

roc_auc = Formula(
    "Area under the ROC curve",
    r"AUC = \frac{W + \frac{1}{2} D}{n_+ \, n_-}",
    "each of the $n_+$ positives is paired with each of the $n_-$ negatives, $W$ counts the pairs "
    "that the positive wins by having the higher score, and $D$ counts the draws",
)
