"""A table as people save it gives the clean file's result, or a message with the cause."""

import datetime
import io
import pickle
import subprocess
import sys
from zipfile import ZipFile

import pandas as pd
import pytest
from support.tables import as_frame, csv, plain, read, report, save, workbook

import vaultgen
from vaultgen.data.audit import Role
from vaultgen.data.table import limits, read_table
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

TABLE = plain(town=["Zürich", "Évora", "Bern", "Bern", "Bern"] * 8)
CLEAN = csv(TABLE)
HEADER, *LINES = CLEAN.splitlines(keepends=True)
BODY = "".join(LINES)

SAVED = {
    "semicolons": csv(TABLE, sep=";"),
    "decimal commas": csv(TABLE, sep=";", decimal=","),
    "quoted decimal commas": csv(TABLE, decimal=","),
    "tabs": csv(TABLE, sep="\t"),
    "bars": csv(TABLE, sep="|"),
    "spaces": csv(TABLE, sep=" "),
    "spaces and decimal commas": csv(TABLE, sep=" ", decimal=","),
    "aligned": TABLE.to_string(index=False),
    "padded": CLEAN.replace(",", " , "),
    "BOM and quotes": csv(TABLE, quoting=1).encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": csv(TABLE, sep="\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n") + ",,,\n  \n",
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey of 2024,,,\nSite:,north,,\n,,,\n" + CLEAN,
    "separator line": "sep=;\n" + csv(TABLE, sep=";"),
    "two header rows": "body,body,outcome,place\n" + CLEAN,
    "units": HEADER + "mm,g,,\n" + BODY,
    "totals": CLEAN + "Total,120000,40,\nSource: our survey\n",
    "comment": HEADER + "".join(LINES[:9]) + "# second day\n" + "".join(LINES[9:]),
    "joined files": HEADER + "".join(LINES[:9]) + HEADER + "".join(LINES[9:]),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in rows only": HEADER + BODY.replace("\n", ",\n"),
    "saved index": TABLE.to_csv(),
}


def same(source, expected=TABLE):
    found = as_frame(source).reset_index(drop=True)
    pd.testing.assert_frame_equal(found, expected, check_like=True, check_dtype=False)


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_text_files_give_the_clean_table(tmp_path, content):
    source = read(tmp_path, content)
    same(source)
    assumed = isinstance(content, bytes) and "ü".encode("cp1252") + b"r" in content
    assert ["read as Windows-1252" in each for each in source.audit.warnings] == [True] * assumed


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet"])
def test_typed_formats_equal_the_text_file(tmp_path, name):
    table = plain(
        seen=pd.date_range("2023-01-05", periods=40, freq="29h"),
        ratio=[1.234, 2.345, 17.125, None] * 10,
        comma=["1,5", "2,25", "7,5", "1,5", "3,75"] * 8,
    )
    typed = read(tmp_path, table, name)
    same(typed, as_frame(read(tmp_path, table)).reset_index(drop=True))
    assert as_frame(typed)["ratio"].max() == 17.125


def test_row_numbers_are_those_of_a_spreadsheet(tmp_path):
    source = read(tmp_path, "Title\n\n" + HEADER + LINES[0] + "\n" + "".join(LINES[1:]))
    assert list(as_frame(source).index[:3]) == [4, 6, 7]
    assert source.audit.skipped[0].rows == (1,)


def test_a_legacy_encoding_that_passes_for_windows_1252_is_never_read_in_silence(tmp_path):
    source = read(tmp_path, csv(plain(labels=("здоров", "болен"))).encode("cp1251"))
    assert "not in UTF-8" in source.audit.warnings[0]


RUSSIAN = plain(labels=("здоров", "болен")).rename(columns={"length": "рост"})


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ("cp1251", "cp1251"),
        ("cp1251", "Windows-1251"),
        ("koi8-r", "KOI8-R"),
        ("cp932", "shift_jis"),
        ("iso2022_jp", "iso-2022-jp"),
        ("utf-16-le", "utf-16-le"),
        ("utf-16", "utf-16"),
        ("utf-32", "utf-32"),
        ("utf-8-sig", "utf-8-sig"),
        ("utf-8", "cp1251"),  # Saved again as advised, with the key left in place.
    ],
)
def test_encoding_mends_a_legacy_file(tmp_path, saved, named):
    source = read(tmp_path, csv(RUSSIAN).encode(saved), encoding=named)
    same(source, RUSSIAN)
    assert source.audit.warnings == ()


def test_naming_windows_1252_ends_its_warning(tmp_path):
    assert read(tmp_path, CLEAN.encode("cp1252"), encoding="Windows-1252").audit.warnings == ()


@pytest.mark.parametrize("name", ["russian", "base64", "rot13", "unicode_escape", "idna", "a\0"])
def test_what_is_no_encoding_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"`encoding` names .* no encoding of text files"):
        read(tmp_path, CLEAN, encoding=name)


