"""The building blocks of a note, as template filters. Each records itself on the note."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from jinja2 import TemplateRuntimeError, pass_context
from jinja2.runtime import Context
from markupsafe import Markup as Markdown

from vaultgen.errors import did_you_mean
from vaultgen.notes.formats import show
from vaultgen.notes.note import EmbeddedFigure, Question, WrittenNote
from vaultgen.notes.reflow import quoted, reflow
from vaultgen.obsidian.text import code

Item = TypeVar("Item")


def _block(text: str) -> Markdown:
    return Markdown(f"\n\n{text}\n\n")


def _note(context: Context) -> WrittenNote:
    note: WrittenNote = context["written"]
    return note


def _named(known: Mapping[str, Item], name: str, kind: str) -> Item:
    if name not in known:
        raise TemplateRuntimeError(f"This note has no {kind} {name!r}. {did_you_mean(name, known)}")
    return known[name]


def callout(body: str, kind: str, title: str, folded: bool = False) -> Markdown:
    """The body as an Obsidian callout."""
    head = f"[!{kind}]{'-' if folded else ''} {show(title)}"
    return _block(quoted(f"{head}\n{reflow(str(body))}"))


@pass_context
def question(context: Context, body: str) -> Markdown:
    """A folded question, which also becomes a flashcard. The body's first paragraph asks it."""
    asked, _, answer = reflow(str(body)).partition("\n\n")
    if not answer:
        raise TemplateRuntimeError(f"A blank line must part this question from its answer: {asked}")
    _note(context).questions.append(Question(Markdown(asked), Markdown(answer)))
    return callout(answer, "question", Markdown(asked), folded=True)


@pass_context
def figure(context: Context, caption: str, name: str, alt: str) -> Markdown:
    """The embed of the draft's figure `name`, with its caption. Only such figures are drawn."""
    note = _note(context)
    file = note.draft.figure_prefix + name
    alt = " ".join(re.sub(r"[^\w .,:;'()-]", " ", alt).split())
    note.figures[file] = EmbeddedFigure(_named(note.draft.figures, name, "figure"), alt)
    return _block(f"![[{file}.svg|{alt}]]\n\n*{reflow(str(caption))}*")


@pass_context
def formula(context: Context, name: str) -> Markdown:
    """The display formula, then the sentence that names its symbols."""
    note = _note(context)
    found = _named(note.known_formulas, name, "formula")
    note.formulas.append(found)
    return Markdown(f"\n\n$$\n{found.latex}\n$$\n\nwhere {found.where}.")


@pass_context
def latex(context: Context, name: str) -> Markdown:
    """A formula's LaTeX alone, to go on from."""
    return Markdown(_named(_note(context).known_formulas, name, "formula").latex)


@pass_context
def recap(context: Context, body: str, name: str) -> str:
    """Records the lesson's screen in its chapter's recap, and prints nothing.

    The figure `name`, which the lesson has shown, goes after the body's first paragraph.
    """
    note = _note(context)
    file = note.draft.figure_prefix + name
    idea, _, rest = reflow(str(body)).partition("\n\n")
    note.recap = f"{idea}\n\n![[{file}.svg|{_named(note.figures, file, 'figure').alt}]]\n\n{rest}"
    return ""


@pass_context
def rows(context: Context, body: str, title: str, private: bool = True) -> Markdown:
    """Text that holds values of real rows.

    A user's rows go to an embedded note of their own, which the site can withhold.
    """
    if not private or context["about"].built_in:
        return _block(reflow(str(body)))
    note = _note(context)
    name = f"{note.title} - {title}"
    note.rows[name] = reflow(str(body))
    return _block(f"![[{name}]]")


@pass_context
def errors(context: Context, messages: Iterable[str], title: str) -> Markdown:
    """Embeds the messages of exceptions or warnings from a note of their own, which is withheld."""
    note = _note(context)
    name = f"{note.title} - {title}"
    note.errors[name] = "\n\n".join(code(message) for message in messages)
    return _block(f"![[{name}]]")


FILTERS = {each.__name__: each for each in (callout, question, figure, recap, rows, errors)}
