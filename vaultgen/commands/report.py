"""What a build did, and the closing summary that says so."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from vaultgen.summary import Summary

if TYPE_CHECKING:
    from vaultgen.commands.fill import FillReport
    from vaultgen.jobs.reasons import Recomputed
    from vaultgen.sync.report import SyncReport

_MOST_SUBJECTS = 6


@dataclass(frozen=True, repr=False)
class BuildReport(Summary):
    vault: Path
    problems: tuple[str, ...] = ()  # Such as a model that could not be fitted.
    warnings: tuple[str, ...] = ()  # About the data.
    recomputed: tuple[Recomputed, ...] = ()
    changes: SyncReport | None = None  # None if there was nothing to do.
    new: bool = False
    headline: str = ""  # Which model won, on a table.
    filled: tuple[str, ...] = ()  # What filling the blocks and live values changed.

    def with_fill(self, fill: FillReport) -> BuildReport:
        return replace(self, filled=tuple(fill.changes()), problems=self.problems + fill.problems)

    def lines(self, *, directions: bool = True) -> list[str]:
        lines = self._work()
        idle = [] if self.filled else ["The vault is up to date."]
        lines += [*(self.changes.lines() if self.changes else idle), *self.filled]
        lines += [self.headline] if self.headline else []
        lines += [f"Warning: {each}" for each in self.warnings if each not in self.problems]
        lines += [f"Problem: {problem}" for problem in self.problems]
        if directions and self.changes and self.changes.written:
            lines.append(
                f"To read it, open {self.changes.folder}/Home in your Obsidian vault."
                if self.changes.folder
                else 'To read it, choose "Open folder as vault" in Obsidian, pick '
                f"{self.vault.absolute()} and start at Home."
            )
        if self.new:
            lines.append("Without Obsidian, vaultgen's `serve` command shows it in a browser.")
        return lines

    def _work(self) -> list[str]:
        lines = []
        for drawing, verb, noun in ((False, "Computed", "result"), (True, "Drew", "figure")):
            jobs = [job for job in self.recomputed if job.drawing == drawing]
            for reason in dict.fromkeys(job.reason for job in jobs):
                subjects = [job.subject for job in jobs if job.reason == reason]
                names = list(dict.fromkeys(subjects))
                whose = "" if len(names) > _MOST_SUBJECTS else f" for {', '.join(names)}"
                lines.append(
                    f"{verb} {len(subjects)} {noun}{'s' * (len(subjects) > 1)}{whose}: {reason}."
                )
        return lines
