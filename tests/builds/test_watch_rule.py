"""A watcher comes to rest in the state that a fresh build would reach.

The loop, the settings and the merge are real. The planner is a stand-in that trains nothing.
"""

import os
import random
import re
import zlib
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.files import replace_in, snapshot
from support.sites import write_files

from vaultgen.commands import watch, watched_build
from vaultgen.commands.build import build
from vaultgen.commands.check import check
from vaultgen.commands.watch import WatchLoop
from vaultgen.commands.watched_build import WatchedBuild
from vaultgen.commands.watched_fill import WatchedFill
from vaultgen.environment.watcher import stamps_of
from vaultgen.jobs.loop import Outdated
from vaultgen.jobs.pool import WorkerPool
from vaultgen.planning import planner
from vaultgen.sync.disk import Disk
from vaultgen.sync.plan import Plan

SETTINGS = '[data]\nsource = "../../t.csv"\n[models.knn]\nparams = { n_neighbors = 5 }\n'
FILES = {"Big/.obsidian/app.json": "{}", "Big/ML/vaultgen.toml": SETTINGS, "t.csv": "0"}
FIGURE = "Figures/score.svg"
SEEDS = range(8)


def score(k, data):
    return f"0.{zlib.crc32(f'{k} {data}'.encode())}"


class Session:
    """A vault inside a larger one, a loop that watches it, and a user."""

    def __init__(self, folder, patch, task=WatchedBuild, loop=WatchLoop):
        self.folder, self.vault = write_files(folder, FILES), folder / "Big/ML"
        self.toml, self.data = self.vault / "vaultgen.toml", folder / "t.csv"
        self.plans, self.said, self.problems = 0, [], ()
        self.pending = []  # (moment, edit): what the user does in the middle of the next build
        patch.setattr(WorkerPool, "fill", lambda pool: None)
        patch.setattr(watch, "PAUSE_BEFORE_STARTING", 0)
        patch.setattr(watch, "PAUSE_BEFORE_WRITING", 0)
        patch.setattr(watch, "current_installation", lambda: "the same")
        patch.setattr(watched_build, "load_topics", list)
        for module in planner, watched_build:
            patch.setattr(module, "plan_vault", self._plan)
        write, finish = Disk.write, Disk.finish

        def interrupted_write(disk, path, *content, **options):
            if path.endswith(".md"):
                self._reach("writing")
            write(disk, path, *content, **options)

        patch.setattr(Disk, "write", interrupted_write)
        patch.setattr(Disk, "finish", lambda *given: (finish(*given), self._reach("written")))
        watcher = SimpleNamespace(include=lambda files: None, poll=lambda: True)
        self.loop = loop(self.vault, task(self.vault), watcher, self.said.extend)
        self.settle()

    def _reach(self, moment):
        for entry in [entry for entry in self.pending if entry[0] == moment]:
            self.pending.remove(entry)
            entry[1]()

    def _plan(
        self, settings, inputs, text, pool=None, outdated=None, notes_ready=lambda plan: None
    ):
        k = settings.models[0].params["n_neighbors"]
        result = f"The model scores {score(k, self.data.read_text())} on the folds. ^score\n"
        files = {
            "Models/KNN.md": f"---\nestimator: knn\nparam_n_neighbors: {k}\n---\n{result}".encode(),
            "Home.md": f"Start with [[KNN]].\n\n{result}".encode(),
            FIGURE: f"<svg>{result}</svg>".encode(),
        }
        self.plans += 1
        self._reach("planning")
        ids = {"Models/KNN.md": "model/knn"}
        plan = Plan(files, ids, inputs, settings.flat(), {}, self.problems, settings_text=text)
        notes_ready(replace(plan, files={**files, FIGURE: b""}, undrawn=[FIGURE]))
        self._reach("drawing")
        return planner.Planned(plan, (), "")

    def settle(self):
        assert not all(self.loop.update() for _ in range(10)), "the loop never comes to rest"

    @property
    def note(self):
        return next((self.folder / "Big").rglob("KNN.md"))

    def set_k(self, file, k):
        text = re.sub(r"(n_neighbors(:| =)) \d+", rf"\1 {k}", file.read_text("utf-8"), count=1)
        file.write_text(text, "utf-8")

    def move_note(self, place):
        (folder := self.folder / "Big" / place).mkdir(exist_ok=True)
        self.note.rename(folder / "KNN.md")

    def assert_current(self, k=None):
        saved = int(re.search(r"n_neighbors = (\d+)", self.toml.read_text())[1])
        assert k in (None, saved)
        assert f"param_n_neighbors: {saved}\n" in self.note.read_text("utf-8")
        for note in self.note, self.vault / "Home.md", self.vault / FIGURE:
            assert note.exists()
            assert score(saved, self.data.read_text()) in note.read_text("utf-8")
        assert check(self.vault).problems == []
        before = snapshot(self.folder)
        build(self.vault)
        assert snapshot(self.folder) == before


def play(session, seed):
    """Random saves, moves and late deliveries, between builds and in the middle of them."""
    rng, earlier = random.Random(seed), [snapshot(session.vault)]
    texts = [session.note.read_bytes()]

    def deliver_late():
        path = rng.choice(["Home.md", ".vaultgen/state.json", "vaultgen.toml"])
        write_files(session.vault, {path: rng.choice(earlier)[path]})

    edits = [
        lambda: session.set_k(session.note, rng.randrange(1, 200)),
        lambda: session.set_k(session.toml, rng.randrange(1, 200)),
        lambda: session.data.write_text(str(rng.random())),
        lambda: session.note.write_bytes(rng.choice(texts[-2:]) + b"\nOne more word.\n"),
        lambda: session.move_note(rng.choice(["other", "ML", "ML/Models"])),
        lambda: (session.vault / "Home.md").unlink(missing_ok=True),
        deliver_late,
    ]
    for _ in range(6):
        rng.choice(edits)()
        moments = rng.choices(["planning", "writing", "drawing", "written"], k=rng.randrange(3))
        session.pending = [(moment, rng.choice(edits)) for moment in moments]
        session.settle()
        session.pending = []
        session.assert_current()
        earlier.append(snapshot(session.vault))
        texts.append(session.note.read_bytes())


