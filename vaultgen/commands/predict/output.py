"""Writes predictions as CSV that a spreadsheet can open safely."""

import csv
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from vaultgen.arrays import Floats, Ints
from vaultgen.data.table.raw import RawTable, unique_name
from vaultgen.errors import InputError

# A spreadsheet that expects semicolons starts a new cell after one, whatever the quotes say.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")
_HARMLESS = re.compile(r"[-+]+|[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?%?")
_ANSWER_COLUMNS = ("prediction", "probability", "score")
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".json", ".gz", ".zip", ".md")


@dataclass(frozen=True, eq=False)
class PredictedRows:
    """The predictions for a file, and what to tell the user about them."""

    leading: dict[str, list[str]]  # The columns that say which row each answer is for.
    labels: list[str]  # Of the classes.
    predicted: Ints  # Positions in `labels`.
    scores: Floats | None
    probabilities: bool
    summary: str
    notices: list[str]
    problems: list[str]  # Reasons not to trust the answers.

    def write(self, file: TextIO) -> None:
        cells = [as_cell(label) for label in self.labels]
        columns = {as_cell(name): list(map(as_cell, kept)) for name, kept in self.leading.items()}
        columns["prediction"] = [cells[at] for at in self.predicted]
        if self.scores is not None:
            name = "probability" if self.probabilities else "score"
            columns[name] = [f"{score + 0.0:.10g}" for score in self.scores]
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))

    def save(self, path: Path) -> None:
        """Writes the whole file or, if that fails, leaves what was there."""
        path = path.resolve()
        temporary = path.with_name(f".vaultgen-{os.getpid()}.tmp")
        try:
            with temporary.open("x", encoding="utf-8", newline="") as file:
                if path.exists():
                    shutil.copymode(path, temporary)
                self.write(file)
            temporary.replace(path)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        finally:
            temporary.unlink(missing_ok=True)


def leading_columns(table: RawTable, keep: Sequence[str]) -> dict[str, list[str]]:
    """Each row's number or file, and its cells in the columns to `keep`, as the file has them."""
    columns = {"file": list(table.files)} if table.files else {"row": list(map(str, table.numbers))}
    for column in dict.fromkeys(table.find(name, "--keep") for name in keep):
        name = unique_name(column.name, {*columns, *_ANSWER_COLUMNS})
        columns[name] = column.values.to_numpy()[column.codes].tolist()
    return columns


def check_output(path: Path, inputs: dict[Path, str]) -> None:
    """Refuses a place where no file can be written, and any of the `inputs`, each described."""
    if not path.resolve().parent.is_dir():
        raise InputError(f"--output names {path}, but there is no folder {path.parent}.")
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"--output names {path}, but the predictions are CSV. End it in .csv.")
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"--output names {path}, which is no ordinary file. Name a file.")
    for file, description in inputs.items():
        if file.exists() and path.samefile(file):
            raise InputError(f"--output names {path}, which is {description}. Name another file.")


def as_cell(label: str) -> str:
    """The label, with an apostrophe wherever a formula would start. -1 and + are left alone."""
    return label if _HARMLESS.fullmatch(label) else _FORMULA.sub("'", label)
