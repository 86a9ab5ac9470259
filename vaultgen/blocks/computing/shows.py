"""What `show` can name, and the callout that is made of it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

from vaultgen.blocks.computing import answer_sections, model_sections, plane_sections
from vaultgen.blocks.computing.formula_sections import formula_section, formulas_by_title
from vaultgen.blocks.computing.subject import Picture, Section, Subject
from vaultgen.blocks.figure_files import file_name
from vaultgen.blocks.spec import BlockSpec
from vaultgen.blocks.writing import Output
from vaultgen.errors import InputError, did_you_mean
from vaultgen.jobs.waiting import both, in_order
from vaultgen.notes.drawing import marked_svg
from vaultgen.obsidian import live

MakeSection = Callable[[Any], Awaitable[Section]]

_OF_ANSWERS: dict[str, MakeSection] = {
    "scores": answer_sections.scores,
    "confusion": answer_sections.confusion,
    "roc": answer_sections.roc,
    "pr": answer_sections.pr,
    "threshold": answer_sections.threshold,
    "calibration": answer_sections.calibration,
}
_OF_MODELS: dict[str, MakeSection] = {
    "folds": model_sections.folds,
    "learning": model_sections.learning,
    "importance": model_sections.importance,
    "boundary": plane_sections.boundary,
    "distances": plane_sections.distances,
}


def sections_for(spec: BlockSpec) -> list[MakeSection]:
    """Raises InputError, before anything is trained, for a name that cannot be shown."""
    return [_section(name, spec) for name in spec.show]


def _section(name: str, spec: BlockSpec) -> MakeSection:
    kinds, folded = _OF_ANSWERS | _OF_MODELS, name.casefold()
    if spec.predictions and folded in _OF_MODELS:
        raise InputError(
            f"`{name}` needs a model to train, and `predictions` has only its answers. "
            f"Choose from `{'`, `'.join(_OF_ANSWERS)}`."
        )
    if folded in kinds:
        return kinds[folded]
    formulas = formulas_by_title()
    for title, formula in formulas.items():
        if folded.replace("’", "'") in (title.casefold(), title.casefold().partition(" (")[0]):
            return partial(formula_section, formula)
    hint = did_you_mean(name, [*kinds, *formulas])
    if not hint.endswith("?"):
        hint = f"Choose from `{'`, `'.join(kinds)}`, or the title of a formula, such as `Recall`."
    raise InputError(f"`show` names `{name}`, which cannot be shown. {hint}")


async def output_of(
    subject: Subject, sections: Sequence[MakeSection], figure_link: str, quoted: Sequence[str]
) -> tuple[Output, dict[str, bytes]]:
    """The callout, and its figures by file name. `figure_link` leads from the note to them."""
    figures = {}

    async def paragraphs(item: str | Picture) -> list[str]:
        if isinstance(item, str):
            return [item]
        private = subject.private and item.plot.shows_rows
        svg = await marked_svg(item.plot, private, tuple(subject.classes), subject.run)
        figures[name := file_name(item.kind, svg)] = svg
        return [f"![{item.alt}]({quote(figure_link)}/{name})", f"*{item.caption}*"]

    async def written(make: MakeSection) -> list[str]:
        return [
            text for each in await in_order(*map(paragraphs, await make(subject))) for text in each
        ]

    remarks, parts = await both(subject.remarks(quoted), in_order(*map(written, sections)))
    body = [subject.description, *(text for part in parts for text in part), *remarks]
    return Output(live.RESULT, subject.title, body), figures
