"""Two clones that each build, and are then merged by git."""

import json
import random
import re

import pytest
from support.clones import commit, conflicted, diverge, git
from support.rounds import seeds
from support.textbook import (
    BASE,
    CANVAS,
    COMPARISON,
    KNN,
    RECALL,
    build,
    cold,
    edit,
    faults,
    plan,
    read,
    snapshot,
    visible,
    with_files,
    write,
)

from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current
from vaultgen.sync.mixture import mix
from vaultgen.sync.state import ATTRIBUTES_FILE, STATE_FILE

JOINS = ["merge -X ours", "merge -X theirs", "rebase -X ours", "rebase -X theirs"]
OUR_WORDS, THEIR_WORDS = "Our remark.\n\n", "Their remark.\n\n"
MIXED = "Mixed.md"
WANTED = [(2, 7), (2, 1), (1, 7), (3, 3)]  # The numbers of both clones, of one, or of neither.


def builds(vault, **changed):
    return lambda: build(vault, **changed)


def edits(vault, path, before, words):
    return lambda: edit(vault, path, before, words + before)


def without(files, *remarks):
    """The files without each remark, which must stand in them once."""
    for remark in map(str.encode, remarks):
        assert sum(content.count(remark) for content in files.values()) == 1
        files = {path: content.replace(remark, b"") for path, content in files.items()}
    return files


def assert_clean(vault, *remarks, **changed):
    """One build gives a clean build's files with the remarks in them, and the next is idle."""
    assert not is_current(vault, plan(**changed).inputs)
    report = build(vault, **changed)
    assert report.problems + report.conflicts + report.notices == []
    assert without(visible(vault), *remarks) == cold(vault.parent / "cold", **changed)
    assert json.loads(read(vault, STATE_FILE))
    assert is_current(vault, plan(**changed).inputs)
    settled = snapshot(vault)
    build(vault, **changed)
    assert snapshot(vault) == settled


@pytest.mark.parametrize("join", JOINS)
def test_two_rebuilt_clones_merge(vault, join):
    ours = [edits(vault, KNN, "Next comes", OUR_WORDS), builds(vault, knn=0.85)]
    theirs = [edits(vault, COMPARISON, "![[Models", THEIR_WORDS), builds(vault, sgd=0.99, tree=0.5)]
    diverge(vault, ours, theirs)
    git(vault, f"{join} theirs")
    assert any("merged" in problem for problem in faults(vault))
    assert_clean(vault, OUR_WORDS, THEIR_WORDS, knn=0.85, sgd=0.99, tree=0.5)
    assert faults(vault) == []


@pytest.mark.parametrize("join", JOINS[:2])
def test_two_first_builds_merge(tmp_path, join):
    (vault := tmp_path / "vault").mkdir()
    diverge(vault, [builds(vault, knn=0.85)], [builds(vault, sgd=0.99)])
    git(vault, f"{join} theirs")
    assert_clean(vault, knn=0.85, sgd=0.99)


def test_a_model_that_one_clone_removed_and_the_other_changed(vault):
    diverge(vault, [builds(vault, knn=None)], [builds(vault, knn=0.85, tree=0.5)])
    git(vault, "merge -X ours theirs", check=False)
    assert conflicted(vault) == {KNN, "Figures/knn.svg", "Figures/knn.json"}
    assert_clean(vault, knn=None)


def test_a_title_and_a_name_that_the_other_clone_gave(vault):
    def rename():
        (vault / RECALL).rename(vault / "Metrics/TPR.md")
        build(vault, sgd="Steps")

    diverge(vault, [builds(vault, knn=0.85)], [rename])
    git(vault, "merge -X ours theirs")
    assert not build(vault, knn=0.85).notices
    assert {"Metrics/TPR.md", "Models/Descent.md"} <= visible(vault).keys()
    assert not {RECALL, "Models/Steps.md"} & visible(vault).keys()


def mixed(a=1, b=1):
    """Each number has lines of its own, so that git merges two builds without a conflict."""
    still = "It stays.\n\nSo does this.\n\nAnd this.\n\nAnd that.\n\n"
    note = f"---\na: {a}\nc: 0\nb: {b}\n---\nThe first is {a} in all.\n\n{still}"
    note += f"The second is {b} by now.\n\n" + "That is a lot.\n\n" * (b > 5) + "The end.\n"
    files = {
        MIXED: note,
        "Mixed.svg": f"<svg>\n<a>{a}</a>\n<g/>\n<b>{b}</b>\n<g/>\n</svg>\n",
        "Mixed.canvas": json.dumps({"nodes": [{"id": "n", "x": a, "w": 0, "y": b}]}, indent=1),
        "Mixed.base": f"a: {a}\nc: 0\nb: {b}\n",
    }
    return with_files(plan(), {path: text.encode() for path, text in files.items()})


