import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "The most probable class",
    r"\hat{y} = \underset{c}{\operatorname{argmax}} \; P(c \mid \mathbf{x})",
    r"$\hat{y}$ is the predicted class, $P(c \mid \mathbf{x})$ is the model's probability of class "
    r"$c$ given the features $\mathbf{x}$, and argmax picks the $c$ that makes it greatest",
)
def most_probable(probabilities: Floats) -> Ints:
    return np.asarray(probabilities.argmax(axis=-1))
