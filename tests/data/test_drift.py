"""New rows are compared with the training rows, whatever the reader made of them."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support.tables import plain, read

from vaultgen.data.drift import find_drift, summarise
from vaultgen.data.table import numbers, read_table
from vaultgen.data.table.new_rows import apply_schema
from vaultgen.data.table.typed import from_dataframe
from vaultgen.settings import DataSettings

MONTHS = np.random.RandomState(0).randint(1, 49, 300).astype(float)


def drift(training, new):
    """Each kind of difference that is found, and whether it is severe."""
    found = find_drift([summarise("x", training)], [np.array(new, dtype=float)])
    return [(each.kind, each.severe) for each in found]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (MONTHS * 30, ("range", True)),
        (MONTHS / 100, ("range", True)),
        ([-999] * 5, ("range", True)),
        ([-3000, 90_000], ("range", True)),
        ([90_000], ("range", True)),
        ([*MONTHS, -999], ("range", False)),
        ([np.nan] * 3, ("gaps", False)),
        ([*MONTHS[:50], *[np.nan] * 30], ("gaps", False)),
    ],
    ids=["days", "hundredths", "-999", "both ends", "one row", "one cell", "empty", "many gaps"],
)
def test_differences(new, expected):
    assert drift(MONTHS, new) == [expected]


def test_a_code_for_gaps_beside_a_wide_range():
    assert drift(MONTHS * 5000, [-999] * 4) == [("range", True)]


def test_values_that_are_too_small_but_inside_the_range():
    percent = np.linspace(0, 100, 300)
    assert drift(percent, percent / 100) == [("range", False)]


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, n: random.normal(0, 1, n),
        lambda random, n: random.rand(n),
        lambda random, n: random.lognormal(0, 2, n),
        lambda random, n: random.pareto(1.5, n) * (random.rand(n) < 0.2),
        lambda random, n: random.poisson(0.3, n).astype(float),
        lambda random, n: np.where(random.rand(n) < 0.4, np.nan, random.normal(50, 5, n)),
    ],
    ids=["normal", "uniform", "skewed", "mostly zero", "counts", "many gaps"],
)
def test_false_alarms_are_rare(draw):
    random = np.random.RandomState(0)
    sizes = [(training, new) for training in (60, 2000) for new in (1, 3, 20, 500)] * 25
    alarms = [each for n, m in sizes for each in drift(draw(random, n), draw(random, m))]
    assert len(alarms) <= 0.02 * len(sizes)
    assert not any(severe for _, severe in alarms)


def test_later_dates_and_years_are_ordinary(tmp_path):
    def table(start):
        days = pd.date_range(start, periods=40, freq="5D")
        return plain(seen=days, year=days.year)

    rows = apply_schema(
        read(tmp_path, table("2019-10-01")).schema, from_dataframe(table("2031-05-01"))
    )
    assert rows.drift == ()


def test_it_catches_a_reader_that_takes_percentages_for_whole_numbers(tmp_path, monkeypatch):
    source = read(tmp_path, plain(share=MONTHS[:40] / 100))
    grid = from_dataframe(plain(share=[f"{each:g}%" for each in MONTHS[:40]]))
    assert apply_schema(source.schema, grid).drift == ()
    floats = numbers._floats
    monkeypatch.setattr(numbers, "_floats", lambda *given: floats(*given[:3], given[3] & False))
    assert ["“share”" in each for each in apply_schema(source.schema, grid).problems] == [True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "target"), [("penguins.csv", "species"), ("winequality-white.csv", "quality")]
)
def test_held_out_rows_of_real_tables_are_no_problem(name, target):
    path = Path(os.environ["VAULTGEN_TABLES"], name)
    source = read_table(path, DataSettings(name, target=target), 42)
    X = source.data.test.X
    assert source.schema.find_drift(X) == ()
    refused = [row for row in X if any(each.severe for each in source.schema.find_drift(row[None]))]
    # One wine has twice the others' greatest value. Alone, it looks like another unit.
    assert len(refused) <= name.startswith("wine")
    assert all((row > 1.5 * source.data.train.X.max(axis=0)).any() for row in refused)
