"""A scheduler leaves its workers to the next, unless they may have run a user's Python."""

import os
import sys

import psutil
import pytest
from support.waiting import ended

from vaultgen.jobs import loop
from vaultgen.jobs.handover import keeping_workers, start_ahead
from vaultgen.jobs.scheduler import Scheduler
from vaultgen.jobs.store import Store


def process_for(name):
    return os.getpid()


@pytest.fixture
def worker_of(tmp_path, monkeypatch):
    """Runs one job on a scheduler of its own, and gives the id of the process that ran it."""
    monkeypatch.setenv("VAULTGEN_JOBS", "1")

    async def ran(name, sources):
        with Scheduler(Store(tmp_path / "cache", 10**6), sources=sources) as scheduler:
            return await scheduler.run(process_for, name)

    return lambda name, *sources: loop.run(ran(name, [tmp_path / each for each in sources]))


def test_the_next_scheduler_gets_the_workers_and_they_end_with_the_block(worker_of):
    with keeping_workers():
        first = psutil.Process(worker_of("build", "table.csv"))
        assert worker_of("fill") == first.pid
    assert ended(first)


def is_loaded(library):
    return library in sys.modules


def test_a_worker_that_was_started_ahead_takes_the_first_job(tmp_path):
    async def ran():
        with Scheduler(Store(tmp_path, 10**6)) as scheduler:
            return await scheduler.run(is_loaded, "tabnanny")

    with keeping_workers():
        start_ahead("tabnanny")
        assert loop.run(ran())


def test_a_worker_that_may_have_run_a_users_python_is_not_kept(worker_of):
    with keeping_workers():
        assert worker_of("build", "models.py") != worker_of("fill")
