"""How fast a cost grows with the data."""

import math

from vaultgen.formula import formula


@formula(
    "Growth exponent",
    r"p = \frac{\ln(t_2 / t_1)}{\ln(n_2 / n_1)}",
    "the same work takes the time $t_1$ with $n_1$ training rows and $t_2$ with $n_2$, and $p$ is "
    "the power of the number of rows that the time grows with",
)
def growth_exponent(rows: tuple[int, int], times: tuple[float, float]) -> float:
    return math.log(times[1] / times[0]) / math.log(rows[1] / rows[0])
