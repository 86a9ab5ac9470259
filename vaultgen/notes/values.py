"""What a user's template can use: the quotable results, and helpers for figures and formulas."""

from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup as Markdown

from vaultgen.errors import did_you_mean
from vaultgen.formula import Formula
from vaultgen.notes.context import Context
from vaultgen.notes.note import WrittenNote
from vaultgen.notes.quotable import all_computed, vault_values
from vaultgen.notes.user_notes import TemplateValues


async def user_values(context: Context, notes: Sequence[WrittenNote]) -> TemplateValues:
    """The results and helpers for users' templates, all asked of `context.evaluation`."""
    formulas = {title: each.latex for title, each in formulas_by_title(notes).items()}

    def formula(title: str) -> Markdown:
        if title not in formulas:
            raise ValueError(f"there is no formula {title!r}. {did_you_mean(str(title), formulas)}")
        return Markdown(f"$$\n{formulas[title]}\n$$")

    helpers = {"figure": figure_helper(notes, {}), "formula": formula}
    complete = (
        await _results(context, substitute_failed=True) | helpers
        if await context.evaluation.failures()
        else None
    )
    return TemplateValues(await _results(context, substitute_failed=False) | helpers, complete)


def formulas_by_title(notes: Sequence[WrittenNote]) -> dict[str, Formula]:
    """Every formula that the notes know. Of two with one title, one that is shown wins."""
    known = [each for note in notes for each in note.known_formulas.values()]
    return {each.title: each for each in (*known, *(f for note in notes for f in note.formulas))}


def figure_helper(notes: Sequence[WrittenNote], own: Mapping[str, str]) -> Callable[..., Markdown]:
    """The templates' `figure` function. `own` maps a lesson's figures from name to file."""
    figures = {name: (name, shown.alt) for note in notes for name, shown in note.figures.items()}
    figures |= {name: (file, name.replace("-", " ")) for name, file in own.items()}

    def figure(name: str, width: int | None = None) -> Markdown:
        if name not in figures:
            raise ValueError(f"there is no figure {name!r}. {did_you_mean(str(name), figures)}")
        file, alt = figures[name]
        return Markdown(f"![[{file}.svg|{alt}{f'|{int(width)}' if width else ''}]]")

    return figure


async def _results(context: Context, substitute_failed: bool) -> dict[str, object]:
    return dict(vars(await all_computed(vault_values(context, substitute_failed))))
