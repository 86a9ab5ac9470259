"""The vote of the nearest neighbours."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "Vote of the k nearest neighbours",
    r"P(c \mid \mathbf{x}) = \frac{k_c}{k}, \qquad \hat{y} = \arg\max_c k_c",
    r"$k_c$ counts how many of the $k$ training samples nearest to the query $\mathbf{x}$ are of "
    r"class $c$, and the prediction $\hat{y}$ is the class with the most votes",
)
def vote(neighbours: Ints, classes: int) -> Floats:
    """Each class's share, given the neighbours' classes along the last axis."""
    return np.asarray((neighbours[..., None] == np.arange(classes)).mean(axis=-2))
