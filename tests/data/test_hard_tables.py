"""Tables as surveys, statistics programs and other spreadsheets save them."""

import io
import struct
import zipfile

import numpy as np
import pytest
from support.tables import as_frame, csv, plain, read, read_column, report, save

from vaultgen.commands.predict.input import read_new_rows
from vaultgen.data.audit import Doubt, Role, SuspicionKind
from vaultgen.data.table.files import read_raw_table
from vaultgen.errors import InputError
from vaultgen.evaluation.inspection.plane import choose_plane
from vaultgen.settings import DataSettings


def test_a_quotation_mark_between_tabs_is_part_of_the_text(tmp_path):
    cells = ['"Yes" she said', '"opened here', "plain", 'closed there"', '"a ""quoted"" cell"']
    text = "".join(f"{'ab'[at % 2]}\t{cell}\n" for at, cell in enumerate(cells * 4))
    table = read_raw_table(save(tmp_path, text), DataSettings(target="1", header=False))
    found = [table.columns[1].text(row) for row in range(len(table.numbers))]
    assert found == [*cells[:4], 'a "quoted" cell'] * 4


def test_a_quoted_cell_between_tabs_may_still_span_lines(tmp_path):
    table = plain(note=["one\ntwo", "three\tfour", "five", "five"] * 10)
    assert len(as_frame(read(tmp_path, csv(table, sep="\t")))) == 40


def test_numbers_among_many_codes_are_codes_and_are_not_drawn(tmp_path):
    numbers = 100_000 * (np.arange(200) % 2) + 37 * (np.arange(200) % 150)
    tickets = [f"PC {each}" if at % 4 == 0 else str(each) for at, each in enumerate(numbers)]
    source = read(tmp_path, plain(200, ticket=tickets[:150] + tickets[:50]))
    ticket = report(source, "ticket")
    assert (ticket.role, ticket.doubt, ticket.unreadable) == (Role.CATEGORY, Doubt.GROUP, 0)
    assert set(choose_plane(source.data).names) == {"length", "mass"}


PAIRS = ["1", "2", "3", "4", "1,2", "1,3", "1,4", "2,3", "2,4", "3,4", "4,5"]


@pytest.mark.parametrize("cells", [PAIRS, [*PAIRS, "2,4,5"], ["1", "1, 3", "2, 4, 5"]])
def test_ticked_answers_are_no_numbers(tmp_path, cells):
    source = read_column(tmp_path, cells, rows=120)
    assert set(as_frame(source)["x"]) == set(cells)


@pytest.mark.parametrize(
    "cells", ["1 1,3 1,7 2 2,3 2,7 3 3,3 3,7 4", "1 1,5 2 2,5 3 3,5 4 4,5", "1,25 2,75 3,25 4,75"]
)
def test_marks_and_ratings_with_decimal_commas_stay_numbers(tmp_path, cells):
    source = read_column(tmp_path, cells.split(), rows=120)
    assert set(as_frame(source)["x"]) == {float(c.replace(",", ".")) for c in cells.split()}


def survey(heading="Response", rows=40):
    lines = ["Respondent ID,Do you cycle?,Which do you own?,,,Gender"]
    lines.append(f",{heading},Helmet,Lock,Lights,{heading}")
    for at in range(rows):
        owns = ["Helmet" * (at % 3 == 0), "Lock" * (at % 4 < 2), "Lights" * (at % 5 < 2)]
        answers = ["No", "Yes"][at % 2], *owns, ["Male", "Female"][at % 7 < 3]
        lines.append(",".join([str(9000 + 7 * at), *answers]))
    return "\n".join(lines)


@pytest.mark.parametrize("target", ["Do you cycle?", "2"])
@pytest.mark.parametrize("heading", ["Response", ""])
def test_a_surveys_two_rows_of_names_are_one_header(tmp_path, heading, target):
    source = read(tmp_path, survey(heading), target=target)
    owns = [f"Which do you own? - {each}" for each in ("Helmet", "Lock", "Lights")]
    assert list(as_frame(source)) == [*owns, "Gender", "label"]
    assert source.data.spellings == ("No", "Yes")
    assert as_frame(source).index.tolist() == list(range(3, 43))
    assert source.audit.skipped == ()
    new = read_new_rows(save(tmp_path, survey(heading, 6), "new.csv"), source, DataSettings())
    assert new[0].numbers.tolist() == list(range(3, 9))


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    cells = ("".join(f"{cell(value)}</table:table-cell>" for value in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


def xls(rows):
    """One sheet of BIFF8 records, as the only stream of a compound file."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def part(kind, records):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + records + record(0xA)

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, str):
            return record(0x204, place + struct.pack("<HB", len(value), 0) + value.encode())
        return record(0x203, place + struct.pack("<d", value))

    def book(offset):
        return part(5, record(0x85, struct.pack("<IHBB", offset, 0, 4, 0) + b"Data"))

    def entry(name, kind, child, start, size):
        written = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBiii36xiQ", written, len(written), kind, 1, -1, -1, child, start, size
        )

    cells = b"".join(cell(r, c, v) for r, row in enumerate(rows) for c, v in enumerate(row))
    stream = (book(len(book(0))) + part(0x10, cells)).ljust(4096, b"\0")
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    folder = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, len(stream))
    sectors = header.ljust(512, b"\xff"), chains.ljust(512, b"\xff"), folder.ljust(512, b"\0")
    return b"".join([*sectors, stream])


@pytest.mark.parametrize("write", [ods, xls])
def test_older_and_open_workbooks_give_what_the_csv_gives(tmp_path, write):
    content = write([list(plain()), *plain().to_numpy().tolist()])
    source = read(tmp_path, content, f"table.{write.__name__}")
    assert source.data.digest == read(tmp_path, plain()).data.digest
    assert source.audit.form == "the sheet “Data” of a workbook"


def stata(version):
    saved = io.BytesIO()
    plain().to_stata(saved, version=version)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"$FL2@(#) SPSS DATA FILE" + bytes(range(256)), "an SPSS data file.*Export"),
        (stata(114), "a Stata data file.*export delimited"),
        (stata(118), "a Stata data file.*export delimited"),
        (np.random.default_rng(0).bytes(5000), "binary data"),
    ],
    ids=["SPSS", "Stata 10", "Stata 14", "unknown"],
)
def test_a_binary_file_is_named_and_gets_no_advice_on_encodings(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(tmp_path, content)
    assert "encoding" not in str(refusal.value).partition("table.csv")[2]


def test_usual_zeros_pass_and_a_few_negative_counts_are_named(tmp_path):
    rows = np.arange(300)
    mortgage, experience = np.where(rows % 3, 0, 75 + rows), np.r_[-1, -1, -2, rows[3:] % 41]
    audit = read(tmp_path, plain(300, mortgage=mortgage, experience=experience)).audit
    found = [(each.column, each.kind, each.count) for each in audit.suspicious_values]
    assert found == [("experience", SuspicionKind.NEGATIVE, 3)]
    assert not any("impossible" in finding for finding in audit.warnings)


def test_huge_numbers_are_left_out_for_their_size(tmp_path):
    source = read_column(tmp_path, [f"{1 + at / 50}e39" for at in range(40)])
    assert report(source, "x").role is Role.HUGE
    assert any("“x” (its numbers pass 1e30" in notice for notice in source.audit.notices)
