"""What spreadsheets, survey tools, hospitals, pandas and R really export."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from support.tables import as_frame, csv, plain, read, read_column, report, save, workbook
from support.writing import written

from vaultgen.data.audit import Doubt, Role
from vaultgen.errors import InputError

ROWS = 80
SHUFFLED = np.random.RandomState(0).permutation(ROWS)
VISITS = SHUFFLED // 4  # Twenty people, with four rows each.
PEOPLE = [f"Ann {chr(65 + n)}son" for n in VISITS]


@pytest.mark.parametrize("name", [None, "Unnamed: 0", "Unnamed: 0.1", "level_0"])
@pytest.mark.parametrize("index", [SHUFFLED * 7, np.arange(ROWS) % 20], ids=["sampled", "joined"])
def test_a_saved_index_is_neither_feature_nor_group(tmp_path, name, index):
    source = read(tmp_path, plain(ROWS).set_index(index).to_csv(index_label=name))
    assert [feature.name for feature in source.data.features] == ["length", "mass"]
    assert source.about.split == "stratified"


def test_the_first_column_of_a_file_with_no_header_is_no_index(tmp_path):
    text = csv(plain(ROWS).assign(length=SHUFFLED * 7), header=False)
    assert report(read(tmp_path, text, header=False, target="3"), "column 1").role is Role.NUMBER


def test_row_names_with_no_column_name_are_refused_with_the_remedy(tmp_path):
    text = plain().to_csv(sep=" ", index_label=False)
    with pytest.raises(InputError, match=r"4 cells, but there are 3 column names.*put `id` before"):
        read(tmp_path, text)
    assert report(read(tmp_path, "id " + text), "id").role is Role.ID


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        *(
            (name, 10_001 + 917 * VISITS, Role.GROUP)
            for name in ("patient_nbr", "pid", "SUBJID", "PATIENTNO", "NHS number", "Kundennummer")
        ),
        ("Atomic number", 3 * VISITS, Role.NUMBER),
        ("Reynolds number", 2_000 + 917 * VISITS, Role.NUMBER),
        ("What is your name?", PEOPLE, Role.GROUP),
        ("Patient name", sorted(set(PEOPLE))[:7], Role.GROUP),
        ("Product name", PEOPLE, Role.CATEGORY),
        ("Surname", PEOPLE, Role.ID),
        ("customer_first_name", PEOPLE, Role.ID),
        ("sent by", [f"u{n}@example.org" for n in range(3)], Role.ID),
        ("Phone number", 5_550_100 + 917 * SHUFFLED, Role.ID),
        ("phone minutes", 7 * SHUFFLED, Role.NUMBER),
        ("Years at address", VISITS, Role.NUMBER),
        ("IP Address", [f"10.1.{n}.7" for n in SHUFFLED], Role.ID),
        ("Street", [f"{n} High St" for n in VISITS], Role.GROUP),
        ("app_version", ["1.2.10", "1.3.11", "2.1.12"], Role.CATEGORY),
        ("Has phone", ["yes", "no", "no"], Role.CATEGORY),
        ("Area code", [408, 415, 510], Role.CATEGORY),
        ("zip", 90_000 + 13 * VISITS, Role.CATEGORY),
        ("place", [f"{n * 937:05}" for n in SHUFFLED], Role.TEXT),
        ("pressure", [f"{100 + n}/{60 + n % 30}" for n in SHUFFLED], Role.TEXT),
        ("salary", 900 * np.arange(ROWS) + SHUFFLED, Role.NUMBER),
        ("bonus", [512, 730, 48, 95] + [""] * (ROWS - 4), Role.SPARSE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_roles(tmp_path, name, cells, role):
    source = read_column(tmp_path, cells, name, ROWS)
    assert report(source, name).role is role
    assert (name in as_frame(source)) == role.feature
    assert source.about.split == ("grouped" if role is Role.GROUP else "stratified")


def test_a_first_column_that_only_rises_is_kept_in_doubt(tmp_path):
    table = plain(ROWS).assign(length=np.arange(ROWS) ** 2)
    assert report(read(tmp_path, table), "length").doubt is Doubt.ID


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([" $ 1,200.50 ", " $ (40.00)", " $ -   ", "$    7.25"], [1200.5, -40, 0, 7.25]),
        (["1.200,50 €", "-40,00 €", "-   €"], [1200.5, -40, 0]),
        (["09:30:00.000000", "14:15:00.000000", "06:00:00.000000"], [9.5, 14.25, 6]),
        (["NA", "EMEA", "APAC"], ["NA", "EMEA", "APAC"]),
        (["50K", "50K.", "9K", "50K", "9K"], ["50K", "50K", "9K", "50K", "9K"]),
    ],
)
def test_cells(tmp_path, cells, values):
    assert as_frame(read_column(tmp_path, cells, "x", ROWS))["x"].tolist()[: len(cells)] == values


@pytest.mark.parametrize("form", ["%m/%d/%y", "%d.%m.%y %H:%M", "%d-%b-%y", "%a, %B %d, %y"])
@pytest.mark.parametrize(
    "years", [[1938, 1955, 1984, 2003], [1941, 1950, 1962], [2024, 2031, 2054]]
)
def test_two_digit_years(tmp_path, form, years):
    source = read_column(
        tmp_path, [pd.Timestamp(y, 6, 15).strftime(form) for y in years], "x", ROWS
    )
    assert as_frame(source)["x (year)"].astype(int).tolist()[: len(years)] == years
    assert "two-digit years" in report(source, "x").reading


@pytest.mark.parametrize(
    ("name", "cells", "years"),
    [
        ("born", ["1950-01-01", "2024-07-02", "2023-07-02 12:00"], [1950, 2024.5, 2023.5]),
        ("timestamp", [1_704_067_200, 1_719_878_400_000, 1_688_299_200], [2024, 2024.5, 2023.5]),
        (
            "ended",
            ["2024-01-01", "9999-12-31", "0000-00-00 00:00:00", "9999-12-31", "2020-01-01"],
            [2024, np.nan, np.nan, np.nan, 2020],
        ),
    ],
)
def test_dates_from_databases(tmp_path, name, cells, years):
    found = as_frame(read_column(tmp_path, cells, name, ROWS))[f"{name} (year)"]
    np.testing.assert_array_equal(found.iloc[: len(years)], years)


def test_durations_in_a_workbook_are_hours(tmp_path):
    rows = plain(wait=[0.5, 26, 3.25, 49.125] * 10).to_numpy().tolist()
    rows = [[*row[:-1], timedelta(hours=row[-1])] for row in rows]
    source = read(tmp_path, workbook(Data=[["length", "mass", "label", "wait"], *rows]), "t.xlsx")
    assert as_frame(source)["wait"].tolist()[:4] == [0.5, 26, 3.25, 49.125]


def test_a_handful_of_rows_is_not_cleared_of_near_leaks(tmp_path):
    save(tmp_path, plain(12, labels=[*"ab" * 5, "a", "a"], bonus=[3, 8, 1, 9] + [None] * 8))
    settings = "target = 'label'\n[models.dummy]"
    note = written(["the_dataset"], tmp_path, "table.csv", settings)["The Dataset"]
    assert note.draft.verdicts["leak"] == "none exact"
    assert "| bonus | almost empty |" in note.body


def test_several_rows_of_descriptions_under_the_names(tmp_path):
    header, body = csv(plain()).split("\n", 1)
    source = read(tmp_path, f"{header}\nHow long?,How heavy?,Is it?\nQID1,QID2,QID3\n{body}")
    assert source.data.classes == ("no", "yes")
    assert source.audit.skipped[0].rows == (2, 3)


@pytest.mark.parametrize(
    ("top", "merges"),
    [
        ([["Body", None, "label", "site"], ["length", "mass"]], ["A1:B1", "C1:C2", "D1:D2"]),
        ([["length", "mass", "label", "site"], ["mm", "g"]], ["C1:C2", "D1:D2"]),
    ],
)
def test_cells_merged_down_a_column_fill_their_rows(tmp_path, top, merges):
    table = plain(site=["north"] * 15 + ["south"] * 25)
    saved = workbook([*merges, "D3:D17", "D18:D42"], Data=[*top, *table.to_numpy().tolist()])
    found = as_frame(read(tmp_path, saved, "t.xlsx"))
    assert found.to_dict("list") == table.to_dict("list")
