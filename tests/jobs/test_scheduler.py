"""The order in which jobs start."""

import asyncio
from concurrent.futures import Future

import pytest

from vaultgen.jobs import loop
from vaultgen.jobs import scheduler as scheduling
from vaultgen.jobs.scheduler import Scheduler
from vaultgen.jobs.store import Store


def named(name):
    return name


@pytest.fixture
def schedule(tmp_path, monkeypatch):
    """Runs `ask(scheduler)` on two workers; gives each job as it started, and how many ran."""
    started, running = [], set()

    class Worker:
        def submit(self, store, key, function, arguments, sources):
            started.append((*arguments, len(running)))
            running.add(key)
            future = Future()
            future.add_done_callback(lambda _: running.remove(key))
            asyncio.get_running_loop().call_soon(future.set_result, function(*arguments))
            return future

        def stop(self):
            pass

    monkeypatch.setattr(scheduling, "Worker", Worker)
    monkeypatch.setenv("VAULTGEN_JOBS", "2")

    async def asked(ask):
        with Scheduler(Store(tmp_path, 10**6)) as scheduler:
            await ask(scheduler)
        return started

    return lambda ask: loop.run(asked(ask))


async def after(turns, scheduler, name, seconds):
    for _ in range(turns):
        await asyncio.sleep(0)
    return await scheduler.run(named, name, seconds=seconds)


def test_the_longest_job_leads_however_late_its_task_asks(schedule):
    jobs = [(0, "short", 1), (0, "brief", 2), (5, "long", 3), (200, "longest", 4)]
    started = schedule(
        lambda scheduler: asyncio.gather(*(after(n, scheduler, *job) for n, *job in jobs))
    )
    assert [name for name, _ in started] == ["longest", "long", "brief", "short"]


def test_a_long_job_that_waited_for_another_overtakes_the_queue(schedule):
    async def chain(scheduler):
        await scheduler.run(named, "first", seconds=5)
        await after(50, scheduler, "second", 9)

    started = schedule(
        lambda scheduler: asyncio.gather(
            chain(scheduler), *(scheduler.run(named, n) for n in "abc")
        )
    )
    assert [name for name, _ in started] == ["first", "a", "second", "b", "c"]


def test_figures_are_drawn_last_and_no_job_runs_twice(schedule):
    def ask(scheduler):
        drawn = [scheduler.run(named, name, seconds=9, draws=True) for name in ("x", "y")]
        return asyncio.gather(*drawn, *(scheduler.run(named, name) for name in "aba"))

    assert [name for name, _ in schedule(ask)] == ["a", "b", "x", "y"]
