"""Hands loaded workers to a scheduler: those of the last one, or one that was started ahead.

A build that has nothing to do imports this, so imports stay light.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vaultgen.jobs.worker import Worker

# The idle workers that wait for a scheduler. None outside `keeping_workers`.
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


def start_ahead(library: str) -> None:
    """Inside `keeping_workers`, starts a worker for the next scheduler, to import the library."""
    if (kept := kept_workers.get()) is not None:
        from vaultgen.jobs.worker import Worker

        kept.append(Worker())
        kept[-1].preload(library)
