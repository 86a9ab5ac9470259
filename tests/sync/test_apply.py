import json
import shutil
from dataclasses import replace

import pytest
import yaml
from support.annotator import without_comments
from support.textbook import (
    BACKUP,
    BASE,
    CANVAS,
    CARDS,
    CHANGES,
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

import vaultgen
from vaultgen.errors import InputError
from vaultgen.obsidian.notebooks import HISTORY_FILE
from vaultgen.obsidian.properties import parse_properties, split_note
from vaultgen.sync import notes
from vaultgen.sync.apply import apply
from vaultgen.sync.body import Merged
from vaultgen.sync.conflicts import CONFLICT_TITLE
from vaultgen.sync.current import is_current
from vaultgen.sync.state import STATE_FILE, read_state


def properties(vault, path):
    return parse_properties(split_note(read(vault, path))[0])


def test_a_build_that_changes_nothing_writes_nothing(vault):
    build(vault, knn=0.85)
    edit(vault, KNN, "This model", "My model")
    times = {path: path.stat().st_mtime_ns for path in [vault, *vault.rglob("*")]}
    assert is_current(vault, plan(knn=0.85).inputs)
    assert build(vault, knn=0.85).lines() == ["The vault is up to date."]
    assert times == {path: path.stat().st_mtime_ns for path in [vault, *vault.rglob("*")]}


def test_builds_give_the_same_bytes_anywhere(vault, tmp_path):
    build(tmp_path / "elsewhere")
    assert snapshot(vault) == snapshot(tmp_path / "elsewhere")


def test_stamped_files_are_still_valid(vault):
    assert json.loads(read(vault, "Figures/knn.json"))["score"] == 0.931
    assert len(json.loads(read(vault, CANVAS))["nodes"]) == 4
    assert yaml.safe_load(read(vault, BASE))["views"] == [{"name": "All"}]
    assert properties(vault, KNN)["vaultgen_id"] == "model/knn"


def test_additions_stay_and_numbers_are_new(vault):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    edit(vault, KNN, "accuracy of 0.931 on", "==accuracy of 0.931== over")
    edit(vault, KNN, "accuracy: 0.931\n", "accuracy: 0.931 # wow\nsr-due: 2027-01-09\n")
    edit(vault, KNN, "tags: [", "tags: [exam, ")
    edit(vault, KNN, "It scores", "Mine scores")
    report = build(vault, knn=0.85)
    text = read(vault, KNN)
    assert "^score\n\nMy paragraph.\n" in text
    assert "==accuracy of 0.850== over" in text
    assert "accuracy: 0.850\n# wow\nsr-due: 2027-01-09\n" in text
    assert "exam" in properties(vault, KNN)["tags"]
    assert properties(vault, KNN)["description"] == "Mine scores 0.850 on the test set."
    assert "0.931" not in text
    assert not report.conflicts


def test_a_conflict_is_reported_once(vault):
    edit(vault, KNN, "of 0.931", "of plenty")
    report = build(vault, knn=0.85)
    assert any(KNN in line and "conflict" in line for line in report.lines())
    for score in (0.8, 0.931):
        assert not build(vault, knn=score).conflicts
    text = read(vault, KNN)
    assert text.count("of plenty") == text.count(CONFLICT_TITLE) == text.count("^score") == 1


def test_a_conflicting_property_is_shown(vault):
    edit(vault, KNN, "accuracy: 0.931", "accuracy: superb")
    assert build(vault, knn=0.85).conflicts == [KNN]
    assert properties(vault, KNN)["accuracy"] == 0.85
    assert "> accuracy: superb" in read(vault, KNN)


@pytest.mark.parametrize("slip", ["mine: a: b", "tags: [again]", "due: {{date}}", "@x: 1"])
def test_properties_that_do_not_parse_are_named_and_stop_nothing(vault, tmp_path, slip):
    edit(vault, KNN, "accuracy:", f"{slip}\naccuracy:")
    assert not is_current(vault, plan().inputs)
    [problem] = faults(vault)
    assert problem.startswith(f"{KNN}:1: its properties do not parse")
    assert build(vault).problems == build(vault, knn=0.85).problems == [problem]
    assert f"{slip}\n" in read(vault, KNN)
    assert "\naccuracy: 0.850\n" in read(vault, KNN)
    exported = vaultgen.export(vault, tmp_path / "site").lines()
    assert any(KNN in line and "do not parse" in line for line in exported)
    edit(vault, KNN, f"{slip}\n", "")
    assert build(vault, knn=0.85).problems == faults(vault) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("of 0.931 on", "of %%secret%% on"),
        ("of 0.931 on", "of %%a\n\nsecret\n\nb%% on"),
        ("| cat | 186 |", "| cat | %%secret%% |"),
        ("get 0.931 for", "get %%a\n> secret%% for"),
        ("the story. ^score", "the tale %%a\nsecret%%"),
    ],
)
def test_a_comment_stays_private(vault, old, new):
    edit(vault, KNN, old, new)
    build(vault, knn=0.85)
    assert read(vault, KNN).count("secret") == 1
    assert "secret" not in without_comments(read(vault, KNN))
    assert "all models" in without_comments(read(vault, KNN))


