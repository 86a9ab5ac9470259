import json

import pytest
from support.sites import SVG, export_files, text_of, texts

MODELS = {
    "Models/SGD.md": "---\ntags: [ml/model]\nf1: 0.7\nclass: linear\n---\n",
    "Models/KNN.md": '---\ntags: [ml/model]\nf1: 0.925\nsee: "[[SGD]]"\n---\n',
    "Models/Failed.md": "#ml/model",
    "Other.md": "---\nf1: 1\n---\n",
}
BASE = """
filters:
  and: ['file.hasTag("ml/model")']
formulas:
  pct: '(f1 * 100).round(0)'
properties:
  note.f1: {displayName: F1 <score>}
views:
  - {type: table, name: Short, limit: 1}
  - type: table
    name: Ranking
    order: [file.name, f1, formula.pct, see]
    sort: [{property: f1, direction: DESC}]
"""


def test_a_base_is_a_table_of_linked_notes(tmp_path):
    site = export_files(tmp_path, {**MODELS, "M.base": BASE, "Home.md": "![[M.base#Ranking]]"})
    assert [texts(row, "*") for row in site.article().iter("tr")] == [
        ["Name", "F1 <score>", "pct", "see"],
        ["KNN", "0.925", "93", "SGD"],
        ["SGD", "0.700", "70", ""],
        ["Failed", "", "", ""],
    ]
    assert site.hrefs()[:2] == ["models/knn.html", "models/sgd.html"]
    assert texts(site.article("m.html"), ".//h2") == ["Short", "Ranking"]
    assert site.report.problems == site.report.notices == []


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("f1 > 0.8 && f1 != 1", ["KNN"]),
        ('!file.hasTag("ml") && note["f1"] || class == "linear"', ["SGD", "Other"]),
        ('file.inFolder("vault/Models") && file.name.startsWith("F")', ["Failed"]),
        ('if(file.hasProperty("see"), true, false)', ["KNN"]),
        ({"not": ['file.inFolder("Models")', "f1.isEmpty()"]}, ["Other"]),
        ({"or": ['tags.contains("x")', "f1 - 1 == 0"]}, ["Other"]),
    ],
)
def test_filters(tmp_path, rule, names):
    home = f"```base\n{json.dumps({'filters': rule})}\n```"
    assert texts(export_files(tmp_path, {**MODELS, "Home.md": home}).article(), ".//td") == names


@pytest.mark.parametrize(
    ("base", "notice", "tables"),
    [
        ("filters: file.mtime > now()", "cannot evaluate file.mtime", 0),
        ("views: [{sort: [{property: file.mtime}]}]", "The order needs", 1),
        ("formulas: {a: formula.a}\nviews: [{order: [f1, formula.a]}]", "A column needs", 1),
        ("views: [{type: cards}]", "The cards layout is shown as a table", 1),
        ("views: [{groupBy: {property: f1}}]", "groupBy is not shown", 1),
    ],
)
def test_other_base_syntax_gives_a_notice(tmp_path, base, notice, tables):
    site = export_files(tmp_path, {**MODELS, "M.base": base})
    article = site.article("m.html")
    assert notice in text_of(article)
    assert notice in site.report.notices[0]
    assert (len(article.findall(".//table")), site.report.problems) == (tables, [])


RECENT = 'file.mtime > now() - "7d"'


@pytest.mark.parametrize(
    ("view", "names"),
    [
        ({"filters": {"or": [RECENT, "f1 > 0.8"]}}, ["KNN", "Other"]),
        ({"filters": f"{RECENT} || f1 > 0.8"}, ["KNN", "Other"]),
        ({"filters": {"or": ["/^S/.matches(file.name)", {"xor": []}, "f1 == 1"]}}, ["Other"]),
        ({"filters": {"not": [{"and": [RECENT, 'file.inFolder("Models")']}]}}, ["Other"]),
        ({"filters": f'!({RECENT} && file.inFolder("Models"))'}, ["Other"]),
        ({"filters": {"and": ["f1 > 0.8", RECENT]}}, []),
        ({"filters": {"not": [RECENT, "f1 > 0.8"]}}, []),
        ({"filters": {"not": "see"}}, []),
        ({"filters": ["f1 > 0.8"]}, []),
        ({"filters": {"or": [RECENT, "f1 > 0.8"]}, "limit": 2}, ["KNN"]),  # Failed may be first.
    ],
)
def test_a_filter_that_is_unknown_costs_only_the_rows_that_it_decides(tmp_path, view, names):
    site = export_files(tmp_path, MODELS | {"M.base": json.dumps({"views": [view]})})
    article = site.article("m.html")
    assert texts(article, ".//td") == names
    [notice] = texts(article, ".//p")
    assert notice.startswith("Rows may be missing" if names else "This view needs Obsidian")
    assert notice in site.report.notices[0]


