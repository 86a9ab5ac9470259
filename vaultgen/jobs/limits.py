"""Stops work whose jobs pass a limit of processor time or memory. They are watched from outside."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from vaultgen.jobs.scheduler import Scheduler

Result = TypeVar("Result")

_LOOK_EVERY = 0.05  # seconds


class LimitPassed(Exception):
    """The message says which limit, worded to follow "as"."""


async def within_limits(
    work: Coroutine[Any, Any, Result], scheduler: Scheduler, seconds: float, megabytes: int
) -> Result:
    """Awaits work that has the scheduler to itself. After LimitPassed, end the scheduler.

    `seconds` is for all workers together, and `megabytes` for each.
    """
    task = asyncio.ensure_future(work)
    used: dict[int, tuple[float, float]] = {}  # Each worker's time at the first and the last look.
    try:
        while not (await asyncio.wait([task], timeout=_LOOK_EVERY))[0]:
            import psutil

            for pid in filter(None, (worker.pid for worker in scheduler.busy_workers())):
                with suppress(psutil.NoSuchProcess):
                    process = psutil.Process(pid)
                    if process.memory_info().rss > megabytes * 1_000_000:
                        process.kill()
                        raise LimitPassed(f"it needs more than {megabytes:,} MB, the limit")
                    now = sum(process.cpu_times()[:2])
                    used[pid] = used.get(pid, (now,))[0], now
            if sum(last - first for first, last in used.values()) > seconds:
                raise LimitPassed(f"it computes for more than {seconds:g} seconds, the limit")
        return task.result()
    finally:
        task.cancel()
