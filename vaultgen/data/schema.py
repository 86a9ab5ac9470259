"""The rules that turn a table's cells into features. They come from the training file alone."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Feature
from vaultgen.data.drift import ColumnSummary, Drift, find_drift, summarise
from vaultgen.settings import Missing


@dataclass(frozen=True)
class ColumnRule:
    """How the cells of one column are read, and the features that they give."""

    name: str
    kind: Literal["number", "clock", "date", "category", "text"]
    categories: tuple[str, ...] = ()  # Or the different texts.
    decimal: str | None = None  # None, here and below, where the file did not show it.
    day_first: bool | None = None
    dotted: bool = False  # Its dates are written as 31.01.2024.
    first_year: int | None = None  # Two-digit years stand for the hundred years from this one.
    unit: str = ""
    yes_no: bool = False  # Its numbers are 1 and 0, so it may also be given as yes and no.
    features: tuple[Feature, ...] = ()
    parts: tuple[str, ...] = ()  # For a date, what each feature is: "year", "month" and so on.


@dataclass(frozen=True)
class Schema:
    """All that is needed to read new rows as the training file was read."""

    rules: tuple[ColumnRule, ...]  # For the columns that give features.
    names: tuple[str, ...]  # Of all columns, in the file's order.
    target: str
    missing: Missing
    separator: str | None
    day_first: bool | None = None  # The setting.
    summaries: tuple[ColumnSummary, ...] = ()  # Of the training rows, one for each rule.

    @property
    def decimal_marks(self) -> set[str]:
        return {rule.decimal for rule in self.rules if rule.decimal}

    @property
    def only_text(self) -> str | None:
        """The column's name, if the models learn from one text and nothing else."""
        return self.rules[0].name if [rule.kind for rule in self.rules] == ["text"] else None

    def with_summaries(self, X_train: Floats) -> "Schema":
        """The schema, with a summary of each column for `find_drift`."""
        summaries = (
            summarise(rule.name, values, len(rule.categories), rule.kind in ("date", "text"))
            for rule, values in zip(self.rules, self._columns(X_train), strict=True)
        )
        return replace(self, summaries=tuple(summaries))

    def find_drift(self, X: Floats) -> tuple[Drift, ...]:
        """How these rows differ from the training rows."""
        return tuple(find_drift(self.summaries, self._columns(X))) if self.summaries else ()

    def _columns(self, X: Floats) -> list[Floats]:
        """The values of each rule's first feature. Only a date has more than one."""
        ends = accumulate(len(rule.features) for rule in self.rules)
        return [X[:, start] for start in [0, *ends][:-1]]
