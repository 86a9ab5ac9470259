"""What Changed. Its tables are filled in when the vault is written, from the vault's last state."""

from markupsafe import Markup as Markdown

from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.topic import Finding
from vaultgen.sync.plan import CHANGES_SLOT, Emphasis

_TITLE, _STUDIED = "What Changed", "studied model"

# Whoever reads test scores after every change ends up choosing by them.
EMPHASIS = Emphasis(
    announcements={
        "Model Comparison: best model": "The winner has switched: {old} before, {new} now.",
        f"{_TITLE}: {_STUDIED}": '`model = "auto"` has switched from {old} to {new}, so the '
        "lessons on evaluation now show another model's numbers.",
    },
    leading=r"cross-validated|out.of.fold",
    aside=r"\btest\b",
    aside_opening="## On the test set\n\nThese only report. Settings that are chosen by them make "
    "them too good, and leave no fair score.",
)


async def report(context: Context) -> Draft:
    studies = any(lesson.chapter == "Evaluation" for lesson in context.lessons.values())
    automatic = studies and context.settings.evaluation.model == "auto"
    results = {_STUDIED: (await studied_binary(context)).model.title} if automatic else {}
    return Draft({"changes": Markdown(CHANGES_SLOT)}, results=results)


FINDING = Finding(_TITLE, "Reference", report)
