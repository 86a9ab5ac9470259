"""Waits for several pieces of work at once."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar, cast

Result = TypeVar("Result")
Other = TypeVar("Other")


async def in_order(*work: Awaitable[Result]) -> tuple[Result, ...]:
    """Like `gather`, but a failure is the first in order, not in time, so builds agree on it."""
    outcomes = await asyncio.gather(*work, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
    return cast(tuple[Result, ...], tuple(outcomes))


async def both(first: Awaitable[Result], second: Awaitable[Other]) -> tuple[Result, Other]:
    """The same for two of different types."""
    return cast(tuple[Result, Other], await in_order(cast(Awaitable[object], first), second))
