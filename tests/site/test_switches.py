"""Which notes say that they are private, and which files show a user's rows."""

import json

import pytest
from support.sites import POINTS, PRIVATE, SVG, export_files, text_of

from vaultgen.obsidian.rows import Mark, marked
from vaultgen.site.export import export


@pytest.mark.parametrize(
    "above",
    [
        "# Diary\n",
        "%% to do %%\n",
        "<!-- a -->\n\n",
        "Some words.\n\nMore.\n",
        "---\na: 1\n---\n# Diary\n",
        "```\nnever closed\n",
        "```\ncode\n```\n",
        "%%\n",
    ],
)
@pytest.mark.parametrize(
    "block",
    [
        PRIVATE,
        "---\ntags:\n  - a\n\nPublish: No # for now\nb: 1\n---\n",
        "---\r\ndraft: 'yes'\r\n---\r\n",
        "---\npublish:\n---\n",
        '---\n{"a": 1, "private": true}\n---\n',
        "+++\ndraft = true\n+++\n",
        "—\npublish: no\n—\n",
        "publish:: false\n",
    ],
)
def test_a_misplaced_switch_withholds_the_note(tmp_path, above, block):
    site = export_files(tmp_path, {"Home.md": "![[A]]", "Rows/A.md": above + block + "zebra"})
    assert site.mentions("zebra") == []
    (problem,) = site.report.problems
    assert problem.startswith("Rows/A.md: not published, because line")


@pytest.mark.parametrize(
    "text",
    [
        "---\npublished: 2024-03-01\n---\n",
        "---\npublished: 2024-03-01T10:00:00+01:00\n---\n",
        '---\npublished: "March 1, 2024"\n---\n',
        "A paper.\n\nPublished: 2024\n\nPeer reviewed.\nDraft: yes\n",
        "Draft: 1\n",
        "Author: A\nPublished: 2024-03-01\n",
        "Before.\n\n---\n\nPrivate: these schools charge fees.\n\n---\n",
        "Write `publish: false` there.\n\n`draft: true`\n",
        "> ```yaml\n> ---\n> publish: false\n> ---\n> ```\n",
    ],
)
def test_dates_prose_and_examples_are_no_switches(tmp_path, text):
    site = export_files(tmp_path, {"Home.md": text + "\ngiraffe"})
    assert "giraffe" in text_of(site.article())


@pytest.mark.parametrize("value", ["not before 2027", "no", "", "2024 maybe"])
def test_what_is_no_date_stays_a_switch(tmp_path, value):
    site = export_files(tmp_path, {"Home.md": "", "A.md": f"---\npublished: {value}\n---\nzebra"})
    assert site.mentions("zebra") == []


def test_a_digital_garden_publishes_only_what_is_marked(tmp_path):
    files = {
        "Home.md": "---\ndg-publish: true\n---\n![[Diary]] [[Used.base]]",
        "Diary.md": "zebra",
        "Other.md": "---\npublish: true\n---\nzebra",
        "Used.base": "",
        "zebra.canvas": "{}",
    }
    site = export_files(tmp_path, files)
    assert (site.mentions("zebra"), site.report.pages, site.report.problems) == ([], 2, [])
    assert all("dg-publish: true" in file.reason for file in site.report.withheld)


@pytest.mark.parametrize(
    "note", ["# T\n---\ndg-publish: true\n---", "---\na: {{b}}\ndg-publish: true\n---"]
)
def test_a_garden_stays_opt_in_if_its_mark_cannot_be_read(tmp_path, note):
    assert export_files(tmp_path, {"A.md": note, "Diary.md": "zebra"}).mentions("zebra") == []


@pytest.mark.parametrize(
    "text",
    [
        "# T\n\npublish: false (for now)",
        "Mood ok [private:: true]",
        "Title ---publish: false\n---",
        "---\ndg_publish: false\n---",
        "---\nmeta:\n  publish: false\n---",
        "---\ntags:\n  - publish:false\n---",
    ],
)
def test_a_near_miss_withholds_a_note_or_a_card(tmp_path, text):
    card = {"id": "a", "type": "text", "text": text + "\nzebra"}
    group = {"id": "b", "type": "group", "label": "g %%zebra%%"}
    nodes = [node | dict.fromkeys(("x", "y", "width", "height"), 9) for node in (card, group)]
    files = {"A.md": text + "\nzebra", "C.canvas": json.dumps({"nodes": nodes})}
    assert export_files(tmp_path, files).mentions("zebra") == []


