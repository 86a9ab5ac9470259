"""One worker process, and what it does with a job."""

import importlib
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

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


@dataclass(frozen=True)
class Shared:
    """Stands for a large argument, which workers map from the cache instead of copying."""

    key: str


class Worker:
    """A pool of one, so that a model which crashes its process takes no other job with it."""

    def __init__(self) -> None:
        import loky

        # loky renews a worker that has grown, which suits us, but it blames a leak.
        warnings.filterwarnings("ignore", "A worker was restarted", UserWarning)
        self._pool = loky.ProcessPoolExecutor(1, initializer=_start, env=_ONE_THREAD)

    def submit(
        self, store: Store, key: str, function: Callable[..., Any], arguments: tuple[object, ...]
    ) -> Future[Any]:
        future: Future[Any] = self._pool.submit(_work, store, key, function, arguments)
        return future

    def preload(self, library: str) -> None:
        self._pool.submit(_load, library)

    def stop(self) -> None:
        self._pool.shutdown(wait=True, kill_workers=True)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the build's to handle.
    sys.stdout = sys.stderr  # A talkative model must not mix with the build's summary.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _load(library: str) -> None:
    importlib.import_module(library)


def _end_with_parent() -> None:
    """A build that is killed leaves no worker behind."""
    first = os.getppid()
    while os.getppid() == first:
        time.sleep(1)
    os._exit(1)


def _work(
    store: Store, key: str, function: Callable[..., Any], arguments: tuple[object, ...]
) -> Any:
    values = [_mapped(store, each.key) if isinstance(each, Shared) else each for each in arguments]
    with warnings.catch_warnings():
        # Warnings that matter to a reader are caught where they arise, and go into a note.
        warnings.simplefilter("ignore")
        result = function(*values)
    store.put(key, result)
    return result


@lru_cache(maxsize=4)
def _mapped(store: Store, key: str) -> Any:
    return store.get(key)
