"""The steps of a fill: reading the live notes, computing what is due, and writing a note."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.blocks.folder import Folder
from vaultgen.blocks.guard import changes_only_output
from vaultgen.blocks.live_note import LiveNote, Part, PartResult
from vaultgen.sync.disk import ChangedMeanwhileError, Disk
from vaultgen.sync.markers import marker_line

if TYPE_CHECKING:
    from vaultgen.blocks.computing.session import Work

Computer = Callable[[list["Work"]], list[PartResult]]

MAX_VALUES = 1000


def read_live_notes(folder: Folder) -> tuple[list[LiveNote], list[str]]:
    """The notes that have a block or a value, and a problem for each that cannot be filled."""
    notes, problems = [], []
    for path, content in folder.live_notes.items():
        if content.count(b"{{") + content.count(b'class="vaultgen"') > MAX_VALUES:
            problems.append(f"{path}: It has more than {MAX_VALUES:,} live values, the limit.")
            continue
        try:
            note = LiveNote(path, content.decode(), folder)
        except UnicodeDecodeError:
            problems.append(f"{path}: It is not UTF-8 text. Save it again, encoded as UTF-8.")
            continue
        if not (note.parts or note.text.fences or note.text.callouts):
            continue
        if line := marker_line(path, content):
            problems.append(f"{path}:{line}: It is filled once git's conflict markers are gone.")
        else:
            notes.append(note)
    return notes, problems


def what_is_due(path: Path) -> Iterator[str]:
    """For `check`: a line for each block or value that is out of date, or shows a mistake."""
    notes, problems = read_live_notes(Folder(path, nested=False))
    yield from problems
    for note in notes:
        due = [part for part in note.parts if note.is_due(part)]
        yield from dict.fromkeys(f"{note.path}:{note.line_of(p)}: {_why_due(p)}" for p in due)
        for callout in note.text.orphans:
            yield f"{note.path}:{callout.first + 1}: Its block is gone. Run `vaultgen fill`."
        if not due:
            yield from note.problems()


def _why_due(part: Part) -> str:
    what = "The block, or a value from it, is" if part.fence else "A live value is"
    return part.mistake or f"{what} out of date. Run `vaultgen fill`."


def results_for(
    folder: Folder, due: Mapping[LiveNote, list[Part]], compute: Computer | None
) -> dict[LiveNote, dict[Part, PartResult]]:
    """Computes the parts, except those whose mistake is plain."""
    results = {
        note: {part: part.failed(part.mistake) for part in parts if not part.request}
        for note, parts in due.items()
    }
    if wanted := [(note, part) for note, parts in due.items() for part in parts if part.request]:
        # Imported only now, since that takes longer than finding nothing to do.
        from vaultgen.blocks.computing.session import Work, compute_all

        work = [Work(folder, note, part) for note, part in wanted]
        for (note, part), computed in zip(wanted, (compute or compute_all)(work), strict=True):
            results[note][part] = computed
    return results


def write_note(folder: Folder, note: LiveNote, results: Mapping[Part, PartResult]) -> bool:
    """Writes the figures and then the note, and returns whether the note changed.

    Raises ChangedMeanwhileError if it was saved since it was read, or else OSError.
    """
    before, after = note.text.source, note.filled(results)
    if not changes_only_output(before, after):
        raise OSError("filling it would change your own text, which is a fault of vaultgen's")
    if after != before and not os.access(folder.path / note.path, os.W_OK):
        raise OSError("it is read-only")
    disk = Disk(folder.path, journal=False)
    if disk.read(note.path) != before.encode():
        raise ChangedMeanwhileError
    for name, svg in (figure for each in results.values() for figure in each.figures.items()):
        path = f"{note.figure_folder}/{name}"
        if not folder.holds(folder.path / path):
            raise OSError(f"{note.figure_folder} leads out of the vault")
        if not disk.exists(path):
            disk.write(path, svg)
    disk.write(note.path, after.encode(), durable=True)
    return after != before
