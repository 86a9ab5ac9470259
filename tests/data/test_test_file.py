"""`test_source`: a test set in a file of its own."""

import numpy as np
import pandas as pd
import pytest
from support.tables import csv, plain, read, report, save
from support.writing import ask, written

from vaultgen.data.audit import Role
from vaultgen.errors import InputError
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings.config import parse_settings
from vaultgen.sync.inputs import read_inputs

TEST = plain(20, seed=1)


def said(source):
    return "\n".join(source.audit.warnings + source.audit.notices)


@pytest.mark.parametrize("name", ["test.csv", "test.xlsx", "test.parquet"])
def test_each_file_is_one_side_in_any_format_and_order_of_columns(tmp_path, name):
    training = csv(plain(), sep=";", decimal=",")
    source = read(tmp_path, training, test=TEST.iloc[:, ::-1], test_source=name, target="3")
    data = source.data
    assert sorted(data.train.numbers) == list(range(2, 42))
    assert data.held.tolist() == list(range(40))
    np.testing.assert_array_equal(data.test.X, TEST[["length", "mass"]])
    assert data.labels[data.test.y].tolist() == TEST["label"].tolist()
    assert (source.about.test_file, said(source)) == (name, "")


def test_a_sheet_of_the_training_file_need_not_be_in_the_test_file(tmp_path):
    assert len(read(tmp_path, plain(), "t.xlsx", TEST, sheet="Sheet1").data.test) == 20


def test_the_test_file_changes_nothing_that_a_model_learns_from(tmp_path):
    training = plain(site="north", n=range(40), kind=list("aab") * 13 + ["a"])
    first, second = (
        read(tmp_path, training, test=TEST.assign(site=site, n=5, kind=kind))
        for site, kind in (("north", "a"), ("south", "A0"))
    )
    assert first.schema == second.schema
    assert report(second, "site").role is Role.CONSTANT
    np.testing.assert_array_equal(first.data.train.X, second.data.train.X)
    assert set(second.data.inputs(second.data.test.X)["kind"]) == {"A0"}
    assert "test.csv: In “kind”, 20 cells hold a category" in said(second)
    assert "A0" not in said(second)


def test_differences_are_reported(tmp_path):
    test = pd.concat([TEST, plain()[:1]], ignore_index=True).astype({"length": object})
    test.loc[3, "length"] = "long"
    test.loc[:19, "mass"] /= 1000
    source = read(tmp_path, plain(id=range(40)), test=test.assign(extra=1))
    for finding in (
        "test.csv lacks “id”",
        "Only test.csv has “extra”",
        "In “length”, 1 cell holds something unreadable, which counts as a gap: see row 5",
        "test.csv: In “mass”, 20 of 21 values lie far outside",
        "also holds 1 row of test.csv",
    ):
        assert finding in said(source)
    assert source.audit.twins == (20,)
    assert ["“mass”" in problem for problem in source.audit.problems] == [True]


def test_rows_with_no_label_or_a_new_one_are_left_out_and_counted(tmp_path):
    source = read(tmp_path, plain(), test=plain(20, ["no", "yes"] * 8 + ["", "maybe", "maybe"]))
    assert (source.data.classes, len(source.data.test)) == (("no", "yes"), 17)
    assert [(each.rows, each.reason[-8:]) for each in source.audit.skipped] == [
        ((18,), "test.csv"),
        ((19, 20), "test.csv"),
    ]
    assert "test.csv has 1 label of its own" in said(source)
    assert "1 row with no label in test.csv was left out" in said(source)


@pytest.mark.parametrize("labels", [("<=50K", ">50K"), (0, 1), ("A", "B")])
def test_labels_with_a_full_stop_in_the_test_file(tmp_path, labels):
    test = "|1x3 Cross validator\n" + csv(
        plain(20, [f"{each}." for each in labels], 1), header=False
    )
    training = csv(plain(labels=labels), header=False)
    source = read(tmp_path, training, test=test, header=False, target="3")
    assert source.data.test.y.tolist() == [0, 1] * 10
    assert "took the training file's spelling" in said(source)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (TEST.drop(columns="mass"), "lacks a column that the models learned from: `mass`"),
        (TEST.drop(columns="label"), "needs the labels.*vaultgen predict"),
        (TEST.assign(label="?"), "has no labels"),
        (plain(20, labels=(1, 2)), "holds `1`, `2`, but the training file's classes are `no`"),
        (TEST.assign(mass="3 kg"), "most cells of `mass` cannot be read.*row 2"),
    ],
)
def test_refusals_name_the_test_file(tmp_path, test, cause):
    with pytest.raises(InputError, match=rf"test\.csv: .*{cause}"):
        read(tmp_path, plain(), test=test)


def test_groups_span_both_files(tmp_path):
    test = TEST[:6].assign(patient_id=["3", "77", "77", "", "", "78"])
    source = read(tmp_path, plain(patient_id=[None, *np.arange(1, 40) // 4]), test=test)
    train, tested = source.data.train, source.data.test.groups.tolist()
    assert len(train) == 40
    assert all(not set(train.groups[a]) & set(train.groups[b]) for a, b in source.data.folds)
    assert sorted(train.numbers[train.groups == tested[0]]) == [14, 15, 16, 17]
    assert pd.factorize(np.array(tested))[0].tolist() == [0, 1, 1, 2, 3, 4]
    assert not set(tested[1:]) & set(train.groups)
    assert "In 1 row of test.csv, “patient_id” has a value" in said(source)


@pytest.mark.parametrize(("start", "early"), [(40, False), (38, True)])
def test_folds_go_forward_through_the_whole_training_file(tmp_path, start, early):
    test = TEST.assign(t=start + np.arange(20))
    source = read(tmp_path, plain(t=range(39, -1, -1)), test=test, order_by="t", folds=3)
    assert source.data.ordered
    assert source.data.train.numbers.tolist() == list(range(41, 1, -1))
    assert [(len(a), len(b)) for a, b in source.data.folds] == [(10, 10), (20, 10), (30, 10)]
    assert ("In 2 rows of test.csv, “t” is no later" in said(source)) == early


def test_both_files_are_inputs_even_under_one_name(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
    text = "[data]\nsource = 'a/t.csv'\ntest_source = 'b/t.csv'"
    seen = []
    for training, test in ((0, 1), (0, 2), (3, 2)):
        save(tmp_path, plain(seed=training), "a/t.csv")
        save(tmp_path, plain(seed=test), "b/t.csv")
        settings = parse_settings(text, tmp_path)
        seen.append((reading_arguments(settings)[0], str(read_inputs(tmp_path, settings).data)))
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [3, 3]


@pytest.mark.parametrize(
    ("source", "test", "cause"),
    [
        ("table.csv", "none.csv", "which is no file"),
        ("table.csv", "./table.csv", "names the training file"),
        ("iris", "table.csv", "applies only to a table"),
    ],
)
def test_settings_that_name_no_test_file(tmp_path, source, test, cause):
    save(tmp_path, plain())
    with pytest.raises(InputError, match=cause):
        ask(None, tmp_path, source, f"test_source = '{test}'")


def test_the_dataset_names_the_file(tmp_path):
    save(tmp_path, plain())
    save(tmp_path, TEST, "later.csv")
    note = written(
        ["the_dataset"], tmp_path, "table.csv", "test_source = 'later.csv'\n[models.dummy]"
    )
    assert "**later.csv**" in note["The Dataset"].body
    assert "drawn at random" not in note["The Dataset"].body
