"""Notices changed files. An event only wakes the caller, who then compares the files' stamps."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

# Each file's size and times of change, or None if it is absent.
Stamps = dict[Path, tuple[int, int, int] | None]

# Some changes bring no event: on a network drive, say, or in a folder that did not exist yet.
_POLL_SECONDS = 2.0
_GATHER_MS = 20


class Watcher:
    """Watches a folder with all that it holds, and single files elsewhere."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._event, self._stop = threading.Event(), threading.Event()
        self._threads: list[threading.Thread] = []
        self._watched: set[Path] = set()
        self._next_poll = 0.0

    def __enter__(self) -> Self:
        self.include(())
        return self

    def __exit__(self, *error: object) -> None:
        self._end_threads()

    def include(self, files: Iterable[Path]) -> None:
        """Watches these files, in place of those given before."""
        parents = {file.parent for file in files}  # An editor may save by replacing a file.
        others = {parent for parent in parents if not parent.is_relative_to(self._folder)}
        folders = set(filter(Path.is_dir, {self._folder, *others}))
        if folders != self._watched:
            self._end_threads()
            self._watched, self._stop = folders, threading.Event()
            self._threads = [
                threading.Thread(target=self._listen, args=(group, deep), daemon=True)
                for group, deep in ((folders - others, True), (folders & others, False))
                if group
            ]
            for thread in self._threads:
                thread.start()

    def poll(self) -> bool:
        """Whether a file may have changed since this last returned True."""
        if not self._event.is_set() and time.monotonic() < self._next_poll:
            return False
        self._event.clear()
        self._next_poll = time.monotonic() + _POLL_SECONDS
        return True

    def wait(self) -> None:
        """Blocks until a file may have changed."""
        while not self.poll():
            self._event.wait(self._next_poll - time.monotonic())

    def _listen(self, folders: set[Path], deep: bool) -> None:
        from watchfiles import watch

        with suppress(OSError, RuntimeError):  # The system may have no watches left to give.
            for _ in watch(
                *folders,
                watch_filter=None,
                debounce=5 * _GATHER_MS,
                step=_GATHER_MS,
                stop_event=self._stop,
                recursive=deep,
                ignore_permission_denied=True,
            ):
                self._event.set()

    def _end_threads(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return stamps
