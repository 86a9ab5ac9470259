import numpy as np

from vaultgen.course.examples.cases import cases, pictures, shown_columns, shown_per_cell
from vaultgen.course.examples.detectors import lineup
from vaultgen.course.examples.figures.ten_digits import in_line
from vaultgen.course.examples.outcomes import mistakes
from vaultgen.course.examples.ten_digits import counts_at
from vaultgen.evaluation.core import Study
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, plot, summary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.example_images import example_cells

from .figures import four_cells

_CELLS = ("TN", "FP", "FN", "TP")
_TITLES = ("True negatives", "False positives", "False negatives", "True positives")


async def teach(study: Study) -> Draft:
    binary, columns = await study.binary(), await shown_columns(study)
    counts, data = binary.oof.counts, binary.data
    cell_of = 2 * binary.oof.truth.astype(np.int8) + binary.oof.predicted
    shown = shown_per_cell(data)
    firsts = [np.flatnonzero(cell_of == cell)[:shown] for cell in range(4)]
    ten, few = await lineup(study), counts_at(0)
    values = {
        "binary": binary,
        "counts": counts,
        "columns": columns,
        "examples": [(c, cases(data, at, columns)) for c, at in zip(_CELLS, firsts, strict=True)],
        "ten": ten,
        "few": few,
        "accuracy": worked((n(few.tn) + few.tp) / few.rows, 1),
    }
    names = study.negative_name, study.positive_name
    figures = {
        "ten-digits-answered": plot(in_line, ten.images, False).of(ten.about),
        "binary-confusion": summary(four_cells, counts, names),
    }
    if data.images:
        stacks = [pictures(data, at) for at in firsts]
        figures["binary-examples"] = plot(example_cells, stacks, _TITLES, data.white)
    results = {cell: num(count) for cell, count in zip(_CELLS, counts, strict=True)}
    return Draft(values, figures, results, verdicts={"mistakes": mistakes(counts)})


LESSON = Lesson(
    "Confusion Matrix",
    "Evaluation",
    teach,
    card=(2, 0),
    edges_in={"Binary Classifier": "is tallied in"},
)
