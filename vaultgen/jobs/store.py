"""The cache on disk: one checksummed file a result, trimmed to a size limit."""

import mmap
import os
import pickle
import struct
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vaultgen.environment.resources import cache_folder
from vaultgen.errors import InputError

DEFAULT_LIMIT_MB = 2000
_ALIGNMENT = 64
_MAP_ABOVE = 1 << 20
_NUMBER = struct.Struct("<Q")


class Absent(Exception):
    """The cache has no such entry."""


class Damaged(Absent):
    """The entry is there, but is not what was written."""


@dataclass(frozen=True)
class Store:
    """A folder of pickled results by key, of at most `limit` bytes after `trim`."""

    folder: Path
    limit: int

    @classmethod
    def default(cls) -> "Store":
        limit = os.environ.get("VAULTGEN_CACHE_MB", str(DEFAULT_LIMIT_MB))
        if not limit.isdecimal():
            raise InputError(f"VAULTGEN_CACHE_MB is {limit!r}. Set it to a number of megabytes.")
        return cls(cache_folder() / "results", int(limit) * 1_000_000)

    def get(self, key: str) -> Any:
        """Returns an entry, or raises `Absent`. Large arrays are memory-mapped, not copied."""
        path = self.folder / key
        try:
            with path.open("rb") as file:
                large = os.fstat(file.fileno()).st_size > _MAP_ABOVE
                content = (
                    mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if large else file.read()
                )
            os.utime(path)
        except FileNotFoundError:
            raise Absent(key) from None
        view = memoryview(content)
        body, checksum = view[: -_NUMBER.size], view[-_NUMBER.size :]
        if not body or _NUMBER.unpack(checksum)[0] != zlib.crc32(body, zlib.crc32(key.encode())):
            raise Damaged(key)
        pieces, start = [], 0
        while start < len(body):
            (size,) = _NUMBER.unpack_from(body, start)
            pieces.append(body[start + _ALIGNMENT : start + _ALIGNMENT + size])
            start += _ALIGNMENT + size + -size % _ALIGNMENT
        return pickle.loads(pieces[0], buffers=pieces[1:])

    def put(self, key: str, value: object) -> None:
        buffers: list[pickle.PickleBuffer] = []
        head = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        temporary = self.folder / f"{key}.{os.getpid()}"
        checksum = zlib.crc32(key.encode())
        with temporary.open("wb") as file:
            for piece in (memoryview(head), *(buffer.raw() for buffer in buffers)):
                size = piece.nbytes
                for part in _NUMBER.pack(size).ljust(_ALIGNMENT), piece, bytes(-size % _ALIGNMENT):
                    file.write(part)
                    checksum = zlib.crc32(part, checksum)
            file.write(_NUMBER.pack(checksum))
        # Windows cannot replace a file that another build has mapped; that one is as good.
        with suppress(PermissionError):
            temporary.replace(self.folder / key)

    def trim(self) -> None:
        """Removes the entries that have gone unused longest, until the rest fit the limit."""
        entries = []
        for path in self.folder.glob("*"):
            with suppress(FileNotFoundError):
                entries.append((path.stat(), path))
        total = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total += status.st_size
            if total > self.limit:
                with suppress(OSError):
                    path.unlink()