SHELF = {
    "Shelf/Novels.md": "---\nera: modern\n---\n![[Shelf.base]]",
    "Dune.md": '---\nkinds: ["[[Shelf/Novels|books]]", "[[Unwritten]]"]\nera: modern\n---\n',
    "Emma.md": '---\nkinds: "[[novels]]"\n---\n',
    "Essay.md": '---\nkinds: "[[Novels of old]]"\n---\nSee [[Novels]].',
    "Diary.md": '---\nkinds: ["[[Novels]]"]\npublish: false\n---\n',
    "Novels of old.md": "",
}


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ('kinds.contains(link("Novels"))', ["Dune", "Emma"]),
        ("list(kinds).contains(this)", ["Dune", "Emma"]),
        ("kinds.containsAny(link(this.file.name), 3)", ["Dune", "Emma"]),
        ('kinds.contains(link("unwritten"))', ["Dune"]),
        ("kinds == this.file.asLink()", ["Emma"]),
        ("era == this.era && file != this.file", ["Dune"]),
        ("file.hasLink(this.file)", ["Dune", "Emma", "Essay"]),
        ("this.file.backlinks.contains(file)", ["Dune", "Emma", "Essay"]),
        ("file.backlinks.length == 3", ["Novels"]),
    ],
)
def test_a_link_equals_every_link_to_its_file_and_this_is_the_embedding_note(tmp_path, rule, names):
    site = export_files(tmp_path, SHELF | {"Shelf.base": json.dumps({"filters": rule})})
    assert texts(site.article("shelf/novels.html"), ".//td") == names
    assert site.report.notices == site.mentions("Diary") == []


def test_each_note_that_embeds_a_base_gets_its_own_rows(tmp_path):
    files = {"Shelf.base": "filters: kinds.contains(this)", "Novels of old.md": "![[Shelf.base]]"}
    site = export_files(tmp_path, SHELF | files)
    assert texts(site.article("novels-of-old.html"), ".//td") == ["Essay"]
    assert texts(site.article("shelf/novels.html"), ".//td") == ["Dune", "Emma"]


def test_what_is_unknown_costs_only_its_column_or_its_sort(tmp_path):
    view = {"order": ["file.name", "file.ctime"], "limit": 1}
    view["sort"] = [{"property": "file.mtime"}, {"property": "f1", "direction": "DESC"}]
    site = export_files(tmp_path, MODELS | {"M.base": json.dumps({"views": [view]})})
    assert texts(site.article("m.html"), ".//td") == ["Other", "KNN", "SGD", "Failed"]
    assert len(site.report.notices) == 2


@pytest.mark.parametrize(("part", "address"), [("#^idea", "a.html"), ("#Far", "a.html#far")])
def test_a_cards_title_leads_to_a_title(tmp_path, part, address):
    card = {"id": "a", "type": "file", "file": "A.md", "subpath": part}
    canvas = json.dumps({"nodes": [card | {"x": 0, "y": 0, "width": 9, "height": 9}]})
    site = export_files(tmp_path, {"A.md": "One\n## Far\nTwo ^idea", "M.canvas": canvas})
    assert site.hrefs("m.html")[0] == address
    assert "Two" in text_of(site.article("m.html"))


def test_a_canvas_is_a_map_of_links(tmp_path):
    nodes = [
        {"type": "file", "file": "vault/A.md", "subpath": "#Part", "color": "1"},
        {"type": "text", "text": "**See** [[A]] %%zebra%%<script>x</script>", "color": "url(x)"},
        {"type": "file", "file": "f.svg"},
        {"type": "link", "url": "javascript:x"},
        {"type": "group", "label": "<Group>"},
    ]
    box = {"y": -50, "width": 200, "height": 100}
    canvas = {
        "nodes": [{"id": str(n), "x": 300 * n, **box, **node} for n, node in enumerate(nodes)],
        "edges": [{"id": "e", "fromNode": "0", "toNode": "1", "label": "then"}],
    }
    files = {"A.md": "Before.\n## Part\nInside.", "f.svg": SVG, "M.canvas": json.dumps(canvas)}
    site = export_files(tmp_path, files)
    article = site.article("m.html")
    assert site.hrefs("m.html") == ["a.html#part", "a.html#part", "a.html"]
    assert texts(article, ".//div[@class='embed note']/p") == ["Inside."]
    assert text_of(article) == "<Group> APartInside.A See A javascript:x then"
    assert article.find(".//path").get("d") == "M300,150C340,150 360,150 400,150"
    assert site.mentions("zebra") == site.mentions("url(x)") == []


def test_a_damaged_canvas_or_base_is_named(tmp_path):
    site = export_files(tmp_path, {"A.canvas": '{"nodes": [{}]}', "B.base": "views: ["})
    assert [problem.partition(":")[0] for problem in site.report.problems] == ["A.canvas", "B.base"]
