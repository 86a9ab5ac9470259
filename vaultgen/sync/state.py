"""What the vault remembers of its last build, as plain text under `.vaultgen/`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from vaultgen.errors import InputError
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.listing import STATE_FOLDER

FORMAT = 1
STATE_FILE = f"{STATE_FOLDER}/state.json"
# The text last generated for each note, named by the hash that the note itself carries.
BASES = f"{STATE_FOLDER}/base"
# Exists from a build's first write to its last, and lists the paths that it gives to files.
UNFINISHED = f"{STATE_FOLDER}/unfinished"


class Change(NamedTuple):
    name: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Changes:
    settings: tuple[Change, ...] = ()
    results: tuple[Change, ...] = ()
    causes: tuple[str, ...] = ()  # inputs other than settings that changed


@dataclass(frozen=True)
class Record:
    path: str
    planned: str
    hash: str
    retired: bool = False  # no longer generated, but kept for the user


@dataclass(frozen=True)
class State:
    inputs: Inputs
    settings: Mapping[str, str]
    results: Mapping[str, str]
    changes: Changes  # of the last build that changed a setting or a result
    problems: tuple[str, ...]
    findings: tuple[str, ...]
    folder: str
    files: Mapping[str, Record]  # by id
    starters: tuple[str, ...]  # Obsidian's settings files, which are only created when absent
    copies: tuple[str, ...]  # the user's own files that carry a stamp
    clashes: tuple[str, ...]

    def to_bytes(self) -> bytes:
        stored = {"format": FORMAT, **asdict(self)}
        del stored["inputs"]["settings_seen"]
        return (json.dumps(stored, indent=1) + "\n").encode()


def base_path(hashed: str) -> str:
    return f"{BASES}/{hashed}.txt"


def read_state(vault: Path) -> State | None:
    """None if the state is absent or damaged: the files' own stamps then stand in for it."""
    path = vault / STATE_FILE
    try:
        stored = json.loads(path.read_bytes())
        version = stored.pop("format")
        if version > FORMAT:
            raise InputError(
                f"{path} has format {version}, and this vaultgen knows formats up to {FORMAT}. "
                "A newer vaultgen built this vault: upgrade yours."
            )
        return _state(stored)
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError, AttributeError):
        return None


def _state(stored: dict[str, Any]) -> State:
    changes = stored["changes"]
    rows = (tuple(Change(*row) for row in changes[key]) for key in ("settings", "results"))
    return State(
        inputs=Inputs(**stored["inputs"]),
        settings=dict(stored["settings"]),
        results=dict(stored["results"]),
        changes=Changes(next(rows), next(rows), tuple(changes["causes"])),
        problems=tuple(stored["problems"]),
        findings=tuple(stored["findings"]),
        folder=stored["folder"],
        files={id_: Record(**record) for id_, record in stored["files"].items()},
        starters=tuple(stored["starters"]),
        copies=tuple(stored["copies"]),
        clashes=tuple(stored["clashes"]),
    )
