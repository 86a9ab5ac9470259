"""What a block shows: models that it trains, or the answers of other programs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from vaultgen.evaluation.metrics.scores import Curve, Scores
from vaultgen.evaluation.results import BinaryPredictions
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.jobs.run import Runner
from vaultgen.notes.note import Plot
from vaultgen.notes.quotable import LazyRecord


class Detection(NamedTuple):
    """One model's answers to whether each row is of the positive class."""

    title: str
    answers: BinaryPredictions
    curve: Curve | None  # None if the model gives no scores.
    design: SamplingDesign


class Picture(NamedTuple):
    """A figure in a callout."""

    kind: str  # Begins the name of its file.
    plot: Plot
    alt: str
    caption: str  # Markdown.


class WorkedExample(NamedTuple):
    """A formula in a block's own numbers. It is empty if the block has none for it."""

    lead: str = ""  # A sentence that says where the numbers come from.
    equations: Sequence[str] = ()  # LaTeX.
    picture: Picture | None = None


Section = Sequence[str | Picture]  # What one entry of `show` gives. Text is a paragraph.


class Subject(ABC):
    """Text attributes are Markdown, except the names of models and classes."""

    run: Runner
    title: str
    description: str  # One line that says which model, data and split.
    titles: Sequence[str]  # One for each model.
    classes: Sequence[str]
    sides: tuple[str, str]  # The names of the negative and the positive class.
    private: bool  # Whether its rows are kept off the site.
    target_precision: float

    @abstractmethod
    async def detections(self) -> tuple[Sequence[Detection], str]:
        """One for each model, and the rows that they are of, as in "112 flowers, out of fold"."""

    @abstractmethod
    async def matrices(self) -> tuple[Sequence[Scores], str]:
        """The same for all classes."""

    @abstractmethod
    async def scores(self) -> list[str]:
        """The paragraphs of `show: scores`."""

    @abstractmethod
    def values(self) -> list[LazyRecord]:
        """For each model, what a sentence can quote."""

    async def remarks(self, quoted: Sequence[str]) -> list[str]:
        """Paragraphs to end the callout with. `quoted` names the values that the note uses."""
        return []


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Markdown, with the columns after the first aligned to the right."""
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))
