import json

import pytest
from support.sites import POINTS, PRIVATE, SVG, export_files, text_of, write_files


def card(name, file):
    return {"id": name, "type": "file", "file": file, "x": 0, "y": 0, "width": 99, "height": 99}


@pytest.mark.parametrize("switch", ["publish: false", "draft: true"])
def test_a_private_note_is_nowhere_in_the_site(tmp_path, switch):
    secret = f"---\n{switch}\ntags: [zebra]\nowner: zebra\naliases: [zebra]\n---\n"
    secret += "## Part\nA zebra. #zebra/tag [[Home]] ![[zebra.svg]] ![[zebra.canvas]] ^b"
    edge = {"id": "e", "fromNode": "a", "toNode": "b", "label": "zebra"}
    canvas = {"nodes": [card("a", "Home.md"), card("b", "Zebra/Plan.md")], "edges": [edge]}
    site = export_files(
        tmp_path,
        {
            "Home.md": "[[Plan]] ![[Plan]] ![[Plan#Part]] ![[Plan#^b]] ![[All.base]]",
            "Zebra/Plan.md": secret,
            "zebra.svg": SVG,
            "zebra.canvas": "{}",
            "Map.canvas": json.dumps(canvas),
            "All.base": "views:\n  - type: table\n    order: [file.path, owner]",
        },
    )
    assert site.mentions("zebra") == []
    assert site.report.problems == []
    assert f"  Zebra/Plan.md: {switch}" in site.report.lines()


@pytest.mark.parametrize(
    "start",
    [
        '---\npublish: "false"\n---\n',
        "---\nPublish: no\n---\n",
        "---\npublish:\n---\n",
        "---\ndg-publish: false\n---\n",
        "---\npublish: maybe\n---\n",
        "---\npublish: true\ndraft: yes\n---\n",
        "\ufeff---\r\npublish: false\r\n---\r\n",
        '---\n{"publish": false}\n---\n',
    ],
)
def test_anything_short_of_a_clear_yes_withholds(tmp_path, start):
    site = export_files(tmp_path, {"Home.md": "", "A.md": start + "zebra"})
    assert site.mentions("zebra") == []
    assert [file.path for file in site.report.withheld] == ["A.md"]


@pytest.mark.parametrize(
    "note",
    [
        b"---\ntitle: [zebra\n---\nzebra",
        b"---\npublish:false\n---\nzebra",
        b"---\npublish: false\npublish: true\n---\nzebra",
        b"---\ntags: [a]\npublish: false\nzebra",
        b"\n---\npublish: false\n---\nzebra",
        b"---\na: 1\n---\n---\ndraft: true\n---\nzebra",
        b"caf\xe9 zebra",
        (PRIVATE + "zebra").encode("utf-16-le"),
    ],
)
def test_a_note_that_cannot_be_read_is_withheld_and_named(tmp_path, note):
    site = export_files(tmp_path, {"Home.md": "![[A]]", "A.md": note})
    assert site.mentions("zebra") == []
    (problem,) = site.report.problems
    assert problem.startswith("A.md: not published, because")


def test_notes_that_say_yes_or_only_speak_of_drafts_are_published(tmp_path):
    notes = {
        "A.md": "---\npublish: true\ndraft: false\n---\n",
        "B.md": "Write this:\n```\n---\npublish: false\n---\n```",
        "C.md": "Draft: no one has read it.",
    }
    assert export_files(tmp_path, notes).report.pages == 3


def test_comments_are_gone_and_code_is_whole(tmp_path):
    home = (
        "a %%zebra%% b <!-- zebra -->\n\n%%\n# zebra\n\n```python\n%%time\nzebra\n```\n"
        "![[zebra.svg]] #zebra [[zebra]]\n%%\n\n```python\n%%time\nf()\n```\n\n"
        "`%%c%%` $5 %%zebra$%%\n\n$$\nx %% zebra %%\n$$\n\n"
        "> [!tip] d %%zebra\n> zebra%%\n\ne %% zebra, never closed"
    )
    site = export_files(tmp_path, {"Home.md": home, "A.md": "![[Home]]", "zebra.svg": SVG})
    assert site.mentions("zebra") == []
    assert text_of(site.article()) == "a b%%time f() %%c%% $5xde"
    assert site.report.notices == ["Home.md:27: a comment is never closed, so the rest is left out"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=a.svg onerror=alert(1)>",
        "[x](javascript:alert(1))",
        '<a href=" JaVa&#x53;cript:alert(1)">x</a>',
        "[x](data:text/html,alert(1))",
        '<iframe srcdoc="<script>alert(1)</script>" src="javascript:alert(1)"></iframe>',
        "<iframe><script>alert(1)</script></iframe>",
        "<svg onload=alert(1)><script>alert(1)</script></svg>",
        '<div style="background:url(https://example.org/alert)" data-figure="alert">x</div>',
    ],
)
def test_nothing_in_a_note_can_run(tmp_path, text):
    article = export_files(tmp_path, {"Home.md": text, "a.svg": SVG}).article()
    assert not {element.tag for element in article.iter()} & {"script", "iframe", "svg"}
    assert not any("alert" in value for e in article.iter() for value in e.attrib.values())


