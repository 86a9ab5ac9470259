"""What a generated note quotes from another is published only if that other is."""

import random
import re
import shutil

import pytest
from support.browser import committed_vault
from support.sites import PRIVATE, export_files, export_vault, parse_html, text_of, texts

from vaultgen.obsidian.properties import parse_properties, split_note
from vaultgen.site.export import plan_site

FOOTER = "\n\n---\n\nPrevious: [[Open]]\n"
QUOTING = {
    "a description": ("Home.md", "1. [[Open]]: kept\n2. [[Secret]]: zebra\n   zebra\n3. last"),
    "a Markdown link": (
        "Home.md",
        "1. [Open](Open.md): kept\n2. [Secret](Secret.md): zebra\n3. last",
    ),
    "warnings": (
        "Home.md",
        "kept\n\n> [!warning]\n> - zebra\n>\n> [[Secret]] has the details.\n\nlast",
    ),
    "a way in": ("Home.md", "kept\n\nBegin with [[Secret]], and follow the zebra.\n\nlast"),
    "a summary": ("Home.md", "kept\n\n**[[Secret]]** says on one page which zebra.\n\nlast"),
    "a verdict": (
        "Home.md",
        "kept\n\n## Zebra\n\nZebra.\n\n[[Secret]] says what follows.\n\nZebra\n\n## B\n\nlast",
    ),
    "a figure": ("Home.md", "kept\n\n![[zebra.svg]]\n\n*Zebra: see [[Secret]].*\n\nlast"),
    "aims": ("Home.md", "kept\n\n> - zebra\n\nTry yourself on the [[Secret|exercises]].\n\nlast"),
    "cards": (
        "Reference/Flashcards.md",
        "## Open\n\nFrom [[Open]].\n\nkept\n\n## Zebra\n\nFrom [[Secret]].\n\nZebra?\n?\n"
        "```\n## zebra\n```\n\n### Zebra\n\n%% zebra\n\n## zebra\n\nzebra %%\n\n## Mine\n\nlast",
    ),
    "cards whose link was deleted": (
        "Reference/Flashcards.md",
        "kept\n\n## Secret\n\nZebra?\n?\nzebra\n\n## Mine\n\nlast",
    ),
    "formulas": (
        "Reference/Formula+Sheet.md",
        "## A\n\nkept\n\n**Zebra**, from [[Secret]]:\n\n$$\nzebra\n$$\n\nwhere zebra.\n\n"
        "**B**, from [[Open]]:\n\nlast\n\n**Zebra**, from [[Secret]]:\n\nzebra",
    ),
    "results": (
        "Reference/What+Changed.md",
        "| a | b |\n|---|---|\n| [[Open]]: c | kept |\n| [[Secret]]: zebra | zebra |\n| d | last |",
    ),
    "problems": (
        "solutions/models",
        "These are the worked solutions of [[Secret]], kept to the last.\n\n## 1. Zebra\n\nzebra",
    ),
}


@pytest.mark.parametrize("source", [PRIVATE, "---\n[unreadable\n---\n", None, ""])
@pytest.mark.parametrize("form", QUOTING)
def test_a_quotation_goes_with_its_source_and_the_rest_stays(tmp_path, form, source):
    note_id, body = QUOTING[form]
    files = {"Home.md": f"---\nvaultgen_id: {note_id}\n---\n{body}{FOOTER}", "Open.md": ""}
    files |= {"vaultgen.toml": "", "zebra.svg": "<svg/>", "Embeds.md": "![[Home]]"}
    site = export_files(tmp_path, files | ({} if source is None else {"Secret.md": source}))
    unknown_source = source is None and "[[Secret" not in body and "(Secret" not in body
    assert bool(site.mentions("zebra")) == (source == "" or unknown_source)
    assert re.search("kept.*last.*Previous", text_of(site.article()))
    assert not any("lacks" in problem for problem in site.report.problems)


def test_a_note_that_a_person_wrote_is_left_whole(tmp_path):
    site = export_files(tmp_path, {"Home.md": "1. [[Secret]]: my words", "Secret.md": PRIVATE})
    assert text_of(site.article()) == "Secret: my words"


def test_published_rows_go_with_the_note_that_embeds_them(tmp_path):
    files = {
        "vaultgen.toml": "data.publish_rows = true",
        "Home.md": "![[B]]",
        "Lesson.md": "---\nvaultgen_id: Lesson.md\npublish: false\n---\n![[A]] ![[B]]",
        "Rows/A.md": "---\nvaultgen_id: Rows/A.md\n---\nzebra",
        "Rows/B.md": "---\nvaultgen_id: Rows/B.md\n---\ngiraffe",
    }
    site = export_files(tmp_path, files)
    assert site.mentions("zebra") == []
    assert "rows/b.html" in site.mentions("giraffe")


