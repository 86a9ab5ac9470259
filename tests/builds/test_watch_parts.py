"""What calls for a build, and the note that shows a mistake."""

import pytest
from support.sites import write_files

from vaultgen.cli import main
from vaultgen.commands.problem_note import show_problems
from vaultgen.commands.triggers import Triggers
from vaultgen.environment.watcher import Watcher
from vaultgen.jobs.keys import Key
from vaultgen.jobs.pool import WorkerPool
from vaultgen.jobs.store import Absent, Store
from vaultgen.obsidian.links import find_links
from vaultgen.settings.choices import NO_CHOICES

NOTE = "---\naccuracy: 0.9\nparam_k: 5\nparam_sizes:\n  - 1\nvaultgen_id: model/own\n---\nText\n"
FILES = {
    "vault/vaultgen.toml": '[data]\nsource = "../t.csv"\n[models.own]\nestimator = "../m.py:M"\n',
    "vault/Own.md": NOTE,
    "m.py": "import beside, worked_on",
    "beside.py": "",
    "path/worked_on/__init__.py": "",
    "path/worked_on/deep.py": "",
}


@pytest.mark.parametrize(
    ("path", "text", "due"),
    [
        ("vault/vaultgen.toml", "seed = 1", True),
        ("t.csv", "absent until now", True),
        ("beside.py", "x = 1", True),
        ("path/worked_on/deep.py", "x = 1", True),
        ("vault/a/New.md.j2", "", True),
        ("vault/Own.md", NOTE.replace("5", "7"), True),
        ("vault/Own.md", NOTE.replace("- 1", "- 2"), True),
        ("vault/Own.md", NOTE.replace("0.9", "0.8") + "param_k: in prose", False),
        ("vault/Mine.md", "a note", False),
        ("vault/.obsidian/workspace.json", "{}", False),
        ("unrelated.py", "", False),
    ],
)
def test_only_an_input_calls_for_a_build(tmp_path, monkeypatch, path, text, due):
    triggers = Triggers(write_files(tmp_path, FILES) / "vault")
    monkeypatch.syspath_prepend(tmp_path / "path")
    before = triggers.look(NO_CHOICES)
    write_files(tmp_path, {path: text})
    assert (triggers.look(NO_CHOICES) != before) == due


def test_an_event_wakes_the_watcher_for_a_file_outside_too(tmp_path, monkeypatch):
    monkeypatch.setattr("vaultgen.environment.watcher._LOOK_ANYWAY", 3600)
    write_files(tmp_path, FILES)
    for name in "vault/Own.md", "m.py":
        with Watcher(tmp_path / "vault") as watcher:
            watcher.include([tmp_path / "m.py"])
            watcher.looking()
            assert not watcher.stirred()
            assert any(
                write_files(tmp_path, {name: "edited"}) and watcher._event.wait(0.3)
                for _ in range(100)
            )


def test_a_result_is_not_kept_if_a_file_changed_while_it_was_computed(tmp_path, monkeypatch):
    monkeypatch.setattr(WorkerPool, "_fill", lambda *_, **__: None)
    store, data = Store(tmp_path / "cache", 10**6), write_files(tmp_path, {"t": "a"}) / "t"
    pool, key = WorkerPool(store, print), Key("read", {})
    pool.prepare([data])
    store.put(key.name, 1)
    pool.vouch(key)
    assert store.get(key.name) == 1
    write_files(tmp_path, {"t": "other"})
    pool.vouch(key)
    with pytest.raises(Absent):
        store.get(key.name)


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
