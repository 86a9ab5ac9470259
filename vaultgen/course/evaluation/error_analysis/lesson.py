from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.course.examples.cases import cases, pictures, score, shown_columns, shown_per_cell
from vaultgen.course.examples.experiments import experiment_on
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.results import CrossValidation, Failure, ModelResult
from vaultgen.evaluation.training import attempt
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import borrow
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, Plot, plot, public_plot
from vaultgen.notes.studied import studied_result
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.confusion import MAX_NUMBERED, confusion
from vaultgen.plots.images import example_cells
from vaultgen.plots.theme import short

from .figures import captioned_images
from .formulas import by_row
from .pairs import PATTERN, Pair, confused_pairs

_LISTED = 8
_PAIRS = 4


class Confusion(NamedTuple):
    truth: int
    predicted: int
    rows: int
    share: float  # Of the true class.


async def teach(context: Context) -> Draft:
    studied, columns = await studied_result(context), await shown_columns(context)
    cv, classes = await _folds(context.evaluation, studied), context.data.classes
    counts, pairs = cv.scores.confusion, _pairs(cv)
    mistakes = np.where(np.eye(len(classes), dtype=bool), 0, counts)
    worst, boldest = _worst(counts, mistakes), _boldest(cv)
    gaps = np.isnan(cv.data.train.X[cv.data.held[boldest]].astype(float)).sum(axis=1)
    values = {
        "model": studied.model,
        "cv": cv,
        "classes": classes,
        "numbered": len(classes) <= MAX_NUMBERED,
        "worst": worst,
        "common_share": worked(n(10) / 100, 1),
        "rare_share": worked(n(5) / 10, 1),
        "pairs": pairs,
        "columns": columns,
        "examples": cases(cv.data, np.concatenate(_firsts(cv, pairs[0])), columns) if pairs else [],
        "boldest": cases(cv.data, boldest, columns),
        "gaps": gaps,
        "score": score,
    }
    figures = {
        "error-counts": public_plot(confusion, counts, classes, "counts"),
        "error-by-row": public_plot(confusion, counts, classes, "by row"),
        "error-only": public_plot(confusion, counts, classes, "errors"),
    }
    if cv.data.images and pairs:
        figures["error-pair"] = _side_by_side(cv, pairs[0], classes)
        figures["error-confident"] = _gallery(cv, boldest)
    holding = [pair for pair in pairs if pair.holds]
    if not holding:
        digits = await borrow(context, "digits")
        experiment = experiment_on(context, digits.data)
        weak = await experiment.cross_validate(experiment.spec("sklearn.naive_bayes.GaussianNB"))
        pattern = _pairs(weak)[0]
        values |= {"pattern": pattern, "digits": digits}
        figure = _side_by_side(weak, pattern, digits.data.classes)
        figures["error-pattern"] = figure.of(digits.about)
        figures["error-pattern-counts"] = public_plot(
            confusion, weak.scores.confusion, digits.data.classes, "counts"
        )
    results = {"out-of-fold mistakes": num(cv.scores.errors)}
    verdicts = {
        "commonest": commonest(worst),
        "too_few": 0 < cv.scores.errors < PATTERN,
        "holding": holding,
        "gaps": bool(gaps.any()),
    }
    return Draft(values, figures, results, verdicts=verdicts)


def commonest(worst: list[Confusion]) -> Literal["none", "alone", "shared", "ahead"]:
    if len(worst) < 2:
        return "alone" if worst else "none"
    return "shared" if worst[0].rows == worst[1].rows else "ahead"


async def _folds(evaluation: Evaluation, studied: ModelResult) -> CrossValidation:
    """A model with a row cap is studied on a sample of that size, as in the binary notes."""
    model, cap = studied.model, studied.model.spec.max_rows
    if not cap or cap >= len(studied.cv.data.train):
        return studied.cv
    cv = await attempt(model, evaluation.nested(model, evaluation.data.sample(cap)))
    return studied.cv if isinstance(cv, Failure) else cv


def _worst(counts: Ints, mistakes: Ints) -> list[Confusion]:
    shares = by_row(counts)
    order = np.lexsort((-shares.ravel(), -mistakes.ravel()))[:_LISTED]
    cells = (divmod(int(at), len(counts)) for at in order)
    return [Confusion(*at, int(mistakes[at]), float(shares[at])) for at in cells if mistakes[at]]


def _pairs(cv: CrossValidation) -> list[Pair]:
    pairs = confused_pairs([fold.confusion for fold in cv.folds])
    return [pair for pair in pairs[:_PAIRS] if pair.rows]


def _firsts(cv: CrossValidation, pair: Pair) -> list[Ints]:
    """The first rows in each cell of the pair's own two-by-two matrix."""
    truth, predicted, shown = cv.truth, cv.predictions.predicted, shown_per_cell(cv.data)
    cells = product(pair[:2], repeat=2)
    return [np.flatnonzero((truth == a) & (predicted == b))[:shown] for a, b in cells]


def _side_by_side(cv: CrossValidation, pair: Pair, classes: Sequence[str]) -> Plot:
    counts, cells = cv.scores.confusion, product((pair.first, pair.second), repeat=2)
    titles = [f"{classes[a]} called {classes[b]}: {counts[a, b]:,}" for a, b in cells]
    stacks = [pictures(cv.data, at) for at in _firsts(cv, pair)]
    return plot(example_cells, stacks, titles, cv.data.max_pixel)


def _boldest(cv: CrossValidation) -> Ints:
    """The mistakes whose predicted class led the true one by most. Without scores, the first."""
    predicted, scores = cv.predictions.predicted, cv.predictions.scores
    wrong = np.flatnonzero(predicted != cv.truth)
    if scores is not None:
        lead = scores[wrong, predicted[wrong]] - scores[wrong, cv.truth[wrong]]
        wrong = wrong[np.argsort(-lead, kind="stable")]
    return wrong[:_LISTED]


def _gallery(cv: CrossValidation, held: Ints) -> Plot:
    data, predicted = cv.data, cv.predictions.predicted

    def caption(truth: str, called: str, number: int) -> str:
        if max(map(len, data.classes)) > 2:  # Words need a line each.
            return f"{short(truth, 9)}\ncalled\n{short(called, 9)}"
        return f"{truth} called {called}\nrow {number}"

    captions = [
        caption(case.label, data.classes[predicted[case.at]], case.number)
        for case in cases(data, held, ())
    ]
    return plot(captioned_images, pictures(data, held), captions, _LISTED, data.max_pixel)


LESSON = Lesson(
    "Error Analysis", "Evaluation", teach, card=(3, 0), edges_in={"Confusion Matrix": "guides"}
)
