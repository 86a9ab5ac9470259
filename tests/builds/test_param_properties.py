"""A person changes a model by editing the properties of its note."""

import shutil

import pytest
from support.files import replace_in, snapshot

import vaultgen
from vaultgen.commands.check import check
from vaultgen.errors import InputError
from vaultgen.obsidian.properties import parse_properties, split_note
from vaultgen.planning import planner
from vaultgen.settings.config import read_settings

NOTE = "Models/K Nearest Neighbors.md"
SETTINGS = """[data]
source = "iris"

[course]
lessons = []

[models.knn]
params = { n_neighbors = 5 } # odd, against ties
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    vault = tmp_path_factory.mktemp("params")
    (vault / "vaultgen.toml").write_text(SETTINGS)
    assert vaultgen.build(vault).problems == ()
    return vault


@pytest.fixture
def vault(built, tmp_path):
    return shutil.copytree(built, tmp_path / "vault")


def shown(note):
    properties = parse_properties(split_note(note.read_text("utf-8"))[0])
    return {key: value for key, value in properties.items() if key.startswith("param_")}


def saved(vault):
    return read_settings(vault).models[0].params


def set_k(vault, old, new):
    replace_in(vault / NOTE, f"param_n_neighbors: {old}\n", f"param_n_neighbors: {new}\n")


def test_an_edit_is_reported_saved_and_built_as_if_made_in_the_file(vault, built, tmp_path):
    assert shown(vault / NOTE) == {"param_n_neighbors": 5}
    set_k(vault, 5, 7)
    [problem] = check(vault).problems
    assert problem.startswith(f"{NOTE}: param_n_neighbors is 7")
    vaultgen.build(vault)
    assert (vault / "vaultgen.toml").read_text() == SETTINGS.replace("= 5", "= 7")
    assert check(vault).problems == []
    assert vaultgen.build(vault).changes is None

    other = shutil.copytree(built, tmp_path / "other")
    replace_in(other / "vaultgen.toml", "= 5", "= 7")
    vaultgen.build(other)
    assert snapshot(other / "Models") == snapshot(vault / "Models")


def test_one_is_added_as_text_in_a_renamed_note_and_removed_again(vault):
    note = (vault / NOTE).rename(vault / "Mine.md")
    replace_in(note, "vaultgen_id:", "param_p:\nvaultgen_id:")
    vaultgen.build(vault)
    assert saved(vault) == {"n_neighbors": 5}
    replace_in(note, "param_p:\n", 'param_p: "1" # city blocks\n')
    vaultgen.build(vault)
    assert saved(vault) == {"n_neighbors": 5, "p": 1}
    assert "# city blocks" in note.read_text("utf-8")
    replace_in(note, 'param_p: "1" ', "")
    vaultgen.build(vault)
    assert (vault / "vaultgen.toml").read_text() == SETTINGS


@pytest.mark.parametrize(
    ("typed", "in_file", "params"),
    [
        (9, "n_neighbors = 7", {"n_neighbors": 7}),
        ("", "n_neighbors = 7", {"n_neighbors": 7}),
        (9, "", {}),
    ],
)
def test_the_file_wins_and_the_note_keeps_the_edit(vault, typed, in_file, params):
    set_k(vault, 5, typed)
    replace_in(vault / "vaultgen.toml", "n_neighbors = 5", in_file)
    assert "changed too, and wins" in "\n".join(vaultgen.build(vault).lines())
    assert saved(vault) == params
    kept = f">     param_n_neighbors {'is 9' if typed else 'was removed'}, but vaultgen.toml"
    assert (vault / NOTE).read_text("utf-8").count(kept) == 1
    assert shown(vault / NOTE) == {f"param_{key}": value for key, value in params.items()}
    assert check(vault).problems == []


def test_a_note_that_arrives_late_does_not_undo_the_file(vault):
    old = (vault / NOTE).read_text("utf-8")
    replace_in(vault / "vaultgen.toml", "= 5", "= 7")
    vaultgen.build(vault)
    (vault / NOTE).write_text(f"{old}\nMy words.\n", "utf-8")
    vaultgen.build(vault)
    assert saved(vault) == {"n_neighbors": 7}
    assert shown(vault / NOTE) == {"param_n_neighbors": 7}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("param_n_neighbors: -1", "must be an int"),
        ("param_n_neighbours: 3", "Did you mean `n_neighbors`"),
        ("param_metric: evil.py:run", "one word"),
        ("param_p: [1", "not valid YAML"),
        ("param_p: None", "Delete the property"),
        ("param_n_neighbors: 7\nparam_pp: 1", f"^{NOTE}: param_pp is 1. With"),
    ],
)
def test_a_bad_value_names_the_note_and_changes_nothing(vault, line, message):
    replace_in(vault / NOTE, "param_n_neighbors: 5", line)
    before = snapshot(vault)
    with pytest.raises(InputError, match=message) as refused:
        vaultgen.build(vault)
    assert str(refused.value).startswith(NOTE)
    assert snapshot(vault) == before


def test_a_value_that_fails_the_fit_is_mended_in_the_note_without_a_conflict(vault):
    replace_in(vault / "vaultgen.toml", "[models.knn]", "[models.lda]\n[models.knn]")
    set_k(vault, 5, 2000)
    assert vaultgen.build(vault).problems
    set_k(vault, 2000, 7)
    report = vaultgen.build(vault)
    assert (report.problems, report.changes.conflicts) == ((), [])
    assert shown(vault / NOTE) == {"param_n_neighbors": 7}


def test_check_says_that_a_parameter_outside_a_models_note_does_nothing(vault):
    report = "Results/K Nearest Neighbors Results.md"
    replace_in(vault / report, "vaultgen_id:", "param_p: 1\nvaultgen_id:")
    vaultgen.build(vault)
    assert saved(vault) == {"n_neighbors": 5}
    found = check(vault)
    assert found.problems == []
    assert [each.partition(" has no effect")[0] for each in found.notices] == [f"{report}: param_p"]


def test_an_edit_during_the_build_is_built_too(vault, monkeypatch):
    plan_vault, typed = planner.plan_vault, [9]

    def interrupted(*arguments, **options):
        if typed:
            set_k(vault, 7, typed.pop())
        return plan_vault(*arguments, **options)

    monkeypatch.setattr(planner, "plan_vault", interrupted)
    set_k(vault, 5, 7)
    vaultgen.build(vault)
    assert saved(vault) == {"n_neighbors": 9}
    assert shown(vault / NOTE) == {"param_n_neighbors": 9}
