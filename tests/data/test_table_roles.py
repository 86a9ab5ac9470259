"""Little is left out, nothing in silence, and what is kept in doubt stays out of the notes."""

from functools import partial

import numpy as np
import pytest
from support.tables import as_frame, plain, read, read_column, report, save
from support.writing import written

import vaultgen
from vaultgen.data.audit import Doubt, Role
from vaultgen.errors import InputError
from vaultgen.evaluation.inspection.public_names import public_names
from vaultgen.settings.config import parse_settings

ROWS = 160
DRAWN = np.random.RandomState(0).randint(0, 40, ROWS)
AMOUNTS = np.random.RandomState(0).randint(10**7, 10**8, ROWS)


with_column = partial(read_column, rows=ROWS)


def test_distinct_amounts_of_one_length_are_a_feature(tmp_path):
    source = with_column(tmp_path, AMOUNTS, "revenue")
    assert as_frame(source)["revenue"].tolist() == AMOUNTS.tolist()
    assert "“revenue” was kept as a number" in source.audit.notices[0]


@pytest.mark.parametrize(
    ("name", "cells"), [("product_id", 100 + DRAWN), ("tag", [f"P{n:03}" for n in DRAWN])]
)
def test_a_repeating_id_of_a_thing_is_a_category(tmp_path, name, cells):
    source = with_column(tmp_path, cells, name)
    assert (report(source, name).role, source.about.split) == (Role.CATEGORY, "stratified")
    assert as_frame(source)[name].tolist() == list(map(str, cells))
    assert "`group`" in source.audit.notices[0]


@pytest.mark.parametrize(
    "name", ["id", "customer_id", "ID_patient", "subject", "anon user id", "SpeakerID", "mouse no"]
)
def test_a_repeating_id_of_a_subject_is_the_group(tmp_path, name):
    assert with_column(tmp_path, 100 + DRAWN, name).audit.group == name


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ([f"A4{n}" for n in range(11)], None),
        ([f"Land of {chr(65 + n)}" for n in DRAWN % 26], None),
        ([f"{n} High St" for n in DRAWN], Doubt.GROUP),
        ([f"Called Back About The {chr(65 + n % 26) * (1 + n // 26)}" for n in DRAWN], Doubt.GROUP),
        ([f"Ann {chr(65 + n % 26)}{'son' * (1 + n // 26)}" for n in range(100)], Doubt.GROUP),
    ],
)
def test_which_categories_are_private(tmp_path, cells, doubt):
    source = with_column(tmp_path, cells)
    assert report(source, "x").doubt is doubt
    assert source.data.features[-1].private == bool(doubt)
    assert not with_column(tmp_path, cells, categorical=("x",)).data.features[-1].private


def test_no_note_shows_a_private_value(tmp_path):
    table = plain(ROWS, order_id=[f"SECRET{n // 2 % 20}{n % 2}" for n in range(ROWS)])
    save(tmp_path, table[["order_id", "mass", "label"]])
    topics = ["the_dataset", "terminology", "confusion_matrix", "models"]
    notes = written(topics, tmp_path, "table.csv", "[models.sgd]\n[models.logistic]")
    assert not [title for title, note in notes.items() if "SECRET" in note.body]
    data = read(tmp_path, table).data
    assert public_names(["order_id_SECRET00"], data) == ("order_id (value 1)",)


def test_every_column_left_out_is_named_on_the_terminal(tmp_path):
    left_out = {f"blank {n}": "" for n in range(12)} | {
        "n": range(40),
        "email": [f"u{n}@example.org" for n in range(40)],
        "remark": [f"seen on day {n}" for n in range(40)],
        "site": "north",
        "copy": ["a", "b"] * 20,
        "ward": np.arange(40) // 4,
        "spare": [1, 2, 4, 8] * 10,
    }
    save(tmp_path, plain(**left_out))
    text = "[data]\nsource = 'table.csv'\ngroup = 'ward'\ndrop = ['spare']\n"
    save(tmp_path, f"{text}[course]\nlessons = []\n[models.dummy]", "vaultgen.toml")
    first, second = (vaultgen.build(tmp_path) for _ in range(2))
    assert second.changes is None
    for build in (first, second):
        assert [name for name in left_out if f"“{name}”" not in "\n".join(build.lines())] == []


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["<0.1", "0.5", "1.25", "< 0.1", "≤0.2", "3"], [0.1, 0.5, 1.25, 0.1, 0.2, 3]),
        ([">90", ">=90", *range(60, 91)], [90, 90, *range(60, 91)]),
        (["<0,5 mg", "1,5 mg", "2 mg"], [0.5, 1.5, 2]),
        (["<$1,000", "$2,500", "$1,200.50"], [1000, 2500, 1200.5]),
    ],
)
def test_bounds_are_read_at_their_limit_and_reported(tmp_path, cells, values):
    source = with_column(tmp_path, cells)
    assert as_frame(source)["x"].tolist()[: len(cells)] == values
    column = report(source, "x")
    bounds = sum(str(cell)[0] in "<>≤" for cell in np.resize(np.array(cells), ROWS))
    assert (column.bounds, column.gaps) == (bounds, 0)
    assert f"in {bounds} cells" in source.audit.notices[0]


@pytest.mark.parametrize(
    "cells", [["<=50K", ">50K", ">50K"], ["<5", "5-10", ">10"], ["1", "2", "3", ">3", "1"]]
)
def test_bands_stay_categories(tmp_path, cells):
    assert as_frame(with_column(tmp_path, cells))["x"].tolist()[: len(cells)] == cells


