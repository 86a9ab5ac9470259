"""Notes that arrive late, and the copies that sync tools make."""

import re
import shutil

import pytest
from support.textbook import BACKUP, KNN, build, cold, edit, plan, read, snapshot, visible, write

import vaultgen
from vaultgen.commands.check import check
from vaultgen.obsidian.notebooks import HISTORY_FILE
from vaultgen.sync.current import is_current
from vaultgen.sync.history import TEXTS_KEPT
from vaultgen.sync.state import STATE_FILE

SUFFIXES = [" (conflicted copy)", " 2", ".sync-conflict-20270109-101500-ABCDEFG"]
REMARK = "\nFrom the phone.\n"


def arrive_late(vault, builds):
    on_the_phone = read(vault, KNN).replace("of 0.931", "of ==0.931==") + REMARK
    for number in range(builds):
        build(vault, knn=0.5 + number / 100)
    write(vault, KNN, on_the_phone)
    last = {"knn": 0.5 + (builds - 1) / 100}
    assert not is_current(vault, plan(**last).inputs)
    return build(vault, **last), cold(vault.parent / "cold", **last)


@pytest.mark.parametrize("builds", [1, 2, TEXTS_KEPT - 1])
def test_an_edited_note_that_arrives_late_is_merged(vault, builds):
    report, expected = arrive_late(vault, builds)
    assert report.conflicts + report.notices == []
    note = re.sub(rb"of (0\.5\d\d)", rb"of ==\1==", expected[KNN]) + REMARK.encode()
    assert visible(vault) == expected | {KNN: note}


def test_a_note_older_than_the_history_is_backed_up(vault):
    _, expected = arrive_late(vault, TEXTS_KEPT)
    assert REMARK in read(vault, BACKUP)
    assert visible(vault)[KNN] == expected[KNN]


def test_builds_that_leave_a_note_alone_do_not_age_it(vault):
    on_the_phone = read(vault, KNN) + REMARK
    for number in range(2 * TEXTS_KEPT):
        build(vault, knn=0.85, sgd=number / 100)
    write(vault, KNN, on_the_phone)
    assert not build(vault, knn=0.85).notices
    assert REMARK in read(vault, KNN)


def test_the_state_stops_growing(vault):
    sizes = []
    for number in range(3 * TEXTS_KEPT):
        build(vault, knn=0.6 + number / 1000, **{f"model{number + 10}": 0.5})
        sizes.append(sum(file.stat().st_size for file in (vault / ".vaultgen").iterdir()))
    assert sizes[-1] == pytest.approx(sizes[TEXTS_KEPT + 1], rel=0.001)


@pytest.mark.parametrize("where", ["below", "above"])
def test_a_copy_of_an_earlier_builds_numbers_stays_the_users(vault, where):
    table = re.search(r"\| Class.*?\n\n", read(vault, KNN), re.S)[0]
    build(vault, knn=0.85)
    place = "![[knn.svg" if where == "above" else "> [!example]"
    edit(vault, KNN, place, f"It was:\n\n{table}{place}")
    edit(vault, KNN, "| 170 |", "| 170 mine |")
    edit(vault, KNN, "of 0.850", "of 0.850 (was 0.931)")
    assert is_current(vault, plan(knn=0.85).inputs)
    assert not build(vault, knn=0.7).conflicts
    assert all(kept in read(vault, KNN) for kept in (table, "| 140 mine |", "0.700 (was 0.931)"))


def test_a_copy_beside_a_paragraph_that_was_split_stays_the_users(vault):
    copy = re.search(r"This model.*story\.", read(vault, KNN))[0]
    build(vault, knn=0.85)
    edit(vault, KNN, "once. Its", "once.\n\nIts")
    edit(vault, KNN, "^score\n", f"^score\n\n{copy}\n")
    assert not build(vault, knn=0.7).conflicts
    assert all(kept in read(vault, KNN) for kept in (copy, "of 0.700 on", "a = 0.300"))


def test_a_deleted_passage_stays_deleted_though_an_earlier_build_lacked_it(vault):
    card = "What is the accuracy of Tree?::It is 0.500.\n\n"
    build(vault, tree=0.5)
    edit(vault, "Reference/Flashcards.md", card, "")
    assert is_current(vault, plan(tree=0.5).inputs)
    build(vault, tree=0.6)
    assert "accuracy of Tree" not in read(vault, "Reference/Flashcards.md")


def listed(vault, site):
    """The names in the Base's rows, on the exported site."""
    vaultgen.export(vault, site)
    [page] = [file for file in site.rglob("*.html") if "comparison" in str(file).lower()]
    rows = page.read_text(encoding="utf-8").rpartition("<tbody")[2].partition("</tbody>")[0]
    return sorted(re.findall(r"<a [^>]*>([^<]*)</a>", rows))


@pytest.mark.parametrize("folder", ["", "ML"])
def test_conflicted_copies_are_named_and_get_no_row(tmp_path, folder):
    write(tmp_path, "outer/.obsidian/app.json", "{}")
    vault, titles = tmp_path / "outer" / folder, ["Descent", "Margins", "Neighbors", "Neighbors 3"]
    build(vault, near="Neighbors 3")
    write(vault, "vaultgen.toml", "")
    copies = dict.fromkeys((f"Models/Neighbors{s}.md" for s in SUFFIXES), read(vault, KNN) + REMARK)
    for path, text in copies.items():
        write(vault, path, text)
    assert listed(vault, tmp_path / "site") == titles  # Even before a build.
    write(vault, "Mine.md", read(vault, KNN))
    assert not is_current(vault, plan(near="Neighbors 3").inputs)
    notices = build(vault, knn=0.85, near="Neighbors 3").notices
    assert [n.partition(f": a copy of {KNN}")[0] for n in notices] == sorted([*copies, "Mine.md"])
    assert set(notices) <= set(check(vault).notices)
    assert listed(vault, tmp_path / "site") == titles
    assert not build(vault, knn=None).notices
    assert listed(vault, tmp_path / "site") == titles[:2]
    assert {path: read(vault, path) for path in copies} == copies


def test_a_renamed_note_keeps_its_row(vault, tmp_path):
    (vault / KNN).rename(vault / "Close.md")
    assert listed(vault, tmp_path / "site") == ["Close", "Descent", "Margins"]
    (vault / "Close.md").rename(vault / "Descent 2.md")
    build(vault)
    assert listed(vault, tmp_path / "site") == ["Descent", "Descent 2", "Margins"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_conflicted_copies_of_the_state_are_taken_in(vault, tmp_path, suffix):
    laptop = shutil.copytree(vault, tmp_path / "laptop")
    build(laptop, knn=0.7, tree=0.5)
    build(vault, knn=0.85)
    copies = [path.replace(".json", f"{suffix}.json") for path in (STATE_FILE, HISTORY_FILE)]
    for path, copy in zip((STATE_FILE, HISTORY_FILE), copies, strict=True):
        write(vault, copy, read(laptop, path))
    write(vault, KNN, read(laptop, KNN) + REMARK)
    write(vault, "Models/Tree.md", read(laptop, "Models/Tree.md"))
    assert not is_current(vault, plan(knn=0.85).inputs)
    report = build(vault, knn=0.85)
    assert {notice.partition(":")[0] for notice in report.notices} == set(copies)
    expected = cold(tmp_path / "cold", knn=0.85)
    assert visible(vault) == expected | {KNN: expected[KNN] + REMARK.encode()}
    assert not set(copies) & snapshot(vault).keys()
    assert is_current(vault, plan(knn=0.85).inputs)
