"""Where each generated file is now, and where it will be after the build."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

from vaultgen.obsidian.notebooks import NOTEBOOK
from vaultgen.obsidian.text import fold
from vaultgen.sync.attachments import STAMPED
from vaultgen.sync.disk import Disk
from vaultgen.sync.history import History
from vaultgen.sync.listing import CONFLICT_SIGNS, DOCUMENTS, Listing, is_outside, name_of
from vaultgen.sync.notes import Note
from vaultgen.sync.stamps import Stamp, digest, read_stamp
from vaultgen.sync.state import Record, State

_SUFFIX = "generated"
_SUFFIX_IN_PATH = re.compile(rf" \({_SUFFIX}(?: \d+)?\)(?=\.\w+$)")


@dataclass
class Found:
    """The files in the vault that vaultgen generated, and the user's copies of them."""

    paths: dict[str, str]  # by id, for files that are planned or were once generated
    records: dict[str, Record]
    copies: dict[str, str]  # the user's own files that carry a stamp, each with its id


def sibling_names(path: str, label: str) -> Iterator[str]:
    """`Name (label).md`, `Name (label 2).md` and so on."""
    stem, suffix = posixpath.splitext(path)
    return (f"{stem} ({label}{f' {n}' * (n > 1)}){suffix}" for n in count(1))


def find_files(
    disk: Disk,
    listing: Listing,
    state: State | None,
    history: History,
    planned: Mapping[str, str],
    contents: Mapping[str, bytes],
) -> Found:
    """Finds each generated file by its stamp, wherever the user has moved it.

    `planned` maps ids to paths, and `contents` those paths to what is planned for them.
    """
    records = dict(state.files) if state else {}
    # Only then can a file of ours be in the vault without being in the state.
    unsure = state is None or disk.interrupted
    copies = set(state.copies) & listing.files if state else set()
    stamps = _read_stamps(disk, listing, records, planned, copies, unsure=unsure)
    state_lost = state is None and not all(map(is_outside, stamps))

    def may_be_ours(path: str, stamp: Stamp) -> bool:
        record = records.get(stamp.id)
        if record and record.path == path:
            return True
        if path in copies or any(sign in path.lower() for sign in CONFLICT_SIGNS):
            return False
        if record is None and stamp.id not in planned:
            return unsure and not is_outside(path) and (path == stamp.id or "." not in stamp.id)
        if not is_outside(path) or state_lost:
            return True
        # Out there, the same id may be that of a note from another generated folder.
        return record is not None and (stamp.hash == record.hash or bool(history.text(stamp.hash)))

    holders: dict[str, list[str]] = defaultdict(list)
    for path, stamp in stamps.items():
        if may_be_ours(path, stamp):
            holders[stamp.id].append(path)
    paths = {}
    for id_, held in holders.items():
        usual = [records[id_].path] if id_ in records else []
        paths[id_] = min(held, key=partial(_distance, [*usual, planned.get(id_, id_)]))
    for id_, record in records.items():
        bare = record.path in listing.files and record.path not in stamps
        if id_ not in paths and bare and _resembles(disk, history, record):
            paths[id_] = record.path
    found = Found(paths, records, {})
    _claim_planned_paths(found, disk, listing.files, planned, contents)
    others = sorted(stamps.keys() - paths.values())
    found.copies = {path: stamps[path].id for path in others if path.endswith(DOCUMENTS)}
    return found


def _claim_planned_paths(
    found: Found,
    disk: Disk,
    files: set[str],
    planned: Mapping[str, str],
    contents: Mapping[str, bytes],
) -> None:
    """Takes over a file at a planned path if it is identical, or its model's key was renamed.

    Any notebook there is taken for the planned one, since one that differs is never written to.
    """
    owners = {path: id_ for id_, path in found.paths.items()}
    for id_, path in planned.items():
        if id_ in found.paths or path not in files:
            continue
        owner = owners.get(path)
        identical = path in contents and digest(disk.peek(path)) == digest(contents[path])
        if owner is None and (identical or path.endswith(NOTEBOOK)):
            found.paths[id_] = path
        elif owner is not None and owner not in planned:
            found.paths[id_] = found.paths.pop(owner)
            if owner in found.records:
                found.records[id_] = found.records.pop(owner)


