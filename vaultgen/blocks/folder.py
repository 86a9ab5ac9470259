"""The folder that is filled: its notes, their settings, and the files that a block may name."""

import os
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.errors import InputError, did_you_mean
from vaultgen.obsidian.templates import template_test
from vaultgen.settings import BUILT_IN_SOURCES, SETTINGS_FILE, Settings
from vaultgen.settings.config import read_settings
from vaultgen.sync.listing import is_outside, list_vault
from vaultgen.sync.stamps import digest

if TYPE_CHECKING:
    from vaultgen.obsidian.links import Resolver

FIGURES = "Figures/Blocks"
MOONS = "moons"
SETS = (*BUILT_IN_SOURCES, MOONS)  # What `data` can name besides files.
SETTINGS_NAMES = ("models", "ranking", "binary", "data")  # Their values need no block.

_BLOCK_OR_OUTPUT = re.compile(rb'(?:```|~~~)[ \t]*vaultgen|class="vaultgen"|data-vaultgen=', re.I)
_QUOTES_SETTINGS = re.compile(rb"\{\{\s*(?:%b)[.\[]" % "|".join(SETTINGS_NAMES).encode())
_FOLDER = ".folder"  # Lets a folder's name be resolved like a file's.


class Folder:
    """One look at the files. Paths are relative to the folder, as in `Listing`.

    Unless `nested`, the notes of generated folders inside it are left to their own builds.
    """

    def __init__(self, path: Path, *, nested: bool = True) -> None:
        if not path.is_dir():
            raise InputError(f"{path} is not a folder. Name the folder that holds the notes.")
        self.path, self._nested = path.resolve(), nested
        self.listing = list_vault(self.path)
        depth = self.listing.folder.count("/")
        self.vault = self.path.parents[depth] if self.listing.folder else self.path
        self._settings: dict[str, Settings] = {}
        self._hashes: dict[Path, str] = {}

    def own_files(self) -> list[str]:
        """The files that may be written to."""
        files = self.listing.files if self._nested else self.listing.files - self.listing.foreign
        return sorted(path for path in files if not is_outside(path))

    @cached_property
    def live_notes(self) -> dict[str, bytes]:
        """The notes that may hold a block or a value, by path. They are found without parsing."""
        is_template = template_test(self.path)
        return {
            path: content
            for path in self.own_files()
            if path.lower().endswith(".md")
            and _may_be_live(content := self.read(path) or b"")
            and self.holds(self.path / path)
            and not is_template(path)
        }

    def read(self, path: str) -> bytes | None:
        """None if the file cannot be read."""
        try:
            with open(f"{self.path}/{path}", "rb", buffering=0) as file:  # noqa: PTH123 (quicker)
                return file.readall()
        except OSError:
            return None

    def holds(self, file: Path) -> bool:
        """Whether it lies in the vault, wherever symbolic links lead."""
        return file.resolve().is_relative_to(self.vault)

    def settings_folder(self, note: str) -> str | None:
        """The nearest folder above the note that has settings, within the vault."""
        folder = posixpath.dirname(self.listing.rooted(note))
        while True:
            relative = Path(os.path.relpath(self.vault / folder, self.path)).as_posix()
            if posixpath.normpath(f"{relative}/{SETTINGS_FILE}") in self.listing.files:
                return relative
            if not folder:
                return None
            folder = posixpath.dirname(folder)

    def settings(self, note: str) -> Settings | None:
        if (folder := self.settings_folder(note)) is None:
            return None
        if folder not in self._settings:
            # Hashed before it is read, so that an edit in between is not taken for settled.
            self.hash(self.path / posixpath.normpath(f"{folder}/{SETTINGS_FILE}"))
            self._settings[folder] = read_settings((self.path / folder).resolve())
        return self._settings[folder]

    def figures_for(self, note: str) -> str:
        """The folder of a note's figures. It lies under the settings that say what is private."""
        folder = self.settings_folder(note) or "."
        return posixpath.normpath(f"{'.' if folder.startswith('..') else folder}/{FIGURES}")

    def resolve(self, target: str, note: str) -> str | None:
        """The file that a link in the note leads to, by its path in the vault."""
        return self._files.resolve(target, self.listing.rooted(note))

    def find(self, key: str, target: str, note: str) -> Path:
        """The file or folder that a block's key names. It is found as a link to it would be."""
        target = target.replace("\\", "/").rstrip("/")
        file = self.resolve(target, note) if "." in target else None
        found = file or self._folders.resolve(target + _FOLDER, self.listing.rooted(note))
        if found is None:
            raise InputError(f"`{key}` names `{target}`, {self._not_found(key, target)}")
        path = self.vault / (file or found.removesuffix(_FOLDER))
        if not all(map(self.holds, [path, *(() if file else path.rglob("*"))])):
            raise InputError(f"`{target}` leads out of the vault. Copy the data into the vault.")
        return path

    def hash(self, file: Path) -> str:
        if file not in self._hashes:
            try:
                self._hashes[file] = digest(file.read_bytes())
            except OSError:  # Whoever needs the file says why it cannot be read.
                self._hashes[file] = "unread"
        return self._hashes[file]

    def without_own_path(self, message: str) -> str:
        """A note is shared between computers, so it names files from the vault's top."""
        return message.replace(f"{self.vault}{os.sep}", "")

    def _not_found(self, key: str, target: str) -> str:
        sets = SETS if key == "data" else ()
        files = sorted({posixpath.basename(p) for p in self.listing.files if not p.endswith(".md")})
        hint = did_you_mean(posixpath.basename(target), [*sets, *files])
        if not hint.endswith("?"):
            others = f", or choose from `{'`, `'.join(sets)}`" if sets else ""
            hint = f"Save the file in the vault{others}."
        return f"but the vault has no such file. {hint}"

    @cached_property
    def _files(self) -> "Resolver":
        # Notes are most of a vault's files, and are neither data nor figures.
        return _resolver(
            self.listing.rooted(p) for p in self.listing.files if not p.endswith(".md")
        )

    @cached_property
    def _folders(self) -> "Resolver":
        parents = {
            Path(posixpath.dirname(self.listing.rooted(path))) for path in self.listing.files
        }
        folders = {each for parent in parents for each in (parent, *parent.parents) if each.name}
        return _resolver(folder.as_posix() + _FOLDER for folder in folders)


def _resolver(paths: Iterable[str]) -> "Resolver":
    from vaultgen.obsidian.links import Resolver  # It loads the Markdown parser.

    return Resolver(paths)


def _may_be_live(content: bytes) -> bool:
    if b"vaultgen" in content.lower() and _BLOCK_OR_OUTPUT.search(content):
        return True
    return b"{{" in content and bool(_QUOTES_SETTINGS.search(content))