@pytest.fixture
def session(tmp_path, monkeypatch):
    return Session(tmp_path, monkeypatch)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_rests_where_a_fresh_build_would(session, seed):
    play(session, seed)


class WatchesOnlyInputs(WatchedBuild):
    def files(self):
        return self._input_files()


class ComparesWithTheEndOfARun(WatchLoop):
    def update(self):
        ran = super().update()
        self._handled = self._stamps()
        return ran


@pytest.mark.parametrize("fault", [{"task": WatchesOnlyInputs}, {"loop": ComparesWithTheEndOfARun}])
def test_that_fails_if_the_rule_is_broken(tmp_path, fault):
    def play_all():
        for seed in SEEDS:
            with pytest.MonkeyPatch.context() as patch:
                play(Session(tmp_path / str(seed), patch, **fault), seed)

    with pytest.raises(AssertionError):
        play_all()


def test_an_earlier_text_that_is_saved_after_the_build_is_merged_again(session):
    session.set_k(session.note, 7)
    in_the_editor = session.note.read_bytes()
    session.settle()
    session.note.write_bytes(in_the_editor + b"\nMore.\n")
    session.settle()
    session.assert_current(k=7)
    assert "More." in session.note.read_text("utf-8")


def test_a_second_edit_of_that_earlier_text_counts(session):
    in_the_editor = session.note.read_bytes()
    for k in 7, 9:
        session.note.write_bytes(in_the_editor)
        session.set_k(session.note, k)
        session.settle()
        session.assert_current(k)


def test_an_edit_that_arrives_twice_does_not_undo_a_later_one_in_the_file(session):
    session.set_k(session.note, 7)
    on_the_phone = session.note.read_bytes()
    session.settle()
    session.set_k(session.toml, 9)
    session.settle()
    session.note.write_bytes(on_the_phone)
    session.settle()
    session.assert_current(k=9)


def test_a_note_that_was_moved_out_of_the_folder_still_sets_its_model(session):
    session.move_note("other")
    session.settle()
    session.set_k(session.note, 7)
    session.settle()
    session.assert_current(k=7)


@pytest.mark.parametrize("moment", ["planning", "writing", "drawing", "written"])
def test_a_property_that_is_edited_during_a_build_counts(session, moment):
    session.set_k(session.note, 7)
    session.pending = [(moment, lambda: session.set_k(session.note, 9))]
    session.settle()
    session.assert_current(k=9)


def test_a_property_is_not_lost_if_the_settings_are_saved_during_its_build(session):
    session.set_k(session.note, 7)
    session.pending = [("planning", lambda: replace_in(session.toml, "5 }", "5, p = 1 }"))]
    build(session.vault)
    assert "n_neighbors = 7, p = 1" in session.toml.read_text()


def test_typing_neither_plans_nor_prints_nor_fits_a_failing_model_again(session):
    session.problems = ("KNN could not be fitted.",)
    session.set_k(session.toml, 5000)
    session.settle()
    before = session.plans, len(session.said)
    session.note.write_bytes(session.note.read_bytes() + b"\nA thought.\n")
    write_files(session.vault, {"Mine.md": "Another."})
    session.settle()
    assert (session.plans, len(session.said)) == before


def test_a_newer_input_abandons_the_plan_before_anything_is_written(session):
    session.set_k(session.toml, 7)
    session.pending = [("planning", lambda: session.set_k(session.toml, 11))]
    session.said.clear()
    session.settle()
    assert [line for line in session.said if "->" in line] == [
        "  models.knn.params.n_neighbors: 5 -> 11"
    ]


def test_a_build_is_reported_and_renews_the_blocks_though_its_fill_was_abandoned(
    session, monkeypatch
):
    fill, renewed = WatchedFill.fill, []

    def abandoned_once(self, control, renew):
        renewed.append(renew)
        if len(renewed) == 1:
            raise Outdated
        return fill(self, control, renew)

    monkeypatch.setattr(WatchedFill, "fill", abandoned_once)
    session.set_k(session.note, 7)
    session.settle()
    assert session.said.count("  models.knn.params.n_neighbors: 5 -> 7") == 1
    assert renewed[:2] == [True, True]


def test_an_error_that_reads_differently_each_time_does_not_keep_it_running(session, monkeypatch):
    def fail(*_):
        raise OSError(f"attempt {os.urandom(8).hex()}")

    monkeypatch.setattr(watched_build, "plan_vault", fail)
    session.set_k(session.toml, 7)
    session.settle()
    assert "attempt" in (session.vault / "Build Problem.md").read_text("utf-8")


def test_settings_that_vanish_stop_the_builds_until_they_return(session):
    before = stamps_of([session.note])
    session.toml.unlink()
    session.settle()
    assert "Sync all other types" in (session.vault / "Build Problem.md").read_text("utf-8")
    assert stamps_of([session.note]) == before
    session.toml.write_text(SETTINGS.replace("5", "7"))
    session.settle()
    session.assert_current(k=7)
