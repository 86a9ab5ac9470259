"""Home, the map of the vault."""

from collections.abc import Sequence

from vaultgen.evaluation.thresholds.cutoff import lucky_cut
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import own_or_digits
from vaultgen.notes.note import Draft, Plot, WrittenNote, plot
from vaultgen.notes.topic import Finding

from .compute import DIGIT, scrawls
from .figures import scrawled_digit


def _contents(notes: Sequence[WrittenNote]) -> dict[str, object]:
    figures = {name: (note, shown) for note in notes for name, shown in note.figures.items()}
    reports = [note for note in notes if (note.draft.id or "").startswith("results/")]
    listed = [note for note in notes[1:] if note not in reports]
    return {"notes": listed, "reports": reports, "figures": figures}


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking = await evaluation.ranking()
    figures = (
        {"scrawled-digit": await _opening(context)}
        if context.data.images and context.lessons
        else {}
    )
    lucky = await lucky_cut(evaluation)
    values = {
        "lucky": lucky,
        "ranking": ranking,
        "digit": DIGIT if figures else None,
        "failures": await evaluation.failures(),
        "whole_course": context.settings.course.lessons is None
        and not context.settings.course.python,
    }
    verdicts = {"lead": ranking.lead, "lucky_cut": lucky is not None}
    site = {"site_name": "Classification"}
    return Draft(values, figures, properties=site, overview=_contents, verdicts=verdicts)


async def _opening(context: Context) -> Plot:
    """A user's own images never stand on the front page: the built-in digits do."""
    digits = await own_or_digits(context, context.about.built_in is not None)
    images = await context.run(scrawls, digits.data)
    return plot(scrawled_digit, images, digits.data.white).of(digits.about)


FINDING = Finding("Home", "", report)