def test_home_keeps_neither_the_verdict_nor_the_description_of_withheld_findings(
    tmp_path, default_vault
):
    vault = shutil.copytree(default_vault, tmp_path / "vault")
    findings = vault / "Findings.md"
    properties = parse_properties(split_note(findings.read_text(encoding="utf-8"))[0])
    told = [f"{properties['cv_score']:.4f}", "does best", str(properties["description"])[1:20]]

    def home():
        return text_of(parse_html(plan_site(vault).files["index.html"].decode()))

    before = home()
    findings.write_bytes(findings.read_bytes().replace(b"---\n", b"---\npublish: false\n", 1))
    after = home()
    assert [(words in before, words in after) for words in told] == [(True, False)] * 3


def test_home_sends_nobody_to_a_withheld_note(tmp_path, default_notes):
    def ways_in(folder, properties):
        files = {"Home.md": default_notes["Home.md"], "vaultgen.toml": ""}
        ways = ["Models Recap.md", "Classification Models.md", "Try It Yourself.md"]
        files |= dict.fromkeys(ways, properties)
        (tmp_path / folder).mkdir()
        article = export_files(tmp_path / folder, files).article()
        return [text_of(item) for item in article.find(".//ul")]

    revise, learn, experiment = ways_in("open", "")
    assert revise.endswith("slides: Models Recap.")
    assert "beginning with Classification Models" in learn
    assert "Try It Yourself" in experiment
    assert ways_in("withheld", PRIVATE) == [
        "Learn it all. Read the notes in the order below. Each links to the next at its foot."
    ]


@pytest.mark.parametrize(
    ("withheld", "named"),
    [
        ([], "Foundations, Evaluation, Models and Beyond Binary."),
        (["Foundations", "Models"], "Evaluation and Beyond Binary."),
        (["Evaluation", "Models", "Beyond Binary"], "Foundations."),
        (["Foundations", "Evaluation", "Models"], "Beyond Binary."),
        (["Foundations", "Evaluation", "Models", "Beyond Binary"], None),
    ],
)
def test_home_lists_only_the_recaps_and_reports_that_are_published(tmp_path, withheld, named):
    vault = committed_vault()
    files = {"Home.md": (vault / "Home.md").read_bytes(), "vaultgen.toml": ""}
    files |= {note.name: "" for note in vault.glob("Re[cs]*/*.md")}
    files |= {f"{chapter} Recap.md": PRIVATE for chapter in withheld}
    files["Random Forest Results.md"] = PRIVATE
    article = export_files(tmp_path, files).article()
    ways_in = [text.replace(" Recap", "") for text in texts(article, ".//li") if "recaps" in text]
    assert [text.partition("slides: ")[2] for text in ways_in] == ([named] if named else [])
    assert "Support Vector Classifier Results." in text_of(article)
    assert "Random Forest Results" not in text_of(article)


def phrases(page):
    """Every run of nine words in a page's description and text."""
    parts = [*page.iterfind(".//p[@class='lede']"), page.find(".//article")]
    words = re.findall(r"\w+", " ".join(" ".join(part.itertext()) for part in parts))
    return {" ".join(words[at : at + 9]) for at in range(len(words) - 8)}


@pytest.mark.parametrize("built", ["now", "and committed"])
def test_no_phrase_of_a_withheld_lesson_is_on_the_site_of_a_real_vault(tmp_path, request, built):
    """Knows none of the wordings: a phrase that only one lesson has must go with that lesson."""
    original = request.getfixturevalue("default_vault") if built == "now" else committed_vault()
    vault = shutil.copytree(original, tmp_path / "vault")

    def exported():
        site = export_vault(vault, tmp_path / "site")
        assert site.report.problems == []
        notes = [file for file in site.folder.rglob("*.html") if file.stem != "index"]
        pages = [site.folder / "index.html", *notes]
        return {page.stem: phrases(site.page(page)) for page in pages if "tags" not in page.parts}

    before = exported()
    lessons = sorted(vault.glob("[FEMB]*/*.md"))
    for note in [vault / "Findings.md", *random.Random(0).sample(lessons, len(lessons) // 2)]:
        note.write_bytes(note.read_bytes().replace(b"---\n", b"---\npublish: false\n", 1))
    after = exported()

    gathering = {"index", "flashcards", "formula-sheet", "concept-map"}
    private = set().union(*(before[name] for name in before.keys() - after.keys()))
    private -= set().union(*(after[name] for name in after.keys() - gathering))
    for name in gathering:
        assert before[name] & private, f"{name} quotes some of them"
        assert sorted(after[name] & private) == [], name
