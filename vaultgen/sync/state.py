"""What the vault records of its last build, as plain text under `.vaultgen/`."""

import json
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from vaultgen.errors import InputError
from vaultgen.sync.disk import Disk
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.listing import STATE_FOLDER
from vaultgen.sync.markers import marker_line, sides
from vaultgen.sync.report import Change
from vaultgen.sync.stamps import digest

FORMAT = 2
STATE_FILE = f"{STATE_FOLDER}/state.json"
# git then keeps both sides' lines, so the folder never has a conflict.
ATTRIBUTES_FILE = f"{STATE_FOLDER}/.gitattributes"
_ATTRIBUTES = b"*.json* merge=union\n"


@dataclass(frozen=True)
class Changes:
    """What differed from the build before."""

    settings: tuple[Change, ...] = ()
    results: tuple[Change, ...] = ()
    causes: tuple[str, ...] = ()  # inputs other than settings that changed


@dataclass(frozen=True)
class Record:
    """Where a generated file is, where the plan has it, and the hash of its generated text."""

    path: str
    planned: str
    hash: str
    retired: bool = False  # no longer generated, but kept for the user


@dataclass(frozen=True)
class State:
    """The content of `state.json`. It stores `warnings` under the key `findings`."""

    inputs: Inputs
    settings: Mapping[str, str]
    results: Mapping[str, str]
    changes: Changes  # of the last build that changed a setting or a result
    problems: tuple[str, ...]
    warnings: tuple[str, ...]  # about the data
    folder: str
    files: Mapping[str, Record]  # by id
    starters: tuple[str, ...]  # Obsidian's settings files, which are only created when absent
    copies: tuple[str, ...]  # the user's own files that carry a stamp
    clashes: tuple[str, ...]  # names that a generated file shares with another file
    ledger: str = ""  # its hash
    headings: Mapping[str, str] = field(default_factory=dict)  # By id: `changed_headings`, if any.
    merged: bool = False  # It was put together from the states of several builds. Not stored.

    def planned(self) -> dict[str, str]:
        """By id, the planned path of each file that is still generated."""
        return {id_: record.planned for id_, record in self.files.items() if not record.retired}


def read_state(vault: Path) -> State | None:
    """The last build's state, or None if it is absent or damaged.

    Where git or a sync tool left several, the first counts, and the others add their files.
    """
    disk, states = Disk(vault), []
    paths = with_copies(disk, STATE_FILE)
    for path in paths:
        content = disk.read(path) or b""
        # Format 1 had the same keys, on many lines.
        for stored in json_objects([*sides(content), *content.split(b"\n")]):
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                if stored["format"] > FORMAT:
                    raise InputError(
                        f"{vault / path} has format {stored['format']}, and this vaultgen knows "
                        f"formats up to {FORMAT}. A newer vaultgen built this vault: upgrade yours."
                    )
                if (state := _state(stored)) not in states:
                    states.append(state)
    if not states:
        return None
    if len(states) == 1 and paths == [STATE_FILE] and not marker_line(STATE_FILE, content):
        return states[0]
    files: dict[str, Record] = {}
    for id_, record in (item for state in states for item in state.files.items()):
        if id_ not in files or not disk.exists(files[id_].path):
            files[id_] = record
    copies = tuple(path for state in states for path in state.copies)
    return replace(states[0], files=files, copies=copies, merged=True)


def write_state(disk: Disk, state: State) -> None:
    """Saves the state on one line, which git can keep or drop but cannot mix with another."""
    stored: dict[str, Any] = {"format": FORMAT}
    stored |= {"findings" if k == "warnings" else k: v for k, v in asdict(state).items()}
    del stored["inputs"]["settings_seen"], stored["merged"]
    store(disk, ATTRIBUTES_FILE, _ATTRIBUTES)
    store(disk, STATE_FILE, f"{json.dumps(stored)}\n".encode())


def store(disk: Disk, path: str, content: bytes, *, durable: bool = False) -> None:
    """Writes one of the state's files, and removes the copies of it that sync tools made."""
    if digest(disk.read(path) or b"") != digest(content):
        disk.write(path, content, durable=durable)
    for copy in with_copies(disk, path)[1:]:
        disk.remove(copy)
        disk.report.notice(f"{copy}: a sync tool's copy, which was taken in and removed.")


def with_copies(disk: Disk, path: str) -> list[str]:
    """One of the state's files, then the conflicted copies that sync tools have made of it."""
    return sorted(disk.glob(f"{posixpath.splitext(path)[0]}*"), key=lambda found: found != path)


def json_objects(texts: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    """The JSON objects among `texts`. All else, such as a conflict marker, is skipped."""
    for text in dict.fromkeys(text.strip() for text in texts):
        with suppress(ValueError):
            if isinstance(value := json.loads(text), dict):
                yield value


def _state(stored: dict[str, Any]) -> State:
    changes = stored["changes"]
    rows = (tuple(Change(*row) for row in changes[key]) for key in ("settings", "results"))
    return State(
        inputs=Inputs(**stored["inputs"]),
        settings=dict(stored["settings"]),
        results=dict(stored["results"]),
        changes=Changes(next(rows), next(rows), tuple(changes["causes"])),
        problems=tuple(stored["problems"]),
        warnings=tuple(stored["findings"]),
        folder=stored["folder"],
        files={id_: Record(**record) for id_, record in stored["files"].items()},
        starters=tuple(stored["starters"]),
        copies=tuple(stored["copies"]),
        clashes=tuple(stored["clashes"]),
        ledger=stored.get("ledger", ""),
        headings=dict(stored.get("headings", {})),
    )
