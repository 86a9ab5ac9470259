"""New rows are read as the training file was."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from support.tables import csv, plain, read, save

from vaultgen.data.table.files import read_raw_table
from vaultgen.data.table.new_rows import apply_schema
from vaultgen.data.table.typed import from_dataframe
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

MESSY = {
    "amount": ["$6,850", "$120.50", "?", "$1,000", "($40)"],
    "checking": ["A11", "A12", "A11 ", "a12", "?"],
    "region": ["NA", "EU", "AS", "", "EU"],
    "seen": ["31/01/24", "02/11/23", "06/05/21", "", "13/12/22"],
    "arrived": ["9:30", "14:15", "6:00 PM", "", "0:20"],
    "ticked": ["x", "", "", "x", ""],
    "zip": ["02134", "10001", "94110", "", "10001"],
    "dose": ["1.125", "<0.1", "7", "0.3333333333333333", "1e-7"],
    "smoker": [True, False, False, True, True],
}


def messy():
    return plain(id=range(40), **{name: cells * 8 for name, cells in MESSY.items()})


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return pickle.loads(pickle.dumps(read(tmp_path_factory.mktemp("table"), messy())))


def one_row(source, **cells):
    return apply_schema(source.schema, from_dataframe(messy()[:1].assign(**cells)))


def from_file(folder, source, text, **settings):
    grid = read_raw_table(save(folder, text, "more.csv"), DataSettings("more.csv", **settings))
    return apply_schema(source.schema, grid)


@pytest.mark.parametrize("parsed", [False, True], ids=["as text", "through read_csv"])
def test_each_raw_row_alone_gives_what_it_gave_in_training(source, parsed):
    table = messy().drop(columns=["label", "id"]).iloc[:, ::-1]
    if parsed:  # Which turns the zip codes into floats.
        options = {"keep_default_na": False, "na_values": [""]}
        table = pd.read_csv(io.StringIO(csv(table)), **options)
    assert len(source.schema.rules) == len(MESSY) + 2
    for number, expected in zip(source.data.test.numbers, source.data.test.X, strict=True):
        rows = apply_schema(source.schema, from_dataframe(table.iloc[[number - 2]]))
        np.testing.assert_array_equal(rows.X[0], expected)
        assert rows.warnings() == []


def test_clean_rows_pass_through_unchanged(source):
    clean = source.data.inputs(source.data.train.X)
    rows = apply_schema(source.schema, from_dataframe(clean))
    pd.testing.assert_frame_equal(rows.frame, clean, check_exact=True)
    assert rows.warnings() == []


def test_a_marker_makes_no_gap_of_a_clean_midnight(tmp_path):
    table = plain(at=["0:00", "9:30"] * 10 + ["7:00"] * 20)
    source = read(tmp_path, table.assign(seen="2024-01-31 0" + table["at"]), missing=("0",))
    rows = apply_schema(source.schema, from_dataframe(source.data.inputs(source.data.train.X)))
    assert (rows.X == 0).any(axis=0).sum() == 2
    np.testing.assert_array_equal(rows.X, source.data.train.X)


def test_unseen_and_unreadable_cells_are_reported(source):
    rows = one_row(source, checking="A99", amount="€5", mass="5 kg")
    assert rows.frame["checking"].tolist() == ["A99"]
    assert rows.frame[["amount", "mass"]].isna().all(axis=None)
    assert [strays.column for strays in rows.unseen] == ["checking"]
    assert [strays.column for strays in rows.unreadable] == ["mass", "amount"]
    assert "row 1 has 'A99'" in rows.warnings()[0]


def test_a_currency_sign_needs_no_precedent(source):
    assert one_row(source, mass="$6,850").frame["mass"].tolist() == [6850]


@pytest.mark.parametrize("sep", [",", " "])
def test_a_column_of_whole_numbers_takes_thousands_marks_and_a_late_minus(tmp_path, sep):
    source = read(tmp_path, csv(plain()[["label"]].assign(n=[500, 7000, 12, 7] * 10), sep=sep))
    rows = apply_schema(source.schema, from_dataframe(pd.DataFrame({"n": ["$6,850", "40-"]})))
    assert rows.frame["n"].tolist() == [6850, -40]


def test_a_stored_number_has_no_thousands_mark(tmp_path):
    source = read(tmp_path, csv(plain(), sep=";", decimal=","))
    assert one_row(source, mass=3.125).frame["mass"].tolist() == [3.125]
    stored = read(tmp_path, plain(x=[1.234, 2, 5, 7] * 10), "t.xlsx", decimal=",")
    assert stored.data.train.X[:, -1].min() == 1.234


@pytest.mark.parametrize(
    "cell", ["2024-03-31", "45382", 45382.0, 20240331, pd.Timestamp("2024-03-31")]
)
def test_a_date_may_come_in_another_form(source, cell):
    assert one_row(source, seen=cell).frame["seen (month)"].tolist() == [3]


def test_columns_are_found_in_any_case_and_must_be_there_once(source):
    table = messy()
    assert len(apply_schema(source.schema, from_dataframe(table.rename(columns=str.upper))).X) == 40
    with pytest.raises(InputError, match=r"lacks columns.*`mass`, `seen`\."):
        apply_schema(source.schema, from_dataframe(table.drop(columns=["mass", "seen"])))
    with pytest.raises(InputError, match="two columns are named `mass`"):
        apply_schema(source.schema, from_dataframe(table.rename(columns={"id": "mass"})))


def test_dates_keep_the_training_order_unless_they_show_the_other(source):
    assert one_row(source, seen="01/02/24").frame["seen (month)"].tolist() == [2]
    table = messy()[:2].assign(seen=["01/02/24", "03/31/24"])
    assert apply_schema(source.schema, from_dataframe(table)).frame["seen (month)"].tolist() == [
        1,
        3,
    ]


def test_numbers_keep_the_training_mark_unless_they_show_the_other(tmp_path):
    source = read(tmp_path, csv(plain(), sep=";", decimal=","))
    for sep, length, mass in ((";", "20", 3125), (";", "20,5", 3125), (",", "20.5", 3.125)):
        text = "length,mass,label\n|,3.125,no\n".replace(",", sep).replace("|", length)
        assert from_file(tmp_path, source, text).frame["mass"].tolist() == [mass]
    with pytest.raises(InputError, match=r"row 2 has `3\.125` in `mass`, which could be"):
        from_file(tmp_path, source, "length,mass,label\n20,3.125,no\n")


def test_with_no_header_the_target_may_be_absent(tmp_path):
    table = plain()[["label", "length", "mass"]]
    source = read(tmp_path, csv(table, header=False), header=False, target="1")
    for columns in (["label", "length", "mass"], ["length", "mass"]):
        rows = apply_schema(source.schema, from_dataframe(pd.DataFrame(table[columns].to_numpy())))
        np.testing.assert_array_equal(rows.X, table[["length", "mass"]])
    with pytest.raises(InputError, match="it has 4 columns"):
        apply_schema(source.schema, from_dataframe(pd.DataFrame(table.reset_index().to_numpy())))
