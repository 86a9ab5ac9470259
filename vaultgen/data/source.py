"""A data set together with what the notes say about where it came from."""

from dataclasses import dataclass
from typing import Literal

from vaultgen.data.audit import Audit
from vaultgen.data.dataset import Dataset
from vaultgen.data.schema import Schema


@dataclass(frozen=True)
class About:
    """The names and credits by which notes describe a data set."""

    name: str  # As a sentence names it: "MNIST", "the wine data", "penguins.csv".
    target: str  # What the label is: "digit", "species".
    split: Literal["stratified", "given", "grouped", "ordered"]
    built_in: str | None = None  # Its name in the settings.
    sample: str = "row"  # What one sample is, as a noun that takes an s: "image", "flower".
    summary: str = ""  # Markdown, for built-in sets only.
    credit: str = ""  # Markdown, for built-in sets only.
    digits: bool = False  # Images of the digits 0 to 9.
    split_column: str | None = None  # The column behind a grouped or ordered split.
    test_file: str | None = None  # A table's own test set. Then `split` describes only the folds.
    files: tuple[str, ...] = ()  # In a folder, the file of each row. As private as the rows.
    other_files: int = 0  # Those of other formats, which were left out.

    def row_name(self, number: int) -> str:
        """How a person finds a row: by its number or, in a folder, by its file."""
        return self.files[number - 1] if self.files else str(number)


@dataclass(frozen=True)
class Source:
    """A data set, its description and, for a user's table, how it was read."""

    data: Dataset
    about: About
    audit: Audit | None = None  # What was done with a user's table.
    schema: Schema | None = None  # How to read new rows of such a table.

    @property
    def notices(self) -> tuple[str, ...]:
        """What the terminal says about how the data were read."""
        found = self.audit.warnings + self.audit.notices if self.audit else ()
        if others := self.about.other_files:
            found += (other_files_notice(others, self.about.sample),)
        return found


def other_files_notice(count: int, kind: str) -> str:
    files = "1 file was" if count == 1 else f"{count:,} files were"
    formats = "PNG, JPEG, BMP, GIF, TIFF and WebP" if kind == "picture" else ".txt, .md and .eml"
    return f"{files} left out: {kind}s are read from {formats} files."
