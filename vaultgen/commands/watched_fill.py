"""Filling notes as a task of the watch loop, for `fill --watch` and within `build --watch`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from vaultgen.blocks.computing.session import Work, compute_all
from vaultgen.blocks.folder import Folder
from vaultgen.blocks.live_note import PartResult
from vaultgen.blocks.reading import NoteText
from vaultgen.commands.fill import FillReport, fill
from vaultgen.commands.warm_up import warm_up
from vaultgen.commands.watch import Outcome, RunControl
from vaultgen.environment.watcher import stamps_of
from vaultgen.jobs.pool import WorkerPool
from vaultgen.obsidian.live import FAILURE


class WatchedFill:
    """Runs ordinary fills, on workers that stay loaded until the `with` block ends."""

    def __init__(self, folder: Path, pool: WorkerPool | None = None) -> None:
        """With a build's `pool`, generated folders inside this one are left out, as by a build."""
        self._folder, self._pool, self._nested = folder, pool or WorkerPool(warm_up), pool is None
        self._last: FillReport | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.stop()

    def files(self) -> list[Path]:
        folder = Folder(self._folder)
        return [*(folder.path / path for path in folder.listing.files), *self._sources()]

    def inputs(self) -> object:
        """The blocks and the data that the last run saw. Typing prose never interrupts a fit."""
        blocks = []
        for path in self._last.notes if self._last else ():
            with suppress(OSError, UnicodeDecodeError):
                note = NoteText((self._folder / path).read_bytes().decode())
                blocks += [fence.text for fence in note.fences]
        return blocks, stamps_of(self._sources())

    def run(self, control: RunControl) -> Outcome:
        self._pool.fill()
        before = self._last
        report = self.fill(control)
        is_news = before is None or report.changes() or report.problems != before.problems
        # Each problem already shows in its own note.
        return Outcome(report.lines() if is_news else [], conflicts=report.problems)

    def fill(self, control: RunControl, renew: bool = False) -> FillReport:
        def compute(work: Sequence[Work]) -> list[PartResult]:
            control.announce()
            results = compute_all(work, self._pool, control.is_outdated)
            if any(each.output and each.output.kind == FAILURE for each in results):
                control.before_writing()  # A half-typed block is no mistake yet.
            return results

        # Only the first run retries: otherwise each word that is typed would run a failing block.
        retry = self._last is None
        self._last = fill(
            self._folder, retry=retry, renew=renew, nested=self._nested, compute=compute
        )
        return self._last

    def can_recover(self) -> bool:
        return self._folder.is_dir()

    def _sources(self) -> Sequence[Path]:
        return self._last.sources if self._last else ()