def test_a_conflict_inside_a_comment_stays_private(vault):
    edit(vault, KNN, "This model reaches an accuracy of 0.931", "%%\nThis model has a secret")
    edit(vault, KNN, "^classes\n", "^classes\n%%\n")
    build(vault, knn=0.85)
    assert "secret" in read(vault, KNN)
    assert "secret" not in without_comments(read(vault, KNN))


def test_reserialising_and_crlf_are_no_edits(vault, tmp_path):
    for path, content in snapshot(vault).items():
        text = content.decode()
        if path.endswith(".md"):
            front, body = split_note(text)
            text = f"---\n{yaml.safe_dump(yaml.safe_load(front))}---\n{body}"
        elif path == CANVAS:
            text = json.dumps(json.loads(text), indent="\t", sort_keys=True)
        elif path == BASE:
            text = yaml.safe_dump(yaml.safe_load(text))
        write(vault, path, text.replace("\n", "\r\n"))
    assert is_current(vault, plan().inputs)
    assert not build(vault).written
    report = build(vault, knn=0.85, sgd=None)
    expected = cold(tmp_path / "cold", knn=0.85, sgd=None)
    assert visible(vault).keys() == expected.keys()
    assert all(visible(vault)[path] == expected[path] for path in set(report.written) - {CHANGES})
    assert KNN in report.written
    assert not report.conflicts + report.notices


def test_a_review_stays_under_its_card(vault):
    edit(vault, CARDS, "It is 0.931.\n", "It is 0.931.\n<!--SR:!2027-01-09,4,270-->\n")
    build(vault, knn=0.85)
    assert "Neighbors?::It is 0.850.\n<!--SR:!2027-01-09,4,270-->\n" in read(vault, CARDS)


def test_text_typed_above_the_properties_is_kept(vault):
    write(vault, KNN, "First of all.\n\n" + read(vault, KNN))
    build(vault, knn=0.85)
    assert properties(vault, KNN)["accuracy"] == 0.85
    assert "---\nFirst of all.\n\n# Neighbors" in read(vault, KNN)


def test_a_note_without_its_stamp_is_still_updated(vault):
    lines = read(vault, KNN).splitlines(keepends=True)
    write(vault, KNN, "".join(line for line in lines if "vaultgen_" not in line) + "\nMine.\n")
    build(vault, knn=0.85)
    assert properties(vault, KNN)["accuracy"] == 0.85
    assert read(vault, KNN).endswith("\nMine.\n")


def test_bytes_in_another_encoding_are_kept(vault):
    (vault / KNN).write_bytes((vault / KNN).read_bytes() + b"\ncaf\xe9\n")
    build(vault, knn=0.85)
    assert (vault / KNN).read_bytes().endswith(b"\ncaf\xe9\n")
    assert b"0.931" not in (vault / KNN).read_bytes()


def test_a_merge_that_would_drop_a_word_is_not_trusted(vault, monkeypatch):
    monkeypatch.setattr(notes, "merge_body", lambda base, mine, fresh, _: Merged(fresh, 0))
    edit(vault, KNN, "# Neighbors", "# Dear Neighbors")
    build(vault, knn=0.85)
    assert "Dear" in read(vault, BACKUP)


def test_an_edited_canvas_is_left(vault):
    edit(vault, CANVAS, '"y": 0', '"y": 5')
    mine = read(vault, CANVAS)
    for _ in range(2):
        [notice] = build(vault, tree=0.5).notices
        assert notice.startswith(f"{CANVAS}: you edited it, so it is left as it is")
        assert read(vault, CANVAS) == mine
    assert is_current(vault, plan(tree=0.5).inputs)


def test_an_edited_figure_is_backed_up_when_it_changes(vault):
    edit(vault, "Figures/knn.svg", "</svg>", "<text>mine</text></svg>")
    assert not build(vault).written
    build(vault, knn=0.85)
    assert "0.85" in read(vault, "Figures/knn.svg")
    assert "mine" in read(vault, "Figures/knn (your version).svg")