@pytest.mark.parametrize("name", ["utf-8", "ascii"])
def test_a_wrong_encoding_is_not_replaced_by_a_guess(tmp_path, name):
    with pytest.raises(InputError, match="it is not text in"):
        read(tmp_path, csv(RUSSIAN).encode("cp1251"), encoding=name)


@pytest.mark.parametrize("word", ["猫", "é", "Ü", "±5 µm", "—", "“a”", "€", "👩‍🔧", "m²"])
def test_a_lone_sign_does_not_change_the_encoding(tmp_path, word):
    text = csv(plain(labels=("a", word)))
    assert word in read(tmp_path, text).data.classes
    if word not in ("猫", "👩‍🔧"):
        assert word in read(tmp_path, text.encode("cp1252")).data.classes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (HEADER, "no rows"),
        (HEADER + ",,,\n", "no rows"),
        ("label\n" + "a\nb\n" * 9, "only one column"),
        (CLEAN + "1,5,2,no,Bern\n", "row 42 has 5 cells, but the table has 4"),
        (HEADER + "1,no\n" + BODY, "row 2 has 2 cells"),
        (HEADER + LINES[0] + '1,2,no,"Bern\n' + BODY, "row 3 has a quotation mark"),
        (BODY, "no header row.*--no-header"),
        ("<html><table>", "XML or HTML"),
        (bytes(range(1, 256)) * 9, "not text"),
        (csv(plain(labels=("健康、", "病気。"))).encode("cp932"), "not text in UTF-8"),
        (CLEAN.encode("utf-16-le"), "no byte-order mark"),
        (b"PK\3\4broken", "not a whole .xlsx"),
        (b"PAR1broken", "not a whole Parquet"),
        (b"\xd0\xcf\x11\xe0", "cannot be read as a workbook"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=rf"table\.csv: .*{cause}"):
        read(tmp_path, content)


def test_an_absent_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="irs: it cannot be opened"):
        read_table(tmp_path / "irs", DataSettings("irs"), 0)
    save(tmp_path, "[data]\nsource = 'irs'", "vaultgen.toml")
    with pytest.raises(InputError, match=r"no file or folder.*iris"):
        vaultgen.load(tmp_path)


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": " "}])
def test_no_header(tmp_path, options):
    text = csv(TABLE, header=False, **options)
    source = read(tmp_path, text, header=False, target="3")
    assert as_frame(source)["column 1"].tolist() == TABLE["length"].tolist()
    for target in ("3", "no", None):
        with pytest.raises(InputError, match="--no-header"):
            read(tmp_path, text, target=target)


def test_a_cell_that_equals_the_targets_position_does_not_choose_the_separator(tmp_path):
    text = csv(plain(length=[3.5, 4.5, 1.5, 2.25] * 10), header=False, sep=";", decimal=",")
    assert read(tmp_path, text, header=False, target="3").data.classes == ("no", "yes")


def test_a_table_of_words_with_no_header_is_noticed(tmp_path):
    with pytest.raises(InputError, match="--no-header"):
        read(tmp_path, "p,x,s\ne,b,s\ne,x,y\n" * 9, target="1")


def test_a_header_is_not_read_as_data(tmp_path):
    with pytest.raises(InputError, match="row 1 holds column names"):
        read(tmp_path, CLEAN, header=False, target="3")


def test_names_that_are_numbers(tmp_path):
    text = csv(plain(), header=["400", "410", "label"])
    assert [f.name for f in read(tmp_path, text).data.features] == ["400", "410"]
    text = csv(plain(labels=(0, 1)), header=["0", "1", "2"])
    assert read(tmp_path, text, target="2", header=True).about.target == "2"


def test_repeated_names_become_distinct(tmp_path):
    source = read(tmp_path, csv(plain(), header=["x", "x", "label"]))
    assert [feature.name for feature in source.data.features] == ["x", "x (2)"]
    with pytest.raises(InputError, match="two columns are named `label`"):
        read(tmp_path, csv(plain(), header=["x", "label", "label"]))


ROWS = [list(TABLE.columns), *TABLE.to_numpy().tolist()]


def test_the_sheet_with_the_table_is_found(tmp_path):
    notes = [["column", "meaning"], ["label", "the outcome"], ["mass", "grams"]]
    offset = [["Survey"], [], *([None, *row] for row in ROWS)]
    offset[5] = [*offset[5], None, "check this"]
    source = read(tmp_path, workbook(Notes=notes, Data=offset), "t.xlsx")
    same(source)
    assert as_frame(source).index[0] == 4
    assert "“Data”" in source.audit.form


def test_two_tables_in_a_workbook_need_a_choice(tmp_path):
    content = workbook(Old=ROWS[:21], New=ROWS)
    with pytest.raises(InputError, match=r"`Old`, `New` each hold.*sheet ="):
        read(tmp_path, content, "t.xlsx")
    same(read(tmp_path, content, "t.xlsx", sheet="new"))
    with pytest.raises(InputError, match="The sheets are `Old`, `New`"):
        read(tmp_path, content, "t.xlsx", sheet="Newer")


def altered(content, part, change):
    saved = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as old, ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return saved.getvalue()


