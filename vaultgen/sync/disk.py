"""Changes a vault's files one whole file at a time, and never over an edit that it has not read."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vaultgen.environment.held_files import retry_if_held, writable
from vaultgen.sync.listing import STATE_FOLDER, TEMPORARY
from vaultgen.sync.report import SyncReport

# Exists from a build's first write to its last, and lists the paths that it gives to files.
UNFINISHED = f"{STATE_FOLDER}/unfinished"


class ChangedMeanwhileError(OSError):
    """Someone saved a file between its being read and its being replaced."""


class Disk:
    """A vault's files. Refuses to replace or remove one that has changed since it was read."""

    def __init__(self, vault: Path, report: SyncReport | None = None, journal: bool = True) -> None:
        """Without `journal`, it leaves no marker of unfinished work, and so needs no state."""
        self._vault, self.report = vault, report or SyncReport()
        self._seen: dict[str, bytes | None] = {}
        marker = self.read(UNFINISHED)
        self.interrupted = marker is not None
        # Paths that a build chose, this one or an interrupted one, as opposed to the user.
        self.chosen = set((marker or b"").decode(errors="replace").splitlines())
        self._begun = not journal

    def read(self, path: str) -> bytes | None:
        """A file's content when it was first read, or None if it is absent."""
        if path not in self._seen:
            self._seen[path] = self._read_now(path)
        return self._seen[path]

    def peek(self, path: str) -> bytes:
        """Like `read`, but empty if the file is absent or may not be read."""
        try:
            return self.read(path) or b""
        except PermissionError:
            return b""

    def glob(self, pattern: str) -> list[str]:
        files = (file for file in self._vault.glob(pattern) if file.is_file())
        return sorted(file.relative_to(self._vault).as_posix() for file in files)

    def exists(self, path: str) -> bool:
        return (self._vault / path).exists()

    def write(self, path: str, content: bytes, *, durable: bool = False) -> None:
        """Replaces a file. `durable` also flushes it to disk, for content with the user's words."""
        if self.read(path) != content:
            self._begin()
            self._replace(path, content, durable=durable)
            self.report.note_written(path)

    def move(self, source: str, path: str) -> None:
        self._begin()
        old, new = self._vault / source, self._vault / path

        def rename() -> None:
            if new.exists() and not new.samefile(old):
                raise ChangedMeanwhileError(f"{new} appeared during the build")
            old.rename(new)

        new.parent.mkdir(parents=True, exist_ok=True)
        content = self.read(source)
        retry_if_held(rename)
        self._seen |= {source: None, path: content}
        self.report.note_written(path)
        self._drop_if_empty(old.parent)

    def remove(self, path: str) -> None:
        self._begin()
        with writable(self._vault / path):
            retry_if_held(lambda: self._verified(path).unlink(missing_ok=True))
        self._seen[path] = None
        self.report.note_removed(path)
        self._drop_if_empty((self._vault / path).parent)

    def finish(self, leftovers: Iterable[str]) -> None:
        """Deletes the temporary files `leftovers`, and marks the build as finished."""
        for path in leftovers:
            _discard(self._vault / path)
        if self._begun or self.interrupted:
            _discard(self._vault / UNFINISHED)

    def _begin(self) -> None:
        if not self._begun:
            paths = "".join(f"{path}\n" for path in sorted(self.chosen))
            self._replace(UNFINISHED, paths.encode(errors="replace"), durable=False)
            self._begun = True

    def _replace(self, path: str, content: bytes, *, durable: bool) -> None:
        file = (self._vault / path).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        temporary = file.with_name(TEMPORARY)
        try:
            _discard(temporary)
            with temporary.open("xb") as stream:
                stream.write(content)
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            with writable(file):
                if file.exists():
                    shutil.copymode(file, temporary)
                retry_if_held(lambda: temporary.replace(self._verified(path).resolve()))
        except BaseException as error:
            with suppress(OSError):
                temporary.unlink()
            if isinstance(error, OSError) and error.errno:
                error.filename, error.filename2 = str(file), None
            raise
        self._seen[path] = content

    def _verified(self, path: str) -> Path:
        """The file at `path`, once it is sure that nobody has saved it since it was read."""
        if self._read_now(path) != self.read(path):
            raise ChangedMeanwhileError(f"{self._vault / path} keeps changing during the build")
        return self._vault / path

    def _read_now(self, path: str) -> bytes | None:
        try:
            return (self._vault / path).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _drop_if_empty(self, folder: Path) -> None:
        if folder != self._vault and ".." not in folder.relative_to(self._vault).parts:
            with suppress(OSError):
                folder.rmdir()


def _discard(file: Path) -> None:
    with writable(file):
        retry_if_held(lambda: file.unlink(missing_ok=True))
