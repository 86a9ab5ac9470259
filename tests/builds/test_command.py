"""`vaultgen build` as a user meets it."""

import os
import subprocess
import sys

import pytest
from support.files import replace_in, snapshot, write_idx_folder
from support.sites import write_files

from vaultgen.cli import main

TINY = '[data]\nsource = "iris"\n[course]\nlessons = []\n[models.lda]\n'


def refused(capsys, folder, *arguments):
    """The one message of a command that must exit with 2 and change nothing."""
    before = snapshot(folder)
    assert main([str(argument) for argument in arguments]) == 2
    assert snapshot(folder) == before
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("Error:") == 1 or printed.err.count("\nError: ") == 1
    assert "Traceback" not in printed.err
    return printed.err


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("test_size = 0.25", "fodls = 3", "unknown key `data.fodls`. Did you mean `folds`?"),
        ("seed = 42", "seed = = 42", "not valid TOML"),
        ("n_neighbors = 5", "n_neighbors = -5", "[models.knn]: The 'n_neighbors' parameter"),
        ("n_neighbors = 5", "n_neighbours = 5", "Did you mean `n_neighbors`?"),
        ('title = "Random Forest"', 'title = "ROC Curve"', "the name of another note"),
        ('source = "digits"', 'source = "digit"', "Did you mean `digits`?"),
    ],
)
def test_bad_settings_get_one_message_and_change_nothing(vault_copy, capsys, old, new, said):
    replace_in(vault_copy / "vaultgen.toml", old, new)
    assert said in refused(capsys, vault_copy, "build", vault_copy)


def test_a_truncated_idx_file_leaves_no_vault_behind(tmp_path, capsys):
    images = next(write_idx_folder(tmp_path / "images").glob("train-images*"))
    images.write_bytes(images.read_bytes()[:-1])
    said = refused(capsys, tmp_path, "build", tmp_path / "vault", "--data", images.parent)
    assert f"{images.resolve()} is truncated" in said
    assert not (tmp_path / "vault").exists()


def test_a_bad_choice_is_not_saved(vault_copy, capsys):
    assert "not a class" in refused(capsys, vault_copy, "build", vault_copy, "--positive", "five")


def test_a_build_with_nothing_to_do_writes_nothing_and_loads_no_library(vault_copy):
    before = {path: path.stat().st_mtime_ns for path in vault_copy.rglob("*")}
    script = "import sys; from vaultgen.cli import main; main(); print('numpy' in sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script, "build", vault_copy], capture_output=True, text=True
    )
    assert run.stdout.split("\n")[:2] == ["The vault is up to date.", "False"]
    assert {path: path.stat().st_mtime_ns for path in vault_copy.rglob("*")} == before


def test_writing_from_the_cache_says_how_to_open_the_vault(default_vault, tmp_path):
    script = (
        "import sys; from vaultgen.cli import main; main();"
        "print({'sklearn', 'matplotlib', 'pandas', 'scipy'} & set(sys.modules))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, "build", tmp_path / "new"], capture_output=True, text=True
    )
    assert f'"Open folder as vault" in Obsidian, pick {tmp_path / "new"}' in run.stdout
    assert run.stdout.endswith("set()\n")
    assert snapshot(tmp_path / "new") == snapshot(default_vault)


KILLER = """
import os, sys, psutil
from vaultgen.cli import main
from vaultgen.jobs.worker import Worker

submit = Worker.submit

def submit_to_the_killed(worker, store, key, function, *more):
    if function.__name__ == "{job}":
        psutil.Process(worker.call(os.getpid).result()).kill()
        if {noticed}:
            worker.call(os.getpid).exception()
    return submit(worker, store, key, function, *more)

Worker.submit = submit_to_the_killed
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("job", "noticed"),
    [
        ("read_source", True),
        ("read_source", False),
        pytest.param("describe_estimator", False, marks=pytest.mark.slow),
        pytest.param("draw_svg", False, marks=pytest.mark.slow),
    ],
)
def test_a_worker_that_is_killed_outside_a_fit_gives_one_line(tmp_path, job, noticed):
    vault = write_files(tmp_path / "vault", {"vaultgen.toml": TINY})
    run = subprocess.run(
        [sys.executable, "-c", KILLER.format(job=job, noticed=noticed), "build", vault],
        capture_output=True,
        text=True,
        env=os.environ | {"VAULTGEN_CACHE": str(tmp_path / "cache")},
    )
    [line] = [line for line in run.stderr.splitlines() if "Working on" not in line]
    assert (run.returncode, run.stdout) == (1, "")
    assert line.startswith("Error: ")
    assert "ended abruptly" in line
    assert list(snapshot(vault)) == ["vaultgen.toml"]


def test_an_empty_settings_file_takes_the_choices_of_the_command(default_vault, tmp_path):
    write_files(tmp_path, {"vaultgen.toml": ""})
    assert main(["build", str(tmp_path), "--positive", "5"]) == 0
    assert 'positive = "5"' in (tmp_path / "vaultgen.toml").read_text()


def test_a_build_that_started_workers_exits_on_a_machine_without_pgrep(vault_copy, tmp_path):
    replace_in(vault_copy / "vaultgen.toml", 'title = "Random Forest"', 'title = "Slim Forest"')
    run = subprocess.run(
        [sys.executable, "-m", "vaultgen", "build", vault_copy],
        capture_output=True,
        text=True,
        env=os.environ | {"PATH": str(tmp_path / "nothing")},
        timeout=300,
    )
    assert run.returncode == 0
    assert "Drew" in run.stdout
    assert "Warning" not in run.stderr
