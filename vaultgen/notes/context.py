"""What a note is written from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vaultgen.data.audit import Audit
from vaultgen.data.dataset import Dataset
from vaultgen.data.source import About, Source
from vaultgen.evaluation.core import Evaluation
from vaultgen.jobs.run import Runner
from vaultgen.notes.topic import Topic, UserLesson
from vaultgen.settings import Settings

_BARE = re.compile(r"""['"]?-?[\d.]+['"]?|true|false""", re.IGNORECASE)


@dataclass(frozen=True)
class Context:
    """The vault's evaluation, and what else a note may need to know of the vault.

    Every lesson, finding and user's template gets its values by asking `evaluation`.
    """

    settings: Settings
    source: Source
    evaluation: Evaluation
    positive_reason: str  # Completes "It is the positive class because ...".
    lessons: Mapping[str, Topic] = field(default_factory=dict)  # The chosen ones, by title.
    ledger: Sequence[dict[str, Any]] = ()  # The tries that earlier builds recorded.

    @property
    def data(self) -> Dataset:
        return self.evaluation.data

    @property
    def about(self) -> About:
        return self.source.about

    @property
    def audit(self) -> Audit | None:
        return self.source.audit

    @property
    def class_names(self) -> tuple[str, ...]:
        """The classes for a sentence. A table's bare number gets its column: "Survived = 1"."""
        if self.data.kind != "table":
            return self.data.classes
        return tuple(
            f"{self.about.target} = {name}" if _BARE.fullmatch(name) else name
            for name in self.data.classes
        )

    @property
    def run(self) -> Runner:
        return self.evaluation.run

    @property
    def chapters(self) -> set[str]:
        """The chapters of which a built-in lesson was chosen."""
        return {t.chapter for t in self.lessons.values() if not isinstance(t, UserLesson)}
