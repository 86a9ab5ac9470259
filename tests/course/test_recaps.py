import re

import pytest
from support.curriculum import EXERCISED, RECAP_PATHS, TOPICS
from support.sites import export_vault, texts

import vaultgen
from vaultgen.findings.home.reading_time import minutes
from vaultgen.notes.topic import Lesson
from vaultgen.obsidian.properties import split_note

MATH = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.S)


def screens(note):
    """Those of the lessons: without the opening and the footer."""
    return split_note(note)[1].split("\n\n---\n\n")[1:-1]


def sources(note):
    return re.findall(r"(?m)^From \[\[(.+)\]\]\.$", note)


@pytest.mark.parametrize("chapter", EXERCISED)
def test_each_lesson_has_a_screen_with_its_idea_figure_formula_and_trap(default_notes, chapter):
    recap = default_notes[f"Recaps/{chapter} Recap.md"]
    lessons = [t.title for t in TOPICS.values() if isinstance(t, Lesson) and t.chapter == chapter]
    assert sources(recap) == lessons
    for title, screen in zip(lessons, screens(recap), strict=True):
        (figure,) = re.findall(r"!\[\[.*\]\]", screen)
        assert figure in default_notes[f"{chapter}/{title}.md"]
        assert screen.count("$$") == 2
        assert screen.rpartition("\n")[2].startswith("**Trap.**")


@pytest.mark.parametrize("path", RECAP_PATHS)
def test_a_recap_has_at_most_1500_words(default_notes, path):
    assert len(MATH.sub("formula", split_note(default_notes[path])[1]).split()) <= 1500


def test_home_opens_on_three_ways_in_and_gives_each_lessons_time(default_notes):
    home = default_notes["Home.md"]
    ways = split_note(home)[1].split("\n\n")[1].split("\n")
    firsts = [re.search(r"\[\[(.+?)\]\]", way)[1] for way in ways]
    assert firsts == ["Foundations Recap", "Classification Models", "Try It Yourself"]
    timed = dict(re.findall(r"(?m)^\d+\. \[\[(.+?)\]\].* \((\d+) min\)$", home))
    assert set(timed) == {title for path in RECAP_PATHS for title in sources(default_notes[path])}
    assert all(2 <= int(each) <= 15 for each in timed.values())


def test_a_folded_callout_takes_no_reading_time():
    words = "word " * 540
    assert minutes(f"{words}\n\n> [!note]- Title\n> {words}\n") == 3
    assert minutes(f"{words}\n\n> [!note] Title\n> {words}\n") == 6


def test_a_teachers_choice_order_and_own_lesson_are_followed(tmp_path):
    vault = tmp_path / "vault"
    vault.mkdir()
    (vault / "Mine.md.j2").write_text("Long.\n\n> [!summary]\n> Short zebra.\n")
    (vault / "Silent.md.j2").write_text("No summary.\n")
    (vault / "vaultgen.toml").write_text(
        "[data]\nsource = 'iris'\n[course]\nlessons = ['F1 Score', 'Mine.md.j2', 'Silent.md.j2', "
        "'Precision and Recall', 'Dummy Classifier']\n[models.dummy]\n"
        "[models.other]\nestimator = 'sklearn.dummy.DummyClassifier'\n"
    )
    assert vaultgen.build(vault).problems == ()
    recaps = {path.stem: path.read_text(encoding="utf-8") for path in vault.glob("Recaps/*")}
    assert {name: sources(text) for name, text in recaps.items()} == {
        "Evaluation Recap": ["F1 Score", "Mine", "Precision and Recall"],
        "Models Recap": ["Dummy Classifier"],
    }
    assert screens(recaps["Evaluation Recap"])[1].endswith("Short zebra.")

    lesson = vault / "Evaluation/F1 Score.md"
    lesson.write_bytes(lesson.read_bytes().replace(b"---\n", b"---\npublish: false\n", 1))
    site = export_vault(vault, tmp_path / "site")
    recap = site.article("recaps/evaluation-recap.html")
    assert texts(recap, ".//h2") == ["Mine", "Precision and Recall"]
    assert site.mentions("towards the weaker") == site.mentions("f1-means") == []
    (deck,) = site.folder.rglob("*anki.txt")
    assert "F1" not in deck.read_text(encoding="utf-8")
    assert "says yes to everything" in deck.read_text(encoding="utf-8")
