import json
import re
from urllib.parse import unquote

import pytest
from support.browser import committed_vault
from support.sites import SVG, export_files, text_of, texts

from vaultgen.obsidian.rows import ROWS_KEY
from vaultgen.site.vault import walk

RECALL = """Opening. ^first

## Formula
The formula.[^1]

### Example
An example.

## Formula
- one
- two ^item

| a |
|---|
| cell |

^table

[^1]: A footnote.
"""


def test_links_open_the_note_that_obsidian_would(tmp_path):
    notes = {"B/Recall.md": "", "Long/Recall.md": "", "Long/Here.md": "[[Recall]] [[b/recall]]"}
    site = export_files(tmp_path, {"Home.md": "[[recall]]", **notes})
    assert site.hrefs() == ["b/recall.html"]
    assert site.hrefs("long/here.html") == ["recall.html", "../b/recall.html"]


def test_links_to_headings_and_blocks(tmp_path):
    home = "## Top\n[[My Recall#formula#Example]] [[My Recall#^item|x]] [[#Top]] "
    home += "[a](My%20Recall.md#Example) [b](<My Recall.md>) [c](#top)"
    site = export_files(tmp_path, {"Home.md": home, "My Recall.md": RECALL})
    assert [link.removeprefix("my-recall.html") for link in site.hrefs()] == [
        *("#example", "#b_item", "#top", "#example", "", "#top")
    ]
    assert site.report.problems == []


def test_awkward_names_each_get_a_reachable_page(tmp_path):
    names = [
        "Why scale?",
        "Why scale",
        "Top 5% errors",
        "index",
        "é",
        "猫",
        "A/index",
        "graph",
        "+",
    ]
    if "\\" in str(tmp_path):
        names.remove("Why scale?")  # Windows has no such file
    notes = {f"{name}.md": f"I am {name}" for name in names}
    site = export_files(tmp_path, {"Home.md": " ".join(f"[[{name}]]" for name in names), **notes})
    reached = [text_of(site.article(unquote(link))) for link in site.hrefs("home.html")]
    assert reached == list(notes.values())


def test_a_name_that_is_not_utf_8_is_reported(tmp_path, monkeypatch):
    # Not every file system can hold such a name.
    monkeypatch.setattr(
        "vaultgen.site.vault.walk", lambda root: [*walk(root), ("caf\udce9.md", None)]
    )
    assert export_files(tmp_path, {"Home.md": ""}).report.problems == [
        "caf?.md: not published, because its name is not UTF-8. Rename it."
    ]


def test_other_schemes_are_left_as_they_are(tmp_path):
    urls = ["mailto:a@example.org", "obsidian://open?vault=A&file=B", "https://example.org/a_(b)"]
    site = export_files(tmp_path, {"Home.md": " ".join(f"[x]({url})" for url in urls)})
    assert (site.hrefs(), site.report.problems) == (urls, [])


def test_unresolved_links_are_marked_and_reported(tmp_path):
    home = "---\na: 1\n---\n[[Gone]]\n[[A#No]]\n![[gone.png]]\n![[A#^no]]\n[[TPR]]"
    site = export_files(tmp_path, {"Home.md": home, "A.md": "---\naliases: [TPR]\n---\n"})
    assert site.report.problems == [
        'Home.md:4: [[Gone]]: there is no note or file "Gone"',
        'Home.md:5: [[A#No]]: A.md has no heading "No"',
        'Home.md:6: ![[gone.png]]: there is no note or file "gone.png"',
        'Home.md:7: ![[A#^no]]: A.md has no block "^no"',
        'Home.md:8: [[TPR]]: there is no note or file "TPR"',
    ]
    assert sum("unresolved" in e.get("class", "") for e in site.article().iter()) == 5
    assert site.report.lines()[:2] == ["Exported 2 pages and 0 attachments.", "Problems (5):"]


def test_embeds_of_sections_blocks_and_notes(tmp_path):
    home = "\n\n".join(f"![[R{part}]]" for part in ("#Formula", "#^first", "#^item", "#^table", ""))
    article = export_files(tmp_path, {"Home.md": home, "R.md": RECALL}).article()
    section, first, item, table, whole = article.findall(".//div[@class='embed note']")
    assert texts(section, "p") == ["The formula.1", "An example."]
    assert "A footnote." in text_of(section)
    assert [text_of(embed) for embed in (first, item, table)] == ["Opening.R", "twoR", "acellR"]
    assert texts(whole, "h2") == ["Formula", "Formula"]
    ids = [element.get("id") for element in article.iter() if element.get("id")]
    assert len(ids) == len(set(ids))


