from vaultgen.formula import Formula

average_precision = Formula(
    "Average precision",
    r"AP = \sum_{j} (R_j - R_{j-1}) \, P_j",
    "$P_j$ and $R_j$ are the precision and the recall at the $j$-th threshold, counting from the "
    "strictest, and recall starts from $R_0 = 0$",
)
