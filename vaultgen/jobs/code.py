"""What a job's code depends on. Its import lines declare that, so nothing can be forgotten."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from vaultgen.environment import libraries, syntax
from vaultgen.environment.imports import module_files, reachable
from vaultgen.environment.resources import PACKAGE
from vaultgen.jobs.store import Absent, Store

Value = TypeVar("Value")


class _File(NamedTuple):
    hash: str
    imports: set[Path]  # Of vaultgen's own files.
    packages: set[str]  # All else that it imports, beyond the standard library.


@cache
def code_hash(module: str) -> str:
    """The hash of a module and of every module of vaultgen that it imports, directly or not."""
    return hashed(*sorted(file.hash for file in _files(module)))


@cache
def libraries_of(module: str) -> frozenset[str]:
    """The libraries that a module imports, directly or not, and all that these require."""
    packages = {package for file in _files(module) for package in file.packages}
    return frozenset(name for package in packages for name in _libraries_for(package))


def source_hash(source: bytes) -> str:
    """A hash that is equal for two files that differ only in comments, docstrings and layout."""
    return _hash_and_imports(source)[0]


def hashed(*texts: str) -> str:
    """One hash of several texts, in 32 hexadecimal digits."""
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]


def _files(module: str) -> list[_File]:
    start = Path(str(sys.modules[module].__file__))
    return [_read(path) for path in reachable(start, lambda path: _read(path).imports)]


@cache
def _read(path: Path) -> _File:
    digest, names = _hash_and_imports(path.read_bytes())
    own = {name for name in names if name.partition(".")[0] in ("", PACKAGE.name)}
    packages = {name.partition(".")[0] for name in names - own} - sys.stdlib_module_names
    return _File(digest, module_files(own, path, PACKAGE.parent), packages)


def _hash_and_imports(source: bytes) -> tuple[str, set[str]]:
    def parsed() -> tuple[str, set[str]]:
        return hashed(syntax.normalized(source)), syntax.imports(source)

    return _cached_on_disk(parsed, "source", hashlib.sha256(source).hexdigest())


@cache
def _libraries_for(package: str) -> set[str]:
    installed = repr(sorted(libraries.installed().items()))
    return _cached_on_disk(lambda: libraries.needed_by(package), "package", package, installed)


def _cached_on_disk(work: Callable[[], Value], *key_parts: str) -> Value:
    """`work()`, from the cache if it is there. Parsing would take longer than a cached build."""
    store, key = Store.default(), f"code-{hashed(_analysis_hash(), *key_parts)}"
    try:
        value: Value = store.get(key)
    except (Absent, OSError):
        value = work()
        with suppress(OSError):  # `vaultgen.load` works without a cache that it can write to.
            store.put(key, value)
    return value


@cache
def _analysis_hash() -> str:
    """A hash of Python's version and of the code that computes these cached values."""
    files = __file__, syntax.__file__, libraries.__file__
    return hashed(sys.version, *(Path(file).read_text(encoding="utf-8") for file in files))
