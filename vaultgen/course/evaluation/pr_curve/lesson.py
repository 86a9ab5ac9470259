from typing import Literal, NamedTuple

from vaultgen.course.examples.cases import score, score_format, studied_sweep
from vaultgen.course.examples.detectors import ten_digits, weak_detector
from vaultgen.course.examples.figures.curves import WantedPrecision, pr_span, precision_recall
from vaultgen.course.examples.outcomes import answers
from vaultgen.course.examples.ten_digits import DIGITS, FIVE, SCORES, counts_at
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.formulas import decision
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.results import BinaryResult, Failure
from vaultgen.evaluation.training import attempt
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.evaluation.uncertainty.shares import share_bounds
from vaultgen.notes.context import Context
from vaultgen.notes.formats import pct, rate
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import total, worked

from .figures import price_list, strips

_FEW_CALLED = 30
_RECALLS = (0.5, 0.7, 0.9)


class ThresholdTrial(NamedTuple):
    """The chosen threshold, applied to the test set."""

    counts: Counts
    interval: tuple[float, ...]  # Of its precision. Empty if nothing was called positive.


async def teach(context: Context) -> Draft:
    binary, sweep = await studied_binary(context), await studied_sweep(context)
    curve, target, wanted = binary.curve, sweep.target, context.settings.evaluation.target_precision
    assert curve, "the studied model has scores"
    ten, steps = await ten_digits(context), [counts_at(each) for each in SCORES]
    found = [step.tp / (step.tp + step.fp) for step, five in zip(steps, FIVE, strict=True) if five]
    weak = await weak_detector(context)
    prices = [weak.finding(share) for share in _RECALLS]
    values = {
        "weak": weak,
        "prices": prices,
        "binary": binary,
        "curve": curve,
        "sweep": sweep,
        "wanted": wanted,
        "score": score,
        "score_format": score_format,
        "enlarged": pr_span(curve),
        "ten": ten,
        "digits": DIGITS,
        "steps": steps,
        "area": worked(total(found) / len(found), 3),
    }
    goal = WantedPrecision(wanted, target.counts if target else None)
    figures = {
        "ten-digits-pr": plot(strips, ten.images).of(ten.about),
        "price-of-recall": public_plot(price_list, weak.curve, prices),
        "pr-curve": public_plot(
            precision_recall, curve, binary.model.title, sweep.own.counts, sweep.own_name, goal
        ),
    }
    results = {"average precision": rate(curve.average_precision)}
    verdicts: dict[str, object] = {}
    if target:
        trial, chosen = await _trial(context.evaluation, binary, target.threshold), target.counts
        called, moved = chosen.tp + chosen.fp, abs(chosen.tp - sweep.own.counts.tp)
        values |= {"trial": trial, "called": called, "hits_moved": moved}
        verdicts = {
            "price": price(chosen, sweep.own.counts),
            "few_called": called < _FEW_CALLED,
            "requirement": requirement(trial, wanted),
        }
        results[f"threshold for {pct(wanted)} precision"] = score(target.threshold)
        results["recall at that threshold"] = rate(target.counts.recall)
    return Draft(values, figures, results, verdicts=verdicts)


def price(chosen: Counts, own: Counts) -> Literal["always yes", "fewer hits", "more hits", "none"]:
    if answers(chosen) == "always yes":
        return "always yes"
    if chosen.tp == own.tp:
        return "none"
    return "fewer hits" if chosen.tp < own.tp else "more hits"


def requirement(
    trial: ThresholdTrial | None, wanted: float
) -> Literal["untried", "safely met", "met", "nearly met", "missed"]:
    if not trial or trial.counts.precision is None:
        return "untried"
    low, high = trial.interval
    if trial.counts.precision >= wanted:
        return "safely met" if low >= wanted else "met"
    return "nearly met" if high >= wanted else "missed"


async def _trial(
    evaluation: Evaluation, binary: BinaryResult, threshold: float
) -> ThresholdTrial | None:
    answers = await attempt(binary.model, evaluation.binary_test(binary))
    if isinstance(answers, Failure) or answers.scores is None:
        return None
    called, units = decision(answers.scores, threshold), SamplingDesign.tested(binary.data).units
    counts = Counts.of(answers.truth, called)
    if not called.any():
        return ThresholdTrial(counts, ())
    interval = await evaluation.run(share_bounds, answers.truth[called], units[called])
    return ThresholdTrial(counts, interval)


LESSON = Lesson(
    "Precision-Recall Curve",
    "Evaluation",
    teach,
    card=(2, 2),
    edges_in={"Decision Threshold": "sweeps out"},
)
