"""The same rows are read alike in every format and spelling, or refused with the cause."""

import datetime
import itertools

import numpy as np
import pandas as pd
import pytest
from support.tables import as_frame, csv, plain, read, save, workbook

from vaultgen.commands.predict.input import read_new_rows
from vaultgen.errors import InputError
from vaultgen.loading.row_reader import RowReader
from vaultgen.settings import DataSettings

RANDOM = np.random.RandomState(0)
PER_MILLE = RANDOM.randint(0, 1000, 40)
TYPED = plain()[["label"]].assign(
    share=PER_MILLE / 1000,
    ratio=(RANDOM.randint(100, 500, 40) * 10 + 5) / 1000,  # Each could be read as thousands.
    autopay=RANDOM.rand(40) < 0.5,
    seen=pd.date_range("2023-01-05", periods=40, freq="9D"),
    zip=RANDOM.choice([2134, 10001, 501], 40),
)
WRITTEN = TYPED.assign(
    share=[f"{each / 10:g}%" for each in PER_MILLE],
    autopay=TYPED["autopay"].map({True: "Yes", False: "No"}),
    seen=TYPED["seen"].dt.strftime("%m/%d/%Y"),
    zip=TYPED["zip"].map("{:05}".format),
)
GERMAN = WRITTEN.assign(
    share=WRITTEN["share"].str.replace(".", ",").str.replace("%", " %"),
    autopay=TYPED["autopay"].map({True: "WAHR", False: "FALSCH"}),
    seen=TYPED["seen"].dt.strftime("%d.%m.%Y"),
)
FILES = {
    "t.csv": WRITTEN,
    "de.csv": csv(GERMAN, sep=";", decimal=","),
    "t.xlsx": TYPED,
    "t.parquet": TYPED.astype({"autopay": int}),
    "t.json": TYPED.to_json(orient="records", date_format="iso"),
}


def in_file_order(source):
    return as_frame(source).drop(columns="label").reset_index(drop=True)


def to_predict(folder, source, content, name="new.csv"):
    return read_new_rows(save(folder, content, name), source, DataSettings())[0]


@pytest.mark.parametrize(("training", "new"), list(itertools.product(FILES, FILES)))
def test_any_format_after_training_on_any_other(tmp_path, training, new):
    source = read(tmp_path, FILES[training], training)
    rows = to_predict(tmp_path, source, FILES[new], f"new-{new}")
    pd.testing.assert_frame_equal(rows.frame, in_file_order(source), check_exact=True)
    assert rows.warnings() + rows.problems == []
    tested = read(tmp_path, FILES[training], training, FILES[new], test_source=f"new-{new}")
    np.testing.assert_array_equal(tested.data.test.X[:, :2], TYPED[["share", "ratio"]])
    assert not np.isnan(tested.data.test.X).any()
    assert tested.data.features == source.data.features


@pytest.mark.parametrize("training", FILES)
def test_a_dataframe_of_any_types_after_training_on_any_format(tmp_path, training):
    source = read(tmp_path, FILES[training], training)
    expected = in_file_order(source)
    for frame in (TYPED, WRITTEN, TYPED.astype({"autopay": float}), GERMAN.astype(object)):
        found = RowReader(source.schema).transform(frame)
        pd.testing.assert_frame_equal(found, expected, check_dtype=False)


def test_a_bare_number_among_percentages_is_reported_and_not_read(tmp_path):
    source = read(tmp_path, WRITTEN)
    rows = to_predict(tmp_path, source, WRITTEN[:4].assign(share=["25%", "30", "0", "7.5%"]))
    np.testing.assert_array_equal(rows.frame["share"], [0.25, np.nan, 0, 0.075])
    assert "row 3 has '30'" in rows.warnings()[0]


def test_a_percent_sign_is_refused_if_training_had_whole_percentages_without_one(tmp_path):
    source = read(tmp_path, TYPED.assign(share=PER_MILLE / 10))
    with pytest.raises(InputError, match=r"`25%` in `share`, which could be 0\.25 or 25"):
        to_predict(tmp_path, source, WRITTEN[:1].assign(share="25%"))


def test_percentages_as_categories_match_a_workbooks_numbers(tmp_path):
    source = read(tmp_path, plain(tax=["7%", "19%", "19%", "0%"] * 10), categorical=("tax",))
    rows = to_predict(tmp_path, source, plain(3, tax=[0.19, 0.07, 0]), "new.xlsx")
    assert rows.frame["tax"].tolist() == ["19%", "7%", "0%"]


