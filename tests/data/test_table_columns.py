"""Labels, numbers, dates and the role of each column."""

import pickle

import numpy as np
import pytest
from support.tables import as_frame, csv, plain, read, report

from vaultgen.data.audit import Cell, Role
from vaultgen.errors import InputError


def cycled(values, rows=40):
    return [values[n % len(values)] for n in range(rows)]


def read_cells(folder, cells, sep=",", name="x", **settings):
    """A column of these cells beside a label and whole numbers, which show no decimal mark."""
    table = plain()[["label"]].assign(n=cycled([1, 2, 4]), **{name: cycled(cells)})
    return read(folder, csv(table, sep=sep), **settings)


@pytest.mark.parametrize(
    "labels",
    [
        ("no", "yes"),
        ("False", "True"),
        ("Mild", "None", "Severe"),
        ("AS", "EU", "NA"),
        ("+", "-"),
        ("A", "a"),
        ("01", "02"),
        ("1.0", "2.5"),
        ("#1", "$", "$$", "<b>", "[[x]]", "_other", "a|b", "猫"),
    ],
)
def test_labels_are_as_written(tmp_path, labels):
    source = read(tmp_path, plain(labels=labels))
    assert source.data.classes == labels
    assert as_frame(source)["label"].tolist() == cycled(labels)


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet"])
def test_stored_numbers_as_labels(tmp_path, name):
    assert read(tmp_path, plain(labels=(1.125, 2.0)), name).data.classes == ("1.125", "2")


def test_whole_labels_sort_as_numbers(tmp_path):
    assert read(tmp_path, plain(labels=(10, 2, 4))).data.labels.tolist() == [2, 4, 10]


def test_spellings_of_a_label_are_merged_and_reported(tmp_path):
    table = plain(labels=("yes", "no", "yes", "no", "Yes.", "NO", " yes", "no"))
    source = read(tmp_path, table)
    assert source.data.classes == ("no", "yes")
    assert "are one class" in source.audit.warnings[0]
    assert len(read(tmp_path, table, categorical=("label",)).data.classes) == 4


def test_control_codes_are_no_part_of_a_label(tmp_path):
    table = plain(labels=("yes", "no", "\x1b[32myes\x1b[0m", "n\x07o"))
    assert read(tmp_path, table).data.classes == ("no", "yes")


def test_rows_without_a_label_are_left_out_and_counted(tmp_path):
    table = plain()
    table.loc[[3, 8], "label"] = ["", "NA"]
    source = read(tmp_path, table)
    assert len(as_frame(source)) == 38
    assert source.audit.skipped[0].rows == (5, 10)
    assert source.audit.warnings == ("2 rows with no label were left out.",)


def test_finding_the_target(tmp_path):
    for target in ("LABEL", " label", "3", None):
        assert read(tmp_path, plain(), target=target).about.target == "label"
    for target in ("outcome", None):
        with pytest.raises(InputError, match="The columns are `length`, `mass`, `kind`"):
            read(tmp_path, plain().rename(columns={"label": "kind"}), target=target)


@pytest.mark.parametrize(
    ("table", "settings", "cause"),
    [
        (plain(), {"target": "mass"}, "is continuous"),
        (plain(400), {"target": "mass"}, "is continuous"),
        (plain(labels=("a",)), {}, "only one class, `a`"),
        (plain(labels=("",)), {}, "no labels"),
        (plain(8), {}, "only 8 rows"),
        (plain(labels=[f"n{n}" for n in range(40)]), {}, "40 different values in 40 rows"),
        (plain(labels=["a"] * 36 + ["b"] * 4), {}, "needs 5 rows .* without `b` too little"),
        (plain(labels=[*"ab" * 8, *"cdefgh" * 4]), {}, "without `c`, `d`"),
        (plain(), {"drop": ("length", "mass")}, "no column is left"),
        (plain(), {"drop": ("lenght",)}, "Did you mean `length`"),
        (plain(), {"drop": ("label",)}, "is the target"),
        (plain(), {"group": "label"}, "is the target"),
        (plain(), {"drop": ("mass",), "numeric": ("Mass",)}, "in both `drop` and `numeric`"),
        (plain(x=cycled("abc")), {"numeric": ("x",)}, "neither numbers nor dates: row 2"),
        (plain(), {"sheet": "Data"}, "no workbook"),
    ],
)
def test_refusals(tmp_path, table, settings, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, table, **settings)


@pytest.mark.parametrize(
    ("cells", "sep", "numbers"),
    [
        (["1,234.5", "12", "1,000"], ",", [1234.5, 12, 1000]),
        (["52,000", "7,500", "900"], ",", [52000, 7500, 900]),
        (["1.234,5", "0,25", "1.000"], ";", [1234.5, 0.25, 1000]),
        (["1\xa0234,5", "12 000", "3"], ";", [1234.5, 12000, 3]),
        (["1.234", "2.345", "3"], "\t", [1.234, 2.345, 3]),
        (["1'234.5", "1,23,456", ".5"], ";", [1234.5, 123456, 0.5]),
        (["1e-3", "−2", "１２"], ",", [0.001, -2, 12]),
        (["$1,200.50", "-$3", "($40)"], ",", [1200.5, -3, -40]),
        (["9:30", "14:15:00", "6:00 PM"], ",", [9.5, 14.25, 18]),
        (["12%", "7.5 %", "0%"], ",", [0.12, 0.075, 0]),
        (["12 kg", "7.5kg", "3 kg"], ",", [12, 7.5, 3]),
    ],
)
def test_numbers_as_people_write_them(tmp_path, cells, sep, numbers):
    assert as_frame(read_cells(tmp_path, cells, sep))["x"].tolist() == cycled(numbers)