@pytest.mark.parametrize(
    ("join", "wanted"),
    [*zip(JOINS * 2, WANTED + WANTED[::-1], strict=True)],
)
def test_a_mixture_of_two_builds_is_no_edit(tmp_path, join, wanted):
    vault = tmp_path / "vault"
    apply(vault, mixed())
    ours = [lambda: apply(vault, mixed(a=2)), edits(vault, MIXED, "So does", OUR_WORDS)]
    diverge(vault, ours, [lambda: apply(vault, mixed(b=7))])
    git(vault, f"{join} theirs")
    assert re.search(r"first is 2.*second is 7", read(vault, MIXED), re.S)
    assert not is_current(vault, plan().inputs)
    report = apply(vault, mixed(*wanted))
    assert report.conflicts + report.notices == []
    apply(tmp_path / "cold", mixed(*wanted))
    assert without(visible(vault), OUR_WORDS) == visible(tmp_path / "cold")


def test_an_edit_of_the_other_builds_line_is_kept(tmp_path):
    def highlight():
        apply(tmp_path, mixed(b=7))
        edit(tmp_path, MIXED, "is 7 by now.", "is ==7== by now. Mine.")

    apply(tmp_path, mixed())
    diverge(tmp_path, [lambda: apply(tmp_path, mixed(a=2))], [highlight])
    git(tmp_path, "merge -X ours theirs")
    assert not apply(tmp_path, mixed(2, 8)).conflicts
    assert "is ==8== by now. Mine.\n\nThat is a lot.\n\nThe end.\n" in read(tmp_path, MIXED)


def test_old_numbers_come_back_with_the_edit_of_a_clone_that_did_not_build(vault):
    theirs = [
        lambda: edit(vault, KNN, "of 0.931", "of ==0.931=="),
        edits(vault, KNN, " 14 |", " my"),
    ]
    diverge(vault, [builds(vault, knn=0.85)], theirs)
    git(vault, "merge -X theirs theirs")
    assert [problem.partition(":")[0] for problem in faults(vault)] == [KNN]
    assert not is_current(vault, plan(knn=0.85).inputs)
    assert not build(vault, knn=0.85).conflicts
    expected = cold(vault.parent / "cold", knn=0.85)[KNN].decode()
    assert read(vault, KNN) == expected.replace("of 0.850", "of ==0.850==").replace(
        " 30 |", " my 30 |"
    )
    assert is_current(vault, plan(knn=0.85).inputs)


@pytest.mark.parametrize("rows", ["aB", "cAb", "cAcb", "Bac", "Ac"])
def test_rows_that_git_dropped_repeated_or_reordered_are_no_edits(rows):
    def table(rows):
        return "| Name |\n|---|\n" + "".join(f"| {r.lower()} | {ord(r)} |\n" for r in rows)

    ours, theirs = table("Abc"), table("cBa")
    assert mix(ours, table(rows), [ours, theirs]) == table(rows)


@pytest.mark.parametrize("seed", seeds(quick=3, slow=30))
def test_random_merges(tmp_path, seed):
    """Eight models, so that rankings are long enough for git to mix their rows."""
    rng, vault = random.Random(seed), tmp_path / "vault"
    keys = ["knn", "sgd", "svc", "tree", "lda", "bayes", "forest", "boost"]

    def changed(models, count):
        return models | {key: rng.randrange(500, 999) / 1000 for key in rng.sample(keys, count)}

    start = changed({}, 8)
    build(vault, **start)
    sides = [[changed(start, 1) for _ in range(rng.randint(1, 2))] for _ in range(2)]
    ours, theirs = ([builds(vault, **models) for models in side] for side in sides)
    ours.append(edits(vault, COMPARISON, "![[Models", OUR_WORDS))
    diverge(vault, ours, theirs)
    git(vault, f"{rng.choice(JOINS)} theirs")
    assert_clean(vault, OUR_WORDS, **rng.choice([sides[0][-1], sides[1][-1], changed(start, 2)]))


