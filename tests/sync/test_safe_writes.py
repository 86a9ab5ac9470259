import errno
import os
import shutil
import stat
import threading
import time
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from support.faults import failing_at
from support.textbook import (
    COMPARISON,
    KNN,
    build,
    cold,
    edit,
    plan,
    read,
    snapshot,
    visible,
    write,
)
from support.waiting import until

import vaultgen
from vaultgen.sync.current import is_current
from vaultgen.sync.lock import build_lock

CHANGE = {"knn": ("Close", 0.85), "sgd": None, "svc": None, "tree": 0.6}


def annotated(vault):
    build(vault)
    edit(vault, KNN, "of 0.931", "of plenty")
    edit(vault, COMPARISON, "be luck", "be ==sheer== luck")
    edit(vault, "Models/Descent.md", "# Descent", "# Steep Descent")


def without_state(vault):
    annotated(vault)
    shutil.rmtree(vault / ".vaultgen")


@pytest.mark.parametrize(
    ("prepare", "error", "dead"),
    [
        (annotated, KeyboardInterrupt(), True),
        (annotated, OSError(errno.ENOSPC, "No space left on device"), False),
        pytest.param(without_state, KeyboardInterrupt(), True, marks=pytest.mark.slow),
        pytest.param(Path.mkdir, KeyboardInterrupt(), True, marks=pytest.mark.slow),
    ],
)
def test_a_build_cut_short_at_any_step_is_finished_by_the_next(tmp_path, prepare, error, dead):
    start, whole = tmp_path / "start", tmp_path / "whole"
    prepare(start)
    shutil.copytree(start, whole)
    build(whole, **CHANGE)
    before, after = snapshot(start), snapshot(whole)
    for step in count():
        vault = shutil.copytree(start, tmp_path / str(step))
        try:
            with failing_at(step, error, dead=dead):
                build(vault, **CHANGE)
            break
        except type(error):
            pass
        for path, content in visible(vault).items():
            whole_file = content in (*before.values(), *after.values())
            assert whole_file or (dead and path.endswith(".vaultgen-tmp"))
        assert not is_current(vault, plan(**CHANGE).inputs)
        build(vault, **CHANGE)
        assert snapshot(vault) == after, step
    assert step > 30


@pytest.mark.slow
def test_the_settings_may_change_again_after_an_interruption(tmp_path):
    start = tmp_path / "start"
    build(start)
    for step in count():
        vault = shutil.copytree(start, tmp_path / str(step))
        try:
            with failing_at(step, KeyboardInterrupt(), dead=True):
                build(vault, **CHANGE)
            break
        except KeyboardInterrupt:
            build(vault)
        assert visible(vault) == visible(start), step
    assert step > 10


def test_a_disk_that_fills_mid_file_leaves_the_note_whole(tmp_path, monkeypatch):
    annotated(tmp_path)
    mine = read(tmp_path, COMPARISON)

    def full(_):
        if not (tmp_path / ".vaultgen/.vaultgen-tmp").exists():
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*Model Comparison"):
        build(tmp_path, knn=0.85)
    assert read(tmp_path, COMPARISON) == mine
    assert not list(tmp_path.rglob(".vaultgen-tmp"))


def test_an_edit_saved_while_the_note_is_being_merged_is_kept(tmp_path, monkeypatch):
    annotated(tmp_path)
    saves = ["\nSaved just now.\n"]

    def save(_):
        if saves and (tmp_path / ".vaultgen-tmp").exists():
            write(tmp_path, COMPARISON, read(tmp_path, COMPARISON) + saves.pop())

    monkeypatch.setattr(os, "fsync", save)
    report = build(tmp_path, knn=0.85)
    assert read(tmp_path, COMPARISON).endswith("\nSaved just now.\n")
    assert "0.850" in read(tmp_path, COMPARISON)
    assert report.conflicts == [KNN]


