"""Real vaults through git, and from each release."""

import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile

import pytest
from support.annotator import Annotator, without_comments
from support.clones import conflicted, diverge, git
from support.files import CHECKOUT
from support.textbook import CANVAS, edit, read, snapshot, untimed, visible, write

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.check import check
from vaultgen.obsidian.anchors import find_anchors
from vaultgen.sync.attachments import fingerprint
from vaultgen.sync.ledger import LEDGER_FILE
from vaultgen.sync.state import STATE_FILE

pytestmark = pytest.mark.slow

RELEASES = {"2fc7818": 1, "19f2f8e": 2}  # Each with its state format.
KNN, LOGISTIC = "Models/K Nearest Neighbors.md", "Models/Logistic Regression.md"
REMARKS = {KNN: "Our remark.\n\n", LOGISTIC: "Their remark.\n\n"}
SETTINGS = """[data]
source = "iris"

[models.dummy]

[models.logistic]
params.C = 1.0

[models.sgd]

[models.knn]
params.n_neighbors = 5
"""
OURS, THEIRS = ("n_neighbors = 5", "n_neighbors = 45"), ("C = 1.0", "C = 0.01")


def build(vault):
    report = vaultgen.build(vault)
    assert not report.problems
    return report


def remark(vault, path):
    edit(vault, path, "## Class by class\n", REMARKS[path] + "## Class by class\n")


def comparable(vault):
    """The files that two builds share, each note without its remark."""
    # Obsidian's settings are the user's, so an upgrade leaves them as they are.
    files = {path: each for path, each in untimed(vault).items() if ".obsidian/" not in path}
    files[CANVAS] = fingerprint(CANVAS, files[CANVAS])  # The order of its edges means nothing.
    return files | {p: files[p].replace(text.encode(), b"") for p, text in REMARKS.items()}


def clean_build(vault, folder):
    write(folder, "vaultgen.toml", read(vault, "vaultgen.toml"))
    build(folder)
    return comparable(folder)


def clones(vault, *, edited):
    def work(change, path):
        edit(vault, "vaultgen.toml", *change)
        if path in edited:
            remark(vault, path)
        build(vault)

    write(vault, "vaultgen.toml", SETTINGS)
    build(vault)
    diverge(vault, [lambda: work(OURS, KNN)], [lambda: work(THEIRS, LOGISTIC)])
    return vault


@pytest.fixture(scope="module")
def diverged(tmp_path_factory):
    return clones(tmp_path_factory.mktemp("diverged") / "vault", edited=REMARKS)


@pytest.mark.parametrize("join", ["merge -X ours", "merge -X theirs", "rebase -X ours", "merge"])
def test_two_rebuilt_clones(diverged, tmp_path, join):
    vault = shutil.copytree(diverged, tmp_path / "vault")
    git(vault, f"{join} theirs", check="-X" in join)
    assert not any(path.startswith(".vaultgen") for path in conflicted(vault))
    assert check(vault).problems
    report = build(vault)
    assert report.changes.conflicts + report.changes.notices == []
    assert all(text in read(vault, path) for path, text in REMARKS.items())
    assert comparable(vault) == clean_build(vault, tmp_path / "clean")
    tries = re.findall(r"(?m)^\| Try (\d)", read(vault, "Reference/Experiments.md"))
    assert sorted(tries) == [*"12345"]
    assert check(vault).problems == []
    assert build(vault).changes is None


def test_markers_in_an_edited_note_give_status_1(diverged, tmp_path, capsys):
    vault, note = shutil.copytree(diverged, tmp_path / "vault"), "Model Comparison.md"
    git(vault, "merge theirs", check=False)
    [path] = [path for path in conflicted(vault) if path.endswith(note)]
    write(vault, path, read(vault, path) + "\nMine.\n")
    for command in ("build", "check"):
        assert main([command, str(vault)]) == 1
        assert re.findall(r"([\w /]+\.md):\d+: git's", capsys.readouterr().out)[0].strip() == path
    assert [p for p, content in visible(vault).items() if b"<<<<<<<" in content] == [path]


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    """A vault that a release built."""
    folder = tmp_path_factory.mktemp("released")
    command = ["git", "archive", request.param, "vaultgen", "templates"]
    archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    (folder / "templates").rename(folder / "vaultgen/templates")  # As it is installed.
    write(folder, "vault/vaultgen.toml", SETTINGS)
    subprocess.run(
        [sys.executable, "-m", "vaultgen", "build", "vault"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder), "VAULTGEN_CACHE": str(folder / "cache")},
        check=True,
    )
    assert json.loads(read(folder / "vault", STATE_FILE))["format"] == RELEASES[request.param]
    return folder / "vault"


