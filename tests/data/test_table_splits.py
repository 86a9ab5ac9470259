"""Splits keep classes, groups and time, and the audit counts what crosses them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, train_test_split
from support.docs import examples
from support.tables import as_frame, plain, read, report, save

from vaultgen.data.audit import RARE_LABEL, Role, Skipped, SmallClass
from vaultgen.data.table import read_table
from vaultgen.data.table.splitting import Groups, Order, choose_split
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings
from vaultgen.settings.config import parse_settings


def sides(source, column):
    """The column's values on the two sides of the test split and of each fold."""
    data, values = source.data, np.asarray(column)
    train = values[data.train.numbers - 2]
    return [
        (train, values[data.test.numbers - 2]),
        *((train[a], train[b]) for a, b in data.all_folds),
    ]


def test_the_split_is_scikit_learns(tmp_path):
    table = plain(60, labels=("c", "a", "b", "a"))
    data = read(tmp_path, table).data
    train, test = train_test_split(table, test_size=0.25, stratify=table["label"], random_state=42)
    assert (data.train.numbers - 2).tolist() == train.index.tolist()
    assert (data.test.numbers - 2).tolist() == test.index.tolist()
    splitters = StratifiedKFold(5), RepeatedStratifiedKFold(n_repeats=9, random_state=42)
    held = [rows.tolist() for each in splitters for _, rows in each.split(train, train["label"])]
    assert [fold.held.tolist() for fold in data.all_folds] == held


@pytest.mark.parametrize(
    ("rows", "settings", "folds", "rounds"),
    [
        (2000, {}, 5, 5),
        (20_000, {}, 5, 2),
        (60, {"folds": 3}, 3, 10),
        (60, {"repeats": 1}, 5, 1),
        (15, {}, 3, 10),
    ],
)
def test_a_smaller_table_gets_more_rounds_unless_the_settings_choose(
    tmp_path, rows, settings, folds, rounds
):
    data = read(tmp_path, plain(rows, labels=("a", "b", "c")), **settings).data
    assert [len(each.folds) for each in data.rounds] == [folds] * rounds


@pytest.mark.parametrize("split", [{}, {"order_by": "day"}, {"group": "day"}])
def test_labels_of_fewer_than_five_rows_change_nothing(tmp_path, split):
    table = plain(65, day=np.arange(65) * 7 % 65)
    stray = [3, 10, 20, 30, 40]
    table.loc[stray, "label"] = ["Yse", *["maybe"] * 4]
    source, clean = (read(tmp_path, rows, **split) for rows in (table, table.drop(stray)))
    assert source.data.spellings == ("no", "yes") and report(source, "label").distinct == 2
    np.testing.assert_array_equal(source.data.train.X, clean.data.train.X)
    np.testing.assert_array_equal(source.data.test.y, clean.data.test.y)
    assert source.audit.skipped == (Skipped(RARE_LABEL, 5, (5, 12, 22, 32, 42)),)
    assert "5 rows with a label that fewer than 5 rows have were left out." in source.notices


def test_a_class_of_five_rows_is_kept_and_named(tmp_path):
    source = read(tmp_path, plain(labels=["a"] * 35 + ["b"] * 5))
    assert source.audit.small_classes == (SmallClass("b", 4, 1),)
    assert "“b” (5 rows)" in source.audit.warnings[-1]


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("patient_id", None), ("Subject", None), ("anon_user_id", None), ("ward", "ward")],
)
def test_groups_stay_on_one_side(tmp_path, name, chosen):
    ids = [f"P{n // 4:02}" for n in range(80)]
    source = read(tmp_path, plain(80, row_id=range(80), **{name: ids}), group=chosen)
    assert (source.about.split, source.about.split_column) == ("grouped", name)
    assert report(source, name).role is Role.GROUP
    assert ("used as the group" in " ".join(source.audit.warnings)) == (chosen is None)
    assert len(source.data.test) == 20
    assert all(not set(a) & set(b) for a, b in sides(source, ids))