def hold_files(monkeypatch, refusals):
    """As on Windows, where a sync client has each file open for a moment. Gives the pauses."""
    tries, pauses = Counter(), []

    def guard(name, real):
        def guarded(path, *args, **kwargs):
            key = (name, path, *args)
            tries[key] += 1
            if tries[key] <= refusals:
                raise PermissionError(errno.EACCES, "used by another process", str(path))
            return real(path, *args, **kwargs)

        return guarded

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(Path, name, guard(name, getattr(Path, name)))
    monkeypatch.setattr(time, "sleep", pauses.append)
    return tries, pauses


def test_files_that_a_sync_client_holds_are_tried_again(tmp_path, monkeypatch):
    for name in ("held", "free"):
        annotated(tmp_path / name)
    build(tmp_path / "free", **CHANGE)
    tries, _ = hold_files(monkeypatch, refusals=3)
    build(tmp_path / "held", **CHANGE)
    assert {name for name, *_ in tries} == {"replace", "rename", "unlink"}
    assert snapshot(tmp_path / "held") == snapshot(tmp_path / "free")


def test_a_file_that_stays_held_is_named_within_seconds(tmp_path, monkeypatch):
    annotated(tmp_path)
    before = snapshot(tmp_path)
    _, pauses = hold_files(monkeypatch, refusals=1000)
    with pytest.raises(PermissionError, match=r"another process.*\.vaultgen"):
        build(tmp_path, **CHANGE)
    assert sum(pauses) == pytest.approx(5)
    assert snapshot(tmp_path) == before


def test_an_export_tries_held_files_again(vault, tmp_path, monkeypatch):
    for site in ("held", "free"):
        vaultgen.export(vault, tmp_path / site)
    build(vault, **CHANGE)
    vaultgen.export(vault, tmp_path / "free")
    _, pauses = hold_files(monkeypatch, refusals=2)
    vaultgen.export(vault, tmp_path / "held")
    assert pauses
    assert snapshot(tmp_path / "held") == snapshot(tmp_path / "free")


def test_read_only_files_on_windows_block_nothing_and_stay_read_only(vault, tmp_path, monkeypatch):
    def refusing(real):
        def change(path, *target, **options):
            victim = target[0] if target else path
            if victim.exists() and not victim.stat().st_mode & stat.S_IWUSR:
                raise PermissionError(errno.EACCES, "Access is denied", str(victim))
            return real(path, *target, **options)

        return change

    write(vault, "Models/.vaultgen-tmp", "Left by an earlier build.")
    for path in (KNN, "Models/Descent.md", "Models/.vaultgen-tmp"):
        (vault / path).chmod(0o440)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    build(vault, knn=0.85, sgd=None)
    assert visible(vault) == cold(tmp_path / "cold", knn=0.85, sgd=None)
    assert not (vault / KNN).stat().st_mode & stat.S_IWUSR


def test_what_the_sync_client_wrote_while_it_held_a_note_is_kept(tmp_path, monkeypatch):
    annotated(tmp_path)
    replace, arriving = Path.replace, ["\nFrom the phone.\n"]

    def held(path, target):
        if arriving and target == tmp_path / KNN:
            write(tmp_path, KNN, read(tmp_path, KNN) + arriving.pop())
            raise PermissionError(errno.EACCES, "used by another process")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    build(tmp_path, knn=0.85)
    assert read(tmp_path, KNN).endswith("\nFrom the phone.\n")
    assert "0.850" in read(tmp_path, KNN)


def test_two_builds_take_turns(tmp_path, capsys):
    vault = tmp_path / "vault"

    def second():
        with build_lock(tmp_path / "other" / ".." / "vault"):
            build(vault, knn=0.85)

    thread = threading.Thread(target=second)
    with build_lock(vault):
        thread.start()
        until(lambda: "Waiting for another build" in capsys.readouterr().err)
        assert thread.is_alive()
        assert not vault.exists()
        build(vault)
    thread.join()
    assert is_current(vault, plan(knn=0.85).inputs)
