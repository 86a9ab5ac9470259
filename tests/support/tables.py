"""Small tables for tests, and ways to save and read them."""

import io

import numpy as np
import openpyxl
import pandas as pd
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold

from vaultgen.data.table import read_table
from vaultgen.settings import DataSettings


def plain(rows=40, labels=("no", "yes"), seed=0, **more):
    """Two weakly informative measurements and a label, then any other columns."""
    random = np.random.RandomState(seed)
    y = np.arange(rows) % len(labels) if len(labels) < rows else np.arange(rows)
    columns = {
        "length": (20 + y + random.normal(0, 2, rows)).round(2),
        "mass": (3000 + 100 * y + random.normal(0, 300, rows)).round(1),
        "label": np.array(labels, dtype=object)[y],
    }
    return pd.DataFrame(columns | more)


def gaussians(gap, rows=120):
    """Two round classes whose centres are `gap` apart in each feature."""
    y = np.arange(rows) % 2
    a, b = np.random.default_rng(0).normal(gap * y, size=(2, rows)).round(3)
    return pd.DataFrame({"a": a, "b": b, "label": np.array(["no", "yes"])[y]})


def repeated_folds(y, rounds=10):
    """The folds of a new vault on a small table, from scikit-learn alone."""
    splitters = StratifiedKFold(5), RepeatedStratifiedKFold(n_repeats=rounds - 1, random_state=42)
    return [fold for each in splitters for fold in each.split(y, y)]


def save(folder, content, name="table.csv"):
    """Writes a DataFrame, text or bytes."""
    path = folder / name
    if isinstance(content, pd.DataFrame):
        if path.suffix == ".xlsx":
            content.to_excel(path, index=False)
            return path
        if path.suffix == ".parquet":
            content.to_parquet(path)
            return path
        content = csv(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def workbook(merges=(), **sheets):
    """The bytes of an .xlsx file with these rows in each sheet."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merges:
            sheet.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def csv(frame, **options):
    return frame.to_csv(index=False, lineterminator="\n", **options)


def read(folder, content, name="table.csv", test=None, **settings):
    """`test` is the content of a test file, whose name `test_source` may give."""
    more = {"target": "label"} | ({} if test is None else {"test_source": "test.csv"})
    settings = DataSettings(name, **more | settings)
    test = None if test is None else save(folder, test, settings.test_source)
    return read_table(save(folder, content, name), settings, 42, test)


def read_column(folder, cells, name="x", rows=40, file="table.csv", **settings):
    """Reads the plain table with one more column, in which these cells repeat."""
    table = plain(rows, **{name: np.resize(np.array(cells, dtype=object), rows)})
    return read(folder, table, file, **settings)


def as_frame(source):
    """What was read, in the file's order and indexed by row number."""
    data = source.data
    parts = [
        data.inputs(part.X).assign(label=data.labels[part.y]).set_index(part.numbers)
        for part in (data.train, data.test)
    ]
    return pd.concat(parts).sort_index()


def report(source, name):
    return next(column for column in source.audit.columns if column.name == name)
