import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from support.textbook import CANVAS, COMPARISON, KNN, RECALL, edit, plan, read, snapshot, write

from vaultgen.commands.check import check
from vaultgen.errors import InputError
from vaultgen.settings.config import read_settings
from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current
from vaultgen.sync.inputs import read_inputs, user_templates

SETTINGS = """seed = 1

[data]
source = "../rows.csv"

[models.knn]
estimator = "mine.py:model"
params = { k = 5 }
"""


def inputs(vault):
    return read_inputs(vault, read_settings(vault))


def build(vault, *, built_with=None, **changed):
    found = replace(inputs(vault), **built_with or {})
    apply(vault, replace(plan(**changed), inputs=found, settings=read_settings(vault).flat()))


def prepare(vault):
    write(vault, "vaultgen.toml", SETTINGS)
    write(vault, "../rows.csv", "x,y\n1,a\n2,b\n")
    write(vault, "mine.py", "import helper\n")
    write(vault, "helper.py", "k = 1\n")
    write(vault, "Notes/Mine.md.j2", "Text\n")
    build(vault)
    return vault


@pytest.fixture
def vault(tmp_path):
    return prepare(tmp_path / "vault")


def test_a_crlf_clone_elsewhere_is_current_and_clean(vault, tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    for path, content in snapshot(vault.parent).items():
        write(clone, path, content.decode().replace("\n", "\r\n"))
    before = snapshot(clone)
    report = check(clone / "vault")
    assert report.problems + report.notices == []
    assert is_current(clone / "vault", inputs(clone / "vault"))
    assert snapshot(clone) == before


def test_the_state_holds_no_absolute_path(vault):
    assert vault.parent.name not in read(vault, ".vaultgen/state.json")


def test_a_comment_in_the_settings_changes_nothing(vault):
    edit(vault, "vaultgen.toml", "seed = 1", "# Mine\nseed   = 1")
    assert is_current(vault, inputs(vault))


@pytest.mark.parametrize(
    ("path", "old", "new", "start", "names"),
    [
        ("vaultgen.toml", "k = 5", "k = 3", "vaultgen.toml:8: models.knn.params.k is 3", KNN),
        ("vaultgen.toml", "seed = 1", "seed = 2", "vaultgen.toml:1: seed is 2", "The notes"),
        ("../rows.csv", "2,b", "3,b", "rows.csv:1: changed", "Every note"),
        ("helper.py", "1", "2", "helper.py:1: changed", KNN),
        ("Notes/Mine.md.j2", "Text", "More", "Notes/Mine.md.j2:1: changed", "Notes/Mine.md is"),
    ],
)
def test_a_changed_input_makes_notes_stale(vault, path, old, new, start, names):
    edit(vault, path, old, new)
    [problem] = check(vault).problems
    assert problem.startswith(start)
    assert names in problem
    assert not is_current(vault, inputs(vault))


def test_absent_data_is_a_notice(vault):
    (vault / "../rows.csv").unlink()
    report = check(vault)
    assert not report.problems
    assert report.notices == ["../rows.csv: not here, so the data were not compared."]


@pytest.mark.parametrize("other", [{"libraries": {"scikit-learn": "0.1"}}, {"code": "other"}])
def test_other_versions_are_notices_but_call_for_a_build(vault, other):
    build(vault, built_with=other)
    report = check(vault)
    assert report.notices
    assert not report.problems
    assert not is_current(vault, inputs(vault))


def test_library_versions_are_the_installed_ones(vault):
    from importlib.metadata import version

    names = ["matplotlib", "numpy", "pandas", "scikit-learn", "scipy"]
    assert inputs(vault).libraries == {name: version(name) for name in names}


def test_hidden_folders_and_other_vaults_hold_no_templates(vault):
    for path in (".trash/Old.md.j2", "Inner/Its.md.j2", "Inner/vaultgen.toml"):
        write(vault, path, "")
    assert user_templates(vault) == [vault / "Notes/Mine.md.j2"]


def test_broken_links_come_with_file_and_line(vault):
    write(vault, "Mine.md", "[[Recall]]\n[[Nowhere]]\n[[Recall#No]]\n[[Recall#^no]]\n![[no.png]]\n")
    problems = check(vault).problems
    assert [problem.split(": ")[0] for problem in problems] == [f"Mine.md:{n}" for n in range(2, 6)]


def test_a_missing_note_is_named_with_the_links_and_cards_it_breaks(vault):
    (vault / RECALL).unlink()
    files = {problem.partition(":")[0] for problem in check(vault).problems}
    assert {RECALL, KNN, CANVAS} <= files


def test_edits_are_no_problem_but_a_note_from_another_build_is(vault):
    edit(vault, KNN, "This model", "My model")
    assert not check(vault).problems
    older = read(vault, KNN)
    build(vault, knn=0.85)
    write(vault, KNN, older)
    [problem] = check(vault).problems
    assert problem.startswith(f"{KNN}:1: stale")


def test_a_lost_state_is_a_problem(vault):
    shutil.rmtree(vault / ".vaultgen")
    [problem] = check(vault).problems
    assert "state.json" in problem


def test_only_the_generated_folder_of_an_outer_vault_is_checked(tmp_path):
    write(tmp_path, ".obsidian/app.json", "{}")
    write(tmp_path, "Diary.md", "# Monday\n[[Not yet written]]\n")
    vault = prepare(tmp_path / "ML")
    write(vault, "Mine.md", "[[Diary#Monday]]\n[[Diary#Tuesday]]\n")
    [problem] = check(vault).problems
    assert problem.startswith("Mine.md:2:")


def test_a_folder_that_is_not_there_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        check(tmp_path / "nowhere")


def test_the_quick_path_imports_nothing_heavy():
    code = "import sys, vaultgen.sync.current, vaultgen.sync.lock; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"yaml", "numpy", "jinja2", "filelock", "difflib", "importlib.metadata"}
    assert not heavy & set(loaded.stdout.split())


def test_a_new_model_is_one_problem(vault):
    write(vault, "vaultgen.toml", SETTINGS + "[models.lda]\n")
    (problem,) = check(vault).problems
    assert "models is knn, lda, but was knn" in problem


def test_a_link_that_a_conflict_froze_is_only_a_notice(vault):
    edit(vault, COMPARISON, "| 0.931 |", "| 0.931 mine |")
    build(vault, knn=None)
    report = check(vault)
    assert report.problems == []
    assert ["[[Neighbors]]" in notice for notice in report.notices] == [True]
