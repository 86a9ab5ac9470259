from vaultgen.course.examples.outcomes import mistakes
from vaultgen.course.examples.ten_digits import DIGITS, FIVE, SCORES, counts_at
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.theme import binary_colours

from .figures import cuts_and_shares, two_shares

_CUTS = (5, 0, -5)


async def teach(context: Context) -> Draft:
    binary = await studied_binary(context)
    counts = binary.oof.counts
    colours = binary_colours(context.evaluation.positive, len(context.data.labels))
    few = counts_at(0)
    values = {
        "binary": binary,
        "counts": counts,
        "own_precision": counts.tp + counts.fp
        and worked(n(counts.tp) / (n(counts.tp) + counts.fp)),
        "own_recall": worked(n(counts.tp) / (n(counts.tp) + counts.fn)),
        "precision": worked(n(few.tp) / (n(few.tp) + few.fp), 2),
        "recall": worked(n(few.tp) / (n(few.tp) + few.fn), 2),
    }
    figures = {
        "precision-and-recall": public_plot(two_shares, counts, colours, context.about.sample),
        "ten-digits-shares": public_plot(cuts_and_shares, _CUTS, interactive=_to_cut()),
    }
    results = {"precision": rate(counts.precision), "recall": rate(counts.recall)}
    return Draft(values, figures, results, verdicts={"mistakes": mistakes(counts)})


def _to_cut() -> dict[str, object]:
    """Lets a reader of the site move the cut."""
    return {"kind": "cut", "names": DIGITS, "scores": SCORES, "labels": FIVE, "positive": "5"}


LESSON = Lesson(
    "Precision and Recall", "Evaluation", teach, card=(2, 1), edges_in={"Confusion Matrix": "gives"}
)