def test_different_units_are_not_taken_for_one(tmp_path):
    assert report(read_cells(tmp_path, ["2 kg", "500 g", "3 kg"]), "x").role is Role.CATEGORY


def test_amounts_that_cannot_be_read_are_not_taken_for_ids(tmp_path):
    source = read_cells(tmp_path, [f"{n}.5{'kg' if n % 2 else 'lb'}" for n in range(40)])
    assert report(source, "x").role is Role.TEXT
    assert "several units" in source.audit.notices[0]


def test_a_minus_after_a_number_is_a_sign_but_not_in_a_grade(tmp_path):
    numbers = [n / 4 for n in range(-20, 20)]
    source = read_cells(tmp_path, [f"{abs(n)}{'-' * (n < 0)}" for n in numbers])
    assert as_frame(source)["x"].tolist() == numbers
    grades = [f"{n}{sign}" for n in range(1, 6) for sign in ("+", "", "-")]
    for cells in (grades, ["1", "2-", "2"]):
        assert as_frame(read_cells(tmp_path, cells))["x"].tolist() == cycled(cells)


def test_a_doubtful_number_needs_a_setting(tmp_path):
    cells = ["1.234", "12.500", "7"]
    with pytest.raises(InputError, match=r"row 2 has `1.234` in `x`.*1.234 or 1234.*decimal ="):
        read_cells(tmp_path, cells, ";")
    for decimal, first in ((".", 1.234), (",", 1234)):
        assert as_frame(read_cells(tmp_path, cells, ";", decimal=decimal))["x"].iloc[0] == first


def test_other_columns_settle_a_doubtful_number(tmp_path):
    text = csv(plain(x=cycled(["1.234", "12.500", "7"])), sep=";", decimal=",")
    assert as_frame(read(tmp_path, text))["x"].iloc[0] == 1234


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_gaps_and_slips_leave_a_column_numeric(tmp_path, name):
    table = plain(town=cycled(["a", "b", "?", "None", ""])).astype({"mass": object})
    table.loc[:5, "mass"] = ["NA", "?", "", "n/a", "#DIV/0!", "about 3"]
    source = read(tmp_path, table, name)
    mass = report(source, "mass")
    assert (mass.role, mass.gaps, mass.unreadable) == (Role.NUMBER, 6, 2)
    assert dict(mass.markers) == {"NA": 1, "?": 1, "": 1, "n/a": 1}
    assert mass.examples == (Cell(6, "#DIV/0!"), Cell(7, "about 3"))
    assert source.audit.warnings == ("Unreadable cells count as gaps: 2 in “mass” (see row 6).",)
    assert source.data.features[-1].categories == ("None", "a", "b")
    assert as_frame(source).isna().sum().to_dict() == {
        "length": 0,
        "mass": 6,
        "town": 16,
        "label": 0,
    }


def test_own_gap_markers(tmp_path):
    source = read_cells(tmp_path, ["-999", "3", "5"], missing=("-999",))
    assert as_frame(source)["x"].min() == 3
    source = read(tmp_path, plain(labels=("NA", "Europe")), missing=())
    assert source.data.classes == ("Europe", "NA")


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2023-11-02", "1999-05-06"],
        ["2024/1/31", "2023/11/2", "1999/5/6"],
        ["31/01/2024", "02/11/2023", "06/05/1999"],
        ["1/31/24", "11/2/23", "5/6/99"],
        ["31.01.2024 00:00", "2.11.2023 0:00", "06.05.1999 00:00"],
        ["31 Jan 2024", "November 2, 2023", "6-May-99"],
        ["1/31/2024 12:00 AM", "11/2/2023 12:00 AM", "5/6/1999 12:00 AM"],
        ["2024-01-31T01:00:00+01:00", "2023-11-02T00:00:00Z", "1999-05-06 00:00:00"],
        ["20240131", "20231102", "19990506"],
        ["45322", "45232", "36286"],
    ],
)
def test_dates_become_a_trend_and_cycles(tmp_path, cells):
    frame = as_frame(read_cells(tmp_path, cells, name="date")).iloc[:3]
    assert frame["date (year)"].tolist() == pytest.approx([2024.082, 2023.836, 1999.342], abs=0.003)
    assert frame["date (month)"].tolist() == [1, 11, 5]
    assert frame["date (weekday)"].tolist() == [3, 4, 4]
    assert "date (hour)" not in frame


