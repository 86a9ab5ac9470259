import numpy as np

from vaultgen.course.examples.cases import cases, pictures, shown_columns, shown_per_cell
from vaultgen.course.examples.detectors import ten_digits
from vaultgen.course.examples.figures.four_cells import four_cells
from vaultgen.course.examples.figures.ten_digits import in_line
from vaultgen.course.examples.outcomes import mistakes
from vaultgen.course.examples.ten_digits import counts_at
from vaultgen.notes.context import Context
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.images import example_cells

_CELLS = ("TN", "FP", "FN", "TP")
_TITLES = ("True negatives", "False positives", "False negatives", "True positives")


async def teach(context: Context) -> Draft:
    binary, columns = await studied_binary(context), await shown_columns(context)
    counts, data = binary.oof.counts, binary.data
    cell_of = 2 * binary.oof.truth.astype(np.int8) + binary.oof.predicted
    shown = shown_per_cell(data)
    firsts = [np.flatnonzero(cell_of == cell)[:shown] for cell in range(4)]
    ten, few = await ten_digits(context), counts_at(0)
    values = {
        "binary": binary,
        "counts": counts,
        "columns": columns,
        "examples": [(c, cases(data, at, columns)) for c, at in zip(_CELLS, firsts, strict=True)],
        "ten": ten,
        "few": few,
        "accuracy": worked((n(few.tn) + few.tp) / few.rows, 1),
    }
    names = context.evaluation.negative_name, context.evaluation.positive_name
    figures = {
        "ten-digits-answered": plot(in_line, ten.images, False).of(ten.about),
        "binary-confusion": public_plot(four_cells, counts, names),
    }
    if data.images:
        stacks = [pictures(data, at) for at in firsts]
        figures["binary-examples"] = plot(example_cells, stacks, _TITLES, data.max_pixel)
    results = {cell: num(count) for cell, count in zip(_CELLS, counts, strict=True)}
    return Draft(values, figures, results, verdicts={"mistakes": mistakes(counts)})


LESSON = Lesson(
    "Confusion Matrix",
    "Evaluation",
    teach,
    card=(2, 0),
    edges_in={"Binary Classifier": "is tallied in"},
)
