"""One worker process, and what it does with a job."""

import gc
import importlib
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from vaultgen.environment.garbage import collect_rarely
from vaultgen.environment.watcher import Stamps, stamps_of
from vaultgen.jobs.store import Store

# Each worker has one core to itself. One thread also makes results the same on any core count.
_ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "LOKY_MAX_CPU_COUNT",
    ),
    "1",
)
# loky renews a worker that has grown by so many bytes. The libraries alone fill its own limit.
_RENEWAL = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e9"}


@dataclass(frozen=True)
class Shared:
    """Stands for a large argument, which workers map from the cache instead of copying."""

    key: str


class Worker:
    """A process that runs one call at a time, so a model that crashes it fails no other job."""

    def __init__(self) -> None:
        import loky

        # Renewing a worker that has grown suits us, but loky blames a leak.
        warnings.filterwarnings("ignore", "A worker was restarted", UserWarning)
        self._pool = loky.ProcessPoolExecutor(
            1, initializer=_initialize, initargs=(os.getpid(),), env=_ONE_THREAD | _RENEWAL
        )
        self._pid: Future[int] = self.call(os.getpid)

    @property
    def pid(self) -> int | None:
        """None until its process has started, or if that failed."""
        return self._pid.result() if self._pid.done() and not self._pid.exception() else None

    def submit(
        self,
        store: Store,
        key: str,
        function: Callable[..., Any],
        arguments: tuple[object, ...],
        sources: Stamps,
    ) -> Future[Any]:
        """Runs a job, and caches its result unless one of the `sources` has changed."""
        return self.call(_run_job, store, key, function, arguments, sources)

    def call(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        """If the process dies or has died, the future's exception is a `BrokenExecutor`."""
        future: Future[Any]
        try:
            future = self._pool.submit(function, *arguments)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        return future

    def has_died(self) -> bool:
        self._pid = self.call(os.getpid)  # loky may have renewed the process.
        return self._pid.done() and self._pid.exception() is not None

    def preload(self, library: str) -> None:
        self.call(_import, library)

    def stop(self) -> None:
        self._pool.shutdown(wait=True, kill_workers=True)


def _initialize(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the build's to handle.
    sys.stdout = sys.stderr  # A talkative model must not mix with the build's summary.
    collect_rarely()
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _import(library: str) -> None:
    importlib.import_module(library)


def _exit_with(parent: int) -> None:
    """Waits for the parent process to end, then ends this one and any that a model started."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)


def _run_job(
    store: Store,
    key: str,
    function: Callable[..., Any],
    arguments: tuple[object, ...],
    sources: Stamps,
) -> Any:
    values = [
        _load_shared(store, each.key) if isinstance(each, Shared) else each for each in arguments
    ]
    with warnings.catch_warnings():
        # Warnings that matter to a reader are caught where they arise, and go into a note.
        warnings.simplefilter("ignore")
        result = function(*values)
    # The key holds each file's hash from earlier, and the job may have read newer content.
    if stamps_of(sources) == sources:
        store.put(key, result)
    gc.collect(1)  # Few objects may hold large arrays. This visits only the recent ones.
    return result


@lru_cache(maxsize=4)
def _load_shared(store: Store, key: str) -> Any:
    return store.get(key)
