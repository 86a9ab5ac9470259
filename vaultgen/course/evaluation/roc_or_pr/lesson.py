from vaultgen.course.examples.cases import studied_sweep
from vaultgen.course.examples.detectors import weak_detector
from vaultgen.course.examples.outcomes import roc_flatters
from vaultgen.course.examples.ten_digits import counts_at
from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .compute import at_rarities, average_precisions
from .figures import rarer
from .formulas import precision_at

ONE_IN = (2, 10, 100, 1000)
_SLIDER = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
_COPIES = 9  # Of each of the ten digits that is not a 5.


async def teach(context: Context) -> Draft:
    binary = await studied_binary(context)
    counts, truth = binary.oof.counts, binary.oof.truth
    assert binary.curve and binary.oof.scores is not None, "the studied model has scores"
    curves = await context.run(at_rarities, truth, binary.oof.scores, ONE_IN)
    tpr, fpr = counts.tp / counts.positives, counts.fp / counts.negatives
    precisions = [precision_at(1 / each, tpr, fpr) if tpr or fpr else None for each in ONE_IN]
    few = counts_at(0)
    crowded = few._replace(tn=_COPIES * few.tn, fp=_COPIES * few.fp)
    share = crowded.positives / crowded.rows
    hits, alarms = n(share) * (few.tp / few.positives), n(1 - share) * (few.fp / few.negatives)
    weak = await weak_detector(context)
    weak_curves = await context.run(at_rarities, weak.truth, weak.scores, ONE_IN)
    sweep = await studied_sweep(context)
    values = {
        "sweep": sweep,
        "weak": weak,
        "weak_rare": weak_curves[-1],
        "binary": binary,
        "counts": counts,
        "one_in": ONE_IN,
        "rarities": list(zip(ONE_IN, curves, precisions, strict=True)),
        "common": curves[0],
        "rare": curves[-1],
        "few": few,
        "crowded": crowded,
        "precision": worked(hits / (hits + alarms), 2),
    }
    averages = await context.run(average_precisions, truth, binary.oof.scores, _SLIDER)
    live = _to_trace(curves, sweep.own.counts, averages)
    figures = {"rarer-positives": public_plot(rarer, curves, ONE_IN, interactive=live)}
    figures["roc-hides-rarity"] = public_plot(rarer, weak_curves, ONE_IN)
    results = {f"average precision at 1 in {ONE_IN[-1]:,}": rate(curves[-1].average_precision)}
    verdicts = {
        "flatters": roc_flatters(binary.curve),
        "separated": binary.oof.scores[truth].min() > binary.oof.scores[~truth].max(),
        "unmoved": rate(curves[0].average_precision) == rate(curves[-1].average_precision),
        "few_negatives": counts.negatives < 10 * ONE_IN[-1],
    }
    return Draft(values, figures, results, verdicts=verdicts)


def _to_trace(curves: tuple[Curve, ...], own: Counts, averages: list[float]) -> dict[str, object]:
    """For the site: the rates that the still figure draws, from the lowest threshold up."""
    start = own.tp / own.positives, own.fp / own.negatives
    drawn = (zip(c.recall.tolist(), c.false_positive_rate.tolist(), strict=True) for c in curves)
    rates = sorted({start}.union(*drawn), reverse=True)
    return {
        "kind": "rarity",
        "tpr": [round(tpr, 10) for tpr, _ in rates],
        "fpr": [round(fpr, 10) for _, fpr in rates],
        "start": rates.index(start),
        "one_in": _SLIDER,
        "average_precision": [round(each, 10) for each in averages],
        "roc_auc": round(curves[0].roc_auc, 10),
    }


LESSON = Lesson(
    "ROC or PR Curve",
    "Evaluation",
    teach,
    card=(1, 2),
    edges_in={"ROC Curve": "common positives", "Precision-Recall Curve": "rare positives"},
)
