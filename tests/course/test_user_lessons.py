"""A user's own lessons, starting from the manual's example."""

import json

import pytest
from support.docs import examples
from support.files import replace_in, snapshot
from support.sites import Exported

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.check import check
from vaultgen.obsidian.parse import parse
from vaultgen.obsidian.rows import read_mark
from vaultgen.planning.concept_map import PATH
from vaultgen.plots.theme import PAPER, class_colour

PAGE = "docs/own-course.md"
FIGURE = "Figures/Trees - accuracy-by-depth.svg"
ALONE = '[course]\nlessons = ["Trees.md.j2"]\npython = { "Trees.md.j2" = "trees.py" }\n'


@pytest.fixture
def vault(tmp_path, default_vault):
    (vault := tmp_path / "vault").mkdir()
    (vault / "vaultgen.toml").write_text(f"{ALONE}[models.lda]\n")
    (vault / "trees.py").write_text(examples(PAGE, "python")[0])
    (vault / "Trees.md.j2").write_text(examples(PAGE, "jinja")[0])
    return vault


def text(vault, path):
    return (vault / path).read_text(encoding="utf-8")


def redone(vault):
    """For each job of the lesson that a build runs, whether it draws."""
    report = vaultgen.build(vault)
    assert report.problems == ()
    return [job.drawing for job in report.recomputed if job.subject == "Trees"]


def test_the_manuals_lesson_takes_its_place_in_the_course(vault):
    (vault / "vaultgen.toml").write_text(examples(PAGE, "toml")[1])
    redone(vault)
    note = text(vault, "Trees.md")
    assert "1, 2, 4, 8 and 16 reach at best 8" in note
    assert "Previous: [[Foundations Exercises]] · Next: [[Random Forest]]" in note
    assert (
        "4. [[Trees]]: How deep a decision tree should grow." in parse(text(vault, "Home.md")).text
    )
    card = "Why not judge a tree on its training rows?\n?\nA deep tree can learn them by heart."
    assert card in text(vault, "Reference/Flashcards.md")
    assert "Trees.md" in [node.get("file") for node in json.loads(text(vault, PATH))["nodes"]]
    assert all(colour in text(vault, FIGURE) for colour in (PAPER, class_colour(0)))
    assert check(vault).problems == []
    assert vaultgen.build(vault).changes is None


def test_only_an_edit_to_the_code_runs_it_again(vault):
    (vault / "depths.py").write_text("DEPTHS = [1, 3]\n")
    replace_in(vault / "trees.py", "[1, 2, 4, 8, 16]", "DEPTHS")
    replace_in(vault / "trees.py", "def compute", "from depths import DEPTHS\ndef compute")
    assert redone(vault) == [False, True]
    replace_in(vault / "trees.py", "def compute", "# A comment.\ndef compute")
    replace_in(vault / "Trees.md.j2", "one question", "a question")
    assert redone(vault) == []

    (vault / "depths.py").write_text("DEPTHS = [1, 5]\n")
    assert [problem.partition(":")[0] for problem in check(vault).problems] == ["depths.py"]
    assert redone(vault) == [False, True]
    assert "1 and 5 reach" in text(vault, "Trees.md")
    assert not (vault / "__pycache__").exists()

    replace_in(vault / "vaultgen.toml", '["Trees.md.j2"]', "[]")
    (vault / "depths.py").write_text("raise SystemExit\n")
    assert redone(vault) == []
    assert not (vault / "Trees.md").exists()
    assert not (vault / FIGURE).exists()


