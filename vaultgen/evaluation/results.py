"""The results that many notes share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.errors import ErrorText
from vaultgen.evaluation.fitting.fits import Fit, Predictions
from vaultgen.evaluation.fitting.learned import ModelThreshold
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.scores import Counts, Curve, Scores, mean_of_folds, out_of_fold
from vaultgen.evaluation.models import Candidate, Model
from vaultgen.evaluation.tuning.candidates import Criterion
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.settings import LabelMetric


@dataclass(frozen=True)
class Failure:
    """A model that could not be fitted, and why."""

    model: Model
    reason: ErrorText

    @property
    def sentence(self) -> str:
        return f"{not_fitted(self.model.title)} {self.reason}"


def not_fitted(title: str) -> str:
    """How the sentence on a failed fit begins."""
    return f"{title} could not be fitted."


class LeftOut(NamedTuple):
    """A candidate that could not be fitted."""

    candidate: Candidate
    reason: ErrorText


class FoldChoice(NamedTuple):
    """What a search chose within one fold's training side."""

    candidate: Candidate
    score: float | None  # None if those rows could score no candidate, so the first was taken.
    left_out: tuple[LeftOut, ...]


def specs_in_folds(
    model: Model, choices: tuple[FoldChoice, ...], data: Dataset
) -> tuple[EstimatorSpec, ...]:
    """The spec that each fold fits: its search's choice, or else the model's own."""
    return tuple(each.candidate.spec for each in choices) or (model.spec,) * len(data.folds)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """One model's fit in each fold of `data`.

    Each row is answered once in this, the first round. Scores that rank also use the `repeats`.
    """

    data: Dataset
    fits: tuple[Fit, ...]
    specs: tuple[EstimatorSpec, ...]  # What each fold fitted.
    choices: tuple[FoldChoice, ...] = ()  # Each fold's, for a model with a search.
    repeats: tuple["CrossValidation", ...] = ()

    @property
    def rounds(self) -> tuple["CrossValidation", ...]:
        return self, *self.repeats

    @cached_property
    def all_fits(self) -> tuple[Fit, ...]:
        """The fits of every round, in the order of `data.all_folds`."""
        return tuple(fit for each in self.rounds for fit in each.fits)

    def mean(self, name: LabelMetric) -> float:
        """The mean of that score over the folds of every round."""
        return mean_of_folds([fold.metric(name) for each in self.rounds for fold in each.folds])

    @cached_property
    def design(self) -> SamplingDesign:
        return SamplingDesign.held_out(self.data)

    @cached_property
    def truth(self) -> Ints:
        """The classes of the rows `data.held`."""
        return self.data.train.y[self.data.held]

    @cached_property
    def predictions(self) -> Predictions:
        """The out-of-fold predictions, for the rows `data.held`."""
        return out_of_fold(self.data.folds, [fit.predictions for fit in self.fits])

    @cached_property
    def scores(self) -> Scores:
        """The scores of all out-of-fold predictions together."""
        return Scores.of(self.truth, self.predictions.predicted, len(self.data.labels))

    @cached_property
    def folds(self) -> tuple[Scores, ...]:
        """The scores of each fold."""
        y, classes = self.data.train.y, len(self.data.labels)
        return tuple(
            Scores.of(y[fold.held], fit.predictions.predicted, classes)
            for fold, fit in zip(self.data.folds, self.fits, strict=True)
        )


@dataclass(frozen=True, eq=False)
class Trial:
    """One candidate of a search, cross-validated."""

    candidate: Candidate
    cv: CrossValidation
    score: float


@dataclass(frozen=True, eq=False)
class Search:
    """The grid search that chose a model's final values. Its best score is optimistic."""

    criterion: Criterion
    trials: tuple[Trial, ...]  # In the order of the settings.
    leaders: tuple[Trial, ...]  # Those with the best score.
    left_out: tuple[LeftOut, ...]

    @property
    def best(self) -> Trial:
        return self.leaders[0]


@dataclass(frozen=True, eq=False)
class ModelResult:
    """One model's cross-validation, final fit and test scores."""

    model: Model  # With the values that its search chose.
    cv: CrossValidation  # On the comparison's folds, which are a sample of large data.
    fit: Fit  # On the training set, predicting the test set.
    test: Scores
    search: Search | None = None

    @property
    def warnings(self) -> tuple[ErrorText, ...]:
        """The convergence warnings of all its fits."""
        fits = (self.fit, *self.cv.all_fits)
        return tuple(dict.fromkeys(ErrorText(each) for fit in fits for each in fit.warnings))


@dataclass(frozen=True, eq=False)
class BinaryPredictions:
    """The truth, predictions and scores of some rows, for the positive class against the rest."""

    truth: Bools
    predicted: Bools
    scores: Floats | None  # Higher means more likely positive. None if the model gives none.
    probabilities: bool

    @classmethod
    def of(cls, truth: Bools, predictions: Predictions, positive: int) -> "BinaryPredictions":
        scores = None if predictions.scores is None else predictions.scores[:, positive]
        predicted = predictions.predicted == positive
        return cls(truth, predicted, scores, predictions.probabilities)

    @cached_property
    def counts(self) -> Counts:
        return Counts.of(self.truth, self.predicted)


@dataclass(frozen=True, eq=False)
class BinaryResult:
    """One model, trained to tell the positive class from the rest."""

    model: Model
    data: Dataset  # With its own classes; `oof` is for the rows `data.held`.
    oof: BinaryPredictions
    folds: tuple[Counts, ...]
    curve: Curve | None  # Of `oof`. None only if the model gives no scores.
    choices: tuple[FoldChoice, ...] = ()
    thresholds: tuple[ModelThreshold, ...] = ()  # Each fold's, for a model that sets its own.

    @cached_property
    def design(self) -> SamplingDesign:
        return SamplingDesign.held_out(self.data).relabelled(self.oof.truth)
