"""`[course] lessons` picks and orders the lessons."""

import json
import re

import pytest
from support.docs import examples
from support.reading import notes_of, properties

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.check import check
from vaultgen.notes.assembly import assemble_notes
from vaultgen.notes.note import Draft, WrittenNote
from vaultgen.obsidian.properties import split_note
from vaultgen.planning import planner
from vaultgen.planning.concept_map import PATH
from vaultgen.settings.config import parse_settings

MODELS = "[models.dummy]\n[models.knn]\n[models.lda]\n"
KNN, LDA = "K Nearest Neighbors", "Linear Discriminant Analysis"
RESULTS = [f"{title} Results" for title in ("Dummy Classifier", KNN, LDA)]
SHEETS = ["Formula Sheet", "Flashcards"]
LAST = ["Training Cost", "Experiments", "What Changed"]


def choose(vault, lessons, models=MODELS):
    (vault / "vaultgen.toml").write_text(f"[course]\nlessons = {json.dumps(lessons)}\n{models}")


def built(vault):
    """The notes by title, in reading order."""
    assert vaultgen.build(vault).problems == ()
    assert check(vault).problems == []
    notes = {path.rpartition("/")[2][:-3]: text for path, text in notes_of(vault).items()}
    order = {title: properties(notes[title])["order"] for title in notes}
    return dict(sorted(notes.items(), key=lambda note: order[note[0]]))


@pytest.fixture
def asked(monkeypatch, default_vault):
    """The functions of all jobs that builds ask for, cached or not."""
    functions, explain = set(), planner.explain

    def spy(scheduler, *more):
        functions.update(name for key in scheduler.keys for name in key.function.split())
        return explain(scheduler, *more)

    monkeypatch.setattr(planner, "explain", spy)
    return functions


def lessons_behind(functions):
    paths = (name.split(".") for name in functions if name.startswith("vaultgen.course."))
    return {path[3] for path in paths if path[2] != "examples"}


def test_the_whole_vault_follows_the_list(tmp_path, asked):
    choose(tmp_path, ["roc curve", LDA, "The Dataset", "BAYES RULE"])
    notes = built(tmp_path)
    listed = ["ROC Curve", LDA, "The Dataset", "Bayes Rule"]
    chapters = "Foundations", "Evaluation", "Models"
    taught = ["ROC Curve", "Evaluation Recap", "Evaluation Exercises", LDA, "Models Recap"]
    taught += ["Models Exercises", *listed[2:], "Foundations Recap"]
    findings = ["Dummy Classifier", KNN, "Model Comparison", "Findings"]
    order = ["Home", *taught, "Foundations Exercises", *findings, *SHEETS, *LAST, *RESULTS]
    order += [f"{chapter} Solutions" for chapter in chapters]
    assert list(notes) == order
    assert [re.findall(r"Next: \[\[(.+)\]\]", text) for text in notes.values()] == [
        *([title] for title in order[1:]),
        [],
    ]
    on_home = re.findall(r"(?m)^\d+\. \[\[(.+?)\]\]", notes["Home"])
    assert on_home == [title for title in order[1:] if title not in RESULTS]
    assert lessons_behind(asked) == {"roc_curve", "lda", "bayes_rule"}
    assert "^scores" in notes[KNN]
    for sheet in SHEETS:
        sources = list(dict.fromkeys(re.findall(r"[Ff]rom \[\[(.+?)\]\]", notes[sheet])))
        assert sources[:4] == listed
    cards = [node.get("file", "") for node in json.loads((tmp_path / PATH).read_bytes())["nodes"]]
    assert {card.partition("/")[2][:-3] for card in cards if card} == {*listed, *findings[:3]}

    site = tmp_path.parent / f"{tmp_path.name}-site"
    assert main(["export", str(tmp_path), str(site)]) == 0
    sidebar = (site / "index.html").read_text(encoding="utf-8").partition('class="sidebar"')[2]
    folders = re.findall(r">(Foundations|Evaluation|Models)<", sidebar)
    assert folders[:3] == ["Evaluation", "Models", "Foundations"]


def test_an_empty_list_gives_findings_only(tmp_path, asked):
    choose(tmp_path, [])
    notes = built(tmp_path)
    models = ["Dummy Classifier", KNN, LDA]
    assert list(notes) == [
        "Home",
        "The Dataset",
        *models,
        "Model Comparison",
        "Findings",
        *LAST[1:],
        *RESULTS,
    ]
    assert not (tmp_path / PATH).exists()
    assert lessons_behind(asked) == set()
    assert not re.search(
        r"\[!question]|Test yourself|Training Cost|Uncertainty of a Score", "".join(notes.values())
    )
    assert "roc-curve" not in notes["Home"]
    assert "## Gallery" not in notes["Home"]
    (tmp_path / "Mine.md.j2").write_text(examples(tmp_path / "Home.md", "jinja")[0])
    assert vaultgen.build(tmp_path).problems == ()


