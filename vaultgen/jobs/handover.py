"""Lets one scheduler leave its workers to the next, which then need not load the libraries again.

A build that has nothing to do imports this, so imports stay light.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vaultgen.jobs.worker import Worker

# The idle workers that earlier schedulers left. None outside `keeping_workers`.
kept_workers: ContextVar["list[Worker] | None"] = ContextVar("kept_workers", default=None)


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Schedulers that follow each other in this block share workers, which stop when it ends."""
    workers: list[Worker] = []
    token = kept_workers.set(workers)
    try:
        yield
    finally:
        kept_workers.reset(token)
        for worker in workers:
            worker.stop()
