from typing import NamedTuple

from vaultgen.arrays import Floats
from vaultgen.formula import formula


class ErrorParts(NamedTuple):
    bias_squared: float
    variance: float
    irreducible: float

    @property
    def error(self) -> float:
        return sum(self)


@formula(
    "Bias-variance decomposition",
    r"\operatorname{E}\big[(\hat{p} - y)^2\big] = "
    r"\underbrace{(\bar{p} - p)^2}_{\text{bias}^2} + "
    r"\underbrace{\operatorname{E}\big[(\hat{p} - \bar{p})^2\big]}_{\text{variance}} + "
    r"\underbrace{p\,(1 - p)}_{\text{irreducible}}",
    r"$y$ is a new sample's label, which is 1 with probability $p$ and otherwise 0, $\hat{p}$ is "
    r"one fitted model's estimate of $p$, $\bar{p}$ is the mean of those estimates over all "
    r"training sets, and $\operatorname{E}$ averages over training sets and new labels",
)
def decomposition(estimates: Floats, truth: Floats) -> ErrorParts:
    """`estimates` has a row for each fit. Each part is averaged over the columns."""
    return ErrorParts(
        float(((estimates.mean(axis=0) - truth) ** 2).mean()),
        float(estimates.var(axis=0).mean()),
        float((truth * (1 - truth)).mean()),
    )