def test_doubtful_dates_need_a_setting(tmp_path):
    cells = ["01/02/2024", "03/04/2024", "05/06/2024"]
    with pytest.raises(InputError, match=r"row 2 has `01/02/2024`.*day_first"):
        read_cells(tmp_path, cells)
    for day_first, month in ((True, 2), (False, 1)):
        source = read_cells(tmp_path, cells, day_first=day_first)
        assert as_frame(source)["x (month)"].iloc[0] == month
    with pytest.raises(InputError, match=r"mixes two orders.*row 2.*row 3"):
        read_cells(tmp_path, ["13/02/2024", "02/13/2024", "01/01/2024"])


def test_an_impossible_date_is_reported(tmp_path):
    source = read_cells(tmp_path, ["13/02/2024", "01/02/2024", "01/03/2024"], day_first=False)
    assert report(source, "x").examples[0] == Cell(2, "13/02/2024")


SHUFFLED = np.random.RandomState(0).permutation(40)


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("n", range(40), Role.ID),
        ("n", SHUFFLED + 500, Role.ID),
        ("n", np.arange(60)[np.arange(60) % 3 > 0], Role.ID),
        ("PassengerId", SHUFFLED * 37, Role.ID),
        ("code", [f"S-{n:03}" for n in SHUFFLED], Role.TEXT),
        ("contact", [f"u{n}@example.org" for n in SHUFFLED], Role.ID),
        ("name", [f"Ann {chr(65 + n)}" for n in range(15)], Role.GROUP),
        ("grade", [f"G{n}" for n in range(13)], Role.CATEGORY),
        ("income", SHUFFLED * 937, Role.NUMBER),
        ("valid", [0, 1, 1], Role.NUMBER),
        ("type_id", [1, 2, 3], Role.CATEGORY),
        ("student", ["yes", "no", "no"], Role.CATEGORY),
        ("zip", ["02134", "10001", "94110"], Role.CATEGORY),
        ("children", ["0", "1", "2", "3+", "0"], Role.CATEGORY),
        ("flag", [True, False, False], Role.CATEGORY),
        ("ticked", ["x", "", ""], Role.CATEGORY),
        ("remark", [f"seen on day {n} by the nurse" for n in range(40)], Role.WORDS),
        ("ticket", [f"A/{n}" if n % 3 == 0 else n * 7 for n in SHUFFLED], Role.TEXT),
        ("site", ["north"], Role.CONSTANT),
        ("dose", ["5", "5.0", "NA"], Role.CONSTANT),
        ("blank", [""], Role.EMPTY),
        ("outcome", ["healthy", "ill"], Role.LEAK),
        ("outcome", [7, 3], Role.LEAK),
        ("outcome", ["", "x"], Role.LEAK),
        ("outcome", ["a", "b"] * 18 + ["NA"] * 4, Role.LEAK),
    ],
)
def test_roles(tmp_path, name, cells, role):
    source = read(tmp_path, plain(**{name: cycled(list(cells))}))
    assert report(source, name).role is role
    assert (name in as_frame(source)) == role.feature


def test_a_row_number_in_a_file_sorted_by_class_is_left_out(tmp_path):
    source = read(tmp_path, plain().sort_values("label").assign(n=range(1, 41)))
    assert report(source, "n").role is Role.ID
    assert [feature.name for feature in source.data.features] == ["length", "mass"]


def test_settings_override_roles(tmp_path):
    table = plain(n=range(40), zip=cycled([10001, 94110, 60601]), copy=cycled("ab"))
    source = read(tmp_path, table, numeric=("N",), categorical=("zip", "copy"), drop=("1",))
    assert {feature.name: feature.categories for feature in source.data.features} == {
        "mass": (),
        "n": (),
        "zip": ("10001", "60601", "94110"),
        "copy": ("a", "b"),
    }
    assert [suspect.column for suspect in source.audit.possible_leaks] == ["copy"]


def test_columns_that_nearly_restate_the_target_are_named(tmp_path):
    y = np.arange(200) % 2
    nearly = np.where(np.arange(200) % 33 == 0, 1 - y, y)
    table = plain(200, billed=np.array(["a", "b"])[nearly], score=y + np.linspace(0, 0.5, 200))
    source = read(tmp_path, table)
    assert [suspect.column for suspect in source.audit.possible_leaks] == ["billed", "score"]
    assert "“billed” alone predicts the target" in source.audit.warnings[0]
    assert "billed" in as_frame(source)


def test_leaks_are_judged_on_training_rows(tmp_path):
    table = plain(copy=cycled("ab"))
    table.loc[read(tmp_path, table).data.test.numbers - 2, "copy"] = "c"
    assert report(read(tmp_path, table), "copy").role is Role.LEAK


def test_left_out_values_are_in_no_record(tmp_path):
    table = plain(
        id=[f"SECRET{n // 2}" for n in range(40)],
        name=[f"SECRET person {n // 2}" for n in range(40)],
        remark=[f"SECRET remark number {n}" for n in range(40)],
        site="SECRET",
        copy=cycled(["SECRET a", "SECRET b"]),
        dropped=cycled(["SECRET", "1", "2"]),
    )
    source = read(tmp_path, "SECRET title\n" + csv(table), drop=("dropped",))
    assert b"SECRET" not in pickle.dumps(source)
