"""ARFF, JSON and archives give what the same table gives as CSV, or a message with the cause."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest
from support.tables import as_frame, csv, plain, read, report, save, workbook

from vaultgen.data.audit import Role
from vaultgen.data.table import limits
from vaultgen.data.table.files import read_raw_table
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

TABLE = plain(
    town=["Zürich", "St. John's, 5%", "Bern", None, "Bern"] * 8,
    ratio=[1.234, 2.345, 17.125, None] * 10,
)
TEXT = csv(TABLE).encode()
RECORDS = json.loads(TABLE.to_json(orient="records"))
LINES = TABLE.to_json(orient="records", lines=True, force_ascii=False)
HEAD = """% A survey.
@RELATION 'our survey'

@attribute length numeric
@attribute\t'mass'\tINTEGER % in grams
@attribute label{ 'no', 'yes' }
@attribute "town" {Zürich,'St. John\\'s, 5%',
   Bern}
@attribute ratio real
@Data
"""
ARFF = HEAD + TABLE.replace("St. John's, 5%", "TOWN").to_csv(
    index=False, header=False, na_rep="?", lineterminator="\n"
).replace("TOWN", r"'St. John\'s, 5%'")


def zipped(files, method=ZIP_DEFLATED):
    saved = io.BytesIO()
    with ZipFile(saved, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def tarred(content):
    saved, member = io.BytesIO(), tarfile.TarInfo("t.csv")
    member.size = len(content)
    with tarfile.open(fileobj=saved, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return saved.getvalue()


SAVED = {
    "ARFF": ARFF,
    "ARFF from Windows": ARFF.replace("\n", "\r\n").encode("utf-8-sig"),
    "ARFF with comments": ARFF.replace(",?\n", ",? % not measured\n%\n\n"),
    "ARFF with spaces": ARFF.replace(",no,", " , no ,\t").replace(",yes,", ',"yes",'),
    "JSON": json.dumps(RECORDS),
    "indented JSON": json.dumps(RECORDS, indent=2),
    "JSON with NaN": json.dumps(TABLE.to_dict("records")),
    "JSON without nulls": json.dumps([{k: v for k, v in r.items() if v} for r in RECORDS]),
    "JSON in any order": json.dumps([dict(reversed(RECORDS[0].items())), *RECORDS[1:]]),
    "JSON in an envelope": json.dumps({"count": 40, "results": RECORDS}),
    "JSON of pandas with a schema": TABLE.to_json(orient="table", index=False),
    "JSON Lines": LINES,
    "JSON Lines from PowerShell": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "gzip": gzip.compress(TEXT),
    "joined gzip": gzip.compress(TEXT[:99]) + gzip.compress(TEXT[99:]),
    "gzip of ARFF": gzip.compress(ARFF.encode()),
    "gzip of JSON Lines": gzip.compress(LINES.encode()),
    "zip": zipped({"t.csv": TEXT}),
    "zip from Finder": zipped(
        {"d/": "", "d/t.csv": TEXT, "d/.DS_Store": "x", "__MACOSX/d/._t.csv": "x"}
    ),
    "zip from Explorer": zipped({"d/t.csv": TEXT, "d/Thumbs.db": "x", "d/desktop.ini": "x"}),
    "zip with papers": zipped({"t.data": TEXT, "t.names": "x", "Index": "x", "README.txt": "x"}),
    "zip of a workbook": zipped(
        {"t.xlsx": workbook(Data=[list(TABLE), *(list(r.values()) for r in RECORDS)])}
    ),
    "zip of Parquet": zipped({"t.parquet": TABLE.to_parquet()}),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_each_format_gives_the_clean_table(tmp_path, content):
    found, clean = (as_frame(read(tmp_path, c)).reset_index(drop=True) for c in (content, TEXT))
    pd.testing.assert_frame_equal(found, clean, check_like=True)
    assert found["ratio"].max() == 17.125


REFUSED = {
    "sparse ARFF": (HEAD + "{0 1.5, 2 yes}\n", "sparse ARFF.*SparseToNonSparse"),
    "short ARFF row": (ARFF + "1,2,no\n", "line 51 does not hold 5 values"),
    "open quote in ARFF": (ARFF + "1,2,no,'Bern,3\n", "line 51 does not hold 5 values"),
    "relational ARFF": (ARFF.replace("real", "relational"), "line 9 is no ARFF attribute"),
    "open brace in ARFF": (ARFF.replace("Bern}", "Bern"), "`town` have no closing brace"),
    "ARFF with no data": (HEAD.replace("@Data", ""), "no `@data` line"),
    "ARFF with no rows": (HEAD, "no rows"),
    "cut JSON": (json.dumps(RECORDS)[:-1], "not valid JSON at line 1"),
    "cut JSON Lines": (LINES[:-9], "not valid JSON at line 40"),
    "JSON by column": (TABLE.to_json(), 'not one list of records.*orient="records"'),
    "JSON of lists": (TABLE.to_json(orient="values"), "record 1 is not an object"),
    "JSON with a key twice": ('[{"a": 1, "a": 2}]', "the key `a` twice"),
    "JSON with a comment": ("// Rows\n" + LINES, "not valid JSON at line 1"),
    "deep JSON": ("[" * 100_000, "nested too deeply"),
    "empty JSON": ("[]", "no rows"),
    "cut gzip": (gzip.compress(TEXT)[:-9], "not a whole"),
    "empty gzip": (gzip.compress(b""), "it is empty"),
    "cut zip": (zipped({"t.csv": TEXT})[:-30], "not a whole"),
    "empty zip": (zipped({}), "no table in it"),
    "zip of two": (zipped({"a.csv": TEXT, "b.csv": TEXT}), "several files: `a.csv`, `b.csv`"),
    "zip by bzip2": (zipped({"t.csv": TEXT}, ZIP_BZIP2), "unusual compression"),
    "zip in a zip": (zipped({"t.zip": zipped({"t.csv": TEXT})}), "inside another"),
    "tar.gz": (gzip.compress(tarred(TEXT)), "Unpack it first"),
    "bzip2": (bz2.compress(TEXT), "Unpack it first"),
    "xz": (lzma.compress(TEXT), "Unpack it first"),
    "Word": (zipped({"[Content_Types].xml": "<a/>"}), "cannot be read as a workbook"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda content: zipped({"t.csv": content}),
        lambda content: zipped({"[Content_Types].xml": content}),
    ],
    ids=["gzip", "zip", "workbook"],
)
def test_the_limit_on_size_applies_to_what_is_unpacked(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    with pytest.raises(InputError, match=r"unpacks to.*limit (is|of) [12] MB"):
        read(tmp_path, pack(bytes(3 * 10**6)))


@pytest.mark.parametrize("name", ["ARFF", "JSON", "JSON Lines", "gzip", "zip"])
def test_the_limit_on_cells_applies_to_every_format(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="limit of 100 cells"):
        read(tmp_path, SAVED[name])


def test_an_endless_line_is_refused_before_it_is_cut(tmp_path):
    with pytest.raises(InputError, match="a line passes the limit"):
        read(tmp_path, gzip.compress(b"," * limits.MAX_LINE, compresslevel=1))


def test_a_legacy_encoding_is_named_inside_an_archive_too(tmp_path):
    content = zipped({"d/t.csv": csv(TABLE).encode("cp1252")})
    audit = read(tmp_path, content).audit
    assert "“t.csv”" in audit.form
    assert "not in UTF-8" in audit.warnings[0]


def test_arff_declares_its_target_and_its_categories(tmp_path):
    head = "@relation r\n@attribute grade {1,2}\n@attribute 'seen on' date 'yyyy-MM-dd'\n"
    text = f"{head}@attribute note string\n@attribute sick {{0,1}}\n@data\n2,2024-01-31,'a b',0\n"
    grid = read_raw_table(save(tmp_path, text), DataSettings())
    assert grid.target == "sick"
    assert [(c.name, c.nominal, c.text(0)) for c in grid.columns] == [
        ("grade", True, "2"),
        ("seen on", False, "2024-01-31"),
        ("note", False, "a b"),
        ("sick", True, "0"),
    ]


@pytest.mark.parametrize("missing", [None, ("-999",)])
def test_a_gap_in_arff_is_reported_as_it_is_written(tmp_path, missing):
    source = read(tmp_path, ARFF, missing=missing)
    assert report(source, "town").markers == (("?", 8),)
    assert report(source, "ratio").markers == (("?", 10),)


def test_half_an_emoji_does_not_cost_the_file(tmp_path):
    grid = read_raw_table(save(tmp_path, '[{"note": "fine \\ud83d"}]'), DataSettings())
    assert grid.columns[0].text(0) == "fine ?"


def test_objects_within_a_record_become_columns_and_lists_are_left_out(tmp_path):
    records = [
        {"label": r["label"], "tags": [n], "body": {"mass": r["mass"]} if n else None}
        for n, r in enumerate(RECORDS)
    ]
    source = read(tmp_path, json.dumps(records))
    assert [column.name for column in source.audit.columns] == ["label", "tags", "body.mass"]
    assert report(source, "tags").role is Role.NESTED
    assert as_frame(source)["body.mass"].loc[2:].tolist() == TABLE["mass"].tolist()[1:]
