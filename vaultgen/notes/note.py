"""The `Draft` that a lesson or finding returns, and the note that its template makes of it."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ParamSpec, Protocol, TypeVar, TypeVarTuple

from vaultgen.formula import Formula

Arguments = TypeVarTuple("Arguments")
Item = TypeVar("Item")
Inputs = ParamSpec("Inputs")

FIGURES = "Figures"
ROWS = "Rows"
TAG = "machine_learning"
IDEA = "idea"  # The block id of every note's first paragraph.


class DataOrigin(Protocol):
    """Says whether data are built in or a user's. `About` is one."""

    @property
    def built_in(self) -> str | None: ...  # None for a user's data.


@dataclass(frozen=True)
class Plot:
    """A figure that is yet to be drawn. Make one with `plot` or `public_plot`."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    interactive: Mapping[str, Any] | None = None  # Written as JSON beside the figure.
    shows_rows: bool = True
    about: DataOrigin | None = None  # Whose rows, if not the vault's.
    public_version: Callable[[], Awaitable["Plot | None"]] | None = None

    def of(self, about: DataOrigin) -> "Plot":
        """A copy that says whose rows it shows, for a figure that may borrow built-in data."""
        return replace(self, about=about)

    def if_private(
        self,
        make: Callable[Inputs, Awaitable["Plot | None"]],
        *arguments: Inputs.args,
        **named: Inputs.kwargs,
    ) -> "Plot":
        """A copy with a way to make the `public_plot` that replaces it if its rows are private."""
        return replace(self, public_version=partial(make, *arguments, **named))

    def private(self, vault: DataOrigin) -> bool:
        """Whether it shows rows of a user's data."""
        return self.shows_rows and (self.about or vault).built_in is None


def plot(
    function: Callable[[Any, *Arguments], None],
    *arguments: *Arguments,
    interactive: Mapping[str, Any] | None = None,
) -> Plot:
    """A figure to draw as `function(figure, *arguments)`, if the template shows it.

    It is taken to show the vault's rows, so the site withholds it if those are a user's.
    """
    return Plot(function, arguments, interactive)


def public_plot(
    function: Callable[[Any, *Arguments], None],
    *arguments: *Arguments,
    interactive: Mapping[str, Any] | None = None,
) -> Plot:
    """A plot that is always published: its arguments hold no row, nor any number of one row."""
    return Plot(function, arguments, interactive, shows_rows=False)


@dataclass(frozen=True)
class Draft:
    """What a topic hands to its template."""

    values: Mapping[str, object] = field(default_factory=dict)
    figures: Mapping[str, Plot] = field(default_factory=dict)
    results: Mapping[str, str] = field(default_factory=dict)  # Printed, for What Changed.
    properties: Mapping[str, object] = field(default_factory=dict)
    id: str | None = None  # For a note whose title can change.
    figure_prefix: str = ""
    # Gives more values once the other notes are written. If all are empty, the note is left out.
    overview: Callable[[Sequence["WrittenNote"]], Mapping[str, object]] | None = None
    template: str = ""  # In the place of the topic's own.
    # What the results say, by question. The template words them; tests assert them.
    verdicts: Mapping[str, object] = field(default_factory=dict)
    ledger: Sequence[Mapping[str, Any]] = ()  # The next build gets it back, as `context.ledger`.


@dataclass(frozen=True)
class Question:
    question: str  # Markdown, like the answer.
    answer: str


@dataclass(frozen=True)
class EmbeddedFigure:
    """A plot that a note shows, with its alternative text."""

    plot: Plot
    alt: str


@dataclass
class WrittenNote:
    """A note's text, and the figures, formulas and questions in it. Its template fills it in."""

    title: str
    chapter: str
    template: str
    known_formulas: Mapping[str, Formula]
    draft: Draft
    body: str = ""
    description: str = ""
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    figures: dict[str, EmbeddedFigure] = field(
        default_factory=dict
    )  # By file name, without ".svg".
    formulas: list[Formula] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    recap: str = ""  # Its screen in the chapter's recap, as Markdown.
    aims: list[str] = field(default_factory=list)  # What a sheet of exercises trains.
    rows: dict[str, str] = field(default_factory=dict)  # Notes of a user's rows, by title.
    errors: dict[str, str] = field(default_factory=dict)  # Notes of error messages, by title.
    user_properties: dict[str, object] | None = None  # Only a user's lesson has them.

    @property
    def path(self) -> str:
        return f"{self.chapter}/{self.title}.md".lstrip("/")


def first_uses(
    notes: Iterable[WrittenNote],
    items: Callable[[WrittenNote], Iterable[Item]],
    name: Callable[[Item], str],
) -> Iterator[tuple[WrittenNote, Item]]:
    """Each item once, with the first note that has it."""
    seen = set()
    for note in notes:
        for item in items(note):
            if name(item) not in seen:
                seen.add(name(item))
                yield note, item
