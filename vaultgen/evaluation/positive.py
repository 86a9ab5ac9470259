"""Chooses the class that the binary notes tell from the rest."""

from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset
from vaultgen.data.names import find_label, no_class
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.fits import fit_fold
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.scores import Scores, out_of_fold

MIN_POSITIVES = 25
_AFFIRMATIVE = ("yes", "y", "true", "t")


@dataclass(frozen=True)
class Positive:
    """The positive class: its position in `Dataset.labels`, and why it was chosen."""

    index: int
    reason: str  # Completes "It is the positive class because ...".


def choose_positive(data: Dataset, wanted: str | None, digits: bool) -> Positive:
    """The class that is `wanted`, else 5 of digits, else one that means yes, else the rarest."""
    if wanted is not None:
        return Positive(_named(data, wanted), "the settings name it")
    if digits:
        return Positive(
            data.spellings.index("5"), "it is the customary example, and can look like a 3 or an 8"
        )
    if len(data.labels) == 2 and len(affirmative := meaning_yes(data.spellings)) == 1:
        return Positive(affirmative[0], "its label means yes")
    # Whole classes are counted: a split leaves equal classes a row apart.
    sizes = data.counts + np.bincount(data.test.y, minlength=len(data.labels))
    counts = data.counts * [_in_every_fold(data, at) for at in range(len(data.labels))]
    scorable = counts >= max(1, min(MIN_POSITIVES, np.sort(counts)[-2]))
    if not scorable.any():
        raise InputError(
            "No class has rows on both sides of every fold, so none can be scored. "
            "Use fewer folds, or another `group` or `order_by`, in vaultgen.toml."
        )
    rarest = np.flatnonzero(scorable & (sizes == sizes[scorable].min()))
    if len(rarest) > 1:
        hardest = int(rarest[_recalls(data)[rarest].argmin()])
        return Positive(hardest, "it is the hardest to recognise of the equally rare classes")
    large_enough = "" if scorable.all() else " that has enough rows to score"
    return Positive(int(rarest[0]), f"it is the rarest class{large_enough}")


def meaning_yes(labels: tuple[str, ...]) -> list[int]:
    """The positions of the labels that mean yes. A 1 does so only beside a 0 or a -1."""
    words = _AFFIRMATIVE + (("1", "1.0") if {"0", "0.0", "-1", "-1.0"} & set(labels) else ())
    return [at for at, label in enumerate(labels) if label.casefold() in words]


def _named(data: Dataset, wanted: str) -> int:
    by_name = {name.casefold(): label for label, name in data.names.items()}
    label = find_label(data, wanted) or by_name.get(wanted.casefold())
    if label is None:
        known = list(dict.fromkeys(data.classes + data.spellings))
        raise InputError(
            f"The positive class {wanted!r} (`data.positive` in vaultgen.toml, or --positive) "
            + no_class(wanted, known)
        )
    index = data.spellings.index(label)
    if not _in_every_fold(data, index):
        raise InputError(
            f"The positive class {wanted!r} has {data.counts[index]} training rows, too few to "
            "both train and score in every fold. Choose another class, or fewer folds."
        )
    return index


def _in_every_fold(data: Dataset, index: int) -> bool:
    sides = [data.held, *(fold.train for fold in data.folds)]
    return all(0 < (data.train.y[rows] == index).sum() < len(rows) for rows in sides)


def _recalls(data: Dataset) -> Floats:
    """Each class's out-of-fold recall under a quick linear model."""
    sample = data.sample(2000)
    spec = EstimatorSpec(
        "sklearn.linear_model.RidgeClassifier", scale=data.preprocessing.automatic_scale()
    )
    fits = [fit_fold(sample, spec, number).predictions for number in range(len(sample.folds))]
    predicted = out_of_fold(sample.folds, fits).predicted
    return Scores.of(sample.train.y[sample.held], predicted, len(data.labels)).recall
