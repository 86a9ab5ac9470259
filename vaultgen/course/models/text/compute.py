"""Multinomial naive Bayes on the invented messages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints

from .formulas import text_posterior, word_chances
from .messages import HAM, SPAM

MESSAGES = (*HAM, *SPAM)
LABELS = np.repeat([0, 1], [len(HAM), len(SPAM)])


def words_of(text: str) -> list[str]:
    """As scikit-learn cuts a text, it drops words of one letter."""
    return [word for word in text.split() if len(word) > 1]


def bag_of_words(texts: Sequence[str], vocabulary: Sequence[str]) -> Ints:
    """A row for each text, with the count of each word of the vocabulary."""
    return np.array([[words.count(w) for w in vocabulary] for words in map(words_of, texts)])


class Filter(NamedTuple):
    """A fitted spam filter. Its arrays have ham first, and then spam."""

    vocabulary: list[str]
    counts: Ints  # Of each word in each class.
    texts: Ints  # In each class.

    @classmethod
    def fit(cls, texts: Sequence[str], labels: Ints) -> "Filter":
        vocabulary = sorted({word for text in texts for word in words_of(text)})
        bags = bag_of_words(texts, vocabulary)
        counts = np.array([bags[labels == at].sum(axis=0) for at in (0, 1)])
        return cls(vocabulary, counts, np.bincount(labels))

    @property
    def leanings(self) -> dict[str, float]:
        """How many times likelier each word is in spam than in ham."""
        ham, spam = word_chances(self.counts)
        return dict(zip(self.vocabulary, (spam / ham).tolist(), strict=True))

    def chance_of_spam(self, text: str) -> float:
        (bag,) = bag_of_words([text], self.vocabulary)
        priors: Floats = self.texts / self.texts.sum()
        return float(text_posterior(bag, priors, word_chances(self.counts))[1])


def left_out_mistakes() -> list[tuple[str, bool]]:
    """The messages that a filter fitted on all the others gets wrong, and whether each is spam."""
    wrong = []
    for at, (text, label) in enumerate(zip(MESSAGES, LABELS, strict=True)):
        others = Filter.fit(MESSAGES[:at] + MESSAGES[at + 1 :], np.delete(LABELS, at))
        if (others.chance_of_spam(text) > 0.5) != label:
            wrong.append((text, bool(label)))
    return wrong
