"""A file of true labels, beside the scores or labels that other programs predicted."""

from typing import NamedTuple

from vaultgen.arrays import Floats, Ints


class AnswerFile(NamedTuple):
    """The rows that have a true label."""

    target: str
    labels: tuple[str, ...]  # The true ones in sorted order, then any that are only predicted.
    truth: Ints  # Positions in `labels`.
    scores: dict[str, Floats]  # By column.
    predicted: dict[str, Ints]
    unlabelled: int  # How many rows were left out.
