"""The answers that other programs gave, in the file that a block's `predictions` names."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

import numpy as np

from vaultgen.blocks.computing.data import data_name, settings_with_file
from vaultgen.blocks.computing.subject import Detection, Subject, table
from vaultgen.blocks.request import Request
from vaultgen.data.answers import AnswerFile
from vaultgen.data.audit import MIN_LABEL_ROWS
from vaultgen.data.read import read_answers
from vaultgen.errors import InputError, did_you_mean
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.scores import Scores, curve
from vaultgen.evaluation.positive import meaning_yes
from vaultgen.evaluation.results import BinaryPredictions
from vaultgen.evaluation.uncertainty.bootstrap import Bootstrapped, Bounded, bootstrap
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.jobs.run import Runner
from vaultgen.jobs.waiting import in_order
from vaultgen.loading.sources import reading_arguments
from vaultgen.notes.formats import code, count, rate, series, show
from vaultgen.notes.quotable import AREAS, COUNTED, LABEL_SCORES, LazyRecord

_TITLES = {
    "accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy", "f1_macro": "Macro F1",
    "precision": "Precision", "recall": "Recall", "f1": "F1", "roc_auc": "ROC AUC",
    "average_precision": "Average precision",
}  # fmt: skip


async def load_given(request: Request, run: Runner) -> "Given":
    spec = request.spec
    assert spec, "a block has keys"
    if spec.score and spec.prediction and len(spec.score) != len(spec.prediction):
        raise InputError("Name as many columns in `score` as in `prediction`, or only one of them.")
    with settings_with_file(request) as settings:
        location, reading, _ = reading_arguments(settings)
        if location is None or not location.path.is_file() or settings.data.built_in:
            raise InputError("`predictions` must name a table, with a row for each answer.")
        file = await run(read_answers, location, reading, spec.score, spec.prediction)
    return Given(request, file, _positive(file, spec.positive), run)


def _positive(file: AnswerFile, wanted: str | None) -> int | None:
    """None for labels of several classes, unless one is wanted."""
    labels = file.labels[: file.truth.max() + 1]
    if wanted is not None:
        for spell in (str, str.casefold):
            if spell(wanted) in (spelled := [spell(label) for label in labels]):
                return spelled.index(spell(wanted))
        hint = did_you_mean(wanted, labels)
        raise InputError(f"`positive` is `{wanted}`, which is no class of `{file.target}`. {hint}")
    if len(labels) == 2 and len(yes := meaning_yes(labels)) == 1:
        return yes[0]
    if file.scores:
        raise InputError(
            f"Say which class a high score stands for, with `positive`. {did_you_mean('', labels)}"
        )
    return int(np.bincount(file.truth).argmin()) if len(file.labels) == 2 else None


class Given(Subject):
    """With a positive class, all is about that class against the rest, and it is class 1."""

    def __init__(self, request: Request, file: AnswerFile, positive: int | None, run: Runner):
        self.run, self.private, self._seed = run, request.has_file, request.settings.seed
        self.target_precision = request.settings.evaluation.target_precision
        self._rows, self._has_positive = count(len(file.truth), "row"), positive is not None
        sizes = np.bincount(file.truth, minlength=len(file.labels))
        names = [
            f"rare class {at + 1}" if self.private and size < MIN_LABEL_ROWS else label
            for at, (label, size) in enumerate(zip(file.labels, sizes, strict=True))
        ]
        self._truth, self.classes = file.truth, names
        if positive is not None:
            other = names[1 - positive] if len(names) == 2 else f"not {names[positive]}"
            self.sides = self.classes = other, names[positive]
            self._truth = (file.truth == positive).astype(int)
        columns = list(zip_longest(file.scores, file.predicted))
        self.titles = [score or label for score, label in columns]
        self._models = [_predictions(file, score, label, positive) for score, label in columns]
        self.title = f"Predictions in {show(data_name(request))}"
        self.description = self._description(request, file)

    async def detections(self) -> tuple[Sequence[Detection], str]:
        if not self._has_positive:
            raise InputError("That needs one class to tell from the rest. Name it with `positive`.")
        design, found = SamplingDesign.independent(self._truth, self._seed), []
        for title, model in zip(self.titles, self._models, strict=True):
            answers = BinaryPredictions.of(self._truth == 1, model, 1)
            scores = answers.scores
            line = None if scores is None else await self.run(curve, answers.truth, scores)
            found.append(Detection(title, answers, line, design))
        return found, self._rows

    async def matrices(self) -> tuple[Sequence[Scores], str]:
        return [self._matrix(model) for model in self._models], self._rows

    async def scores(self) -> list[str]:
        names = self._score_names()
        found = dict(zip(names, await in_order(*map(self._bootstrap, names)), strict=True))
        if len(self._models) == 1:
            rows = [[_TITLES[name], *_cells(each.scores[0])] for name, each in found.items()]
            return [table(["Score", "Value", "95% interval"], rows)]
        rows = [
            [_TITLES[name], *("{} ({})".format(*_cells(score)) for score in each.scores)]
            for name, each in found.items()
        ]
        header = ["Score (95% interval)", *map(show, self.titles)]
        return [table(header, rows), *self._pairs(self._main_score(), found[self._main_score()])]

    def values(self) -> list[LazyRecord]:
        return [self._values(at) for at in range(len(self._models))]

    def _values(self, at: int) -> LazyRecord:
        model = self._models[at]
        matrix = self._matrix(model)

        async def bounded(name: str, part: int | slice) -> object:
            return (await self._bootstrap(name)).scores[at][part]

        fields: dict[str, object] = {name: getattr(matrix, name) for name in LABEL_SCORES}
        if self._has_positive:
            counts = BinaryPredictions.of(self._truth == 1, model, 1).counts
            fields |= {name: getattr(counts, name) for name in COUNTED}
            fields["positive"] = self.sides[1]
        fields |= {name: partial(bounded, name, 0) for name in AREAS if model.scores is not None}
        intervals = {name: partial(bounded, name, slice(1, 3)) for name in self._score_names()}
        fields |= {"interval": intervals[self._main_score()], "intervals": LazyRecord(intervals)}
        about = {"title": self.titles[at], "test_rows": matrix.rows}
        return LazyRecord(fields | about | {"confusion": matrix.confusion.tolist()})

    def _score_names(self) -> list[str]:
        if not self._has_positive:
            return list(LABEL_SCORES)
        areas = AREAS if all(model.scores is not None for model in self._models) else ()
        return ["accuracy", "balanced_accuracy", "precision", "recall", "f1", *areas]

    def _main_score(self) -> str:
        return "roc_auc" if "roc_auc" in self._score_names() else "balanced_accuracy"

    def _matrix(self, model: Predictions) -> Scores:
        return Scores.of(self._truth, model.predicted, len(self.classes))

    async def _bootstrap(self, name: str) -> Bootstrapped:
        arguments = name, self._truth, self._models, len(self.classes), self._seed
        return await self.run(bootstrap, *arguments)

    def _pairs(self, name: str, found: Bootstrapped) -> list[str]:
        rows = []
        for (first, second), gap in found.differences.items():
            one, other = show(self.titles[first]), show(self.titles[second])
            verdict = one if gap.low > 0 else other if gap.high < 0 else "could be luck"
            rows.append([f"{one} − {other}", *_cells(gap), verdict])
        pairs = [
            table([f"{_TITLES[name]}, in pairs", "Difference", "95% interval", "Better"], rows)
        ]
        return pairs + [f"These intervals allow for {len(rows)} comparisons."] * (len(rows) > 1)

    def _description(self, request: Request, file: AnswerFile) -> str:
        skipped = f" ({file.unlabelled:,} with no label left out)" * bool(file.unlabelled)
        sentence = (
            f"The answers in {series(map(code, self.titles))} against the truth in "
            f"{code(file.target)}, on all {self._rows} of {show(data_name(request))}{skipped}"
        )
        if not self._has_positive:
            return f"{sentence}."
        if file.predicted:
            return f"{sentence}, with {show(self.sides[1])} as the positive class."
        cuts = dict.fromkeys("0.5" if model.probabilities else "0" for model in self._models)
        cut = " or, for a score that is no probability, ".join(sorted(cuts, reverse=True))
        return f"{sentence}; a score of at least {cut} counts as {show(self.sides[1])}."


def _predictions(
    file: AnswerFile, score: str | None, label: str | None, positive: int | None
) -> Predictions:
    """Scores between 0 and 1 are taken for probabilities. Without labels, the usual cut decides."""
    if score is None:
        assert label, "a model has one column or both"
        predicted = file.predicted[label]
        answers = predicted if positive is None else (predicted == positive).astype(int)
        return Predictions(answers, None, False)
    scores = file.scores[score]
    probabilities = bool(((scores >= 0) & (scores <= 1)).all())
    called = file.predicted[label] == positive if label else scores >= 0.5 * probabilities
    both = np.column_stack([probabilities - scores, scores])
    return Predictions(called.astype(int), both, probabilities)


def _cells(score: Bounded) -> list[str]:
    interval = "" if math.isnan(score.value) else f"{rate(score.low)} to {rate(score.high)}"
    return [rate(score.value), interval]
