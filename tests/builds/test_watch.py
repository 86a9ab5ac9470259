"""`build --watch` and `serve --build`, as commands, while a user edits."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from support.files import replace_in
from support.tables import plain, save
from support.waiting import ended, until

from vaultgen.commands.check import check
from vaultgen.site.export import plan_site

pytestmark = pytest.mark.slow

SETTINGS = """
[data]
source = "../data/table.csv"
target = "label"
[course]
lessons = []
[models.knn]
title = "KNN"
params = { n_neighbors = 5 }
[models.own]
title = "Own"
estimator = "../code/own.py:Own"
params = { gate = "" }
"""
# Its first fit behind a gate says which process has it, and waits until the gate is removed.
MODEL = """
import os, pathlib, time
from sklearn.dummy import DummyClassifier
import helper

class Own(DummyClassifier):
    def __init__(self, gate=""):
        super().__init__(strategy="constant", constant=helper.ANSWER)
        self.gate = gate

    def fit(self, X, y, sample_weight=None):
        if self.gate and (gate := pathlib.Path(self.gate)).exists():
            with gate.open("a") as file:
                print(os.getpid(), file=file)
            while gate.exists():
                time.sleep(0.05)
        return super().fit(X, y)
"""
PROBLEM = "Build Problem.md"


class Running:
    def __init__(self, folder, process):
        self.folder, self.vault, self.process = folder, folder / "vault", process

    def output(self):
        assert self.process.poll() is None, self.read("../output")
        return self.read("../output")

    def read(self, path):
        with suppress(FileNotFoundError):
            return (self.vault / path).read_text(encoding="utf-8")
        return ""

    def set(self, key, value):
        text = self.read("vaultgen.toml")
        text = re.sub(rf"{key} = .*? }}", lambda _: f"{key} = {json.dumps(value)} }}", text)
        (self.vault / "vaultgen.toml").write_text(text, encoding="utf-8")

    def built_with(self, key, value):
        def has():
            self.output()
            settings = json.loads(self.read(".vaultgen/state.json"))["settings"]
            return settings[f"models.{key}"] == json.dumps(value)

        until(has)

    def hold_fits(self, name):
        """Gives the gate, once a fit is waiting behind it."""
        (gate := self.folder / name).touch()
        self.set("gate", str(gate))
        until(gate.read_text)
        return gate

    def family(self):
        return set(psutil.Process(self.process.pid).children(recursive=True))


@contextmanager
def running(folder, *command, ready):
    for name in "data", "code", "vault", "libraries":
        (folder / name).mkdir()
    save(folder / "data", plain(60))
    save(folder / "code", MODEL, "own.py")
    save(folder / "code", "ANSWER = 'no'\n", "helper.py")
    save(folder / "vault", SETTINGS, "vaultgen.toml")
    with (
        (folder / "output").open("w") as output,
        subprocess.Popen(
            [sys.executable, "-m", "vaultgen", *command, folder / "vault"],
            stdout=output,
            stderr=output,
            env=os.environ | {"VAULTGEN_JOBS": "2", "PYTHONPATH": str(folder / "libraries")},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            command = Running(folder, process)
            until(lambda: ready in command.output())
            yield command
        finally:
            process.kill()


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """One for all, each of which leaves it sound. It serves too, so the page can be asked."""
    command = "serve", "--build", "--port", "0"
    with running(tmp_path_factory.mktemp("live"), *command, ready="Serving") as started:
        yield started


def status(live):
    url = re.search(r"http://127\.0\.0\.1:\d+/", live.output())[0]
    with build_opener(ProxyHandler({})).open(f"{url}.preview.json") as reply:
        return json.load(reply)


def test_a_burst_of_edits_ends_in_the_last_one(live):
    for k in 1, 2, 3, 7:
        live.set("n_neighbors", k)
    live.built_with("knn.params.n_neighbors", 7)
    until(lambda: not status(live)["running"])
    assert check(live.vault).problems == []


def test_a_build_that_ends_keeps_its_workers(live):
    workers = live.family()
    live.set("n_neighbors", 4)
    live.built_with("knn.params.n_neighbors", 4)
    assert live.family() == workers


@pytest.mark.parametrize(
    ("slip", "message", "kind"),
    [
        ("n_neighbors = = 7", "vaultgen.toml", "error"),
        ("n_neighbours = 7", "n_neighbors", "error"),
        ("n_neighbors = 5000", "KNN could not be fitted", "problems"),
    ],
)
def test_a_mistake_shows_in_the_vault_and_on_the_page_until_it_is_mended(live, slip, message, kind):
    settings, sound = live.vault / "vaultgen.toml", live.read("vaultgen.toml")
    settings.write_text(re.sub(r"n_neighbors = \d+", slip, sound), encoding="utf-8")
    until(lambda: message in live.read(PROBLEM) and message in str(status(live)[kind]))
    assert PROBLEM not in plan_site(live.vault).catalog.files
    settings.write_text(sound, encoding="utf-8")
    until(lambda: not live.read(PROBLEM) and not status(live)[kind])


def test_a_property_is_saved_and_built_and_a_bad_one_shows(live):
    note = live.vault / "Models/KNN.md"

    def type_in(value):
        edited = re.sub("param_n_neighbors: .*", f"param_n_neighbors: {value}", live.read(note))
        note.write_text(edited, encoding="utf-8")

    type_in(11)
    live.built_with("knn.params.n_neighbors", 11)
    assert "n_neighbors = 11" in live.read("vaultgen.toml")
    until(lambda: not status(live)["running"])
    type_in("many")
    until(lambda: "n_neighbors" in live.read(PROBLEM))
    type_in(11)
    until(lambda: not live.read(PROBLEM))


def test_an_earlier_text_that_is_saved_after_the_build_gets_the_new_results(live):
    note = live.vault / "Models/KNN.md"
    in_the_editor = re.sub("param_n_neighbors: .*", "param_n_neighbors: 1", live.read(note))
    note.write_text(in_the_editor, encoding="utf-8")
    live.built_with("knn.params.n_neighbors", 1)
    built = live.read(note)
    assert built != in_the_editor
    note.write_text(f"{in_the_editor}\nMore.\n", encoding="utf-8")
    until(lambda: live.read(note) == f"{built}\nMore.\n")


def test_files_outside_the_vault_and_templates_are_watched_and_never_stale(live):
    def accuracy():
        return re.search(r"(?m)^accuracy: (.*)", live.read("Models/Own.md"))[1]

    save(live.folder / "data", plain(80, labels=("no", "yes", "no", "no")))
    until(lambda: accuracy() == "0.75")
    replace_in(live.folder / "code/helper.py", "'no'", "'yes'")
    until(lambda: accuracy() == "0.25")
    save(live.vault, "Sum {{ 1 + 2 }}", "Mine.md.j2")
    until(lambda: "Sum 3" in live.read("Mine.md"))
    (live.vault / "Mine.md.j2").unlink()
    until(lambda: not live.read("Mine.md"))


def test_a_newer_edit_stops_the_fit_that_is_running(live):
    gate = live.hold_fits("pointless")
    assert status(live)["running"]
    held = psutil.Process(int(gate.read_text().split()[0]))
    live.set("gate", "dropped")
    live.built_with("own.params.gate", "dropped")
    until(lambda: ended(held))


def test_words_that_are_typed_during_a_fit_are_kept(live):
    gate, note = live.hold_fits("wanted"), live.vault / "Models/KNN.md"
    note.write_text(f"{live.read(note)}\nTyped meanwhile.\n", encoding="utf-8")
    gate.unlink()
    live.built_with("own.params.gate", str(gate))
    assert "Typed meanwhile." in live.read(note)


def test_conflicts_of_both_kinds_reach_the_page_until_they_are_settled(live):
    note = live.vault / "Models/KNN.md"
    sound = live.read(note)
    for text, message in [
        ("> [!warning] Your version, from before\n> Mine", "Models/KNN.md: conflict"),
        ("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other", "git's conflict markers"),
    ]:
        note.write_text(f"{sound}\n{text}\n", encoding="utf-8")
        until(lambda message=message: message in "".join(status(live)["problems"]))
        note.write_text(sound, encoding="utf-8")
        until(lambda: not status(live)["problems"])


def test_it_restarts_by_itself_once_an_upgrade_has_finished(tmp_path):
    with running(tmp_path, "build", "--watch", "--positive", "no", ready="Watching") as watch:
        replace_in(watch.vault / "vaultgen.toml", 'positive = "no"', 'positive = "yes"')
        until(lambda: not check(watch.vault).problems)
        half_installed = save(tmp_path / "libraries", "raise ImportError", "markdown_it.py")
        (tmp_path / "libraries/markdown_it-1.dist-info").mkdir()
        until(lambda: "restarts" in watch.read(PROBLEM))
        half_installed.unlink()
        (tmp_path / "libraries/markdown_it-1.dist-info").rmdir()
        until(lambda: watch.output().count("Watching") == 2)
        assert not watch.read(PROBLEM)
        assert 'positive = "yes"' in watch.read("vaultgen.toml")
        watch.set("n_neighbors", 7)
        watch.built_with("knn.params.n_neighbors", 7)
        assert not re.search("Traceback|leaked", watch.output())


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_is_left_behind(tmp_path, name):
    with running(tmp_path, "build", "--watch", ready="Watching") as watch:
        watch.hold_fits("gate")
        family = watch.family()
        assert len(family) >= 3
        watch.process.send_signal(getattr(signal, name))
        assert watch.process.wait(120) == (-9 if name == "SIGKILL" else 0)
        until(lambda: all(map(ended, family)))
        assert name == "SIGKILL" or "Traceback" not in watch.read("../output")
