"""Ways to put features on one scale. Their statistics come from the training rows alone."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import Formula, formula


@formula(
    "Standardisation",
    r"z = \frac{x - \mu}{\sigma}",
    r"$x$ is a value of one feature, and $\mu$ and $\sigma$ are that feature's mean and standard "
    "deviation in the training rows",
)
def standardise(x: Floats, train: Floats) -> Floats:
    return np.asarray((x - train.mean(axis=0)) / train.std(axis=0))


min_max = Formula(
    "Min-max scaling",
    r"x' = \frac{x - x_{\min}}{x_{\max} - x_{\min}}",
    r"$x_{\min}$ and $x_{\max}$ are the least and the greatest value of the feature $x$ in the "
    "training rows",
)