def test_a_template_alone_is_a_lesson_and_can_replace_a_built_in_one(vault):
    lessons = '["week 1/cross-validation.md.j2", "Feature Scaling"]'
    (vault / "vaultgen.toml").write_text(f"[course]\nlessons = {lessons}\n[models.lda]\n")
    (vault / "Trees.md.j2").write_text("Plain, with [[Home]].\n")
    (vault / "Mine.md").touch()
    (vault / "Week 1").mkdir()
    (vault / "Week 1/Cross-Validation.md.j2").write_text(
        "---\npython: trees.py\n---\n# Folds\n\nSee [[ROC Curve#^auc|the area]].\n\n"
        '{{ formula("Recall") }}\n\n> [!question] Where?\n> In [[Mine]] and [[#Folds]].\n\n'
        "%%\n> [!question] Hidden?\n> Yes.\n%%\n"
    )
    (vault / "trees.py").write_text("raise SystemExit")
    redone(vault)
    assert "See the area." in text(vault, "Week 1/Cross-Validation.md")
    assert "**Recall**, from [[Cross-Validation]]" in text(vault, "Reference/Formula Sheet.md")
    cards = text(vault, "Reference/Flashcards.md")
    assert "Where?" in cards
    assert "Hidden?" not in cards
    assert text(vault, "Trees.md").endswith("Plain, with [[Home]].\n")
    assert check(vault).problems == []


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("trees.py", "max(scores)", "1 / 0", "trees.py, line 10: ZeroDivisionError"),
        ("trees.py", "compute(data):", "compute(data)", "trees.py, line 5: SyntaxError"),
        ("trees.py", 'results["scores"]', "[1]", "trees.py, line 14: ValueError"),
        ("trees.py", "max(scores)", "tree", "gives a Pipeline in 'best'"),
        ("trees.py", "max(scores)", "__import__('os')._exit(1)", "trees.py: the process for Trees"),
        ("trees.py", "def compute", "def work", "no function `compute(data)`"),
        ("trees.py", '"accuracy-by-depth"', '"../up"', "name the figure '../up'"),
        ("Trees.md.j2", "lesson.best", "lesson.bets", "line 6: there is no `bets` here"),
    ],
)
def test_a_mistake_names_its_place_and_nothing_is_written(vault, capfd, file, old, new, said):
    replace_in(vault / file, old, new)
    before = snapshot(vault)
    assert main(["build", str(vault)]) == 2
    message = capfd.readouterr().err
    assert said in message
    assert "Traceback" not in message
    assert snapshot(vault) == before


def test_results_reach_the_template_as_plain_text_and_lists(vault):
    (vault / "trees.py").write_text(
        "from markupsafe import Markup\n"
        "def compute(data): return {'name': Markup('[[x]] #y'), 'row': data.X_train[0]}"
    )
    (vault / "Trees.md.j2").write_text("{{ lesson.name }} {{ lesson.row.tofile is defined }}\n")
    redone(vault)
    assert r"\[\[x\]\] \#y False" in text(vault, "Trees.md")


def test_on_a_users_table_only_what_they_declare_safe_is_published(vault):
    rows = (f"{at % 7 + at % 2},{at * 13 % 11},{'ab'[at % 2]}\n" for at in range(80))
    (vault / "rows.csv").write_text("x,y,label\n" + "".join(rows))
    with (vault / "vaultgen.toml").open("a") as settings:
        settings.write('[data]\nsource = "rows.csv"\ntarget = "label"\n')
    with (vault / "trees.py").open("a") as code:
        code.write('PLOTS = {"dots": by_depth}\n')
    replace_in(vault / "Trees.md.j2", "{{ figure", '{{ figure("dots") }}\n\n{{ figure')
    replace_in(vault / "Trees.md.j2", "description:", "publish: false\ndescription:")
    redone(vault)
    assert read_mark((vault / "Figures/Trees - dots.svg").read_bytes()).private
    assert not read_mark((vault / FIGURE).read_bytes()).private
    assert "by heart" not in text(vault, "Reference/Flashcards.md").partition("## The Dataset")[0]
    assert "How deep" not in text(vault, "Home.md")


def test_a_lesson_that_is_made_private_in_its_note_is_quoted_nowhere_on_the_site(vault, tmp_path):
    def quoted():
        site = Exported(tmp_path / "site", vaultgen.export(vault, tmp_path / "site"))
        assert (site.report.problems, site.report.notices) == ([], [])
        return {*site.mentions("learn them by heart"), *site.mentions("How deep a decision tree")}

    redone(vault)
    assert {"index.html", "reference/flashcards.html"} <= quoted()
    replace_in(vault / "Trees.md", "description:", "publish: false\ndescription:")
    (vault / "Trees.md").rename(vault / "Renamed.md")
    (vault / "Trees.md").write_text("Another note.")
    assert quoted() == set()
