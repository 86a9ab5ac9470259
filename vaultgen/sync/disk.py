"""Changes a vault's files one whole file at a time, and never over something unseen."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vaultgen.sync.listing import TEMPORARY
from vaultgen.sync.report import SyncReport
from vaultgen.sync.state import BASES, UNFINISHED


class ChangedMeanwhileError(OSError):
    """Someone saved a file between its being read and its being replaced."""


class Disk:
    """Remembers what it read, and refuses to replace or remove a file that has changed since."""

    def __init__(self, vault: Path, report: SyncReport) -> None:
        self._vault, self._report = vault, report
        self._seen: dict[str, bytes | None] = {}
        marker = self.read(UNFINISHED)
        self.interrupted = marker is not None
        # Paths that a build chose, this one or an interrupted one, as opposed to the user.
        self.chosen = set((marker or b"").decode(errors="replace").splitlines())
        self._begun = False

    def read(self, path: str) -> bytes | None:
        if path not in self._seen:
            self._seen[path] = self._read_now(path)
        return self._seen[path]

    def write(self, path: str, content: bytes, *, precious: bool = False) -> None:
        """`precious` content holds the user's words, and must outlive a power cut too."""
        if self.read(path) != content:
            self._begin()
            self._replace(path, content, precious=precious)
            self._report.note_written(path)

    def move(self, source: str, path: str) -> None:
        self._begin()
        old, new = self._vault / source, self._vault / path
        if new.exists() and not new.samefile(old):
            raise ChangedMeanwhileError(f"{new} appeared during the build")
        new.parent.mkdir(parents=True, exist_ok=True)
        content = self.read(source)
        old.rename(new)
        self._seen |= {source: None, path: content}
        self._report.note_written(path)
        self._drop_if_empty(old.parent)

    def remove(self, path: str) -> None:
        self._begin()
        self._verify(path)
        (self._vault / path).unlink(missing_ok=True)
        self._seen[path] = None
        self._report.note_removed(path)
        self._drop_if_empty((self._vault / path).parent)

    def finish(self, bases: set[str], leftovers: Iterable[str]) -> None:
        """Clears away the texts that no note refers to any longer, and last of all the marker."""
        stored = {f"{BASES}/{file.name}" for file in (self._vault / BASES).glob("*")}
        for path in sorted({*leftovers, *stored - bases}):
            (self._vault / path).unlink(missing_ok=True)
        if self._begun or self.interrupted:
            (self._vault / UNFINISHED).unlink()

    def _begin(self) -> None:
        if not self._begun:
            paths = "".join(f"{path}\n" for path in sorted(self.chosen))
            self._replace(UNFINISHED, paths.encode(errors="replace"), precious=False)
            self._begun = True

    def _replace(self, path: str, content: bytes, *, precious: bool) -> None:
        file = self._vault / path
        if file.is_symlink():
            file = file.resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        temporary = file.with_name(TEMPORARY)
        try:
            temporary.unlink(missing_ok=True)
            with temporary.open("xb") as stream:
                stream.write(content)
                if precious:
                    stream.flush()
                    os.fsync(stream.fileno())
            if file.exists():
                shutil.copymode(file, temporary)
            self._verify(path)
            temporary.replace(file)
        except BaseException as error:
            temporary.unlink(missing_ok=True)
            if isinstance(error, OSError) and error.errno:
                error.filename, error.filename2 = str(file), None
            raise
        self._seen[path] = content

    def _verify(self, path: str) -> None:
        if self._read_now(path) != self.read(path):
            raise ChangedMeanwhileError(f"{self._vault / path} keeps changing during the build")

    def _read_now(self, path: str) -> bytes | None:
        try:
            return (self._vault / path).read_bytes()
        except FileNotFoundError:
            return None

    def _drop_if_empty(self, folder: Path) -> None:
        if folder != self._vault and ".." not in folder.relative_to(self._vault).parts:
            with suppress(OSError):
                folder.rmdir()
