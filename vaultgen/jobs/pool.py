"""Workers that stay, with their libraries loaded, from one build to the next."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vaultgen.environment.watcher import Stamps, stamps_of
from vaultgen.jobs.capacity import READY, worker_count
from vaultgen.jobs.keys import Key
from vaultgen.jobs.store import Store
from vaultgen.jobs.worker import Worker


@dataclass(frozen=True, eq=False)
class Running:
    key: Key
    worker: Worker
    outcome: Future[Any]


class WorkerPool:
    """Workers that outlive a build. A scheduler takes them from `idle`, and puts them back."""

    def __init__(self, store: Store, warm_up: Callable[[], None]) -> None:
        self.idle: list[Worker] = []
        self.left: dict[str, Running] = {}  # By a build that was given up. The next may claim them.
        self._store, self._warm_up = store, warm_up
        # The spare stands in while a dropped one is replaced.
        self._size = min(worker_count(), READY) + 1
        self._files: list[Path] = []
        self._stamps: Stamps = {}

    def prepare(self, files: Iterable[Path]) -> None:
        """Before a build hashes these files of the user's, which its jobs may read or run."""
        files = list(files)
        stamps = stamps_of(files)
        now = stamps_of(self._files)
        changed = {path for path in self._files if now.get(path) != self._stamps.get(path)}
        # What a user's Python has imported or patched cannot be undone within a process.
        if any(path.suffix == ".py" for path in {*changed, *set(self._files) - set(files)}):
            self.dismiss()
        elif changed:
            self._drop(lambda _: True)
        self._files, self._stamps = files, stamps
        self._fill(busy=0)

    def vouch(self, key: Key) -> None:
        """A job that ran while a file changed may have put new content under the old hash."""
        if stamps_of(self._files) != self._stamps:
            self._store.discard(key.name)

    def collect(self) -> None:
        """Takes back the workers whose unclaimed jobs have ended."""
        for running in [each for each in self.left.values() if each.outcome.done()]:
            self.vouch(self.left.pop(running.key.name).key)
            if not isinstance(running.outcome.exception(), BrokenExecutor):
                self.idle.append(running.worker)

    def drop_unclaimed(self, which: Callable[[Key], bool] = lambda _: True, busy: int = 0) -> None:
        """Only ending its process ends a fit, so others start loading at once."""
        self._drop(which)
        self._fill(busy)

    def dismiss(self) -> None:
        self._drop(lambda _: True)
        while self.idle:
            self.idle.pop().stop()

    def _drop(self, which: Callable[[Key], bool]) -> None:
        self.collect()
        for running in [each for each in self.left.values() if which(each.key)]:
            running.worker.stop()
            self.vouch(self.left.pop(running.key.name).key)

    def _fill(self, busy: int) -> None:
        self.idle[:] = [worker for worker in self.idle if not worker.broken]
        while self.idle and len(self.idle) + len(self.left) + busy > self._size:
            self.idle.pop(0).stop()
        while len(self.idle) + len(self.left) + busy < self._size:
            self.idle.insert(0, Worker())
            self.idle[0].call(_settle_in, self._warm_up)


def _settle_in(warm_up: Callable[[], None]) -> None:
    warm_up()
    sys.dont_write_bytecode = True  # It would miss an edit made within the same second.