def test_a_dropped_id_is_no_group(tmp_path):
    table = plain(patient_id=np.arange(40) // 4)
    assert read(tmp_path, table, drop=("patient_id",)).about.split == "stratified"


def test_time_goes_forward(tmp_path):
    days = np.random.RandomState(0).randint(0, 30, 80)
    table = plain(80, day=pd.Timestamp("2024-01-20") + pd.to_timedelta(days, unit="D"))
    table["day"] = table["day"].dt.strftime("%d/%m/%Y")
    source = read(tmp_path, table, order_by="day")
    assert (source.about.split, len(source.data.folds), len(as_frame(source))) == ("ordered", 5, 80)
    assert all(past.max() < future.min() for past, future in sides(source, days))
    assert [feature.name for feature in source.data.features] == ["length", "mass"]


def test_rows_with_no_place_in_time_are_counted(tmp_path):
    table = plain(labels=["a", "b"] * 19 + ["a", "new"], t=[None, *range(39)])
    source = read(tmp_path, table, order_by="t")
    assert source.data.classes == ("a", "b")
    assert [skipped.rows for skipped in source.audit.skipped] == [(2,), (41,)]


def test_group_and_order_together(tmp_path):
    times = np.arange(120)
    ids = (times - times % 3 * 4).clip(0) // 6
    source = read(tmp_path, plain(120, t=times, who=ids), order_by="t", group="who")
    assert all(past.max() < future.min() for past, future in sides(source, times))
    assert all(not set(a) & set(b) for a, b in sides(source, ids))
    assert len(as_frame(source)) + source.audit.skipped[0].count == 120


@pytest.mark.parametrize(
    ("table", "chosen", "cause"),
    [
        (plain(g=np.arange(40) // 20), {"group": "g"}, "its 2 groups cannot"),
        (plain().sort_values("label").assign(t=range(40)), {"order_by": "t"}, "classes follow"),
        (plain(t=1), {"order_by": "t"}, "too few different values"),
        (plain(t=["May", "June"] * 20), {"order_by": "t"}, "neither numbers nor dates"),
        (
            plain(t=range(40), g=np.arange(40) % 5),
            {"order_by": "t", "group": "g"},
            "no split keeps",
        ),
        (plain(), {"test_size": 0.01}, "test_size"),
        (plain(), {"folds": 20}, "only 15 training rows"),
    ],
)
def test_impossible_splits_are_refused(tmp_path, table, chosen, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, table, **chosen)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(*[st.integers(0, n) for n in (4, 25, 40)]), min_size=12, max_size=60),
    st.booleans(),
    st.booleans(),
    st.sampled_from([0.1, 0.25, 0.8]),
)
def test_a_split_is_usable_or_refused(rows, grouped, ordered, test_size):
    y, ids, times = (np.unique(column, return_inverse=True)[1] for column in np.array(rows).T)
    groups = Groups("g", ids, True) if grouped else None
    order = Order("t", times.astype(float)) if ordered else None
    try:
        settings = DataSettings(test_size=test_size, repeats=2)
        train, test, folds, repeats = choose_split(y, groups, order, settings, 0, 1)
    except InputError:
        reject()  # Unlike a return, this fails the test if nearly all splits are refused.
    assert set(y[test]) <= set(y[train])
    assert ordered or sorted([*train, *test]) == list(range(len(y)))
    for past, future in [(train, test), *((train[a], train[b]) for a, b in sum(repeats, folds))]:
        assert len(future) and len(set(y[past])) > 1 and not set(past) & set(future)
        assert not grouped or not set(ids[past]) & set(ids[future])
        assert not ordered or times[past].max() < times[future].min()


def test_twins_across_the_split(tmp_path):
    table = plain(gap=[None, 1.0, 2.0, 3.0, 1.0] * 8)
    relabelled = table[30:36:2].assign(label="yes")  # Such twins are no copies.
    table = pd.concat([table, table[:20], relabelled], ignore_index=True)
    source = read(tmp_path, table)
    rows = [str(row) for row in table.to_numpy().tolist()]
    (train, test), *_ = sides(source, rows)
    twins = tuple(n for n, row in enumerate(test) if row in train)
    assert (source.audit.twins, source.audit.duplicates, source.audit.conflicts) == (twins, 20, 6)
    assert source.audit.warnings[-1].startswith(f"{len(twins)} of the 16 test rows")


@pytest.mark.parametrize("order", [{}, {"order_by": "t", "drop": ("t",)}])
def test_copies_stay_on_one_side_of_every_split(tmp_path, order):
    table = plain(100, labels=["no"] * 9 + ["yes"], t=range(100))
    table = pd.concat([table, *[table[table["label"] == "yes"]] * 8], ignore_index=True)
    source = read(tmp_path, table if order else table.drop(columns="t"), **order)
    assert source.audit.copies == 80
    assert not source.audit.twins
    assert all(not set(a) & set(b) for a, b in sides(source, table["t"].to_numpy()))


@pytest.mark.parametrize("cause", ["few values", "a placeholder", "a handful"])
def test_natural_twins_are_split_as_other_rows_are(tmp_path, cause):
    table = plain(600)
    if cause == "few values":
        table = table.round({"length": 0, "mass": -3})
    else:
        table.loc[: 200 if cause == "a placeholder" else 0, ["length", "mass"]] = 1
        table = pd.concat([table, table[-4:]], ignore_index=True)
    source = read(tmp_path, table)
    assert source.audit.duplicates >= 4
    assert (source.audit.copies, source.data.train.groups) == (0, None)


def test_the_manuals_settings_work_as_it_says(tmp_path):
    table = plain(patient=np.arange(40) // 2, postcode=[10001, 94110, 60601, 10001] * 10)
    save(tmp_path, table.rename(columns={"label": "diagnosis"}).assign(treatment=1), "visits.csv")
    (text,) = examples("docs/own-data.md", "toml")
    chosen = parse_settings(text, tmp_path).data
    source = read_table(tmp_path / chosen.source, chosen, 0)
    assert [column.role for column in source.audit.columns[2:]] == [
        *(Role.TARGET, Role.GROUP, Role.CATEGORY, Role.DROPPED)
    ]
