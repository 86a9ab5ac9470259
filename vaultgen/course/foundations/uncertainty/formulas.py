import math

from vaultgen.formula import Formula, formula


@formula(
    "Standard error of an accuracy",
    r"\text{SE} = \sqrt{\frac{a\,(1 - a)}{n}}",
    "$a$ is the accuracy, and $n$ is the number of independent samples that it was measured on",
)
def standard_error(accuracy: float, samples: int) -> float:
    return math.sqrt(accuracy * (1 - accuracy) / samples)


lucky_lead = Formula(
    "Lead that luck could give",
    r"\lvert u - v \rvert \le 2 \sqrt{u + v}",
    "$u$ counts the samples that only the first of two equally good models gets right, and $v$ "
    "those that only the second gets right; it holds about 19 times in 20",
)
