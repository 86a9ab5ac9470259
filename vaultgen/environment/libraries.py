"""Versions of installed libraries, read without importing them."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from vaultgen.environment.imports import python_files, reachable


def version(name: str) -> str | None:
    return installed().get(_normalized(name))


@cache
def installed() -> dict[str, str]:
    """The versions when this process first asked, which are those that it has loaded."""
    return read_versions()


def read_versions() -> dict[str, str]:
    """The version of each library that is installed now, by its normalised name."""
    # importlib.metadata takes longer to load than a whole build that has nothing to do.
    found: dict[str, str] = {}
    for folder in filter(None, sys.path):
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                stem, _, suffix = entry.name.rpartition(".")
                if suffix in ("dist-info", "egg-info"):
                    name, _, number = stem.partition("-")
                    found.setdefault(_normalized(name), number)
    return found


def needed_by(package: str) -> set[str]:
    """The libraries that `import package` may run. All, if none lists that package."""
    providers = _distributions().get(package) or installed()
    return {
        name for provider in providers for name in reachable(_normalized(provider), _required_by)
    }


def editable_files(package: str) -> list[Path]:
    """The files of a package outside site-packages, whose version says nothing of its edits."""
    from importlib.util import find_spec

    spec = find_spec(package) if package.isidentifier() else None
    if spec is None or not spec.origin:
        return []
    origin = Path(spec.origin)
    if {"site-packages", "dist-packages"} & set(origin.parts) and package in _distributions():
        return []
    if origin.stem == "__init__":
        return sorted(origin.parent.rglob("*.py"))
    return python_files(origin, origin.parent)


@cache
def _distributions() -> Mapping[str, list[str]]:
    from importlib import metadata

    return metadata.packages_distributions()


@cache
def _required_by(name: str) -> set[str]:
    from importlib import metadata

    try:
        lines = metadata.requires(name) or []
    except metadata.PackageNotFoundError:  # Required on another system only.
        return set()
    needed = (line for line in lines if "extra" not in line.partition(";")[2])
    return {_normalized(re.split(r"[^\w.-]", line)[0]) for line in needed}


def _normalized(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")
