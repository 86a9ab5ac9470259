"""Regeneration from end to end, with real models and the real notes."""

import os
import random
import shutil
import subprocess
import sys

import pytest
from support.annotator import Annotator, without_comments
from support.textbook import edit, read, snapshot, untimed, write

import vaultgen
from vaultgen.commands.check import check
from vaultgen.obsidian.links import Resolver, find_links
from vaultgen.planning import planner
from vaultgen.sync.conflicts import CONFLICT_TITLE

pytestmark = pytest.mark.slow

KNN = "Models/K Nearest Neighbors.md"
LOGISTIC = "Models/Logistic Regression.md"
REMARK = "\nMy own remark.\n"


def configure(vault, *, source="iris", k=5, c=1.0, knn=True, more=""):
    text = f'[data]\nsource = "{source}"\n\n[models.sgd]\n[models.logistic]\nparams.C = {c}\n'
    write(vault, "vaultgen.toml", text + f"[models.knn]\nparams.n_neighbors = {k}\n" * knn + more)


def build(vault, **settings):
    configure(vault, **settings)
    report = vaultgen.build(vault)
    assert not report.problems
    return report


def notes(vault):
    return {path: text.decode() for path, text in untimed(vault).items() if path.endswith(".md")}


def cold(folder, **settings):
    build(folder, **settings)
    return untimed(folder)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    vault = tmp_path_factory.mktemp("built") / "vault"
    build(vault)
    return vault


@pytest.fixture
def vault(built, tmp_path):
    return shutil.copytree(built, tmp_path / "vault")


def test_a_table_cut_short_under_the_same_name_and_time(tmp_path):
    from sklearn.datasets import load_breast_cancer

    table, vault = tmp_path / "rows.csv", tmp_path / "vault"
    frame = load_breast_cancer(as_frame=True).frame.iloc[:, [0, 1, 4, 8, 30]]
    settings = {"source": '../rows.csv"\ntarget = "target'}
    frame.to_csv(table, index=False)
    build(vault, **settings)
    assert any("569 rows" in text for text in notes(vault).values())
    stat = table.stat()
    frame.head(300).to_csv(table, index=False)
    os.utime(table, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert any("rows.csv" in problem for problem in check(vault).problems)
    build(vault, **settings)
    assert any("300 rows" in text for text in notes(vault).values())
    assert not any("569 rows" in text for text in notes(vault).values())
    assert untimed(vault) == cold(tmp_path / "cold", **settings)


def test_an_edited_model_file_refits_that_model_alone(vault):
    source = "from sklearn.tree import DecisionTreeClassifier as T\ntree = T(max_depth=1)\n"
    more = '[models.tree]\ntitle = "Tree"\nestimator = "mine.py:tree"\n'
    write(vault, "mine.py", source)
    build(vault, more=more)
    edit(vault, "mine.py", "max_depth=1", "max_depth=3")
    report = build(vault, more=more)
    subjects = {job.subject for job in report.recomputed if not job.drawing}
    assert subjects & {"tree", "Tree"}
    assert not subjects & {"knn", "sgd", "logistic", "K Nearest Neighbors", "Logistic Regression"}
    assert any(change.name.startswith("Tree:") for change in report.changes.moved_results)
    assert "mine.py" in read(vault, "Reference/What Changed.md")


def test_a_removed_model(vault, tmp_path):
    edited = shutil.copytree(vault, tmp_path / "edited")
    build(vault, knn=False)
    assert untimed(vault) == cold(tmp_path / "cold", knn=False)
    write(edited, KNN, read(edited, KNN) + REMARK)
    build(edited, knn=False)
    assert REMARK in read(edited, KNN)
    assert "No longer updated" in read(edited, KNN)
    assert check(edited).problems == []


def test_a_folder_inside_a_vault_with_a_note_of_the_same_name(tmp_path):
    write(tmp_path, ".obsidian/app.json", "{}")
    write(tmp_path, "Logistic Regression.md", "Mine.\n")
    before = snapshot(tmp_path)
    build(tmp_path / "ML")
    assert {p: c for p, c in snapshot(tmp_path).items() if not p.startswith("ML/")} == before
    assert not (tmp_path / "ML/.obsidian").exists()
    resolver = Resolver(snapshot(tmp_path))
    reached = {
        resolver.resolve(link.target, path)
        for path, text in notes(tmp_path).items()
        for link in find_links(text)
    }
    assert f"ML/{LOGISTIC}" in reached
    assert "Logistic Regression.md" not in reached
    assert f'"ML/{LOGISTIC}"' in read(tmp_path, "ML/Concept Map.canvas")
    assert check(tmp_path / "ML").problems == []
    assert vaultgen.build(tmp_path / "ML").changes is None


def test_lost_state(vault, tmp_path):
    write(vault, KNN, read(vault, KNN) + REMARK)
    shutil.rmtree(vault / ".vaultgen")
    build(vault, k=45)
    now = untimed(vault)
    assert REMARK.encode() in now.pop("Models/K Nearest Neighbors (your version).md")
    assert now == cold(tmp_path / "cold", k=45)


def test_an_edit_saved_during_training_is_kept(vault, monkeypatch):
    plan_vault = planner.plan_vault

    def plan_while_the_user_types(*args):
        planned = plan_vault(*args)
        write(vault, KNN, read(vault, KNN) + REMARK)
        return planned

    monkeypatch.setattr(planner, "plan_vault", plan_while_the_user_types)
    assert KNN in build(vault, k=45).changes.written
    assert read(vault, KNN).endswith(REMARK)


def test_two_processes_at_once(vault, tmp_path):
    write(vault, KNN, read(vault, KNN) + REMARK)
    configure(vault, k=45)
    command = [sys.executable, "-c", "import sys, vaultgen; vaultgen.build(sys.argv[1])", vault]
    builds = [subprocess.Popen(command) for _ in range(2)]
    assert [process.wait() for process in builds] == [0, 0]
    expected = cold(tmp_path / "cold", k=45)
    assert untimed(vault) == expected | {KNN: expected[KNN] + REMARK.encode()}


@pytest.mark.parametrize("seed", range(2))
def test_random_rounds(vault, tmp_path, seed):
    rng = random.Random(seed)
    student, annotated = Annotator(rng), shutil.copytree(vault, tmp_path / "annotated")
    for number in range(3):
        settings = {
            "source": rng.choice(["iris", "iris", "wine"]),
            "k": rng.choice([1, 5, 45]),
            "c": rng.choice([0.01, 1.0]),
            "knn": rng.random() < 0.7,
        }
        paths = sorted(annotated.rglob("*.md"))
        for _ in range(150):
            student.annotate(rng.choice(paths))
        build(vault, **settings)
        assert untimed(vault) == cold(tmp_path / str(number), **settings)
        assert not any(CONFLICT_TITLE in text for text in notes(vault).values())
        build(annotated, **settings)
        texts = [path.read_text(encoding="utf-8") for path in annotated.rglob("*.md")]
        everything, public = "".join(texts), "".join(map(without_comments, texts))
        assert [word for word in student.words if word not in everything] == []
        assert [word for word in student.secrets if word in public] == []
        assert not list(annotated.rglob("*(your version*"))
