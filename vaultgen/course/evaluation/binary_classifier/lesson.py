from typing import Literal

from vaultgen.course.examples.outcomes import answers
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.results import BinaryResult, Failure
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.studied import beside_studied, studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .compute import lead_over_dummy
from .figures import right_answers


async def teach(context: Context) -> Draft:
    evaluation = context.evaluation
    binary = await studied_binary(context)
    dummy = await beside_studied(context, await evaluation.dummy())
    assert isinstance(dummy, BinaryResult), "a constant answer cannot fail"
    guesses = binary.oof.predicted, dummy.oof.predicted
    gap = await context.run(lead_over_dummy, binary.design, *guesses)
    counts, idle = binary.oof.counts, dummy.oof.counts
    named = next(
        (m for m in evaluation.models if m.name == context.settings.evaluation.model), None
    )
    values = {
        "binary": binary,
        "counts": counts,
        "dummy": dummy,
        "named": named,
        "named_failed": named and isinstance(await evaluation.binary(named), Failure),
        "gap": gap,
        "idle": idle,
        "errors": counts.fp + counts.fn,
        "idle_errors": idle.fp + idle.fn,
        "negative_share": counts.negatives / counts.rows,
        "own_accuracy": worked(n(counts.tp + counts.tn) / counts.rows),
        "detector": worked(n(17) / 20, 2),
        "sleeper": worked(n(18) / 20, 2),
    }
    compared = [(each.model.title, each.oof.counts) for each in (binary, dummy)]
    names = evaluation.negative_name, evaluation.positive_name
    figures = {"binary-accuracy": public_plot(right_answers, compared, names)}
    results = {"accuracy": rate(counts.accuracy, 5), "dummy's accuracy": rate(idle.accuracy, 5)}
    verdicts = {
        "against_dummy": gap.verdict,
        "dummy_says": answers(idle),
        "dominant": dominant(counts),
    }
    return Draft(values, figures, results, verdicts=verdicts)


def dominant(counts: Counts) -> Literal["negatives", "positives", "neither"]:
    if counts.negatives > 2 * counts.positives:
        return "negatives"
    return "positives" if counts.positives > 2 * counts.negatives else "neither"


LESSON = Lesson(
    "Binary Classifier", "Evaluation", teach, card=(1, 0), edges_in={"Cross-Validation": "scores a"}
)
