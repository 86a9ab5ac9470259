"""What was done with a user's table. It holds no value from a column that was left out."""

from dataclasses import dataclass
from enum import StrEnum

from vaultgen.arrays import Ints

LEAK_ROWS = 3_000  # The most that a column is tried on by itself.
LEAK_CLASS = 5  # A class with fewer rows takes no part in that trial.
FEW_VALUES = 5  # A mean and a spread of fewer numbers would all but give them away.
SMALL_CLASS = 10  # A class with fewer rows cannot be scored reliably.

LEGACY = "Windows-1252"  # Most bytes decode in it, so a file can never prove that it is in it.
# Why rows were skipped, and how a column was read, where that calls for a warning.
NO_LABEL = "with no label"
NO_TIME = "with no value to order by"
AFTER_CUT = "from a training group, but later than the start of the test set"
NEW_CLASS = "of a class that first occurs in the test period"
NOT_AS_DATES = "read as numbers; if they are a spreadsheet's dates, put “date” in its name"
SEVERAL_UNITS = "read as categories; if they are amounts, write them in one unit"


class Role(StrEnum):
    TARGET = "target"
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    GROUP = "group"
    ORDER = "order"
    ID = "id"
    TEXT = "free text"
    CONSTANT = "constant"
    EMPTY = "empty"
    SPARSE = "almost empty"
    NESTED = "lists or binary data"
    UNNAMED = "outside the table"
    LEAK = "restates the target"
    DROPPED = "dropped"

    @property
    def feature(self) -> bool:
        return self in (Role.NUMBER, Role.CATEGORY, Role.DATE)


_REASONS = {
    Role.GROUP: "it keeps rows together in the splits",
    Role.ORDER: "it orders the splits",
    Role.TEXT: "text that almost never repeats, or amounts in several units",
    Role.DROPPED: "listed in `drop`",
}


class Doubt(StrEnum):
    """About a column that was kept."""

    ID = "may be an id"
    GROUP = "may be a group"


@dataclass(frozen=True)
class Cell:
    row: int
    text: str


@dataclass(frozen=True)
class ColumnReport:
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
        """Why it is no feature."""
        return self.why or _REASONS.get(self.role, self.role.value)


@dataclass(frozen=True)
class Skipped:
    """Rows of the file that were left out for one reason."""

    reason: str  # Follows "2 rows": "with no label".
    count: int
    rows: tuple[int, ...]  # The first few.

    @classmethod
    def of(cls, reason: str, numbers: Ints | list[int]) -> tuple["Skipped", ...]:
        """One record, or none if there are no such rows."""
        first = tuple(int(number) for number in numbers[:5])
        return (cls(reason, len(numbers), first),) if first else ()


@dataclass(frozen=True)
class Suspect:
    """A feature that was kept, although it predicts the target almost perfectly by itself."""

    column: str
    score: float  # Balanced accuracy, on training rows that the rule had not seen.


class OddKind(StrEnum):
    """Why values look impossible, in words that give none of them away."""

    CODE = "may be a code for a gap"
    FAR = "{lie} far from all the others"
    NEGATIVE = "{are} negative, where the others stay well above zero"
    ZERO = "{are} zero, where the others stay well above it"


@dataclass(frozen=True)
class RowNumber:
    row: int
    tested: bool  # Then it counts in the test file, if there is one.


@dataclass(frozen=True)
class Oddity:
    """Values of one column that look impossible. They were kept as they are."""

    column: str
    kind: OddKind
    count: int
    examples: tuple[tuple[RowNumber, str], ...]  # The first few: as private as the rows.

    @property
    def described(self) -> str:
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
    label: str
    train: int
    test: int


@dataclass(frozen=True)
class Audit:
    form: str  # "comma-separated text in UTF-8"
    columns: tuple[ColumnReport, ...]
    skipped: tuple[Skipped, ...]
    suspects: tuple[Suspect, ...] = ()
    small_classes: tuple[SmallClass, ...] = ()
    twins: tuple[int, ...] = ()  # Positions of test rows that equal a training row, label and all.
    duplicates: int = 0  # Rows that repeat an earlier row.
    conflicts: int = 0  # Rows whose features also occur with another label.
    group: str | None = None  # The column whose groups the splits keep together.
    oddities: tuple[Oddity, ...] = ()
    blocks: tuple[RowBlock, ...] = ()
    findings: tuple[str, ...] = ()  # The serious ones, as plain sentences with no cell's value.
    problems: tuple[str, ...] = ()  # Why the test file's scores cannot be trusted.
    notices: tuple[str, ...] = ()  # More for the terminal: each column left out or kept in doubt.
