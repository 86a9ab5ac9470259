from vaultgen.course.examples.ten_digits import counts_at
from vaultgen.evaluation.metrics.formulas import f1_from_counts, f_beta
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .figures import two_means


async def teach(context: Context) -> Draft:
    binary = await studied_binary(context)
    counts = binary.oof.counts
    f1 = float(f1_from_counts(counts.tp, counts.fp, counts.fn))
    _, fp, fn, tp = counts_at(0)
    precision, recall = n(tp / (tp + fp)), n(tp / (tp + fn))
    values = {
        "binary": binary,
        "f1": f1,
        "own_f1": worked(n(counts.tp) / (n(counts.tp) + (n(counts.fn) + counts.fp) / 2)),
        "lazy_arithmetic": worked((n(1) + 0.02) / 2, 2),
        "lazy_harmonic": worked(n(2) * 1 * 0.02 / (n(1) + 0.02), 2),
        "from_rates": worked(n(2) * precision * recall / (precision + recall), 3),
        "from_counts": worked(n(tp) / (n(tp) + (n(fn) + fp) / 2), 3),
        "f_two_worked": worked(n(5) * tp / (n(5) * tp + n(4) * fn + fp), 3),
        "f_half": float(f_beta(tp, fp, fn, 0.5)),
        "always_yes": worked(n(2) * 0.5 * 1 / (n(0.5) + 1), 3),
    }
    figures = {"f1-means": public_plot(two_means, counts, binary.model.title)}
    return Draft(values, figures, {"F1": rate(f1)})


LESSON = Lesson(
    "F1 Score", "Evaluation", teach, card=(3, 1), edges_in={"Precision and Recall": "combine into"}
)
