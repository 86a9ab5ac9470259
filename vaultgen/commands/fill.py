"""`vaultgen fill`: finds what is due in the notes, computes it, and writes it into them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.blocks.figure_files import unused_figures
from vaultgen.blocks.folder import Folder
from vaultgen.blocks.guard import changes_only_output
from vaultgen.blocks.live_note import LiveNote, Part, PartResult
from vaultgen.sync.disk import ChangedMeanwhileError, Disk
from vaultgen.sync.markers import marker_line

if TYPE_CHECKING:
    from vaultgen.blocks.computing.session import Work

Computer = Callable[[list["Work"]], list[PartResult]]

_ROUNDS = 5


@dataclass
class FillReport:
    folder: Path
    notes: Sequence[str] = ()  # Those that have a block or a value.
    sources: Sequence[Path] = ()  # The data and the Python that those depend on.
    written: list[str] = field(default_factory=list)  # The notes that changed.
    removed: list[str] = field(default_factory=list)  # Figures that nothing uses any more.
    problems: tuple[str, ...] = ()

    def changes(self) -> list[str]:
        lines = [f"Filled {path}." for path in self.written]
        if count := len(self.removed):
            lines.append(f"Removed {count} figure{'s' * (count > 1)} that no note uses.")
        return lines

    def lines(self) -> list[str]:
        idle = "Every block and value is up to date."
        if not self.notes:
            idle = f"No note in {self.folder} has a block. Start one with the line ```vaultgen"
        problems = [f"Problem: {problem}" for problem in self.problems]
        return [*self.changes(), *problems] or [idle]


def fill(
    path: Path,
    *,
    retry: bool = True,
    renew: bool = False,
    nested: bool = True,
    compute: Computer | None = None,
) -> FillReport:
    """Brings the blocks and values of all notes in a folder up to date.

    With `retry`, blocks that failed are computed again, and with `renew` the others. Without
    `nested`, generated folders inside this one are left out.
    """
    report, errors, refused = FillReport(path), list[str](), dict[str, str]()

    def is_wanted(note: LiveNote, part: Part) -> bool:
        again = retry if note.has_failed(part) else renew
        return note.is_due(part) or bool(again and part.request)

    # Each round reads the notes afresh, and so takes in any that was saved during the last.
    for rounds_left in reversed(range(_ROUNDS)):
        folder = Folder(path, nested=nested)
        notes, skipped = read_live_notes(folder)
        due = {note: [part for part in note.parts if is_wanted(note, part)] for note in notes}
        due = {
            n: parts for n, parts in due.items() if (parts or n.orphans()) and n.path not in refused
        }
        if not (due and rounds_left):
            break
        results = _results(folder, due, compute)
        errors += [f"{n.path}: {c.error}" for n in results for c in results[n].values() if c.error]
        refused |= _write(folder, results, report)
        retry = renew = False

    report.notes = [note.path for note in notes]
    requests = [part.request for note in notes for part in note.parts if part.request]
    report.sources = sorted({file for request in requests for file in request.files()})
    if not due and (unused := unused_figures(folder, (note.text.source for note in notes))):
        disk = Disk(folder.path, journal=False)
        for figure in unused:
            disk.remove(figure)
        report.removed = unused
    unsettled = [f"{note.path}: It keeps changing, and is not filled yet." for note in due]
    unsettled += [f"{path}: It is left as it is: {why}." for path, why in refused.items()]
    shown = (problem for note in notes for problem in note.problems())
    report.problems = tuple(dict.fromkeys((*skipped, *errors, *unsettled, *shown)))
    return report


def read_live_notes(folder: Folder) -> tuple[list[LiveNote], list[str]]:
    """The notes that have a block or a value, and a problem for each that cannot be filled."""
    notes, problems = [], []
    for path, content in folder.live_notes():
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
        for part in due:
            what = "The block, or a value from it, is" if part.fence else "A live value is"
            fault = part.mistake or f"{what} out of date. Run `vaultgen fill`."
            yield f"{note.path}:{note.line_of(part)}: {fault}"
        for callout in note.orphans():
            yield f"{note.path}:{callout.first + 1}: Its block is gone. Run `vaultgen fill`."
        if not due:
            yield from note.problems()


def _results(
    folder: Folder, due: Mapping[LiveNote, list[Part]], compute: Computer | None
) -> dict[LiveNote, dict[Part, PartResult]]:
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


def _write(
    folder: Folder, results: Mapping[LiveNote, Mapping[Part, PartResult]], report: FillReport
) -> dict[str, str]:
    """Writes the notes. For each that cannot be written, it returns the reason by the path."""
    from vaultgen.sync.lock import build_lock

    refused = {}
    with build_lock(folder.path):
        for note, computed in results.items():
            try:
                if _write_note(folder, note, computed) and note.path not in report.written:
                    report.written.append(note.path)
            except ChangedMeanwhileError:
                continue
            except OSError as error:
                refused[note.path] = error.strerror or str(error)
    return refused


def _write_note(folder: Folder, note: LiveNote, results: Mapping[Part, PartResult]) -> bool:
    """Writes the figures and then the note, and returns whether the note changed."""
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
