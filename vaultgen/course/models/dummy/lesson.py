"""The dummy: the score to beat, and class weights."""

from vaultgen.evaluation.core import Study
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.results import ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.note import Draft, summary
from vaultgen.notes.topic import Cost, Lesson
from vaultgen.notes.worked import Term, n, worked

from . import compute
from .compute import HEALTHY, ILL
from .figures import flattery, weighed


async def teach(study: Study, result: ModelResult | None) -> Draft:
    data = study.data
    rows, positives = len(data.train), int(data.counts[study.positive])
    plain, weighted = await in_order(*(study.run(compute.screen, w) for w in (None, "balanced")))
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
        "skew": summary(flattery, positives / rows, study.positive_name),
        "class-weights": summary(weighed, (plain.cut, weighted.cut)),
    }
    return Draft(values, figures, verdicts={"skewed": skewed(positives, rows - positives)})


def skewed(positives: int, negatives: int) -> bool:
    return max(positives, negatives) > 0.6 * (positives + negatives)


def _balanced(counts: Counts) -> Term:
    return n(1) / 2 * (n(counts.tn) / counts.negatives + n(counts.tp) / counts.positives)


LESSON = Lesson(
    "Dummy Classifier", "Models", teach, estimator="DummyClassifier", cost=Cost(0.01), card=(3, 1)
)