@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
@pytest.mark.parametrize("attributes", [True, False])
def test_markers_in_files_that_nobody_edited_go(vault, style, attributes):
    if not attributes:  # Not every git client reads them.
        git(vault, "init -q -b ours")
        write(vault, ".git/info/attributes", "* !merge\n")
    diverge(vault, [builds(vault, knn=0.85, lda=0.6)], [builds(vault, knn=0.7, tree=0.5)])
    git(vault, f"-c merge.conflictStyle={style} merge theirs", check=False)
    assert {KNN, CANVAS, BASE, "Figures/knn.svg", "Figures/knn.json"} <= conflicted(vault)
    assert (STATE_FILE in conflicted(vault)) == (not attributes)
    assert "<<<<<<<" in read(vault, KNN).split("---\n")[1]
    assert any(problem.startswith(f"{KNN}:4: git's conflict") for problem in faults(vault))
    assert_clean(vault, knn=0.85, tree=0.5)
    assert not any(b"<<<<<<<" in content for content in snapshot(vault).values())


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("kept", [1, 2])
def test_markers_in_an_edited_note_are_named_until_the_user_settles_them(vault, style, kept):
    theirs = [builds(vault, knn=0.7), edits(vault, KNN, "Next comes", THEIR_WORDS)]
    diverge(vault, [builds(vault, knn=0.85)], theirs)
    git(vault, f"-c merge.conflictStyle={style} merge theirs", check=False)
    marked = read(vault, KNN)
    for score in range(10):  # More builds than the history is long.
        [problem] = build(vault, knn=score / 10).problems
        assert problem.startswith(f"{KNN}:4: git's conflict markers")
    assert (read(vault, KNN), faults(vault)) == (marked, [problem])
    assert not is_current(vault, plan(knn=0.9).inputs)
    conflict = re.compile(r"<{7} HEAD\n(.*?)(?:\|{7}.*?)?={7}\n(.*?)>{7} \w+\n", re.S)
    picks = iter([kept, 3 - kept] * 9)
    write(vault, KNN, conflict.sub(lambda found: found[next(picks)], marked))
    assert_clean(vault, THEIR_WORDS, knn=0.9)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (KNN, "accuracy:", "=======\naccuracy:"),
        (KNN, "---\n", "<<<<<<< HEAD\n---\n"),
        (KNN, "Next comes", ">>>>>>> theirs\nNext comes"),
        (KNN, "Next comes", "<<<<<<< HEAD\nMine.\n=======\n>>>>>>> theirs\nNext comes"),
        ("Figures/knn.svg", "<svg>", "<<<<<<< HEAD\n<mine/>\n=======\n>>>>>>> theirs\n<svg>"),
        (CANVAS, "{", "<<<<<<< HEAD\n{}\n=======\n>>>>>>> theirs\n{"),
        ("Mine.md", "Mine.\n", "<<<<<<< HEAD\r\nMine.\r\n=======\r\nYours.\r\n>>>>>>> theirs\r\n"),
    ],
)
def test_a_file_with_markers_and_edits_is_left_as_it_is(vault, path, old, new):
    write(vault, "Mine.md", "Mine.\n")
    edit(vault, path, old, new)
    before = snapshot(vault)
    assert not is_current(vault, plan().inputs)
    for changed in ({"knn": 0.85}, {"knn": None}):
        [problem] = build(vault, **changed).problems
        assert problem.startswith(f"{path}:")
        assert problem in faults(vault)
        assert snapshot(vault)[path] == before[path]
        assert visible(vault).keys() <= before.keys()


@pytest.mark.parametrize(
    "shown",
    [
        "```\n<<<<<<< HEAD\nmine\n=======\nyours\n>>>>>>> theirs\n```\n\n",
        "A heading\n=======\n\n",
        "|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n|||||||\n\n",
    ],
)
def test_what_only_looks_like_markers_is_the_users_text(vault, shown):
    edit(vault, KNN, "Next comes", shown + "Next comes")
    assert is_current(vault, plan().inputs)
    assert faults(vault) == []
    assert_clean(vault, shown, knn=0.85)


def test_a_clone_is_current(vault):
    git(vault, "init -q")
    commit(vault)
    git(vault, "-c core.autocrlf=true clone -q . ../clone")
    assert b"\r\n" in (vault.parent / "clone" / ATTRIBUTES_FILE).read_bytes()
    assert is_current(vault.parent / "clone", plan().inputs)
    build(vault.parent / "clone")
    assert git(vault.parent / "clone", "-c core.autocrlf=true status --porcelain") == ""


def test_keeping_both_sides_of_each_conflict_is_named(vault):
    diverge(vault, [builds(vault, knn=0.85)], [builds(vault, knn=0.7)])
    git(vault, "merge theirs", check=False)
    both = re.sub(r"(?m)^(<{7}.*|>{7}.*)\n|^={7}$", "", read(vault, KNN).partition("\n# ")[2])
    write(vault, KNN, cold(vault.parent / "cold", knn=0.85)[KNN].decode().partition("\n# ")[0])
    write(vault, KNN, f"{read(vault, KNN)}\n# {both}")
    notices = build(vault, knn=0.85).notices
    assert "0.700" in read(vault, KNN)
    assert [notice.partition(":")[0] for notice in notices] == [KNN]