def test_properties_are_text_and_bookkeeping_is_hidden(tmp_path):
    text = "<b>$x$ **y**"
    keys = ("title", "description", "aliases", "kind")
    home = "---\n" + "".join(f"{key}: '{text}'\n" for key in keys) + "vaultgen_id: zebra\n---\n"
    site = export_files(tmp_path, {"Home.md": home, "A.base": "views: [{order: [vaultgen_id]}]"})
    header = site.page().find(".//main/header")
    assert (text_of(header).count(text), header.find(".//b")) == (4, None)
    assert site.mentions("zebra") == []


def test_data_settings_code_and_hidden_files_stay_behind(tmp_path):
    names = ["vaultgen.toml", "m.py", "A.md.j2", "d.csv", "d.xlsx", "f.json", "p.html"]
    hidden = [".vaultgen/a.md", ".obsidian/b.png", ".trash/c.md"]
    home = " ".join(f'[[{n}]] ![[{n}]] <video src="{n}"></video>' for n in names + hidden)
    site = export_files(tmp_path, {"Home.md": home, **dict.fromkeys(names + hidden, "zebra")})
    assert site.mentions("zebra") == []
    assert [file.path for file in site.report.withheld] == names


def test_nothing_outside_the_vault_is_followed(tmp_path):
    outside = write_files(tmp_path / "outside", {"N.md": "zebra", "i.png": "zebra"})
    home = (
        f"![[../outside/N]] ![](../outside/i.png) ![]({outside.as_posix()}/i.png) ![[L]] ![[i.png]]"
    )
    vault = write_files(tmp_path / "vault", {"Home.md": home})
    (vault / "L.md").symlink_to(outside / "N.md")
    (vault / "folder").symlink_to(outside, target_is_directory=True)
    site = export_files(tmp_path, {})
    assert site.mentions("zebra") == []
    assert [file.path for file in site.report.withheld] == ["L.md", "folder"]


@pytest.mark.parametrize("publish", [False, "true", 1, None, True])
def test_a_figures_data_are_used_only_if_they_say_so(tmp_path, publish):
    data = json.dumps({**POINTS, "publish": publish, "extra": "giraffe"})
    site = export_files(tmp_path, {"Home.md": "![[f.svg]]", "f.svg": SVG, "f.json": data})
    assert site.mentions("zebra") == (["index.html"] if publish is True else [])
    assert site.mentions("giraffe") == []


def test_incomplete_figure_data_leave_the_still_figure(tmp_path):
    data = json.dumps({"kind": "threshold", "publish": True})
    site = export_files(tmp_path, {"Home.md": "![[f.svg]]", "f.svg": SVG, "f.json": data})
    assert site.report.problems == ['f.svg: the JSON beside it is unusable: it has no "positive"']
    assert site.article().find("div/img") is not None


@pytest.mark.parametrize("comment", ["%%\nzebra\n\nzebra\n%%", "<!--\nzebra\n\nzebra\n-->"])
@pytest.mark.parametrize(
    "stray", ["- ```\n  a", "1. a\n   ```\n   b\n2. c", "a\n\t```", "<div>\n~~~\n</div>"]
)
def test_a_stray_fence_shields_no_comment(tmp_path, stray, comment):
    site = export_files(tmp_path, {"Home.md": f"{stray}\n\n{comment}\n\n```\nf()\n```\nend"})
    assert site.mentions("zebra") == []
    assert text_of(site.article()).endswith("f() end")


def test_an_unclosed_comment_behind_a_stray_fence_is_named(tmp_path):
    site = export_files(tmp_path, {"Home.md": "- ```\n  a\n\nb %% zebra"})
    assert site.mentions("zebra") == []
    assert site.report.notices == ["Home.md:4: a comment is never closed, so the rest is left out"]


def test_what_only_a_private_canvas_holds_is_private(tmp_path):
    text = {**card("t", ""), "type": "text", "text": "![[zebra.base]] [[Shared.base]]"}
    files = {
        "Home.md": "[[Shared.base]]",
        "Plan.md": PRIVATE + "![[Outer.canvas]]",
        "Outer.canvas": json.dumps({"nodes": [card("a", "zebra.canvas")]}),
        "zebra.canvas": json.dumps({"nodes": [text, card("a", "Outer.canvas")]}),
        "zebra.base": "",
        "Shared.base": "",
    }
    site = export_files(tmp_path, files)
    assert site.mentions("zebra") == []
    assert site.hrefs() == ["shared.html"]


def test_a_linked_svg_is_shown_as_an_image_so_that_its_scripts_cannot_run(tmp_path):
    site = export_files(tmp_path, {"Home.md": "[[é b.svg]]", "F/é b.svg": SVG})
    assert site.hrefs() == ["f/%C3%A9-b.svg.html"]
    assert site.page("f/é-b.svg.html").find(".//img").get("src").startswith("%C3%A9-b.svg?")
