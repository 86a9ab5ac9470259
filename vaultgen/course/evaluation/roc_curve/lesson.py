from typing import Literal

import numpy as np

from vaultgen.course.examples.cases import studied_sweep
from vaultgen.course.examples.detectors import ten_digits, weak_detector
from vaultgen.course.examples.figures.curves import roc, roc_span
from vaultgen.course.examples.figures.ten_digits import in_line
from vaultgen.course.examples.outcomes import roc_flatters
from vaultgen.course.examples.ten_digits import FIVE, SCORES, counts_at
from vaultgen.course.examples.weak_detector import QUARTER
from vaultgen.data.split import COMPARISON_ROWS
from vaultgen.evaluation.results import BinaryResult
from vaultgen.evaluation.uncertainty.intervals import Difference, Direction
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.studied import beside_studied, studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked
from vaultgen.plots.curves import NamedCurve
from vaultgen.plots.theme import series_style

from .compute import compare_areas
from .figures import quicker_or_sharper, shapes, three_cuts, walk_and_pairs

_CUTS = (5, 0, -5)
_QUICK_RIVALS = ("SGDClassifier", "LogisticRegression")
_RIVALS = ("RandomForestClassifier", *_QUICK_RIVALS)


async def teach(context: Context) -> Draft:
    binary = await studied_binary(context)
    counts, rival = binary.oof.counts, await _rival(context, binary)
    assert binary.oof.scores is not None, "the studied model has scores"
    same_rows = rival and np.array_equal(rival.oof.truth, binary.oof.truth)
    paired = rival.oof.scores if rival and same_rows else None
    chance, gap = await context.run(compare_areas, binary.design, binary.oof.scores, paired)
    curves = [
        NamedCurve(each.model.title, each.curve, series_style(at))
        for at, each in enumerate((binary, rival))
        if each and each.curve
    ]
    ten, few = await ten_digits(context), counts_at(0)
    wins = [counts_at(score).tp for score, five in zip(SCORES, FIVE, strict=True) if not five]
    blunt, sharp = await weak_detector(context, QUARTER), await weak_detector(context)
    points = blunt.finding(0.5), blunt.finding(0.9), sharp.finding(0.9)
    sweep = await studied_sweep(context)
    dot = "default threshold" if sweep.agrees else "own choice of threshold"
    values = {
        "dot": dot,
        "weak": sharp,
        "points": points,
        "binary": binary,
        "counts": counts,
        "ten": ten,
        "chance": chance,
        "rival": rival,
        "gap": gap,
        "enlarged": roc_span([each.curve for each in curves]),
        "sensitivity": worked(n(few.tp) / (n(few.tp) + few.fn), 1),
        "fall_out": worked(n(few.fp) / (n(few.fp) + few.tn), 1),
        "area": worked(total(wins) / (n(few.positives) * few.negatives), 1),
    }
    figures = {
        "ten-digits-cut": plot(in_line, ten.images, True, interactive=_slider()).of(ten.about),
        "three-cuts": public_plot(three_cuts, _CUTS),
        "quicker-or-sharper": public_plot(quicker_or_sharper, blunt.curve, sharp.curve, points),
        "ten-digits-roc": plot(walk_and_pairs, ten.images).of(ten.about),
        "roc-shapes": public_plot(shapes),
        "roc-curve": public_plot(roc, curves, counts, dot),
    }
    results = {"AUC": rate(curves[0].curve.roc_auc)}
    results |= {f"AUC of {each.name}": rate(each.curve.roc_auc) for each in curves[1:]}
    verdicts = {
        "perfect": curves[0].curve.roc_auc == 1,
        "against_chance": chance.verdict,
        "flatters": roc_flatters(curves[0].curve),
        "rival": rival_area(gap),
        "f1_disagrees": rival is not None and f1_disagrees(binary, rival),
    }
    return Draft(values, figures, results, verdicts=verdicts)


def rival_area(gap: Difference | None) -> Literal["unpaired", "same", "too few"] | Direction:
    if not gap:
        return "unpaired"
    if not gap.size:
        return "same"
    return "too few" if gap.doubt else gap.verdict


def f1_disagrees(*models: BinaryResult) -> bool:
    """Whether the larger area goes with the lower F1, as both are printed."""
    printed = ((rate(m.curve.roc_auc), rate(m.oof.counts.f1)) for m in models if m.curve)
    behind, ahead = sorted(printed)
    return ahead[1] < behind[1]


def _slider() -> dict[str, object]:
    """Lets a reader of the site drag the threshold along the ten digits."""
    thresholds = list(range(min(SCORES), max(SCORES) + 2))
    steps = [counts_at(each) for each in thresholds]
    return {
        "kind": "threshold",
        "positive": "5",
        "negative": "not 5",
        "score_name": "score",
        "positives": steps[0].positives,
        "negatives": steps[0].negatives,
        "thresholds": thresholds,
        "tp": [each.tp for each in steps],
        "fp": [each.fp for each in steps],
        "start": thresholds.index(0),
    }


async def _rival(context: Context, binary: BinaryResult) -> BinaryResult | None:
    """Only one is tried, since each costs a fit in every fold."""
    large = len(binary.data.train) > COMPARISON_ROWS and not context.about.built_in
    declared = map(context.evaluation.of_kind, _QUICK_RIVALS if large else _RIVALS)
    model = next((each for each in declared if each and each != binary.model), None)
    result = model and await beside_studied(context, model)
    return result if isinstance(result, BinaryResult) and result.curve else None


LESSON = Lesson(
    "ROC Curve", "Evaluation", teach, card=(0, 2), edges_in={"Decision Threshold": "sweeps out"}
)
