from vaultgen.arrays import Array
from vaultgen.formula import formula


@formula(
    "Accuracy",
    r"\text{accuracy} = \frac{1}{n} \sum_{i=1}^{n} [\hat{y}_i = y_i]",
    r"$n$ is the number of samples, $y_i$ is the true class of sample $i$, $\hat{y}_i$ is the "
    "predicted one, and the bracket counts 1 when they agree and 0 when they do not",
)
def accuracy(truth: Array, predicted: Array) -> float:
    return float((truth == predicted).mean())
