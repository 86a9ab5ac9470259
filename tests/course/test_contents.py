"""Lessons come and go one at a time."""

import json
import os
import re
import shutil
import subprocess
import sys
from itertools import combinations

import pytest
from support.curriculum import TOPICS
from support.docs import examples
from support.files import replace_in
from support.reading import notes_of

from vaultgen.course.order import CHAPTERS
from vaultgen.environment.resources import NOTE_TEMPLATES, PACKAGE, TEMPLATES
from vaultgen.notes.topic import Lesson
from vaultgen.obsidian.canvas import Canvas
from vaultgen.planning.concept_map import PATH, concept_map
from vaultgen.planning.contents import Contents

TITLES = {topic.title for topic in TOPICS.values()} | {"Try It Yourself"}
LESSONS = [name for name, topic in TOPICS.items() if isinstance(topic, Lesson)]
FIGURES = "def bars(figure, counts):\n    figure.subplots().bar(counts._fields, counts)\n"


def test_every_record_names_a_chapter_and_notes_that_exist():
    for name, topic in TOPICS.items():
        assert topic.chapter in ("", *CHAPTERS), name
        assert {*topic.edges_in, *topic.edges_out} <= TITLES, name


def test_every_branch_of_the_prose_links_to_notes_that_exist():
    for path in NOTE_TEMPLATES.rglob("*.j2"):
        text = path.read_text(encoding="utf-8")
        assert set(re.findall(r"\[\[([A-Z][\w -]+)(?=\]\]|\\?\||#)", text)) <= TITLES, path


def test_a_chapter_that_grows_pushes_the_next_one_down_the_map():
    added = [Lesson(f"New {number}", "Foundations", print) for number in range(9)]
    topics = [topic for topic in TOPICS.values() if topic.title] + added
    nodes = json.loads(concept_map(Contents(topics, {}))[PATH])["nodes"]
    assert sum("/New " in node.get("file", "") for node in nodes) == 9
    for kind in ("file", "group"):
        for a, b in combinations((node for node in nodes if node["type"] == kind), 2):
            assert (
                a["x"] != b["x"] or a["y"] + a["height"] < b["y"] or b["y"] + b["height"] < a["y"]
            )


@pytest.fixture
def package(tmp_path_factory, default_vault):
    """A copy of vaultgen to edit. Its place is fixed, so that its templates compile only once."""
    copy = tmp_path_factory.getbasetemp() / "edited" / "vaultgen"
    shutil.copytree(PACKAGE, copy)
    shutil.copytree(TEMPLATES, copy / "templates", dirs_exist_ok=True)
    yield copy
    shutil.rmtree(copy)


def problems_of_a_build(package, vault):
    code = "import json, sys, vaultgen; print(json.dumps(vaultgen.build(sys.argv[1]).problems))"
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    command = [sys.executable, "-c", code, vault]
    return json.loads(subprocess.check_output(command, cwd=package.parent, env=environment))


@pytest.mark.slow
def test_the_manuals_lesson_joins_the_course(package, tmp_path):
    (package / "course/evaluation/counting").mkdir()
    (lesson,), (prose,) = (examples("docs/architecture.md", kind) for kind in ("python", "jinja"))
    (package / "course/evaluation/counting/lesson.py").write_text(lesson)
    (package / "course/evaluation/counting/figures.py").write_text(FIGURES)
    (package / "templates/notes/evaluation/counting.md.j2").write_text(prose)
    line = '"evaluation/calibration",'
    replace_in(package / "course/order.py", line, f'{line} "evaluation/counting",')

    assert problems_of_a_build(package, tmp_path) == []
    notes = notes_of(tmp_path)
    assert "There are 1,347 rows." in notes["Evaluation/Counting.md"]
    assert "Next: [[Counting]]" in notes["Evaluation/Calibration.md"]
    assert "[[Counting]]: How many." in notes["Home.md"]
    canvas = json.loads((tmp_path / PATH).read_bytes())
    (card,) = (node for node in canvas["nodes"] if node.get("file") == "Evaluation/Counting.md")
    assert [edge["label"] for edge in canvas["edges"] if edge["toNode"] == card["id"]] == ["needs"]


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_removed_by_the_reverse(package, tmp_path, default_notes, name):
    lesson = TOPICS[name]
    path = f"{lesson.chapter}/{lesson.title}.md"
    shutil.rmtree(package / "course" / name)
    (package / f"templates/notes/{name}.md.j2").unlink()
    replace_in(package / "course/order.py", f'"{name}",', "")

    problems = problems_of_a_build(package, tmp_path)
    notes = notes_of(tmp_path)
    if lesson.estimator and not lesson.stands_alone:  # The model keeps its report.
        assert (problems, set(notes)) == ([], set(default_notes))
        assert len(notes[path]) < len(default_notes[path])
    else:  # The build lists the sentences that still point to it.
        assert [problem for problem in problems if lesson.title not in problem] == []
        assert set(notes) == set(default_notes) - {path}


def test_no_arrow_passes_behind_a_card():
    canvas = Canvas()
    canvas.add_group("G", {(0, 0): "a", (1, 0): "b", (2, 0): "c", (1, 1): "d"}, "", "1")
    for end in "bcd":
        canvas.add_edge("a", end, end)
    assert [edge["label"] for edge in json.loads(canvas.to_bytes())["edges"]] == ["b", "d"]