def test_an_embedded_note_keeps_its_own_links(tmp_path):
    files = {"Home.md": "![[A/Part]]", "A/Part.md": "# H\n[[X]] [[#H]]", "A/X.md": "", "B/X.md": ""}
    assert export_files(tmp_path, files).hrefs() == ["a/x.html", "a/part.html#h", "a/part.html"]


def test_images_and_media(tmp_path):
    home = "![[a b.svg|The curve|300x200]] ![90](a%20b.svg) ![[s.mp3]] ![[v.mp4]] ![[p.pdf#page=2]]"
    home += '\n\n<img src="a b.svg" alt="Raw">\n\n<video src="v.mp4"></video>'
    media = {"F/a b.svg": SVG, "s.mp3": b"1", "v.mp4": b"2", "p.pdf": b"3", "unused.png": b"4"}
    site = export_files(tmp_path, {"Home.md": home, **media})
    article = site.article()
    for element in article.iterfind(".//*[@src]"):
        element.set("src", re.sub(r"\?v=\w+", "", element.get("src")))
    assert [image.attrib for image in article.iter("img")] == [
        {"src": "f/a-b.svg", "alt": "The curve", "width": "300", "height": "200"},
        {"src": "f/a-b.svg", "alt": "a b", "width": "90"},
        {"src": "f/a-b.svg", "alt": "Raw"},
    ]
    players = [e.get("src") for e in article.iter() if e.tag in ("audio", "video", "iframe")]
    assert players == ["s.mp3", "v.mp4", "p.pdf#page=2", "v.mp4"]
    assert site.report.attachments == 4
    assert not (site.folder / "unused.png").exists()


def test_a_video_on_another_site_becomes_a_link(tmp_path):
    video, image = "https://www.youtube.com/watch?v=a", "https://img.youtube.com/vi/a/0.jpg"
    site = export_files(tmp_path, {"Home.md": f"![]({video}) ![]({image})"})
    assert site.hrefs() == [video]
    assert [picture.get("src") for picture in site.article().iter("img")] == [image]


def test_notes_that_embed_each_other_are_named(tmp_path):
    site = export_files(tmp_path, {"A.md": "a ![[B]]", "B.md": "b ![[A]]"})
    assert site.report.problems == ["A.md and B.md embed each other; a link ends the circle"]
    assert text_of(site.article("a.html")).startswith("a b A")


@pytest.mark.slow
def test_a_tangle_of_embeds_ends(tmp_path):
    everything = "\n\n".join(f"![[n{number}]]" for number in range(6))
    site = export_files(tmp_path, {f"n{number}.md": everything for number in range(6)})
    assert "n0.md: too many embeds within embeds; the rest are links" in site.report.problems


def test_a_folder_of_a_bigger_vault_exports_alone(tmp_path):
    files = {"Home.md": "[[School/ML/Models/X]] [[ML/Home]] [[Other/X]]", "Models/X.md": ""}
    site = export_files(tmp_path, files, name="School/ML")
    assert site.hrefs() == ["models/x.html", "index.html", None]


def test_audio_and_video_by_url_get_a_player(tmp_path):
    home = " ".join(f"![](https://a.example/{name})" for name in ("a.mp3", "v.mp4?t=1", "p.pdf"))
    players = export_files(tmp_path, {"Home.md": home}).article().find("div")
    assert [player.tag for player in players] == ["audio", "video", "img"]


def test_each_embed_of_a_note_is_whole_whatever_was_embedded_before(tmp_path):
    note = "## Part\n\n3. one[^a]\n4. *two*[^b] ^two\n\n## Rest\n\n[^a]: First.\n\n[^b]: Second."
    embeds = {"A.md": "![[Note#^two]]", "B.md": "![[Note#Part]]", "C.md": "![[Note#^two]]"}
    site = export_files(tmp_path, {"Note.md": note} | embeds)
    assert texts(site.article("b.html"), ".//li/p") == [
        "one1",
        "two2",
        "First.↩\ufe0e",
        "Second.↩\ufe0e",
    ]
    for page in "a.html", "c.html":
        assert texts(site.article(page), ".//li/p") == ["two1", "Second.↩\ufe0e"]
        assert site.article(page).find(".//ol").get("start") == "4"


def test_an_interactive_figure_keeps_all_that_a_build_gave_it(tmp_path):
    files = {"Home.md": "![[figure.svg]]", "figure.svg": SVG}
    for file in committed_vault().glob("Figures/*.json"):
        given = json.loads(file.read_bytes())
        site = export_files(tmp_path, files | {"figure.json": file.read_bytes()})
        shown = json.loads(site.article().find(".//*[@data-figure]").get("data-figure"))
        assert given.keys() - shown.keys() == {"publish", ROWS_KEY, "vaultgen_hash", "vaultgen_id"}
