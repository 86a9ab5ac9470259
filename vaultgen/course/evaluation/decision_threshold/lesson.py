from typing import Literal

from vaultgen.course.examples.cases import score, score_format, studied_sweep
from vaultgen.course.examples.detectors import ten_digits
from vaultgen.course.examples.figures.ten_digits import in_line
from vaultgen.course.examples.figures.tradeoff import tradeoff
from vaultgen.course.examples.ten_digits import counts_at
from vaultgen.evaluation.thresholds.sweep import Sweep, pooled_spread
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, Plot, plot, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.theme import binary_colours

from .figures import distributions

_CUTS = (5, 0, -1, -5)  # In the line of ten digits.
_FEW_SCORES = 12
_VISIBLE = 0.02  # A smaller share of a class makes a bar that can hardly be seen.


async def teach(context: Context) -> Draft:
    evaluation = context.evaluation
    binary, swept = await studied_binary(context), await studied_sweep(context)
    own, ten, lowered = swept.own, await ten_digits(context), counts_at(_CUTS[-1])
    kind = "probability" if binary.oof.probabilities else "decision score"
    values = {
        "binary": binary,
        "sweep": swept,
        "score": score,
        "score_format": score_format,
        "ten": ten,
        "cuts": [(cut, counts_at(cut)) for cut in _CUTS],
        "tuned": [each.value for each in binary.thresholds if each.tuned],
        "precision": worked(n(lowered.tp) / (n(lowered.tp) + lowered.fp), 3),
        "cheap_alarms": worked(n(1) / (n(1) + 9), 1),
    }
    # The site can only show an interactive figure that it may publish.
    steps = swept.steps if context.settings.data.publish_rows else swept.public_steps
    interactive = {
        "kind": "threshold",
        "positive": evaluation.positive_name,
        "negative": evaluation.negative_name,
        "score_name": kind,
        "positives": own.counts.positives,
        "negatives": own.counts.negatives,
        "thresholds": steps.thresholds.tolist(),
        "tp": steps.tp.tolist(),
        "fp": steps.fp.tolist(),
        "sparse": not steps.complete,
        "start": int(steps.thresholds.searchsorted(own.threshold)),
        "target": {
            "precision": context.settings.evaluation.target_precision,
            "at": swept.target and int(steps.thresholds.searchsorted(swept.target.threshold)),
        },
    }
    names = evaluation.negative_name, evaluation.positive_name
    colours = binary_colours(evaluation.positive, len(context.data.labels))
    axis = own, swept.spread.edges, kind, swept.own_name

    async def pooled() -> Plot:
        assert binary.oof.scores is not None, "the studied model has scores"
        spread = pooled_spread(binary.oof.truth, binary.oof.scores, swept.spread, own.threshold)
        return public_plot(distributions, spread, own, names, colours, kind, swept.own_name)

    async def sparse() -> Plot:
        return public_plot(tradeoff, swept.public_steps, *axis)

    draw = plot if steps.complete else public_plot
    figures = {
        "ten-digits-scored": plot(in_line, ten.images, True).of(ten.about),
        "score-distributions": plot(
            distributions, swept.spread, own, names, colours, kind, swept.own_name
        ).if_private(pooled),
        "threshold-tradeoff": draw(tradeoff, steps, *axis, interactive=interactive).if_private(
            sparse
        ),
    }
    results = {"precision when nothing is missed": rate(swept.finds_all.counts.precision)}
    verdicts = {
        "default": default(swept),
        "heaps": heaps(swept),
        "few_scores": swept.distinct <= _FEW_SCORES,
    }
    return Draft(values, figures, results, verdicts=verdicts)


def default(swept: Sweep) -> Literal["inexact", "usual", "its own"]:
    if not swept.agrees:
        return "inexact"
    return "usual" if swept.own.threshold == swept.usual else "its own"


def heaps(swept: Sweep) -> Literal["overlap", "strays", "apart"]:
    counts = swept.finds_all.counts
    if not counts.fp:
        return "apart"
    wrong_side = 1 - swept.steps.tp / counts.positives + swept.steps.fp / counts.negatives
    return "strays" if wrong_side.min() < _VISIBLE else "overlap"


LESSON = Lesson(
    "Decision Threshold",
    "Evaluation",
    teach,
    card=(1, 1),
    edges_in={"Binary Classifier": "decides at a"},
    edges_out={"Precision and Recall": "trades off"},
)
