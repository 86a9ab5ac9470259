"""What a build did to the vault, and the few lines that say so."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vaultgen.sync.listing import STATE_FOLDER

_MOST_CHANGES = 8


class Change(NamedTuple):
    name: str
    old: str | None
    new: str | None


@dataclass
class SyncReport:
    written: list[str] = field(default_factory=list)  # without the hidden state
    removed: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # paths of the notes that got a callout
    notices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    changed_settings: tuple[Change, ...] = ()
    moved_results: tuple[Change, ...] = ()
    shown_results: Sequence[Change] = ()  # Those of them that the terminal may show.
    unshown_results: int = 0
    announcements: Sequence[str] = ()
    folder: str = ""  # Where the vault lies in a larger one of Obsidian's.

    def note_written(self, path: str) -> None:
        if not path.startswith(f"{STATE_FOLDER}/") and path not in self.written:
            self.written.append(path)

    def note_removed(self, path: str) -> None:
        if not path.startswith(f"{STATE_FOLDER}/"):
            self.removed.append(path)

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def lines(self) -> list[str]:
        return [
            *_change_lines("Settings changed", self.changed_settings),
            *_change_lines("Results moved", self.shown_results, self.unshown_results),
            *self.announcements,
            *(
                f"{path}: conflict. You had changed or marked words that were regenerated; "
                "your version follows the new text, in a callout."
                for path in self.conflicts
            ),
            *self.notices,
            self._summary(),
        ]

    def _summary(self) -> str:
        done = [
            f"{verb} {len(paths)} file{'s' * (len(paths) != 1)}"
            for verb, paths in (("wrote", self.written), ("removed", self.removed))
            if paths
        ]
        return f"{' and '.join(done).capitalize()}." if done else "The vault is up to date."


def _change_lines(title: str, changes: Sequence[Change], unshown: int = 0) -> list[str]:
    if not changes:
        return [f"{title}: {unshown}, listed in What Changed."] * (unshown > 0)
    lines = [
        f"  {name}: {'(none)' if old is None else old} -> {'(none)' if new is None else new}"
        for name, old, new in changes[:_MOST_CHANGES]
    ]
    more = len(changes) - len(lines) + unshown
    return [f"{title}:", *lines, *[f"  and {more} more, listed in What Changed"] * (more > 0)]
