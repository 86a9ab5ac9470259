import numpy as np

from vaultgen.course.examples.multiclass import compare_strategies
from vaultgen.evaluation.formulas import duels
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked

from .figures import line_ups, two_averages

ANIMALS = ("cat", "dog", "fox")
GARDEN = Scores(np.array([[76, 1, 3], [2, 12, 1], [2, 2, 1]]))


async def teach(context: Context) -> Draft:
    comparison = await compare_strategies(context)
    accuracy, digits = comparison.result.accuracy, len(comparison.sample.labels)
    weighted = total(n(size) * f1 for size, f1 in zip(GARDEN.support, GARDEN.f1, strict=True))
    values = {
        "comparison": comparison,
        "digits": digits,
        "duels": duels(digits),
        "animals": ANIMALS,
        "garden": GARDEN,
        "macro": worked(total(GARDEN.f1) / len(ANIMALS), 2),
        "weighted": worked(weighted / GARDEN.rows, 2),
    }
    figures = {
        "multiclass-strategies": public_plot(line_ups, "ABCD"),
        "multiclass-f1": public_plot(two_averages, GARDEN.f1, GARDEN.support, ANIMALS),
    }
    results = {
        "accuracy of one-versus-one": rate(accuracy.first),
        "accuracy of one-versus-rest": rate(accuracy.second),
    }
    return Draft(values, figures, results, verdicts={"duels": accuracy.verdict})


LESSON = Lesson("Multiclass Classification", "Beyond Binary", teach, card=(1, 0))
