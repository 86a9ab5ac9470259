"""Rows to predict are read as the training file was, and none goes missing in silence."""

import gzip

import numpy as np
import pandas as pd
import pytest
from support.tables import as_frame, csv, plain, read, save, workbook

from vaultgen.commands.predict.input import read_new_rows
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

TABLE = plain(labels=(0, 1), grade=["average", "good", "very poor", "good"] * 10)
TABLE = TABLE[["grade", "label", "length", "mass"]]
NEW = TABLE.drop(columns="label")
FEATURES = list(NEW)


def new_rows(folder, content, training=TABLE, **settings):
    source = read(folder, training, **settings)
    path = save(folder, content, "new")
    rows, notices = read_new_rows(path, source, DataSettings(**settings))
    return rows.frame.set_axis(rows.numbers), notices


def cells(table, header=True, margin=0):
    rows = [list(table)] * header + table.to_numpy().tolist()
    return workbook(Data=[[None] * margin + row for row in rows])


def arff(table):
    head = "".join(f"@attribute {name} string\n" for name in table)
    return f"@relation new\n{head}@data\n" + csv(table, header=False, quoting=2)


FORMS = {
    "CSV": csv,
    "semicolons": lambda table: csv(table, sep=";", decimal=","),
    "spaces": lambda table: csv(table, sep=" "),
    "capitals": lambda table: csv(table.rename(columns=str.upper)),
    "title": lambda table: "Applicants, by length\n\n" + csv(table),
    "other columns": lambda table: csv(table.assign(remark="call back")),
    "workbook": cells,
    "Parquet": lambda table: table.to_parquet(),
    "ARFF": arff,
    "JSON": lambda table: table.to_json(orient="records"),
    "JSON Lines": lambda table: table.to_json(orient="records", lines=True),
    "gzip": lambda table: gzip.compress(csv(table).encode()),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    "table", [TABLE, NEW[FEATURES[::-1]], NEW[:1]], ids=["with target", "reordered", "one row"]
)
def test_any_format_order_and_length(tmp_path, form, table):
    found, _ = new_rows(tmp_path, form(table))
    assert found.to_dict("list") == NEW[: len(table)].to_dict("list")


HEADERLESS = {
    "CSV": lambda table: csv(table, header=False),
    "semicolons": lambda table: csv(table, header=False, sep=";", decimal=","),
    "trailing separator": lambda table: csv(table, header=False).replace("\n", ",\n"),
    "workbook": lambda table: cells(table, header=False),
    "workbook with a margin": lambda table: cells(table, header=False, margin=1),
}


def headerless(folder, content):
    return new_rows(folder, content, csv(TABLE, header=False), header=False, target="2")


@pytest.mark.parametrize("form", HEADERLESS.values(), ids=HEADERLESS)
@pytest.mark.parametrize(
    "table",
    [TABLE, NEW, NEW[:1], TABLE.assign(label=None), TABLE.assign(label="?")[:1]],
    ids=["with target", "without", "one row", "blank target", "unknown target"],
)
def test_no_header_if_training_had_none(tmp_path, form, table):
    found, _ = headerless(tmp_path, form(table))
    assert found.to_numpy().tolist() == NEW[: len(table)].to_numpy().tolist()


def test_a_gap_at_the_end_of_a_row_does_not_shift_its_columns(tmp_path):
    found, _ = headerless(tmp_path, "good,1,20.5,\n")
    assert found.fillna(-1).to_numpy().tolist() == [["good", 20.5, -1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("good,20.5\n", "needs 3 columns, or 4 with the target, and has 2"),
        ("good,1,20.5,3000,7\n", "and has 5"),
        ("A-17,good,20.5,3000\n", "column 2 does not hold the target's labels"),
    ],
)
def test_columns_that_cannot_be_placed_are_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        headerless(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (csv(NEW.drop(columns="mass")), "lacks a column .* `mass`"),
        (csv(NEW, header=False), "no row holds the names.*`grade`, `length`, `mass`"),
        (csv(NEW[:0]), "no rows"),
        ("", "it is empty"),
        ("\n\n", "no rows"),
        (csv(NEW) + "good,20\n" + "good,20,3000\n", "row 42 has 2 cells"),
        (csv(NEW[["mass", *FEATURES]]), "two columns are named `mass`"),
        (workbook(A=[FEATURES, ["good", 1, 2]], B=[FEATURES, ["good", 3, 4]]), "`A`, `B` could"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"new: .*{cause}"):
        new_rows(tmp_path, content)


def test_every_row_is_predicted_or_named(tmp_path):
    lines = ["New", "grade,length,mass", ",mm,g", "good,20,3000", ",,", "grade,length,mass"]
    lines += ["?,?,?", "good,21,3100", "good,22,3200", "Total,20,3000"]
    found, notices = new_rows(tmp_path, "\n".join(lines) + "\n\n")
    assert list(found.index) == [4, 7, 8, 9]
    assert [notice.partition("no prediction: ")[2] for notice in notices[:-1]] == [
        *("rows 1, 3.", "row 10.", "row 6.", "row 5.")
    ]
    assert "only gaps to predict from: see row 7" in notices[-1]


@pytest.mark.parametrize("row", ["average,20,3000", "very poor,,", "good,n/k,n/k"])
def test_a_row_with_a_known_word_is_never_a_total_a_remark_or_a_caption(tmp_path, row):
    others = "unseen,20,3000\nother,21,3100\n"
    found, _ = new_rows(tmp_path, f"grade,length,mass\n{row}\n{others}")
    assert len(found) == 3
    found, _ = new_rows(tmp_path, f"grade,length,mass\n{others}{row}\n")
    assert len(found) == 3


def test_a_single_feature_needs_a_single_column(tmp_path):
    found, _ = new_rows(tmp_path, "grade\nvery poor\nnever seen\n", TABLE[["grade", "label"]])
    assert found["grade"].tolist() == ["very poor", "never seen"]


def test_unseen_categories_and_unreadable_cells_are_reported(tmp_path):
    found, notices = new_rows(tmp_path, "grade,length,mass\nGood ,20,3000\nsuperb,long,3100\n")
    assert found["grade"].tolist() == ["good", "superb"]
    assert np.isnan(found["length"][3])
    assert ["row 3" in notice for notice in notices] == [True, True]


def test_a_category_of_the_test_set_alone_is_reported_too(tmp_path):
    table = TABLE.copy()
    table.loc[read(tmp_path, TABLE).data.test.numbers[0] - 2, "grade"] = "superb"
    _, notices = new_rows(tmp_path, "grade,length,mass\ngood,20,3000\nsuperb,20,3000\n", table)
    assert ["row 3 has 'superb'" in notice for notice in notices] == [True]


def test_the_training_files_settings_do_not_stand_in_the_way(tmp_path):
    table = TABLE.replace("good", "хорошо")
    training = cells(table)
    for encoding in ("cp1251", "utf-8"):
        content = csv(table).encode(encoding)
        found, notices = new_rows(tmp_path, content, training, sheet="Data", encoding="cp1251")
        assert (found["grade"].tolist(), notices) == (table["grade"].tolist(), [])


def test_one_date_is_read_in_the_order_that_the_training_file_showed(tmp_path):
    days = pd.date_range("2023-02-01", periods=40, freq="11D").strftime("%d/%m/%Y")
    table = TABLE.assign(seen=days)
    found, _ = new_rows(tmp_path, csv(table[:1]), table)
    assert found.iloc[0].tolist() == as_frame(read(tmp_path, table))[list(found)].iloc[0].tolist()
    assert found["seen (month)"].tolist() == [2]