def test_a_bound_can_be_made_a_gap(tmp_path):
    source = with_column(tmp_path, ["<0.1", *np.arange(1, 20) / 10], missing={"x": ("<0.1",)})
    np.testing.assert_array_equal(as_frame(source)["x"][:2], [np.nan, 0.1])


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("child", DRAWN % 8, Role.NUMBER),
        ("child_id", DRAWN, Role.GROUP),
        ("Sample code number", AMOUNTS, Role.ID),
        ("Policy no", AMOUNTS, Role.ID),
        ("tel", AMOUNTS, Role.ID),
        ("Card number", AMOUNTS, Role.ID),
        ("card", ["debit", "credit", "credit"], Role.CATEGORY),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_name_says(tmp_path, name, cells, role):
    assert report(with_column(tmp_path, cells, name), name).role is role


@pytest.mark.parametrize(("name", "distinct"), [("Surname", 4), ("first_name", 13), ("Street", 12)])
def test_personal_values_are_left_out_however_often_they_repeat(tmp_path, name, distinct):
    source = with_column(tmp_path, [f"Oka{chr(97 + n)}or" for n in DRAWN % distinct], name)
    assert not report(source, name).role.feature


@pytest.mark.parametrize("contact", ["07700 900123", "555-010-9999", "ann@example.org"])
def test_a_category_that_holds_a_way_to_reach_someone_is_private(tmp_path, contact):
    source = with_column(tmp_path, ["ok", "stable", "seen", f"ask {contact} first", "ok"])
    assert source.data.features[-1].private


@pytest.mark.parametrize(
    ("cells", "hinted"),
    [
        ([f"{n} {'kg' if n % 2 else 'lb'}" for n in DRAWN], True),
        ([f"A-{n}" for n in DRAWN], False),
        ([n if n % 3 else f"PC {n}" for n in DRAWN], False),
    ],
)
def test_only_amounts_get_advice_on_units(tmp_path, cells, hinted):
    assert ("one unit" in " ".join(with_column(tmp_path, cells).audit.notices)) == hinted


def test_a_name_that_a_wrong_encoding_hides_points_to_encoding(tmp_path):
    text = plain().rename(columns={"label": "класс"}).to_csv(index=False).encode("cp1251")
    with pytest.raises(InputError, match=r"no such column.*`encoding`"):
        read(tmp_path, text, target="класс")


def test_numbers_among_a_few_words_are_numbers(tmp_path):
    cells = [n / 7 if n % 3 == 0 else "not tested" for n in range(ROWS)]
    column = report(with_column(tmp_path, cells), "x")
    assert (column.role, column.unreadable) == (Role.NUMBER, 106)


def test_words_among_a_few_numbers_are_categories(tmp_path):
    cells = [200 + n if n < 12 else ("Golf", "Polo", "Up")[n % 3] for n in range(ROWS)]
    assert report(with_column(tmp_path, cells), "x").role is Role.CATEGORY


def test_numbers_that_may_be_a_spreadsheets_dates_say_so(tmp_path):
    source = with_column(tmp_path, 45_000 + 9 * DRAWN, "seen")
    assert report(source, "seen").role is Role.NUMBER
    assert "put “date” in its name" in source.audit.notices[0]
    assert not with_column(tmp_path, 45_000 + 900 * DRAWN, "salary").audit.notices


def test_missing_by_column(tmp_path):
    text = "[data]\nmissing = { GLUCOSE = [0], 5 = ['none '] }"
    cells = {"glucose": ["0", "0.00", "?", "5", "7"] * 8, "kind": ["none", "a", "b", "NA", "0"] * 8}
    table = plain(labels=(0, 1), **cells, children=[0, 1, 2, 0] * 10)
    source = read(tmp_path, table, missing=parse_settings(text, tmp_path).data.missing)
    gaps = as_frame(source).isna().sum()
    assert gaps[gaps > 0].to_dict() == {"glucose": 24, "kind": 16}
    assert (len(as_frame(source)), report(source, "glucose").unreadable) == (40, 0)
    with pytest.raises(InputError, match=r"`missing` names `glucos`.*Did you mean"):
        read(tmp_path, table, missing={"glucos": ("0",)})
    with pytest.raises(InputError, match="or a list by column"):
        parse_settings("[data]\nmissing = { glucose = '0' }", tmp_path)


@pytest.mark.parametrize("labels", [(0, 1), (0, 1, 2), (0.0, 1.0)])
def test_a_list_in_missing_may_not_erase_class_0(tmp_path, labels):
    with pytest.raises(InputError, match=r"erase the class `0.*missing = \{ \w+ = \["):
        read(tmp_path, plain(labels=labels), missing=("0",))


def test_a_list_in_missing_that_marks_labels_says_so(tmp_path):
    source = read(tmp_path, plain(labels=(1, 2, 1, 2, -999)), missing=("-999",))
    assert source.data.classes == ("1", "2")
    assert "makes gaps of some labels" in " ".join(source.audit.warnings)


def test_an_empty_list_in_missing_is_a_change_of_settings(tmp_path):
    usual, none = (parse_settings(f"[data]\n{line}", tmp_path) for line in ("", "missing = []"))
    assert usual.flat() != none.flat()


def test_arff_declares_categories_and_the_target(tmp_path):
    rows = "".join(f"{n % 7}.5,{n % 3},{n % 2}\n" for n in range(40))
    header = "@relation r\n@attribute a real\n@attribute b {0,1,2}\n@attribute c {0,1}\n@data\n"
    source = read(tmp_path, header + rows, "t.arff", target=None)
    assert [each.role for each in source.audit.columns] == [Role.NUMBER, Role.CATEGORY, Role.TARGET]
