import asyncio

from vaultgen.course.examples.class_splits import pair_splits
from vaultgen.course.examples.multiclass import compare_strategies, split_petals
from vaultgen.evaluation.formulas import duels
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import Term, n, worked


async def teach(context: Context) -> Draft:
    comparison, (_, mistakes, lines) = await asyncio.gather(
        compare_strategies(context), split_petals(context, pair_splits)
    )
    digits = len(comparison.sample.labels)
    values = {
        "comparison": comparison,
        "mistakes": mistakes,
        "count_duels": worked(n(digits) * (n(digits) - 1) / 2),
        "votes": comparison.result.example.wins.sum(axis=1).tolist(),
        "bill": worked(bill_of_duels(digits), 1),
    }
    results = {"test accuracy": rate(comparison.result.ovo_test_accuracy)}
    return Draft(values, {"one-versus-one-lines": lines}, results)


def bill_of_duels(classes: int) -> Term:
    """In fits on all the rows, if a fit's time goes with the square of its rows."""
    return n(duels(classes)) * (n(2) / classes) ** 2


LESSON = Lesson(
    "One-versus-One",
    "Beyond Binary",
    teach,
    card=(2, 0),
    edges_in={"Multiclass Classification": "by duels"},
)
