"""`Topic`, the declaration of a lesson or a finding."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from vaultgen.formula import Formula
from vaultgen.notes.note import Draft, WrittenNote
from vaultgen.obsidian.canvas import Cell


@dataclass(frozen=True)
class Topic:
    """Declares one note: its title, its place, and the function that computes its values."""

    title: str
    chapter: str
    make_draft: Callable[..., Awaitable[Draft]]  # Given the context and, for a model, its result.
    estimator: str | None = None  # The class of scikit-learn whose models get this note.
    stands_alone: bool = False  # Whether a model's lesson is a note even without such a model.
    precedes: tuple[str, ...] = ()  # The classes whose lessons build on this one.
    card: Cell | None = None  # Within its chapter on the concept map. None takes a free cell.
    # Labels by the title at the other end. An edge between neighbours crosses no card.
    edges_in: Mapping[str, str] = field(default_factory=dict)
    edges_out: Mapping[str, str] = field(default_factory=dict)
    gathers: bool = False  # From the other notes, so it comes with any choice of lessons.
    with_course: bool = False  # A finding that a vault without lessons has only if it is named.
    # A built-in topic gets these two from its folder.
    template: str = ""  # In templates/notes, without ".md.j2".
    formulas: Mapping[str, Formula] = field(default_factory=dict)

    def note(self, draft: Draft) -> WrittenNote:
        """The empty note that this draft's template will fill in."""
        template = draft.template or self.template
        return WrittenNote(self.title, self.chapter, template, self.formulas, draft)


class Lesson(Topic):
    """A note that teaches an idea, on an example chosen to show it."""


class UserLesson(Lesson):
    """A lesson that a user wrote. Its chapter is its folder, and its template is in the vault."""


class Finding(Topic):
    """A note that reports on the vault's own data and models."""
