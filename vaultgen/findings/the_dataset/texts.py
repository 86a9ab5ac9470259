"""Summarises the columns of text, without any of their words."""

from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.data.words import MAX_WORDS, words_of
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS

_CLASSES = 12


class TextSummary(NamedTuple):
    """One column of text, in the training rows."""

    name: str
    vocabulary: int  # The number of different words.
    lengths: list[tuple[int, float]]  # The largest classes, each with its mean number of words.

    @property
    def capped(self) -> bool:
        """Whether it has more words than a model gets."""
        return self.vocabulary > MAX_WORDS


def summarise_texts(data: Dataset) -> list[TextSummary]:
    classes = data.largest_classes(_CLASSES, MIN_PUBLIC_ROWS)
    found = []
    for feature, codes in zip(data.features, data.train.X.T, strict=True):
        if feature.text:
            texts = [() if np.isnan(c) else words_of(feature.categories[int(c)]) for c in codes]
            lengths = np.array([len(words) for words in texts])
            means = [(at, float(lengths[data.train.y == at].mean())) for at in classes]
            found.append(TextSummary(feature.name, len(set().union(*texts)), means))
    return found