def test_a_dropped_lesson_keeps_its_edits_and_comes_back(tmp_path, default_vault):
    choose(tmp_path, ["ROC Curve", "F1 Score", KNN])
    built(tmp_path)
    edited = [tmp_path / "Evaluation/ROC Curve.md", tmp_path / f"Models/{KNN}.md"]
    for path in edited:
        path.write_bytes(path.read_bytes().replace(b"^idea\n", b"^idea\n\nMy own words.\n"))

    def bodies():
        return [split_note(path.read_text(encoding="utf-8"))[1] for path in edited]

    before = bodies()

    choose(tmp_path, [])
    assert "course.lessons is []" in check(tmp_path).problems[0]
    assert vaultgen.build(tmp_path).problems == ()
    assert not (tmp_path / "Evaluation/F1 Score.md").exists()
    assert all(b"My own words." in path.read_bytes() for path in edited)
    assert b"No longer updated" in edited[0].read_bytes()

    choose(tmp_path, ["ROC Curve", "F1 Score", KNN])
    built(tmp_path)
    assert bodies() == before


def test_a_models_lesson_brings_each_model_of_its_kind(tmp_path, default_vault):
    knn = 'estimator = "sklearn.neighbors.KNeighborsClassifier"'
    models = f'[models.lda]\n[models.a]\ntitle = "Near"\n{knn}\n[models.b]\ntitle = "Far"\n{knn}\n'
    choose(tmp_path, [KNN, LDA], models)
    assert list(built(tmp_path))[1:4] == ["Near", "Far", LDA]
    choose(tmp_path, ["far", LDA, KNN], models)
    assert list(built(tmp_path))[1:4] == ["Far", LDA, "Near"]


@pytest.mark.parametrize(
    ("course", "said"),
    [
        ('lessons = ["ROC Curv"]', "Did you mean `ROC Curve`?"),
        ('lessons = ["Trees"]', "Did you mean `Trees.md.j2`?"),
        ('lessons = ["ROC Curve", "roc curve"]', "twice"),
        ('lessons = ["Trees.md.j2", "./trees.md.j2"]', "twice"),
        ('lessons = ["Tres.md.j2"]', "Did you mean `Trees.md.j2`?"),
        ('lessons = ["../Trees.md.j2"]', "no such template"),
        ('lessons = ["Random Forest"]', "none is a RandomForestClassifier"),
        ('lessons = "ROC Curve"', "must be a list"),
        ('python = { "Trees.md.j2" = "tree.py" }', "Did you mean `trees.py`?"),
        ('python = { "Tree.md.j2" = "trees.py" }', "Did you mean `Trees.md.j2`?"),
        ('python = { Trees.md.j2 = "trees.py" }', "all in quotes"),
    ],
)
def test_a_bad_choice_is_refused_before_any_job(tmp_path, capsys, monkeypatch, course, said):
    monkeypatch.delattr(planner.Scheduler, "run")
    (tmp_path / "vaultgen.toml").write_text(f"[course]\n{course}\n{MODELS}")
    (tmp_path / "Trees.md.j2").touch()
    (tmp_path / "trees.py").touch()
    assert main(["build", str(tmp_path)]) == 2
    assert said in capsys.readouterr().err
    assert not (tmp_path / "Home.md").exists()


def test_only_a_choice_counts_as_a_setting(tmp_path):
    def course(text):
        return {k: v for k, v in parse_settings(text, tmp_path).flat().items() if "course" in k}

    assert course("") == course("[course]") == {}
    assert course("[course]\nlessons = []") == {"course.lessons": "[]"}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[[Gone]], [[gone|it]]", "Gone, it"),
        ("[[Gone#Part]], [[Gone#^id|it]]", "Gone, it"),
        ("![[Gone#^id]]", "Gone"),
        ("| a |\n|---|\n| [[Gone#Part\\|it]] |", "| a |\n|---|\n| it |"),
        ("[it](Gone.md)", "it"),
        ("[[Old#Part|it]]", "[[New#Part|it]]"),
        ("`[[Gone]]` [[Gone Too]]", "`[[Gone]]` [[Gone Too]]"),
    ],
)
def test_a_link_to_an_absent_lesson_becomes_text(written, shown):
    note = WrittenNote("A", "", "", {}, Draft(), body=f"Idea.\n\n{written}")
    assert f"\n\n{shown}\n\n" in assemble_notes([note], {"Gone": None, "Old": "New"}, False)["A.md"]


@pytest.mark.parametrize("title", ["Old", "New"])
def test_a_link_into_the_lesson_that_a_models_note_lacks_becomes_text(title):
    links = f"[[{title}#Lesson|it]] [[{title}#Scores]] [[{title}#^idea]] [[{title}]]"
    note = WrittenNote("A", "", "", {}, Draft(), body=f"Idea.\n\n{links}")
    model = WrittenNote("New", "", "", {}, Draft(), body="Idea.\n\n## Scores")
    bound = assemble_notes([note, model], {"Old": "New"}, False, ["New"])["A.md"]
    assert "\n\nit [[New#Scores]] [[New#^idea]] [[New]]\n\n" in bound
