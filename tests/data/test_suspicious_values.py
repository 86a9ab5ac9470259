"""Values that stand out and identical rows are named, and ordinary columns left in peace."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support.tables import plain, read

from vaultgen.data.audit import RowNumber, SuspicionKind
from vaultgen.data.checks.suspicious import find_suspicious
from vaultgen.data.table import read_table
from vaultgen.settings import DataSettings

HONEST = {
    "age": lambda random, n: random.integers(19, 76, n),
    "pressure": lambda random, n: random.normal(72, 12, n).round(),
    "temperature": lambda random, n: random.normal(8, 5, n).round(),
    "children": lambda random, n: random.poisson(1.5, n),
    "visits": lambda random, n: random.poisson(7, n),
    "income": lambda random, n: random.lognormal(10, 1, n).round(),
    "followers": lambda random, n: random.lognormal(4, 2, n).round(),
    "claims": lambda random, n: random.exponential(900, n).round() * (random.random(n) < 0.3),
    "returns": lambda random, n: random.standard_t(3, n),
    "rating": lambda random, n: random.integers(1, 10, n),
    "vote": lambda random, n: random.integers(-1, 2, n),
    "price": lambda random, n: random.choice([99, 199, 299, 499, 999], n),
    "percent": lambda random, n: random.integers(0, 100, n),
}


@pytest.mark.parametrize("rows", [60, 300, 5000])
@pytest.mark.parametrize("name", HONEST)
def test_an_honest_column_seldom_raises_an_alarm(name, rows):
    random = np.random.default_rng(0)
    alarms = sum(bool(list(find_suspicious(1.0 * HONEST[name](random, rows)))) for _ in range(100))
    assert alarms <= 4


@pytest.mark.parametrize(
    ("name", "planted", "kinds"),
    [
        ("age", [455], [SuspicionKind.FAR]),
        ("age", [455, 380], [SuspicionKind.FAR]),
        ("age", [-999], [SuspicionKind.FAR]),
        ("age", [-5], [SuspicionKind.NEGATIVE]),
        ("age", [-999] * 90, [SuspicionKind.CODE]),
        ("age", [999] * 4, [SuspicionKind.CODE]),
        ("age", [-999] * 9 + [455], [SuspicionKind.CODE, SuspicionKind.FAR]),
        ("income", [-1] * 20, [SuspicionKind.CODE]),
        ("rating", [99] * 20, [SuspicionKind.CODE]),
        ("pressure", [0] * 5, [SuspicionKind.ZERO]),
        ("pressure", [0] * 150, [SuspicionKind.ZERO]),
    ],
    ids=lambda value: str(value)[:14],
)
def test_planted_values_are_found_and_no_others(name, planted, kinds):
    values = np.concatenate([HONEST[name](np.random.default_rng(0), 300), planted, [np.nan]])
    found = list(find_suspicious(values))
    assert [kind for kind, _ in found] == kinds
    assert set(np.concatenate([odd for _, odd in found])) == set(planted)


def test_no_finding_quotes_a_value_and_declaring_the_gap_ends_it(tmp_path):
    table = plain(200)
    table.loc[:5, "mass"], table.loc[9, "length"] = -999, 4567
    audit = read(tmp_path, table).audit
    assert [(each.column, each.count) for each in audit.suspicious_values] == [
        ("length", 1),
        ("mass", 6),
    ]
    assert not [text for text in audit.warnings + audit.notices if "999" in text or "567" in text]
    mended = read(tmp_path, table, missing={"mass": ("-999",), "length": ("4567",)})
    assert mended.audit.suspicious_values == ()


def test_a_slip_in_the_test_file_is_placed_there(tmp_path):
    test = plain(20, seed=1)
    test.loc[3, "length"] = 4567
    (oddity,) = read(tmp_path, plain(100), test=test).audit.suspicious_values
    assert oddity.examples == ((RowNumber(5, tested=True), "4567"),)


def test_rows_that_repeat_because_features_take_few_values_are_no_block(tmp_path):
    table = pd.DataFrame({"deck": list("abc") * 100, "sex": list("ffmm") * 75})
    assert read(tmp_path, table.assign(label=["no", "yes"] * 150)).audit.blocks == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings", "blocks"),
    [
        ("credit.csv", {"target": "risk"}, 0),
        ("penguins.csv", {"target": "species"}, 0),
        ("winequality-white.csv", {"target": "quality"}, 0),
        ("mammography.csv", {"target": "7", "header": False}, 1),
    ],
)
def test_published_tables_raise_no_false_alarm(name, settings, blocks):
    path = Path(os.environ["VAULTGEN_TABLES"], name)
    audit = read_table(path, DataSettings(name, **settings), 42).audit
    assert (audit.suspicious_values, len(audit.blocks)) == ((), blocks)
    if blocks:
        table = pd.read_csv(path, header=None).iloc[:, :-1]
        assert audit.blocks[0].count == table.value_counts().max()
