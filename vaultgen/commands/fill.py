"""`vaultgen fill`: finds what is due in the notes, computes it, and writes it into them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.blocks.figure_files import figures_beyond, unused_of
from vaultgen.blocks.folder import Folder
from vaultgen.blocks.last_fill import recall, remember
from vaultgen.summary import Summary
from vaultgen.sync.disk import ChangedMeanwhileError, Disk

if TYPE_CHECKING:
    from vaultgen.blocks.live_note import LiveNote, Part, PartResult
    from vaultgen.blocks.steps import Computer

_ROUNDS = 5


@dataclass(repr=False)
class FillReport(Summary):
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
    folder = Folder(path, nested=nested)
    if last := recall(folder):
        if not renew and last.still_holds(folder):
            return FillReport(path, last.notes, [Path(source) for source in last.sources])
        renew = renew or last.is_of_other_code

    # Imported only now, since that takes longer than all of the above.
    from vaultgen.blocks.heading_links import links_to_old_headings
    from vaultgen.blocks.steps import read_live_notes, results_for

    report, errors, refused = FillReport(path), list[str](), dict[str, str]()
    # Each round reads the notes afresh, and so takes in any that was saved during the last.
    for rounds_left in reversed(range(_ROUNDS)):
        notes, skipped = read_live_notes(folder)
        wanted = {note: note.to_compute(retry, renew) for note in notes if note.path not in refused}
        due = {note: parts for note, parts in wanted.items() if parts or note.text.orphans}
        if not (due and rounds_left):
            break
        results = results_for(folder, due, compute)
        errors += [f"{n.path}: {r.error}" for n in results for r in results[n].values() if r.error]
        refused |= _write(folder, results, report)
        folder, retry, renew = Folder(path, nested=nested), False, False

    report.notes = [note.path for note in notes]
    report.sources = sorted({file for note in notes for file in note.sources()})
    refused |= {note.path: "it keeps changing" for note in due}
    left = (f"{path}: It is left as it is: {why}." for path, why in refused.items())
    shown = (problem for note in notes for problem in note.problems())
    retitled = [n.path for n in notes if n.path in report.written and n.text.has_live_heading()]
    links = links_to_old_headings(folder, retitled) if retitled else []
    report.problems = tuple(dict.fromkeys((*skipped, *errors, *left, *shown, *links)))

    spare = figures_beyond(folder, (note.text.source for note in notes))
    report.removed = unused_of(spare, folder)
    for figure in report.removed:
        Disk(folder.path, journal=False).remove(figure)
    remember(folder, report.notes, report.sources, done=not (spare or report.problems))
    return report


def _write(
    folder: Folder, results: Mapping[LiveNote, Mapping[Part, PartResult]], report: FillReport
) -> dict[str, str]:
    """Writes the notes. For each that cannot be written, it returns the reason by the path."""
    from vaultgen.blocks.steps import write_note
    from vaultgen.sync.lock import build_lock

    refused = {}
    with build_lock(folder.path):
        for note, computed in results.items():
            try:
                if write_note(folder, note, computed) and note.path not in report.written:
                    report.written.append(note.path)
            except ChangedMeanwhileError:
                continue
            except OSError as error:
                refused[note.path] = error.strerror or str(error)
    return refused
