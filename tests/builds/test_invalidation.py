"""A build recomputes what a change touches, and nothing else."""

import os
import re
import shutil
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest
from support.files import replace_in, snapshot

import vaultgen
from vaultgen.environment import libraries
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.jobs import keys
from vaultgen.jobs.scheduler import Scheduler
from vaultgen.notes import render
from vaultgen.planning import planner
from vaultgen.sync import inputs


def recipes_in(value):
    if isinstance(value, EstimatorSpec):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from recipes_in(item)


def watch_jobs(monkeypatch):
    schedulers = []
    monkeypatch.setattr(
        planner, "Scheduler", lambda *given: schedulers.append(Scheduler(*given)) or schedulers[-1]
    )
    return schedulers


def test_changing_knn_refits_no_other_model(vault_copy, monkeypatch):
    (vault_copy / "Home.md").unlink()
    vaultgen.build(vault_copy)  # Reasons come from the last build of the same folder.
    schedulers, before = watch_jobs(monkeypatch), snapshot(vault_copy)
    replace_in(vault_copy / "vaultgen.toml", "n_neighbors = 5", "n_neighbors = 17")
    report = vaultgen.build(vault_copy)

    jobs = schedulers[0].jobs
    refitted = [spec for job in jobs for spec in recipes_in(job.arguments)]
    assert {(each.class_name, each.params["n_neighbors"]) for each in refitted} == {
        ("KNeighborsClassifier", 17)
    }
    ran = Counter(job.function.__name__ for job in jobs)
    assert (ran["fit_and_probe"], ran["fit_final"]) == (3, 1)
    changed = {
        path for path, content in snapshot(vault_copy).items() if before.get(path) != content
    }
    assert {path for path in changed if path.startswith("Figures/model-")} == {
        path for path in changed if path.startswith(("Figures/model-knn-", "Figures/model-ranking"))
    }
    summary = "\n".join(report.lines())
    assert re.search("for K Nearest Neighbors.*: a model's parameters or code changed", summary)
    assert "models.knn.params.n_neighbors: 5 -> 17" in summary
    assert "17" in (vault_copy / "Reference/What Changed.md").read_text(encoding="utf-8")


def test_changing_prose_refits_nothing_and_redraws_nothing(vault_copy, tmp_path, monkeypatch):
    templates = shutil.copytree(inputs.TEMPLATES, tmp_path / "templates")
    monkeypatch.setattr(inputs, "TEMPLATES", templates)
    monkeypatch.setattr(render, "NOTE_TEMPLATES", templates / "notes")
    replace_in(templates / "notes/findings/home.md.j2", "## Gallery", "## Pictures")
    report = vaultgen.build(vault_copy)
    assert report.recomputed == ()
    assert report.changes.written == ["Home.md"]


def link_if_there(source, target):
    with suppress(FileNotFoundError):  # Another test process was still writing it.
        os.link(source, target)


def test_a_damaged_cache_entry_is_recomputed(vault_copy, session_cache, tmp_path, monkeypatch):
    own_cache = shutil.copytree(session_cache, tmp_path / "cache", copy_function=link_if_there)
    monkeypatch.setenv("VAULTGEN_CACHE", str(own_cache))
    schedulers, figure = watch_jobs(monkeypatch), vault_copy / "Figures/roc-curve.svg"
    before = snapshot(vault_copy)
    figure.unlink()
    vaultgen.build(vault_copy)
    key = next(key for key in schedulers[0].keys if "draw_svg" in key.function)
    (own_cache / "results" / key.name).unlink()  # Other tests share that file.
    (own_cache / "results" / key.name).write_bytes(b"not what was written")
    figure.unlink()
    assert [job.reason for job in vaultgen.build(vault_copy).recomputed] == [
        "the cache entry was damaged"
    ]
    assert snapshot(vault_copy) == before


def test_a_new_matplotlib_redraws_every_figure_and_refits_nothing(vault_copy, monkeypatch):
    asked, run = [], Scheduler.run

    def watched(scheduler, function, *arguments, **options):
        asked.append((function, arguments, options.get("draws", False)))
        return run(scheduler, function, *arguments, **options)

    monkeypatch.setattr(Scheduler, "run", watched)
    (vault_copy / "Home.md").unlink()
    vaultgen.build(vault_copy)
    before = [keys.key_of(function, arguments) for function, arguments, _ in asked]

    monkeypatch.setitem(libraries.installed(), "matplotlib", "99")
    monkeypatch.setattr(keys, "_versions", cache(keys._versions.__wrapped__))
    for old, (function, arguments, draws) in zip(before, asked, strict=True):
        assert (keys.key_of(function, arguments) != old) == draws, old.function
    assert sum(draws for *_, draws in asked) >= len(list(vault_copy.glob("Figures/*.svg"))) > 0


OWN_MODEL = '''\
from sklearn.naive_bayes import GaussianNB

class Mine(GaussianNB):
    """The first wording."""
'''


@pytest.mark.slow
def test_a_comment_in_a_model_file_refits_nothing_but_a_docstring_reaches_the_note(vault_copy):
    file = vault_copy / "mine.py"
    file.write_text(OWN_MODEL)
    with (vault_copy / "vaultgen.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[models.mine]\nestimator = "mine.py:Mine"\ntitle = "Mine"\n')

    def ran():
        return {job.function.rpartition(".")[2] for job in vaultgen.build(vault_copy).recomputed}

    assert "fit_final" in ran()
    file.write_text("# A comment.\n\n" + OWN_MODEL.replace("first", "second"))
    assert ran() == {"describe_estimator"}
    assert "second wording" in (vault_copy / "Models/Mine.md").read_text(encoding="utf-8")
    file.write_text(OWN_MODEL + "    changed = True\n")
    assert "fit_final" in ran()
