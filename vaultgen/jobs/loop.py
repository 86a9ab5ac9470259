"""An event loop that can tell when every task is waiting."""

import asyncio
import selectors
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

_ASK_EVERY = 0.05  # seconds


class Outdated(Exception):
    """The work was given up, as what it started from has changed."""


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

    async def kept() -> None:  # The runner would spell out a result, which is a whole vault.
        results.append(await work)

    with asyncio.Runner(loop_factory=_Loop) as runner:
        runner.run(kept())
    return results[0]


async def unless(outdated: Callable[[], bool], work: Coroutine[Any, Any, Result]) -> Result:
    """Asks now and then while the work goes on."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=_ASK_EVERY))[0]:
            if outdated():
                raise Outdated
        return task.result()
    finally:
        task.cancel()


def when_idle(callback: Callable[[], None]) -> None:
    """Calls it as soon as no task can take another step: once, however often that is asked."""
    loop = asyncio.get_running_loop()
    assert isinstance(loop, _Loop), "a scheduler needs the event loop of `run`"
    loop.idle_callbacks.add(callback)


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self.idle_callbacks: set[Callable[[], None]] = set()
        super().__init__(_Selector(self))


class _Selector(selectors.DefaultSelector):
    """A loop asks its selector to wait exactly when it has nothing left to do."""

    def __init__(self, loop: _Loop) -> None:
        super().__init__()
        self._loop = loop

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0 and self._loop.idle_callbacks:
            self._loop.call_soon(self._loop.idle_callbacks.pop())
            timeout = 0
        return super().select(timeout)