def test_decimal_commas_that_no_cell_proves(tmp_path):
    source = read(tmp_path, TYPED[["label", "ratio"]])
    assert to_predict(tmp_path, source, "ratio;n\n2,345;1\n").X.tolist() == [[2.345]]
    for content in ('ratio,n\n"2,345",1\n', "ratio\tn\n2,345\t1\n"):
        with pytest.raises(InputError, match=r"could be 2345 or 2\.345.*`decimal`"):
            to_predict(tmp_path, source, content)
    with pytest.raises(InputError, match="`decimal`"):
        RowReader(source.schema).transform(pd.DataFrame({"ratio": ["2,345"]}))


def test_decimal_commas_are_refused_where_both_readings_fit(tmp_path):
    source = read(tmp_path, plain(ratio=[2.345, 0.5, 4000, 70] * 10)[["label", "ratio"]])
    with pytest.raises(InputError, match="`decimal`"):
        to_predict(tmp_path, source, "ratio;n\n2,345;1\n")


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_large_number_is_never_made_small_to_fit_the_training_range(tmp_path, separator):
    source = read(tmp_path, plain(n=[0, 3000, 12, 700] * 10)[["label", "n"]])
    with pytest.raises(InputError, match=r"could be 6850 or 6\.85"):
        to_predict(tmp_path, source, f'n{separator}other\n"6,850"{separator}1\n')


SPELLINGS = [("True", "False"), ("1", "0"), ("1.0", "0.0"), ("yes", "NO"), ("y", "n"), ("T", "F")]


@pytest.mark.parametrize("trained", [*SPELLINGS, ("x", "")], ids="/".join)
def test_every_spelling_of_yes_and_no(tmp_path, trained):
    def table(yes, no):
        return plain(autopay=np.where(TYPED["autopay"], yes, no))

    source = read(tmp_path, table(*trained))
    for spelling in SPELLINGS:
        rows = to_predict(tmp_path, source, table(*spelling))
        pd.testing.assert_frame_equal(rows.frame, in_file_order(source), check_exact=True)


@pytest.mark.parametrize(
    ("trained", "new"), [("MF", "01"), ("NSYW", "01"), (("yes", "no"), "12")], ids=str
)
def test_letters_and_codes_are_not_taken_for_yes_and_no(tmp_path, trained, new):
    source = read(tmp_path, plain(code=RANDOM.choice(list(trained), 40)))
    rows = to_predict(tmp_path, source, plain(code=list(new) * 20))
    assert set(rows.frame["code"]) == set(new)
    assert ["“code”" in problem for problem in rows.problems] == [True]


def test_a_word_processors_apostrophe_makes_no_new_category(tmp_path):
    source = read(tmp_path, plain(town=["St. John's", "Bern", "Bern", "Bern"] * 10))
    assert to_predict(tmp_path, source, plain(1, town="St. John’s")).unseen == ()


def test_labels_of_a_test_file_in_another_spelling_of_yes_and_no(tmp_path):
    source = read(tmp_path, plain(), test=plain(20, (0, 1), seed=1))
    assert source.data.labels[source.data.test.y].tolist() == ["no", "yes"] * 10


def test_the_order_of_day_and_month_holds_only_for_dates_written_alike(tmp_path):
    source = read(tmp_path, WRITTEN)
    for cell, month in (("01/02/2023", 1), ("01.02.2023", 2)):
        rows = to_predict(tmp_path, source, WRITTEN[:1].assign(seen=cell))
        assert rows.frame["seen (month)"].tolist() == [month]
    with pytest.raises(InputError, match="day_first"):
        to_predict(tmp_path, read(tmp_path, FILES["de.csv"]), WRITTEN[:1])


@pytest.mark.parametrize("name", ["new.xlsx", "new.parquet"])
def test_durations_are_hours_in_every_format(tmp_path, name):
    source = read(tmp_path, plain(wait=["0:30", "9:30", "2:15", "1:00"] * 10))
    wait = datetime.timedelta(hours=9, minutes=30)
    content = plain(1, wait=[wait])
    if name == "new.xlsx":
        content = workbook(Data=[list(content), [20, 3000, "no", wait]])
    assert to_predict(tmp_path, source, content, name).frame["wait"].tolist() == [9.5]


def test_a_column_that_is_mostly_unreadable_is_refused_unless_it_was_in_training(tmp_path):
    with pytest.raises(InputError, match="most cells of `mass` cannot be read"):
        to_predict(tmp_path, read(tmp_path, plain()), plain(3, mass="3 kg"))
    table = plain(60, level=[n / 7 if n % 3 == 0 else "not tested" for n in range(60)])
    assert to_predict(tmp_path, read(tmp_path, table), table).problems == []