def block_ids(vault):
    texts = {p: c.decode() for p, c in visible(vault).items() if p.endswith(".md")}
    return {(p, id_) for p, text in texts.items() for id_ in find_anchors(text).blocks}


def test_an_untouched_vault_of_a_release_becomes_a_clean_build(released, tmp_path):
    vault = shutil.copytree(released, tmp_path / "vault")
    assert not [problem for problem in check(vault).problems if "vaultgen.toml" not in problem]
    report = build(vault)
    assert report.changes.conflicts + report.changes.notices == []
    assert comparable(vault) == clean_build(vault, tmp_path / "clean")
    assert visible(released).keys() <= visible(vault).keys()
    assert block_ids(released) <= block_ids(vault)


def test_an_edited_vault_of_a_release_keeps_its_edits(released, tmp_path):
    vault, renamed = shutil.copytree(released, tmp_path / "vault"), "Models/My Descent.md"
    remark(vault, KNN)
    edit(vault, KNN, "\norder:", "\nsr-due: 2027-01-09\norder:")
    write(vault, KNN, re.sub(r"(accuracy of )(\*\*[\d.]+\*\*)", r"\1==\2==", read(vault, KNN)))
    (vault / "Models/SGD Classifier.md").rename(vault / renamed)
    write(vault, renamed, read(vault, renamed) + "\nA thought. ^mine\n")
    own = (
        "![[model-knn-boundary.svg]]\n\n![[K Nearest Neighbors#^scores]]\n\n[[My Descent#^mine]]\n"
    )
    write(vault, "Mine.md", own)
    on_the_phone = read(vault, LOGISTIC) + "\nFrom the phone.\n"
    edit(vault, "vaultgen.toml", *OURS)

    assert not build(vault).changes.conflicts
    clean_build(vault, tmp_path / "clean")
    [score] = re.findall(r"accuracy of (\*\*[\d.]+\*\*).* \^scores", read(tmp_path / "clean", KNN))
    assert score not in read(released, KNN)
    assert all(kept in read(vault, KNN) for kept in (REMARKS[KNN], "sr-due: 2027", f"=={score}=="))
    assert read(vault, "Mine.md") == own
    assert check(vault).problems == []
    state = {path for path in snapshot(vault) if path.startswith(".vaultgen/")}
    assert state == {STATE_FILE, ".vaultgen/history.jsonl", LEDGER_FILE, ".vaultgen/.gitattributes"}

    edit(vault, "vaultgen.toml", *THEIRS)
    build(vault)
    newest = read(vault, LOGISTIC)
    write(vault, LOGISTIC, on_the_phone)
    build(vault)
    assert read(vault, LOGISTIC) == newest + "\nFrom the phone.\n" != on_the_phone
    assert not list(vault.rglob("*(your version*"))


def test_an_annotated_vault_of_a_release_keeps_every_word_id_and_figure(released, tmp_path):
    vault, student = shutil.copytree(released, tmp_path / "vault"), Annotator(random.Random(0))
    for note in sorted(vault.rglob("*.md")):
        # A sentence in the middle of each paragraph that has a block id, and remarks anywhere.
        text = re.sub(
            r"(?m)(?<=[a-z*]\. )(?=[A-Z].* \^[\w-]+$)",
            lambda _: f"That is {student.word()}. ",
            note.read_text(encoding="utf-8"),
        )
        front, end, body = text.partition("\n---\n")
        body = student.remark(student.highlight(student.remark(body)))
        write(vault, note, front + end + body)
    edit(vault, "vaultgen.toml", *OURS)
    build(vault)
    shown = "".join(without_comments(read(vault, note)) for note in vault.rglob("*.md"))
    assert [word for word in student.words if shown.count(word) != 1] == []
    assert block_ids(released) <= block_ids(vault)
    assert visible(released).keys() <= visible(vault).keys()
    assert not list(vault.rglob("*(your version*"))


def test_what_a_release_withheld_stays_withheld(released, tmp_path):
    vault, site = shutil.copytree(released, tmp_path / "vault"), tmp_path / "site"
    for note in vault.rglob("K Nearest Neighbors*.md"):  # The first release had one note a model.
        edit(vault, note, "\ntags:", "\npublish: false\ntags:")
        write(vault, note, read(vault, note) + "\nMy zebra.\n")
    build(vault)
    vaultgen.export(vault, site)
    pages = [page.as_posix().lower() for page in site.rglob("*.html")]
    assert [page for page in pages if re.search("logistic.regression.results", page)]
    assert not [page for page in pages if re.search("k.nearest.neighbors", page)]
    assert not [path for path, content in snapshot(site).items() if b"zebra" in content]
