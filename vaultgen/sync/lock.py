"""Lets one build at a time work on a vault."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vaultgen.sync.stamps import digest


@contextmanager
def build_lock(vault: Path) -> Iterator[None]:
    """Waits for any other build of `vault`. The system frees the lock of a killed process."""
    from filelock import FileLock, Timeout

    # Not in the vault, which may not exist, nor in the cache, which two builds may not share.
    name = digest(os.fsencode(f"{Path.home()}\n{vault.resolve()}".lower()))
    lock = FileLock(Path(tempfile.gettempdir(), f"vaultgen-{name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another build of {vault} to finish.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
