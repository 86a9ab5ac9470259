"""What can be shown of any answers, whether a block's own model gave them or another program."""

from collections.abc import Sequence

from vaultgen.blocks.computing.figures import confusions, pr_curves
from vaultgen.blocks.computing.subject import Detection, Picture, Section, Subject
from vaultgen.course.examples.cases import score
from vaultgen.course.examples.figures.curves import WantedPrecision, precision_recall
from vaultgen.course.examples.figures.curves import roc as roc_curves
from vaultgen.course.examples.figures.four_cells import four_cells
from vaultgen.course.examples.figures.tradeoff import tradeoff
from vaultgen.errors import InputError
from vaultgen.evaluation.inspection.calibration import reliability
from vaultgen.evaluation.thresholds.sweep import Sweep, sweep
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.formats import num, pct, rate, series, show
from vaultgen.notes.note import Plot, plot, public_plot
from vaultgen.plots.confusion import confusion as confusion_matrix
from vaultgen.plots.curves import NamedCurve
from vaultgen.plots.reliability import reliability_curves
from vaultgen.plots.theme import series_style


async def scores(subject: Subject) -> Section:
    return await subject.scores()


async def confusion(subject: Subject) -> list[Picture]:
    """Of two classes, the four cells that `tn`, `fp`, `fn` and `tp` quote. Else `confusion`."""
    if len(subject.classes) == 2:
        found, rows = await subject.detections()
        cells = [each.answers.counts for each in found]
        if len(found) == 1:
            named = (f"{name.upper()} = {num(n)}" for name, n in cells[0]._asdict().items())
            figure = public_plot(four_cells, cells[0], subject.sides)
            return [
                Picture("confusion", figure, "Confusion matrix", f"On {rows}: {series(named)}.")
            ]
        counts, classes = [[each[:2], each[2:]] for each in cells], list(subject.sides)
        errors = [each.fp + each.fn for each in cells]
    else:
        matrices, rows = await subject.matrices()
        counts, classes = [each.confusion.tolist() for each in matrices], list(subject.classes)
        errors = [each.errors for each in matrices]
    if len(counts) == 1:
        figure = public_plot(confusion_matrix, matrices[0].confusion, classes)
        caption = f"Of {rows}, the model gets {num(errors[0]) if errors[0] else 'none'} wrong."
    else:
        figure = public_plot(confusions, list(zip(subject.titles, counts, strict=True)), classes)
        caption = f"Mistakes on {rows}: {_by_model(subject, list(map(num, errors)))}."
    return [Picture("confusion", figure, "Confusion matrix", caption)]


async def roc(subject: Subject) -> Section:
    found, question = await _scored(subject, "roc")
    curves = _named_curves(found)
    own = "default threshold" + (" of the first" * (len(found) > 1))
    figure = public_plot(roc_curves, curves, found[0].answers.counts, own)
    areas = _by_model(subject, [rate(each.curve.roc_auc) for each in curves])
    return [Picture("roc", figure, "ROC curve", f"{question} The area under the curve is {areas}.")]


async def pr(subject: Subject) -> Section:
    found, question = await _scored(subject, "pr")
    curves = _named_curves(found)
    if len(found) == 1:
        swept = await _sweep(subject, found[0])
        goal = WantedPrecision(subject.target_precision, swept.target and swept.target.counts)
        arguments = curves[0].curve, curves[0].name, swept.own.counts, swept.own_name, goal
        figure = public_plot(precision_recall, *arguments)
    else:
        figure = public_plot(pr_curves, curves)
    areas = _by_model(subject, [rate(each.curve.average_precision) for each in curves])
    caption = f"{question} The average precision is {areas}."
    return [Picture("pr", figure, "Precision-recall curve", caption)]


async def threshold(subject: Subject) -> Section:
    found, question = await _scored(subject, "threshold")
    pictures, wanted = [], pct(subject.target_precision)
    sweeps = await in_order(*(_sweep(subject, each) for each in found))
    for each, swept in zip(found, sweeps, strict=True):
        kind = "probability" if each.answers.probabilities else "decision score"
        axis = swept.own, swept.spread.edges, kind, swept.own_name
        reached = f"No threshold reaches {wanted} precision."
        if target := swept.target:
            reached = (
                f"For {wanted} precision, set the threshold to {score(target.threshold)}: "
                f"recall is then {rate(target.counts.recall)}."
            )
        caption = f"{show(each.title)}. " * (len(found) > 1) + f"{question} {reached}"
        figure = public_plot(tradeoff, swept.public_steps, *axis)
        pictures.append(Picture("threshold", figure, "Precision and recall by threshold", caption))
    return pictures


async def calibration(subject: Subject) -> Section:
    found, question = await _scored(subject, "calibration")
    for each in (each for each in found if not each.answers.probabilities):
        raise InputError(
            f"`calibration` needs probabilities, and {each.title} gives only decision scores. "
            "Take it out of `show`, or choose a model such as `logistic`."
        )
    jobs = (subject.run(reliability, each.design, each.answers.scores) for each in found)  # type: ignore[arg-type]
    curves = list(zip(subject.titles, await in_order(*jobs), strict=True))

    async def public() -> Plot:
        return public_plot(reliability_curves, [(title, each.public()) for title, each in curves])

    briers = _by_model(subject, [rate(each.brier) for _, each in curves])
    caption = f"{question} Honest probabilities lie on the diagonal. The Brier score is {briers}."
    figure = plot(reliability_curves, curves).if_private(public)
    return [Picture("calibration", figure, "Reliability curve", caption)]


async def _scored(subject: Subject, kind: str) -> tuple[Sequence[Detection], str]:
    """The models' answers, which must have scores, and a sentence that says what was asked."""
    found, rows = await subject.detections()
    for each in (each for each in found if each.curve is None):
        raise InputError(
            f"`{kind}` needs a score for each row, and {each.title} gives only labels. "
            "Take it out of `show`."
        )
    negative, positive = map(show, subject.sides)
    other = negative if len(subject.classes) == 2 else "the rest"
    return found, f"Telling {positive} from {other}, on {rows}."


def _named_curves(found: Sequence[Detection]) -> list[NamedCurve]:
    return [NamedCurve(e.title, e.curve, series_style(at)) for at, e in enumerate(found) if e.curve]


async def _sweep(subject: Subject, detection: Detection) -> Sweep:
    answers = detection.answers
    assert answers.scores is not None, "it has a curve"
    rows = answers.truth, answers.predicted, answers.scores, answers.probabilities
    return await subject.run(sweep, *rows, subject.target_precision, subject.private)


def _by_model(subject: Subject, numbers: Sequence[str]) -> str:
    """The one number, or each with its model: 0.96 for A and 0.99 for B."""
    if len(numbers) == 1:
        return numbers[0]
    return series(n + " for " + show(t) for n, t in zip(numbers, subject.titles, strict=True))
