"""A fit fails and is mended, in a vault that the user has written in."""

import re
import shutil

import pytest
from support.reading import notes_of

import vaultgen
from vaultgen.commands.check import check
from vaultgen.sync.conflicts import CONFLICT_TITLE

pytestmark = pytest.mark.slow

KNN = "Models/K Nearest Neighbors.md"
TIMED_OR_DATED = re.compile("Training Cost|What Changed|Experiments")
PLACES = {
    "under every heading": r"(?m)^#+ .*\n\n",
    "after every block": r"\n\n(?!\^)",
    "at the end of every section": r"\n\n(?=#+ )",
}


def build(vault, k):
    models = f"[models.sgd]\n[models.logistic]\n[models.knn]\nparams.n_neighbors = {k}\n"
    (vault / "vaultgen.toml").write_text(f'[data]\nsource = "iris"\n{models}', encoding="utf-8")
    problems = vaultgen.build(vault).problems
    return problems, {p: t for p, t in notes_of(vault).items() if not TIMED_OR_DATED.search(p)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    vault = tmp_path_factory.mktemp("built")
    build(vault, 5)
    return vault


def figures(vault):
    return {path: path.read_bytes() for path in vault.glob("Figures/model-knn-*.svg")}


def outline(note):
    return re.findall(r"(?m)^#+ .*|^My remark \d+\.$|\^[\w-]+$", note)


@pytest.mark.parametrize("place", PLACES)
def test_a_failed_fit_leaves_every_edit_in_place(built, tmp_path, place):
    vault = shutil.copytree(built, tmp_path / "vault")
    for path, note in notes_of(vault).items():
        edited = re.sub(PLACES[place], lambda at: f"{at[0]}My remark {at.start()}.\n\n", note)
        edited = edited.replace("\nvaultgen_id", "\nmine: true\nvaultgen_id", 1)
        edited = edited.replace(" ^scores\n", " I like this. ^scores\n")
        edited = re.sub(r"(?m)^A \*learning curve\*", r"==\g<0>==", edited)
        (vault / path).write_text(edited, encoding="utf-8")
    ids = re.findall(r"(?m)\^[\w-]+$", notes_of(vault)[KNN])
    embeds = "\n\n".join(f"![[K Nearest Neighbors#{each}]]" for each in ids)
    (vault / "Mine.md").write_text(f"{embeds}\n\n![[model-knn-confusion.svg]]", encoding="utf-8")
    (_, before), drawn = build(vault, 5), figures(vault)

    problems, failed = build(vault, 1500)
    assert len(problems) == 1
    assert "n_neighbors = 1500" in failed["Rows/K Nearest Neighbors - Error.md"]
    assert outline(failed[KNN]) == outline(before[KNN])
    assert not [path for path, note in failed.items() if CONFLICT_TITLE in note]
    assert not re.search(r"(?m)^(cv_\w+|accuracy|f1_macro|training_rows): \d", failed[KNN])
    assert not re.search(r"\d\.\d{4}", failed[KNN].partition("## When the vote is tied")[2])
    blank = {path.stem for path, svg in figures(vault).items() if b"the fit failed" in svg}
    names = "boundary", "confusion", "curves", "probes", "reliability"
    assert blank == {f"model-knn-{name}" for name in names}
    assert check(vault).problems == []

    assert build(vault, 5) == ((), before)
    assert figures(vault) == drawn
