"""How other code asks for a job, whether or not a scheduler is there to run it."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Runner(Protocol):
    """Starts `function(*arguments)`, as `Scheduler.run` and `run_here` do."""

    def __call__(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float = ...,
        draws: bool = ...,
    ) -> asyncio.Future[Result]: ...


def run_here(
    function: Callable[[*Arguments], Result], *arguments: *Arguments, **scheduling: object
) -> asyncio.Future[Result]:
    """Runs the job at once, in this process and without the cache."""
    future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
    try:
        future.set_result(function(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future
