"""A job's cache key: a hash of its code, its arguments and the versions of its libraries.

An argument is keyed on its content. A record's class may set `keyed_as`, which is what the build's
report calls it when it changes. Such a class may also offer `digest`, a hash of all its content.
"""

import dataclasses
import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from types import FunctionType
from typing import Any

import numpy as np

from vaultgen.environment.libraries import version
from vaultgen.jobs.code import code_hash, hashed, libraries_of


@dataclasses.dataclass(frozen=True)
class Key:
    function: str
    parts: Mapping[str, str]  # Hashes, by what they are of, so that a build can say what changed.

    @cached_property
    def name(self) -> str:
        return hashed(self.function, *self.parts.values())


def key_of(function: Callable[..., object], arguments: tuple[object, ...]) -> Key:
    """The key of `function(*arguments)`. Raises TypeError for an argument that has no hash."""
    functions, rest = [function], hashlib.sha256()
    named: dict[str, Any] = {}

    def add(pieces: Iterator[Any], digest: Any) -> None:
        for piece in pieces:
            if isinstance(piece, bytes):
                digest.update(piece)
            elif isinstance(piece, FunctionType):
                functions.append(piece)
                digest.update(b"function")
            else:
                digest.update(piece.keyed_as.encode())
                add(_serialized_record(piece), named.setdefault(piece.keyed_as, hashlib.sha256()))

    add(_serialized(arguments), rest)
    modules = [each.__module__ for each in functions]
    return Key(
        " ".join(f"{each.__module__}.{each.__qualname__}" for each in functions),
        {
            "a library's version": hashed(*map(_versions, modules)),
            "vaultgen's code": hashed(*map(code_hash, modules)),
            **{what: digest.hexdigest()[:32] for what, digest in named.items()},
            "a result or a setting that it uses": rest.hexdigest()[:32],
        },
    )


def _serialized(value: object) -> Iterator[Any]:
    """A value as bytes that are equal in every process, unlike its pickle.

    Functions and records with `keyed_as` are yielded as they are, for `key_of` to hash apart.
    """
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, str | int | float | bytes | range):
        yield f"{value!r},".encode()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield f"{value.dtype.str}{value.shape}".encode()
        yield value.tobytes()
    elif isinstance(value, FunctionType) or hasattr(type(value), "keyed_as"):
        yield value
    elif isinstance(value, list | tuple):
        yield b"["
        for item in value:
            yield from _serialized(item)
        yield b"]"
    elif isinstance(value, Mapping):
        yield b"map"
        yield from _serialized(list(value.items()))
    elif dataclasses.is_dataclass(value):
        yield from _serialized_record(value)
    else:
        raise TypeError(f"a job cannot be keyed on a {type(value).__name__}")


def _serialized_record(record: Any) -> Iterator[Any]:
    yield type(record).__qualname__.encode()
    if hasattr(type(record), "keyed_as") and hasattr(type(record), "digest"):
        yield record.digest.encode()
    else:
        # A field that takes no part in comparisons, such as a file's place, changes no result.
        names = [field.name for field in dataclasses.fields(record) if field.compare]
        yield from _serialized([getattr(record, name) for name in names])


@cache
def _versions(module: str) -> str:
    versions = (f"{name} {version(name)}" for name in sorted(libraries_of(module)))
    return hashed(str(sys.version_info[:2]), *versions)
