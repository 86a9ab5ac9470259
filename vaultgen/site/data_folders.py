"""Finds the folders of pictures or texts that models learn from. None is ever published."""

import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from vaultgen.obsidian.text import fold

DATA_FOLDER = "it is a folder of data"

_SETTINGS = "vaultgen.toml"
_BUILT_IN = ("digits", "iris", "wine", "breast_cancer", "mnist", "moons")
# The line alone is read, so that a mistake elsewhere in the settings publishes nothing.
_SOURCE = re.compile(r"""^[^#\n]*?\bsource["']?\s*=\s*("(?:[^"\\\n]|\\.)*"|'[^'\n]*')""", re.M)
_BLOCK = re.compile(r"(?:```|~~~)[ \t]*vaultgen\b(.*?)(?:```|~~~|\Z)", re.I | re.S)
_DATA = re.compile(r"""\bdata["']?\s*:[\s>"'!\[]*([^\n"'\]|#]+)""", re.I)


def folders_of_settings(root: Path, files: Iterable[str]) -> Iterator[str]:
    """The data folders inside `root` that any settings in it, or above it, name."""
    inside = (root / path for path in files if posixpath.basename(path) == _SETTINGS)
    for file in (*inside, *(parent / _SETTINGS for parent in root.parents)):
        with suppress(OSError, ValueError, RuntimeError):
            for written in _SOURCE.findall(file.read_text("utf-8-sig", errors="replace")):
                source = tomllib.loads(f"source = {written}")["source"]
                folder = (file.parent / Path(source).expanduser()).resolve()
                named = source not in _BUILT_IN and folder.is_dir() and folder not in file.parents
                if named and root in folder.parents:
                    yield folder.relative_to(root).as_posix()


def folders_of_blocks(files: Iterable[str], texts: Mapping[str, str]) -> Iterator[str]:
    """Every folder that the `data` of a `vaultgen` block could mean, as a link could."""
    blocks = (block for text in texts.values() for block in _BLOCK.findall(text))
    names = {name.strip() for block in blocks for name in _DATA.findall(block)} - {*_BUILT_IN}
    paths = (re.sub(r"^[./]*/", "", name.replace("\\", "/")).rstrip("/") for name in names)
    if ends := tuple(f"/{fold(path)}" for path in paths):
        parents = {posixpath.dirname(path) for path in files}
        folders = {
            each.as_posix() for path in parents for each in (Path(path), *Path(path).parents)
        }
        yield from (folder for folder in folders if f"/{fold(folder)}".endswith(ends))


def files_in(folders: Iterable[str], files: Iterable[str]) -> set[str]:
    starts = tuple(f"{fold(folder)}/" for folder in folders)
    return {path for path in files if fold(path).startswith(starts)} if starts else set()