@pytest.mark.parametrize(
    "lose",
    [
        lambda vault: shutil.rmtree(vault / ".vaultgen"),
        lambda vault: (
            (vault / HISTORY_FILE).unlink(),
            write(vault, STATE_FILE, "<<<<<<<"),
        ),
    ],
)
def test_lost_state(vault, tmp_path, lose):
    edit(vault, KNN, "accuracy: 0.931\n", "accuracy: 0.931\npublish: false\n")
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    edit(vault, RECALL, "share", "==share==")
    lose(vault)
    assert not is_current(vault, plan().inputs)
    report = build(vault, knn=0.85, sgd=None)
    now, expected = visible(vault), cold(tmp_path / "cold", knn=0.85, sgd=None)
    assert {p for p in {*now, *expected} if now.get(p) != expected.get(p)} == {KNN, BACKUP, RECALL}
    assert "My paragraph." in read(vault, BACKUP)
    assert "machine_learning/model" not in properties(vault, BACKUP)["tags"]
    assert "==share==" in read(vault, RECALL)
    assert properties(vault, KNN)["publish"] is False
    assert any(BACKUP in line for line in report.lines())
    assert not build(vault, knn=0.8, sgd=None).notices
    assert properties(vault, KNN)["accuracy"] == 0.8


def test_a_note_restored_from_an_older_build_gets_new_numbers(vault):
    older = read(vault, KNN)
    build(vault, knn=0.85)
    write(vault, KNN, older)
    assert not is_current(vault, plan(knn=0.85).inputs)
    build(vault, knn=0.85)
    assert "0.931" not in read(vault, KNN)


def test_a_newer_state_is_refused(vault):
    edit(vault, STATE_FILE, '"format": 2', '"format": 3')
    before = snapshot(vault)
    with pytest.raises(InputError, match=r"format 3.*upgrade"):
        build(vault, knn=0.85)
    assert snapshot(vault) == before


def test_problems_and_findings_are_remembered(vault):
    apply(vault, replace(plan(), problems=("svc failed",), warnings=("few rows",)))
    state = read_state(vault)
    assert (state.problems, state.warnings) == (("svc failed",), ("few rows",))
    assert b'"findings": ["few rows"]' in (vault / ".vaultgen/state.json").read_bytes()


def test_what_changed_shows_the_last_build_that_moved_something(vault):
    assert "no earlier build" in read(vault, CHANGES)
    report = build(vault, knn=0.85)
    assert "  Neighbors: accuracy: 0.931 -> 0.850" in report.lines()
    table = read(vault, CHANGES)
    assert "| models.knn.params.c | 0.931 | 0.85 |" in table
    assert "| [[Neighbors]]: accuracy | 0.931 | 0.850 |" in table
    assert "Descent" not in table
    report = apply(vault, with_files(plan(knn=0.85), {"New.md": b"Prose only.\n"}))
    assert report.written == ["New.md"]
    assert not report.moved_results


def test_what_changed_keeps_text_as_text_and_folders_private(vault):
    settings = {"data.positive": "a|[[b]]", "data.source": '"../../home/me/rows.csv"'}
    apply(vault, replace(plan(), settings=plan().settings | settings))
    assert r"| data.positive | — | a\|\[\[b\]\] |" in read(vault, CHANGES)
    assert '| data.source | — | "…/rows.csv" |' in read(vault, CHANGES)


def test_obsidians_settings_are_only_created(vault):
    write(vault, ".obsidian/app.json", '{"mine": 1}')
    assert is_current(vault, plan().inputs)
    assert not build(vault, knn=0.85).notices
    assert read(vault, ".obsidian/app.json") == '{"mine": 1}'


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ('seed = 1\nsource = "a"\n', 'seed = 1\nsource = "b"\n'),
        ('seed = 2\nsource = "a"\n', 'seed = 2\nsource = "b"\n'),
        ('seed = 1\nsource = "c"\n', 'seed = 1\nsource = "c"\n'),
    ],
)
def test_settings_saved_during_the_build_are_kept(vault, saved, expected):
    write(vault, "vaultgen.toml", saved)
    inputs = replace(plan().inputs, settings_seen='seed = 1\nsource = "a"\n')
    report = apply(vault, replace(plan(), inputs=inputs, settings_text='seed = 1\nsource = "b"\n'))
    assert read(vault, "vaultgen.toml") == expected
    assert bool(report.notices) == ('"c"' in saved)