def is_moved_by_user(path: str, record: Record | None, disk: Disk) -> bool:
    if path in disk.chosen:
        return False
    return record is not None and _SUFFIX_IN_PATH.sub("", path) != record.planned


def choose_places(
    disk: Disk, files: set[str], found: Found, planned: Mapping[str, str]
) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Each planned file's path after the build, and the moves, in order, that lead there."""
    taken = set(map(fold, files))
    places = {id_: found.paths[id_] for id_ in planned if id_ in found.paths}
    ours = [
        id_
        for id_, path in places.items()
        if path != planned[id_]
        and (id_ in found.records or path in disk.chosen or _SUFFIX_IN_PATH.search(path))
        and not is_moved_by_user(path, found.records.get(id_), disk)
    ]

    def free_name(id_: str) -> str:
        if fold(planned[id_]) not in taken:
            return planned[id_]
        return next(p for p in sibling_names(planned[id_], _SUFFIX) if fold(p) not in taken)

    moves = []
    for id_ in [*ours, *ours]:  # twice, as one note may be waiting for another's old name
        taken.discard(fold(places[id_]))
        place = free_name(id_)
        if place != places[id_]:
            moves.append((places[id_], place))
        places[id_] = place
        taken.add(fold(place))
    for id_ in planned:
        if id_ not in places:
            places[id_] = free_name(id_)
            taken.add(fold(places[id_]))
    return {id_: places[id_] for id_ in planned}, moves


def copy_notice(path: str, original: str | None) -> str:
    return (
        f"{path}: a copy of {original or 'a file that is no longer generated'}, so its numbers are "
        "not updated. If a sync tool made it, move your words over and delete it."
    )


def has_generated_suffix(path: str, planned: str) -> bool:
    """Whether `path` is `planned` with `(generated)` added, as the user's file has that name."""
    return path != planned and _SUFFIX_IN_PATH.sub("", path) == planned


def _read_stamps(
    disk: Disk,
    listing: Listing,
    records: Mapping[str, Record],
    planned: Mapping[str, str],
    copies: set[str],
    *,
    unsure: bool,
) -> dict[str, Stamp]:
    """The stamps by path. Other files are opened only if a generated one may be among them."""
    stamps: dict[str, Stamp] = {}

    def read(paths: set[str]) -> None:
        for path in sorted(paths):
            content = disk.read(path) if path in known else disk.peek(path)
            if stamp := read_stamp(path, content or b""):
                stamps[path] = stamp

    recorded = {record.path for record in records.values()}
    known = {*recorded, *planned.values()}
    read(known & listing.files | set(listing.possible_copies(recorded or known)) | copies)
    seen = {stamp.id for path, stamp in stamps.items() if path in known}
    missing = {posixpath.splitext(r.path)[1] for id_, r in records.items() if id_ not in seen}
    others = {p for p in listing.files - listing.foreign - known if not p.endswith(NOTEBOOK)}
    read({path for path in others if path.endswith(tuple(missing))})
    if unsure:
        read({path for path in others if path.endswith(STAMPED) and not is_outside(path)})
    return stamps


def _distance(usual: list[str], path: str) -> tuple[object, ...]:
    """A sort key that puts the original first among files that carry one id."""
    same_name = name_of(path) in map(name_of, usual)
    return [path != place for place in usual], not same_name, is_outside(path), len(path), path


def _resembles(disk: Disk, history: History, record: Record) -> bool:
    """Whether the file without a stamp at a generated file's path is still that file."""
    if not record.path.endswith(".md"):
        return True
    body = Note.parse(disk.read(record.path) or b"").body
    base = Note.parse(history.text(record.hash) or b"").body
    lines = {line for line in base.split("\n") if len(line) > 20}
    kept = lines.intersection(body.split("\n"))
    return not (disk.read(record.path) or b"").strip() or 2 * len(kept) >= max(len(lines), 1)
