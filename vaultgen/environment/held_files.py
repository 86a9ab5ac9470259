"""Changes files that Windows would refuse to: those held open by a program, and read-only ones."""

import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.05, 0.1, 0.25, 0.6, 1, 3)  # Seconds, five in all.


def retry_if_held(change: Callable[[], T]) -> T:
    """Calls `change`, and tries again while a sync client or a virus scanner holds its file."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


@contextmanager
def writable(file: Path) -> Iterator[None]:
    """Lifts a file's read-only flag, and puts it back on whatever is at that path afterwards."""
    mode = file.stat().st_mode if file.is_file() else stat.S_IWUSR
    if mode & stat.S_IWUSR:
        yield
        return
    with suppress(PermissionError):  # Another user's file, which POSIX can replace all the same.
        file.chmod(mode | stat.S_IWUSR)
    try:
        yield
    finally:
        with suppress(FileNotFoundError, PermissionError):
            file.chmod(mode)
