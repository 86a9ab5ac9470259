from vaultgen.formula import Formula

stratified_count = Formula(
    "Stratified split",
    r"m_c \approx n_c \times \frac{m}{n}",
    "$n$ is the number of samples, $n_c$ the number in class $c$, $m$ the size of the test set, "
    "and $m_c$ the number of test samples in class $c$",
)
