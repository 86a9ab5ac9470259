"""What a figure is declared to be, held against what it is given to draw."""

import dataclasses

import numpy as np
import pytest
from support.readback import distinctive_table
from support.tables import save
from support.writing import ask, drafted

from vaultgen.course.order import READING_ORDER
from vaultgen.data.dataset import Subset
from vaultgen.data.source import About
from vaultgen.notes.note import plot, public_plot
from vaultgen.obsidian.rows import Mark, read_mark

OWN, IRIS = About("a.csv", "y", "stratified"), About("iris", "y", "stratified", "iris")


def test_a_figure_is_private_unless_it_says_otherwise():
    assert plot(print).private(OWN)
    assert plot(print).of(OWN).private(IRIS)
    assert not plot(print).private(IRIS)
    assert not plot(print).of(IRIS).private(OWN)
    assert not public_plot(print).private(OWN)


def test_built_in_data_have_no_private_figure(default_vault):
    marks = {read_mark(path.read_bytes()) for path in default_vault.glob("Figures/*.svg")}
    assert marks == {Mark(private=False)}


def pieces(value):
    yield value
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from pieces(each)


def holds_rows(figure, X, borrowed):
    """Records of rows, a list of points in any units, or a measurement."""
    for piece in pieces([figure.arguments, figure.interactive]):
        numbers = isinstance(piece, float) or getattr(piece, "dtype", None) == np.float64
        if numbers and np.isin(piece, X).any():
            return True
        points = numbers and np.ndim(piece) == 2 and piece.shape[1] == 2 and len(piece) > 10
        if not borrowed and (points or isinstance(piece, Subset)):
            return True
    return False


@pytest.mark.slow
def test_no_published_figure_is_given_a_row(tmp_path):
    table = distinctive_table()
    X = table.iloc[:, :3].to_numpy()

    async def inspect(context):
        notes = await drafted([name.rpartition("/")[2] for name in READING_ORDER], context)
        caught, published = [], []
        for note in notes:
            for name, figure in note.draft.figures.items():
                if figure.private(context.about):
                    caught += [name] * holds_rows(figure, X, borrowed=False)
                    figure = figure.public_version and await figure.public_version()
                    assert not (figure and figure.shows_rows), name
                if figure:
                    published.append((name, holds_rows(figure, X, figure.about is not None)))
        return caught, published

    caught, published = ask(inspect, tmp_path, save(tmp_path, table).name)
    assert [name for name, leaks in published if leaks] == []
    assert len(published) > 80
    assert {"query", "boundary"} <= set(caught)
