"""Home, the map of the vault."""

from collections.abc import Sequence

from vaultgen.evaluation.thresholds.operating_point import win_by_threshold
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.note import Draft, Plot, WrittenNote, plot
from vaultgen.notes.topic import Finding

from .compute import DIGIT, digit_examples
from .figures import handwritten_digit
from .reading_time import minutes


def _contents(notes: Sequence[WrittenNote]) -> dict[str, object]:
    figures = {name: (note, shown) for note in notes for name, shown in note.figures.items()}
    reports = [note for note in notes if (note.draft.id or "").startswith("results/")]
    listed = [note for note in notes[1:] if note not in reports]
    return {"notes": listed, "reports": reports, "figures": figures, "minutes": minutes}


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking = await evaluation.ranking()
    figures = (
        {"scrawled-digit": await _opening(context)}
        if context.data.images and context.lessons
        else {}
    )
    threshold_win = await win_by_threshold(evaluation)
    values = {
        "threshold_win": threshold_win,
        "ranking": ranking,
        "digit": DIGIT if figures else None,
        "failures": await evaluation.failures(),
        "whole_course": context.settings.course.lessons is None
        and not context.settings.course.python,
    }
    verdicts = {"lead": ranking.lead, "win_by_threshold": threshold_win is not None}
    site = {"site_name": "Classification"}
    return Draft(values, figures, properties=site, overview=_contents, verdicts=verdicts)


async def _opening(context: Context) -> Plot:
    """Home's first figure. It shows built-in digits, never a user's own images."""
    digits = await data_or_digits(context, context.about.built_in is not None)
    images = await context.run(digit_examples, digits.data)
    return plot(handwritten_digit, images, digits.data.max_pixel).of(digits.about)


FINDING = Finding("Home", "", report)