def test_publish_true_is_no_sign_of_opting_in(tmp_path):
    files = {"A.md": "---\npublish: true\n---\n", "B.md": ""}
    assert export_files(tmp_path, files).report.pages == 2


def figure(word):
    return SVG.replace("/>", f"><text>{word}</text></svg>\n").encode()


STAMP = b"<!-- vaultgen_id: Figures/f.svg vaultgen_hash: h1 -->\n"
PRIVATE_POINTS = POINTS | {"publish": True, "private_rows": True}
ROW_FILES = {
    "a row note": {"N.md": "---\npublish: true\nvaultgen_id: Rows/A.md\n---\nzebra"},
    "its copy without an id": {"N.md": "---\ntags: [machine_learning/rows]\n---\nzebra"},
    "a figure": {"f.svg": marked(figure("zebra"), Mark(private=True))},
    "with a stand-in": {"f.svg": marked(figure("zebra"), Mark(True, figure("giraffe")))},
    "an unmarked figure": {"f.svg": figure("zebra") + STAMP},
    "a figure's points": {"f.json": json.dumps(PRIVATE_POINTS)},
}
HOME = {"Home.md": '![[N]] ![[f.svg]] [[f.svg]] <video src="f.svg">', "N.md": "", "f.svg": SVG}


@pytest.mark.parametrize("kind", ROW_FILES)
@pytest.mark.parametrize(
    ("settings", "published"),
    [
        ('[data]\nsource = "a.csv"\npublish_rows = true', True),
        ('[data]\nsource = "a.csv"\npublish_rows = false', False),
        ('[data]\nsource = "a.csv"\npublish_rows = "true"', False),
        ('[data]\nsource = "a.csv"', False),
        ("[data]\npublish_rows = true\nbroken", False),
        (None, False),
    ],
)
def test_rows_follow_the_settings_as_they_are_now(tmp_path, kind, settings, published):
    files = HOME | ROW_FILES[kind] | ({"vaultgen.toml": settings} if settings else {})
    assert bool(export_files(tmp_path, files).mentions("zebra")) == published


def test_the_nearest_settings_count(tmp_path):
    files = {"vaultgen.toml": "data.publish_rows = true", "ML/vaultgen.toml": "", "Home.md": ""}
    files["ML/Rows/N.md"] = ROW_FILES["a row note"]["N.md"]
    assert export_files(tmp_path, files).mentions("zebra") == []


def test_a_stand_in_takes_the_place_of_a_figure_and_says_so(tmp_path):
    site = export_files(tmp_path, HOME | ROW_FILES["with a stand-in"])
    assert sorted(site.mentions("giraffe")) == ["f.dark.svg", "f.svg"]
    assert site.article().find(".//small[@class='without-rows']") is not None
    assert [file.path for file in site.report.withheld] == ["f.svg"]


@pytest.mark.parametrize(
    ("built_on", "record", "published"),
    [("mnist", "h1", True), ("a.csv", "h1", False), ("mnist", "h2", False)],
)
def test_an_unmarked_figure_goes_out_only_if_built_on_a_public_set(
    tmp_path, built_on, record, published
):
    state = {
        "format": 1,
        "settings": {"data.source": json.dumps(built_on)},
        "files": {"Figures/f.svg": {"hash": record, "retired": False}},
    }
    files = {"vaultgen.toml": 'data.source = "mnist"', ".vaultgen/state.json": json.dumps(state)}
    site = export_files(tmp_path, HOME | ROW_FILES["an unmarked figure"] | files)
    assert bool(site.mentions("zebra")) == published


def test_rows_that_were_published_go_with_the_next_export(tmp_path):
    files = HOME | ROW_FILES["a row note"] | ROW_FILES["a figure"]
    site = export_files(tmp_path, files | {"vaultgen.toml": "data.publish_rows = true"})
    (tmp_path / "vault" / "vaultgen.toml").write_text("data.publish_rows = false")
    export(tmp_path / "vault", site.folder)
    assert site.mentions("zebra") == []
