"""Runs code that may never end, or may ask for any amount of memory, within limits.

The code runs in a worker and is watched from outside, so the limits hold whatever it does, even
inside one call of a C function, and they need nothing that only some systems have.
"""

import faulthandler
import mmap
import os
import struct
import tempfile
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from vaultgen.jobs.scheduler import Crashed, subject
from vaultgen.jobs.worker import Worker

Result = TypeVar("Result")
Mark = Callable[[int], None]  # Guarded code calls this with the line that it has reached.

_POLL_SECONDS = 0.005  # In that time a process can fill some tens of megabytes.
_MAX_SLOWDOWN = 24  # How many times its processor time the code may take on a busy machine.
_LINE = struct.Struct("<I")


class Stopped(Exception):
    """The code passed a limit, or its process died."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line, self.reason = line, reason


class Guard:
    """A worker with limits of processor time and memory for each call, until one is `Stopped`."""

    def __init__(self, seconds: float, megabytes: int) -> None:
        self._seconds, self._megabytes = seconds, megabytes

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            self._line_file = Path(folder, "line")  # It outlives a killed worker.
            self._worker = Worker()
            stack.callback(self._worker.stop)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._exit.close()

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Returns `function(mark, *arguments)`, or raises `Stopped` with the line last marked."""
        self._line_file.write_bytes(_LINE.pack(1))
        started = self._worker.call(os.getpid)
        if started.exception():
            raise Crashed(subject.get())
        pid = started.result()
        outcome: Future[Result] = self._worker.call(
            _call_with_mark, self._line_file, self._seconds * _MAX_SLOWDOWN, function, arguments
        )
        reason = self._watch(pid, outcome)
        if not reason and isinstance(outcome.exception(), BrokenExecutor):
            reason = "its process ended abruptly"
        if reason:
            raise Stopped(_LINE.unpack(self._line_file.read_bytes())[0], reason)
        return outcome.result()

    def _watch(self, pid: int, outcome: Future[Any]) -> str | None:
        """Waits for the outcome, or kills the process and says why."""
        import psutil

        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            # Processor time, so that a busy machine refuses nothing that an idle one accepts.
            deadline = sum(process.cpu_times()[:2]) + self._seconds
            while not wait([outcome], _POLL_SECONDS).done:
                if process.memory_info().rss > self._megabytes * 1_000_000:
                    reason = f"it needs more than {self._megabytes} MB of memory, the limit"
                elif sum(process.cpu_times()[:2]) > deadline:
                    reason = f"it runs for more than {self._seconds:g} seconds, the limit"
                else:
                    continue
                process.kill()
                wait([outcome])
                return reason
        return None


def _call_with_mark(
    line_file: Path, seconds: float, function: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    with (
        line_file.open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as line,
        Path(os.devnull).open("w") as nowhere,
    ):
        # If the build is killed, nobody watches. Unlike a thread, this also ends a long C call.
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        try:
            return function(partial(_LINE.pack_into, line, 0), *arguments)
        finally:
            faulthandler.cancel_dump_traceback_later()
