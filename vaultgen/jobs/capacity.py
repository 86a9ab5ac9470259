"""How many workers this machine has room for."""

import os
from contextlib import suppress
from pathlib import Path

from vaultgen.errors import InputError

STARTED_AHEAD = 4  # The most workers that start before there is a job for them.
_BYTES_EACH = 1_500_000_000  # With the libraries, and MNIST or the largest table as floats.
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def worker_count() -> int:
    """`VAULTGEN_JOBS`, or else one worker a core, as far as the free memory allows."""
    chosen = os.environ.get("VAULTGEN_JOBS")
    if chosen is None:
        import loky

        return max(1, min(int(loky.cpu_count()), _free_memory() // _BYTES_EACH))
    if not chosen.isdecimal() or int(chosen) < 1:
        raise InputError(
            f"VAULTGEN_JOBS is {chosen!r}. Set it to a number of processes, such as 2."
        )
    return int(chosen)


def _free_memory() -> int:
    import psutil

    free = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):  # In a container, psutil reports the host's.
        free = min(free, int(_CONTAINER_LIMIT.read_bytes()))
    return free
