import numpy as np

from vaultgen.evaluation.uncertainty.resampling import RESAMPLES
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, sqrt, worked

from . import compute
from .compute import RIVALS, SAMPLES, Marks, Z, bootstrap, sittings
from .figures import many_exams, paired, three_verdicts
from .formulas import standard_error


async def teach(context: Context) -> Draft:
    exams = await context.run(sittings)
    drawn = {name: await context.run(bootstrap, marks) for name, marks in RIVALS.items()}
    marks = RIVALS["B"]
    right, rival_right = marks.both + marks.only_a, marks.both + marks.only_rival
    accuracy = right / SAMPLES
    reach = Z * standard_error(accuracy, SAMPLES)
    values = {
        "exam": compute,
        "exams": exams,
        "right": right,
        "accuracy": accuracy,
        "rival_accuracy": rival_right / SAMPLES,
        "lead": right - rival_right,
        "gap": (right - rival_right) / SAMPLES,
        "error": worked(sqrt(n(accuracy) * round(1 - accuracy, 2) / SAMPLES), 3),
        "interval": (accuracy - reach, accuracy + reach),
        "resampled_interval": np.quantile(drawn["B"].a, [0.025, 0.975]),
        "luck": {name: _luck(marks) for name, marks in RIVALS.items()},
        "drawn": drawn,
        "resamples": RESAMPLES,
    }
    figures = {
        "one-model-many-exams": public_plot(many_exams, exams),
        "paired-resamples": public_plot(paired, drawn),
        "three-verdicts": public_plot(three_verdicts),
    }
    return Draft(values, figures)


def _luck(marks: Marks) -> str:
    return worked(n(2) * sqrt(n(marks.only_a) + marks.only_rival))


LESSON = Lesson(
    "Uncertainty of a Score",
    "Foundations",
    teach,
    card=(3, 2),
    edges_in={"Bias and Variance": "scores vary too"},
)
