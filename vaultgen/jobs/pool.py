"""Worker processes that are kept from one build to the next, with their libraries loaded."""

import sys
from collections.abc import Callable

from vaultgen.environment.watcher import Stamps
from vaultgen.jobs.capacity import STARTED_AHEAD, worker_count
from vaultgen.jobs.worker import Worker


class WorkerPool:
    """A scheduler takes workers from the end of `idle`, and puts them back there."""

    def __init__(self, warm_up: Callable[[], None]) -> None:
        self.idle: list[Worker] = []
        self._warm_up = warm_up
        # One is a spare, which takes over while a stopped worker is replaced.
        self._size = min(worker_count(), STARTED_AHEAD) + 1
        self._python_files: Stamps = {}

    def prepare(self, sources: Stamps) -> None:
        """Readies the pool for jobs that may read or run these files of the user's."""
        # What a user's Python has imported or patched cannot be undone within a process.
        if any(sources.get(path) != stamp for path, stamp in self._python_files.items()):
            self.stop()
        self._python_files = {path: each for path, each in sources.items() if path.suffix == ".py"}
        self.fill()

    def fill(self) -> None:
        """Starts or stops idle workers until the pool has its size. New ones are used last."""
        self.idle[:] = [worker for worker in self.idle if not worker.has_died()]
        while len(self.idle) > self._size:
            self.idle.pop(0).stop()
        while len(self.idle) < self._size:
            self.idle.insert(0, Worker())
            self.idle[0].call(_initialize, self._warm_up)

    def stop(self) -> None:
        while self.idle:
            self.idle.pop().stop()


def _initialize(warm_up: Callable[[], None]) -> None:
    warm_up()
    sys.dont_write_bytecode = True  # Cached bytecode would miss an edit in the same second.