def strict(xml):
    for old, new in (
        (b"spreadsheetml/2006/main", b"spreadsheetml/main"),
        (b"officeDocument/2006/relationships", b"officeDocument/relationships"),
    ):
        xml = xml.replace(b"schemas.openxmlformats.org/" + old, b"purl.oclc.org/ooxml/" + new)
    return xml


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("", strict),
        ("styles", lambda xml: xml.replace(b"<fill>", b"<fill/><fill>", 1)),
        ("styles", lambda xml: xml.replace(b'rgb="00000000"', b'rgb="black"')),
        ("core", lambda xml: b"no XML"),
        ("sheet1", lambda xml: xml.replace(b'ref="A1:D41"', b'ref="A1"')),
    ],
    ids=["strict", "empty fill", "odd colour", "broken properties", "wrong size"],
)
def test_workbooks_of_other_programs_are_read(tmp_path, part, change):
    content = workbook(Data=ROWS)
    assert altered(content, part, change) != altered(content, part, bytes)
    same(read(tmp_path, altered(content, part, change), "t.xlsx"))


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("sheet1", lambda xml: xml[: len(xml) // 2]),
        ("sheet1", lambda xml: xml.replace(b'r="A41"', b'r="XFD1000000"')),
        ("xl/workbook", lambda xml: b""),
        ("xl/workbook", lambda xml: xml.replace(b'"visible"', b'"hidden"')),
        ("rels", lambda xml: xml.replace(b"sheet1", b"gone")),
    ],
    ids=["cut off", "far cell", "no sheets", "all hidden", "lost sheet"],
)
def test_a_workbook_that_cannot_be_read_gets_a_message(tmp_path, part, change):
    with pytest.raises(InputError, match=r"the table again, as \.xlsx or CSV"):
        read(tmp_path, altered(workbook(Data=ROWS), part, change), "t.xlsx")


def test_an_error_in_a_workbook_is_reported_with_its_row(tmp_path):
    rows = [*ROWS[:5], ["#DIV/0!", *ROWS[5][1:]], *ROWS[6:]]
    (cell,) = report(read(tmp_path, workbook(Data=rows), "t.xlsx"), "length").examples
    assert (cell.row, cell.text) == (6, "#DIV/0!")


def test_a_bound_in_the_first_row_is_data(tmp_path):
    text = "level,label\n<0.1,0a\n" + "".join(f"0.{n * 7 % 9},{n % 2}a\n" for n in range(40))
    assert read(tmp_path, text).audit.skipped == ()


def test_parquet_types(tmp_path):
    table = plain(
        labels=(False, True),
        tags=[[1, 2]] * 40,
        kind=pd.Categorical(["a", "b", "c", None, "a"] * 8),
        day=[datetime.date(2024, 1 + n % 7, 3) for n in range(40)],
        at=pd.date_range("2024-01-01", periods=40, freq="5h", tz="UTC"),
        wait=pd.to_timedelta([90, 30, 45] * 13 + [None], unit="s"),
    )
    source = read(tmp_path, table.set_index(table.index.to_numpy() ** 2), "t.parquet")
    assert source.data.classes == ("False", "True")
    assert [column.role for column in source.audit.columns[3:]] == [
        *(Role.NESTED, Role.CATEGORY, Role.DATE, Role.DATE, Role.NUMBER, Role.ID)
    ]
    assert as_frame(source)["wait"].iloc[0] == 90 / 3600
    assert report(source, "kind").gaps == 8


def test_limits(tmp_path, monkeypatch):
    wide = ",".join(f"c{n}" for n in range(limits.MAX_COLUMNS)) + ",label\n"
    with pytest.raises(InputError, match="2,001 columns, and the limit is 2,000"):
        read(tmp_path, wide)
    with (tmp_path / "big.csv").open("wb") as file:
        monkeypatch.setattr(limits.check_bytes, "__defaults__", (10**6, False))
        file.truncate(3 * 10**6)
    with pytest.raises(InputError, match="it has 3 MB, and the limit is 1 MB"):
        read_table(tmp_path / "big.csv", DataSettings(), 0)
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    for name in ("t.csv", "t.xlsx", "t.parquet"):
        with pytest.raises(InputError, match="limit of 100 cells"):
            read(tmp_path, TABLE, name)


def test_too_many_classes_are_refused_before_the_end_of_the_file(tmp_path):
    rows = "".join(f"{n},kind {n % 150}\n" for n in range(2500))
    with pytest.raises(InputError, match="more than 100 classes"):
        read(tmp_path, "x,label\n" + rows + '1,"never closed')


def test_the_result_loads_without_pandas_or_scikit_learn(tmp_path):
    stored = pickle.dumps(read(tmp_path, TABLE.assign(odd=["1.5", "2", "NA", "3"] * 10)))
    code = (
        "import pickle, sys; pickle.load(sys.stdin.buffer);"
        "sys.exit(bool({'pandas', 'sklearn', 'pyarrow'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], input=stored).returncode == 0
