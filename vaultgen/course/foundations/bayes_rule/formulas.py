"""From how likely an observation is in a class to how likely the class is."""

from typing import TypeVar

from vaultgen.arrays import Floats
from vaultgen.formula import formula

Prior = TypeVar("Prior", float, Floats)


@formula(
    "Bayes' rule",
    r"P(C \mid E) = \frac{P(E \mid C) \, P(C)}{P(E)}",
    r"$C$ is a class and $E$ an observation, $P(C)$ is the prior, $P(E \mid C)$ the likelihood, "
    r"$P(E)$ the evidence and $P(C \mid E)$ the posterior",
)
def posterior(prior: Prior, likelihood: float, evidence: Prior) -> Prior:
    return likelihood * prior / evidence


@formula(
    "Total probability",
    r"P(E) = P(E \mid C) \, P(C) + P(E \mid \neg C) \, P(\neg C)",
    r"$E$ is an observation, $C$ is a class, and $\neg C$ stands for all other classes together, "
    r"so that $P(\neg C) = 1 - P(C)$",
)
def evidence(prior: Prior, likelihood: float, likelihood_otherwise: float) -> Prior:
    return likelihood * prior + likelihood_otherwise * (1.0 - prior)
