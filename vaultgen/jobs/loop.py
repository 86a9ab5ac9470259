"""An event loop that can tell when every task is waiting."""

import asyncio
import selectors
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


class Outdated(Exception):
    """The work was abandoned, because its inputs have changed."""


def run(work: Coroutine[Any, Any, Result]) -> Result:
    """Like `asyncio.run`, for work that uses a scheduler."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # A notebook runs an event loop of its own in this thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: run(work)).result()
    results: list[Result] = []

    # Not returned, as `asyncio.Runner` calls `repr` on a result, which is slow for a whole vault.
    async def keep_result() -> None:
        results.append(await work)

    with asyncio.Runner(loop_factory=_Loop) as runner:
        runner.run(keep_result())
    return results[0]


async def unless_outdated(
    outdated: Callable[[], bool], work: Coroutine[Any, Any, Result]
) -> Result:
    """Awaits the work, but cancels it and raises `Outdated` once `outdated()` is true."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=_POLL_SECONDS))[0]:
            if outdated():
                raise Outdated
        return task.result()
    finally:
        task.cancel()


def when_idle(callback: Callable[[], None]) -> None:
    """Calls `callback` as soon as every task is waiting. Asking twice gives one call."""
    _running().idle_callbacks.add(callback)


async def after_urgent_work() -> None:
    """Returns, to one caller at a time, when no task can run and no `when_idle` call is due."""
    turn = _running().create_future()
    _running().turns.append(turn)
    await turn


def _running() -> "_Loop":
    loop = asyncio.get_running_loop()
    assert isinstance(loop, _Loop), "a scheduler needs the event loop of `run`"
    return loop


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self.idle_callbacks: set[Callable[[], None]] = set()
        self.turns: deque[asyncio.Future[None]] = deque()
        super().__init__(_Selector(self))

    def wake_next(self) -> bool:
        """Schedules the next thing that waits for the loop to be idle. False if there is none."""
        if self.idle_callbacks:
            self.call_soon(self.idle_callbacks.pop())
            return True
        while self.turns:
            if not (turn := self.turns.popleft()).cancelled():
                turn.set_result(None)
                return True
        return False


class _Selector(selectors.DefaultSelector):
    """Notices an idle loop. A loop lets its selector block only when no task can run."""

    def __init__(self, loop: _Loop) -> None:
        super().__init__()
        self._loop = loop

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0 and self._loop.wake_next():
            timeout = 0
        return super().select(timeout)
