"""The record of how a user's table was read and checked.

It holds no value from a column that was left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from vaultgen.arrays import Ints

LEAK_ROWS = 3_000  # The most rows on which a column is tested as a predictor by itself.
LEAK_CLASS = 5  # A class with fewer rows is left out of that test.
FEW_VALUES = 5  # A mean and a spread of fewer numbers would nearly reveal them.
MIN_LABEL_ROWS = 5  # A rarer label is no class: it may be a typo, or could identify a row.
SMALL_CLASS = 10  # A class with fewer rows cannot be scored reliably.

# Almost any bytes decode in it, so reading in it needs a warning.
WINDOWS_ENCODING = "Windows-1252"
# Why rows were skipped, and how a column was read, where that calls for a warning.
NO_LABEL = "with no label"
RARE_LABEL = f"with a label that fewer than {MIN_LABEL_ROWS} rows have"
NO_TIME = "with no value to order by"
AFTER_CUT = "from a training group, but later than the start of the test set"
NEW_CLASS = "of a class that first occurs in the test period"
NOT_AS_DATES = "read as numbers; if they are a spreadsheet's dates, put “date” in its name"
SEVERAL_UNITS = "read as categories; if they are amounts, write them in one unit"


class Role(StrEnum):
    """What a column is used for, or why it is left out."""

    TARGET = "target"
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    WORDS = "text"
    GROUP = "group"
    ORDER = "order"
    ID = "id"
    TEXT = "free text"
    CONSTANT = "constant"
    EMPTY = "empty"
    SPARSE = "almost empty"
    HUGE = "numbers too large"
    NESTED = "lists or binary data"
    UNNAMED = "outside the table"
    LEAK = "restates the target"
    DROPPED = "dropped"

    @property
    def feature(self) -> bool:
        return self in (Role.NUMBER, Role.CATEGORY, Role.DATE, Role.WORDS)


_REASONS = {
    Role.GROUP: "it keeps rows together in the splits",
    Role.ORDER: "it orders the splits",
    Role.TEXT: "no sentences, but names, codes or amounts in several units that seldom repeat",
    Role.HUGE: "its numbers pass 1e30, too large for the models; use a larger unit",
    Role.DROPPED: "listed in `drop`",
}


class Doubt(StrEnum):
    """A warning about a column that was kept as a feature."""

    ID = "may be an id"
    GROUP = "may be a group"


@dataclass(frozen=True)
class Cell:
    """The text of one cell, and the number of its row."""

    row: int
    text: str


@dataclass(frozen=True)
class ColumnReport:
    """How one column was read, and what became of it."""

    name: str
    role: Role
    distinct: int
    gaps: int = 0  # Counts the unreadable cells too.
    markers: tuple[tuple[str, int], ...] = ()  # Gaps by how they were written; "" is empty.
    unreadable: int = 0  # Spreadsheet errors, and text where a number or a date belongs.
    examples: tuple[Cell, ...] = ()  # The first unreadable cells: as private as the rows.
    features: tuple[str, ...] = ()
    reading: str = ""  # Anything notable in how it was read, such as "decimal commas".
    chosen: bool = False  # The settings gave it this role.
    why: str = ""  # The evidence for an id: "it counts the rows".
    doubt: Doubt | None = None
    bounds: int = 0  # Cells such as <0.1, which were read at their limit.

    @property
    def reason(self) -> str:
        """Why the column is not a feature."""
        return self.why or _REASONS.get(self.role, self.role.value)


@dataclass(frozen=True)
class Skipped:
    """Rows of the file that were left out for one reason."""

    reason: str  # Follows "2 rows": "with no label".
    count: int
    rows: tuple[int, ...]  # The first few.

    @classmethod
    def of(cls, reason: str, numbers: Ints | list[int]) -> tuple["Skipped", ...]:
        """One record for these row numbers, or none if there are none."""
        first = tuple(int(number) for number in numbers[:5])
        return (cls(reason, len(numbers), first),) if first else ()


@dataclass(frozen=True)
class PossibleLeak:
    """A feature that was kept, although it predicts the target almost perfectly by itself."""

    column: str
    score: float  # Balanced accuracy, on training rows that the rule had not seen.


class SuspicionKind(StrEnum):
    """Why values stand out, in words that give none of them away."""

    CODE = "may be a code for a gap"
    FAR = "{lie} far from all the others"
    NEGATIVE = "{are} negative, where nearly all others are positive"
    ZERO = "{are} zero, where the others stay well above it"


@dataclass(frozen=True)
class RowNumber:
    """Where a row is in the user's files."""

    row: int
    tested: bool  # A test row. If there is a test file, the number is one of that file.


@dataclass(frozen=True)
class SuspiciousValues:
    """Values of one column that stand out. They were kept as they are."""

    column: str
    kind: SuspicionKind
    count: int
    examples: tuple[tuple[RowNumber, str], ...]  # The first few: as private as the rows.

    @property
    def described(self) -> str:
        """The count and the kind in words, such as "2 values lie far from all the others"."""
        if self.count == 1:
            return f"1 value {self.kind.format(lie='lies', are='is')}"
        return f"{self.count:,} values {self.kind.format(lie='lie', are='are')}"


@dataclass(frozen=True)
class RowBlock:
    """Many rows with the same value in every feature."""

    count: int
    by_class: tuple[int, ...]
    rows: tuple[RowNumber, ...]  # The first few.


@dataclass(frozen=True)
class SmallClass:
    """A class with too few rows to be scored, and its training and test rows."""

    label: str
    train: int
    test: int


@dataclass(frozen=True)
class Audit:
    """All that The Dataset and the terminal report about a user's table."""

    form: str  # "comma-separated text in UTF-8"
    columns: tuple[ColumnReport, ...]
    skipped: tuple[Skipped, ...]
    possible_leaks: tuple[PossibleLeak, ...] = ()
    small_classes: tuple[SmallClass, ...] = ()
    twins: tuple[int, ...] = ()  # Positions of test rows that equal a training row, label and all.
    duplicates: int = 0  # Rows that repeat an earlier row.
    copies: int = 0  # Those that chance cannot explain, and that the splits keep together.
    conflicts: int = 0  # Rows whose features also occur with another label.
    group: str | None = None  # The column whose groups the splits keep together.
    suspicious_values: tuple[SuspiciousValues, ...] = ()
    blocks: tuple[RowBlock, ...] = ()
    warnings: tuple[str, ...] = ()  # The serious ones, as plain sentences with no cell's value.
    problems: tuple[str, ...] = ()  # Why the test file's scores cannot be trusted.
    notices: tuple[str, ...] = ()  # More for the terminal: each column left out or kept in doubt.

    def rows_left_out(self) -> Iterator[str]:
        """A sentence for each reason that cost rows of data, as opposed to titles and totals."""
        for each in self.skipped:
            if each.reason.startswith((NO_LABEL, RARE_LABEL, NO_TIME, AFTER_CUT, NEW_CLASS)):
                rows, verb = ("row", "was") if each.count == 1 else ("rows", "were")
                yield f"{each.count:,} {rows} {each.reason} {verb} left out."
