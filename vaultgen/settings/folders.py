"""Lists and hashes the files of a folder of pictures or texts. It imports nothing heavy."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from vaultgen.errors import InputError

MAX_FILES = 100_000

Kind = Literal["picture", "text"]

_PICTURE = re.compile(r".*\.(png|jpe?g|jfif|bmp|gif|tiff?|webp)", re.IGNORECASE | re.DOTALL)
# Collections of mail and news name their files by a number, or a number and a checksum.
_TEXT = re.compile(r".*\.(txt|text|md|eml)|[^.]*|\d+\.[0-9a-f]+", re.IGNORECASE | re.DOTALL)
# What systems add unasked, and the documents that come with a data set.
_NO_DATA = re.compile(
    r"\..*|__MACOSX|@eaDir|Icon\r|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.txt|\.md)?",
    re.IGNORECASE | re.DOTALL,
)


class Samples(NamedTuple):
    """The files of a folder that are one sample each."""

    folder: Path
    kind: Kind
    files: list[Path]  # Sorted.
    others: int  # Files of other formats, which are left out.

    @property
    def names(self) -> list[str]:
        """Each file's path inside the folder, legible whatever its bytes."""
        inside = (file.relative_to(self.folder).as_posix() for file in self.files)
        return [name.encode(errors="replace").decode() for name in inside]

    @property
    def subfolders(self) -> list[str]:
        """Each file's class: the subfolder that it lies in or under, or "" if there is none."""
        return [name.partition("/")[0] if "/" in name else "" for name in self.names]

    def content_hash(self) -> str:
        """A hash of the files' names and bytes."""
        digest = hashlib.sha256(f"{self.others}".encode())
        for name, file in zip(self.names, self.files, strict=True):
            try:
                with file.open("rb") as content:
                    digest.update(name.encode() + hashlib.file_digest(content, "sha256").digest())
            except OSError:  # Whoever needs the file reports why it cannot be read.
                digest.update(name.encode())
        return digest.hexdigest()


def labelled_samples(folder: Path) -> Samples:
    """The pictures or else the texts in the subfolders. A file beside those has no class."""
    files = [file for file in _walk(folder) if file.parent != folder]
    pictures, texts = (len(_of_kind(files, kind)) for kind in ("picture", "text"))
    # Each picture may have a caption beside it.
    return _samples(folder, files, "picture" if 2 * pictures > texts else "text")


def samples_at(path: Path, kind: Kind) -> Samples:
    """That one file, or all files of this kind in the folder and below it."""
    if path.is_dir():
        return _samples(path, _walk(path), kind)
    return Samples(path.parent, kind, [path], 0)


def _samples(folder: Path, files: list[Path], kind: Kind) -> Samples:
    wanted = _of_kind(files, kind)
    return Samples(folder, kind, wanted, len(files) - len(wanted))


def _of_kind(files: Iterable[Path], kind: str) -> list[Path]:
    pattern = _PICTURE if kind == "picture" else _TEXT
    return [file for file in files if pattern.fullmatch(file.name)]


def _walk(folder: Path) -> list[Path]:
    """The files in an order that is the same on every system. Each linked folder counts once."""
    found, seen = [], set[str]()
    for parent, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        folders[:] = sorted(name for name in folders if not _NO_DATA.fullmatch(name))
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        found += [Path(parent, name) for name in sorted(names) if not _NO_DATA.fullmatch(name)]
        if len(found) > MAX_FILES:
            raise InputError(
                f"{folder} holds more than the limit of {MAX_FILES:,} files. Name a folder with a "
                "sample of them."
            )
    return [file for file in found if file.is_file()]


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename} cannot be listed: {error.strerror}.")
