"""TF-IDF, and multinomial naive Bayes."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "TF-IDF",
    r"x_w = t_w \left( \ln \frac{1 + n}{1 + n_w} + 1 \right)",
    "$x_w$ is a text's value for the word $w$, $t_w$ is how often the word occurs in that text, "
    "and $n_w$ of the $n$ training texts hold the word",
)
def tf_idf(counts: Ints) -> Floats:
    """Of a matrix with a row for each text, before the rows are brought to one length."""
    holding = (counts > 0).sum(axis=0)
    return np.asarray(counts * (np.log((1 + len(counts)) / (1 + holding)) + 1))


@formula(
    "Smoothed chance of a word",
    r"P(w \mid c) = \frac{t_{wc} + \alpha}{t_c + \alpha V}",
    r"$t_{wc}$ counts the word $w$ among all $t_c$ words in the training texts of class $c$, $V$ "
    r"is the size of the vocabulary, and $\alpha$ is the count that is added to every word",
)
def word_chances(counts: Ints, added: float = 1) -> Floats:
    """Of a matrix with a row for each class."""
    return np.asarray((counts + added) / (counts + added).sum(axis=1, keepdims=True))


@formula(
    "Multinomial naive Bayes",
    r"P(c \mid \text{text}) \propto P(c) \prod_{w} P(w \mid c)^{t_w}",
    r"$P(c)$ is the share of training texts that are of class $c$, $t_w$ is how often the word $w$ "
    r"occurs in the text, and $\propto$ says that the products are then divided by their sum",
)
def text_posterior(counts: Ints, priors: Floats, chances: Floats) -> Floats:
    products = priors * (chances**counts).prod(axis=1)
    return np.asarray(products / products.sum())
