from vaultgen.formula import Formula

chain_rule = Formula(
    "Chain rule of probability",
    r"P(y_1, \dots, y_L \mid \mathbf{x}) = "
    r"\prod_{j=1}^{L} P(y_j \mid \mathbf{x}, y_1, \dots, y_{j-1})",
    r"$y_1$ to $y_L$ are the tags of the sample $\mathbf{x}$, and each factor is the probability "
    "of one tag, given the features and all the tags before it",
)
