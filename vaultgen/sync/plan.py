"""What a build wants the vault to hold, before any of the user's edits are looked at."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vaultgen.sync.inputs import Inputs

# A note that holds this line gets the tables of changed settings and moved results in its place.
CHANGES_SLOT = "<!-- vaultgen: changes -->"


@dataclass(frozen=True)
class Emphasis:
    """Which changed results are shown first, last or as a sentence.

    `leading` and `aside` are patterns, searched in the part of a label after the note's name.
    """

    # By label: a sentence with {old} and {new}, which goes before all else in place of a row.
    announcements: Mapping[str, str] = field(default_factory=dict)
    leading: str = "(?!)"  # These come first. If any moved, the terminal shows no others.
    aside: str = "(?!)"  # These are never on the terminal, and have the note's last table,
    aside_opening: str = ""  # below this Markdown.


@dataclass(frozen=True)
class Plan:
    """The files that a build generates, and what the state is to record about it."""

    files: Mapping[str, bytes]  # by vault-relative POSIX path
    ids: Mapping[str, str]  # by path, for files whose path may change; any other id is the path
    inputs: Inputs
    settings: Mapping[str, str]
    results: Mapping[str, str]  # "Note name: what" -> the printed value
    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # About the data.
    settings_text: str | None = None  # None leaves vaultgen.toml alone
    # By path, what the models' notes showed when `settings_text` took in their edits.
    params_seen: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    emphasis: Emphasis = field(default_factory=Emphasis)
    ledger: Sequence[Mapping[str, Any]] = ()  # All of it, with what it held before.
    undrawn: Collection[str] = ()  # The paths of figures that are not ready, and empty in `files`.
