"""Predictions as CSV that a spreadsheet can open safely."""

import csv
import re
from dataclasses import dataclass
from typing import TextIO

from vaultgen.arrays import Floats, Ints

# A spreadsheet that expects semicolons starts a new cell after one, whatever the quotes say.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")
_HARMLESS = re.compile(r"[-+]+|[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?%?")


@dataclass(frozen=True, eq=False)
class PredictedRows:
    numbers: Ints
    labels: list[str]  # Of the classes.
    predicted: Ints  # Positions in `labels`.
    scores: Floats | None
    probabilities: bool
    summary: str
    notices: list[str]

    def write(self, file: TextIO) -> None:
        cells = [as_cell(label) for label in self.labels]
        columns = {"row": self.numbers.tolist(), "prediction": [cells[at] for at in self.predicted]}
        if self.scores is not None:
            name = "probability" if self.probabilities else "score"
            columns[name] = [f"{score + 0.0:.10g}" for score in self.scores]
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def as_cell(label: str) -> str:
    """With an apostrophe wherever a formula would start. -1 and + are none."""
    return label if _HARMLESS.fullmatch(label) else _FORMULA.sub("'", label)
