"""Reads a vault's notes and settings for an export, and remembers what was read."""

from collections.abc import Mapping
from pathlib import Path


class Texts:
    """A preview passes `stand_ins`: the last good text of each file that an edit has broken."""

    def __init__(self, stand_ins: Mapping[Path, str] | None = None) -> None:
        self.seen: dict[Path, str] = dict(stand_ins or {})

    def read(self, file: Path) -> str:
        if file not in self.seen:
            self.seen[file] = file.read_text(encoding="utf-8-sig")
        return self.seen[file]
