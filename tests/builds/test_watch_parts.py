"""What wakes a watcher and outdates its build, and the note that shows a mistake."""

import pytest
from support.sites import write_files
from support.waiting import until

from vaultgen.cli import main
from vaultgen.commands.problem_note import show_problems
from vaultgen.commands.watched_build import WatchedBuild
from vaultgen.environment.watcher import Watcher
from vaultgen.obsidian.links import find_links

FILES = {
    "vault/vaultgen.toml": '[data]\nsource = "../t.csv"\n[models.own]\nestimator = "../m.py:M"\n',
    "vault/Own.md": "Text",
    "m.py": "import beside, worked_on",
    "beside.py": "",
    "path/worked_on/__init__.py": "",
    "path/worked_on/deep.py": "",
}


@pytest.mark.parametrize(
    ("path", "text", "outdated"),
    [
        ("vault/vaultgen.toml", "seed = 1", True),
        ("t.csv", "absent until now", True),
        ("beside.py", "x = 1", True),
        ("path/worked_on/deep.py", "x = 1", True),
        ("vault/a/New.md.j2", "", True),
        ("vault/Own.md", "More text", False),
        ("vault/Mine.md", "a note", False),
        ("vault/.obsidian/workspace.json", "{}", False),
        ("unrelated.py", "", False),
    ],
)
def test_only_an_input_outdates_a_build(tmp_path, monkeypatch, path, text, outdated):
    task = WatchedBuild(write_files(tmp_path, FILES) / "vault")
    monkeypatch.syspath_prepend(tmp_path / "path")
    before = task.inputs()
    write_files(tmp_path, {path: text})
    assert (task.inputs() != before) == outdated


@pytest.mark.parametrize("name", ["vault/Own.md", "m.py"])
def test_an_event_wakes_the_watcher_for_a_file_outside_too(tmp_path, monkeypatch, name):
    monkeypatch.setattr("vaultgen.environment.watcher._POLL_SECONDS", 3600)
    write_files(tmp_path, FILES)
    with Watcher(tmp_path / "vault") as watcher:
        watcher.include([tmp_path / "m.py"])
        watcher.poll()
        assert not watcher.poll()
        # Written again each time, as the watcher's thread may not be listening yet.
        until(lambda: watcher.poll() or not write_files(tmp_path, {name: "edited"}), seconds=30)


def test_a_message_stays_text(tmp_path):
    show_problems(tmp_path, "a\n```\n[[Link]]")
    note = (tmp_path / "Build Problem.md").read_text(encoding="utf-8")
    assert "[[Link]]" in note
    assert not list(find_links(note))


def test_a_note_that_the_user_wrote_or_wrote_in_is_never_touched(tmp_path):
    write_files(tmp_path, {"Build Problem.md": "mine"})
    show_problems(tmp_path, "first")
    show_problems(tmp_path, "second")
    ours = tmp_path / "Build Problem 2.md"
    ours.write_bytes(ours.read_bytes() + b"A thought.")
    show_problems(tmp_path, problems=["third"])
    assert len(list(tmp_path.iterdir())) == 3
    show_problems(tmp_path)
    texts = sorted(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())
    assert [text[-4:] for text in texts] == ["ght.", "mine"]
    assert "second" in texts[0]


def test_a_mistake_in_the_command_ends_it_and_writes_nothing(tmp_path, capsys):
    assert main(["build", str(tmp_path / "vault"), "--watch", "--data", "absent.csv"]) == 2
    assert "absent.csv" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
