"""The dummy: the score to beat, and class weights."""

from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.results import ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import Term, n, worked

from . import compute
from .compute import HEALTHY, ILL
from .figures import flattery, weighed


async def teach(context: Context, result: ModelResult | None) -> Draft:
    data = context.data
    rows, positives = len(data.train), int(data.counts[context.evaluation.positive])
    plain, weighted = await in_order(*(context.run(compute.screen, w) for w in (None, "balanced")))
    dummy = Counts(tn=HEALTHY, fp=0, fn=ILL, tp=0)
    rivals = {"Dummy": dummy, "Model": plain.counts, "Model with weights": weighted.counts}
    values = {
        "plan": compute,
        "patients": dummy.rows,
        "rivals": [(name, each, _balanced(each).value) for name, each in rivals.items()],
        "accuracy": worked(n(HEALTHY) / dummy.rows, 2),
        "balanced": [worked(_balanced(each), 2) for each in (dummy, plain.counts)],
        "weights": [worked(n(dummy.rows) / (n(2) * each), 2) for each in (HEALTHY, ILL)],
        "commonest": data.classes[data.counts.argmax()],
        "says_yes": 2 * positives > rows,
        "own_accuracy": worked(n(max(positives, rows - positives)) / rows),
    }
    figures = {
        "skew": public_plot(flattery, positives / rows, context.evaluation.positive_name),
        "class-weights": public_plot(weighed, (plain.cut, weighted.cut)),
    }
    return Draft(values, figures, verdicts={"skewed": skewed(positives, rows - positives)})


def skewed(positives: int, negatives: int) -> bool:
    return max(positives, negatives) > 0.6 * (positives + negatives)


def _balanced(counts: Counts) -> Term:
    return n(1) / 2 * (n(counts.tn) / counts.negatives + n(counts.tp) / counts.positives)


LESSON = Lesson("Dummy Classifier", "Models", teach, estimator="DummyClassifier", card=(3, 1))
