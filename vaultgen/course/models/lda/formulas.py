import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


@formula(
    "Linear discriminant",
    r"\delta_c(\mathbf{x}) = \mathbf{x}^\top \Sigma^{-1} \boldsymbol{\mu}_c "
    r"- \tfrac{1}{2} \boldsymbol{\mu}_c^\top \Sigma^{-1} \boldsymbol{\mu}_c + \ln P(c)",
    r"$\delta_c$ is the score of class $c$ for the sample $\mathbf{x}$, $\boldsymbol{\mu}_c$ is "
    r"the centre of that class and $P(c)$ its prior, and $\Sigma$ is the covariance matrix that "
    "all classes share",
)
def discriminant(X: Floats, centres: Floats, covariance: Floats, priors: Floats) -> Floats:
    weights = np.linalg.solve(covariance, centres.T)
    return np.asarray(X @ weights - (centres.T * weights).sum(axis=0) / 2 + np.log(priors))
