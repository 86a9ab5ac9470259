from vaultgen.formula import formula


@formula(
    "Stratified split",
    r"m_c \approx n_c \times \frac{m}{n}",
    "$n$ is the number of samples, $n_c$ the number in class $c$, $m$ the size of the test set, "
    "and $m_c$ the number of test samples in class $c$",
)
def stratified_count(in_class: int, tested: int, samples: int) -> float:
    return in_class * tested / samples
