"""The course's formulas, by title. Those that a block has the numbers for are worked with them."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TypeVar

from vaultgen.blocks.computing.answer_sections import confusion
from vaultgen.blocks.computing.model_formulas import OF_MODELS
from vaultgen.blocks.computing.plane_sections import two_points
from vaultgen.blocks.computing.subject import Section, Subject, WorkedExample
from vaultgen.blocks.computing.trained import Trained
from vaultgen.environment.resources import PACKAGE
from vaultgen.errors import InputError
from vaultgen.evaluation.metrics.scores import Counts, Curve, Scores
from vaultgen.formula import Formula, formulas_in
from vaultgen.notes.formats import show, tex
from vaultgen.notes.worked import Term, largest, n, root, sqrt, total, worked

Numbers = TypeVar("Numbers")

_MOST_TERMS = 6  # A longer sum would run off the page.

# Each has the left side of its equation, and its right side in the block's numbers.
_OF_COUNTS: dict[str, tuple[str, Callable[[Counts], Term]]] = {
    "Precision": (r"\text{precision}", lambda c: n(c.tp) / (n(c.tp) + c.fp)),
    "Recall": (r"\text{recall}", lambda c: n(c.tp) / (n(c.tp) + c.fn)),
    "Specificity (true negative rate)": ("TNR", lambda c: n(c.tn) / (n(c.tn) + c.fp)),
    "False positive rate (fall-out)": ("FPR", lambda c: n(c.fp) / (n(c.fp) + c.tn)),
    "F1 score": ("F_1", lambda c: _harmonic_mean(c.precision or 0, c.recall or 0)),
    "F1 score from counts": ("F_1", lambda c: n(c.tp) / (n(c.tp) + (n(c.fn) + c.fp) / 2)),
}
_OF_MATRIX: dict[str, tuple[str, Callable[[Scores], Term]]] = {
    "Accuracy": (r"\text{accuracy}", lambda s: n(s.correct) / s.rows),
    "Balanced accuracy": (r"\text{balanced accuracy}", lambda s: _mean(_recalls(s))),
    "Macro average": (
        r"F_{\text{macro}}",
        lambda s: _mean([n(f1) for f1 in s.f1[s.support + s.predicted_counts > 0]]),
    ),
    "Number of duels in one-versus-one": (
        r"\text{duels}",
        lambda s: n(len(s.support)) * (n(len(s.support)) - 1) / 2,
    ),
}
_OF_CURVE: dict[str, tuple[str, Callable[[Curve], Term]]] = {
    "Area under the ROC curve": (
        "AUC",
        lambda c: (
            n(round(2 * c.roc_auc * c.positives * c.negatives) / 2) / (n(c.positives) * c.negatives)
        ),
    ),
}
_OF_GAPS: dict[str, tuple[str, Callable[[Term, Term], Term]]] = {
    "Euclidean distance": ("D_2", lambda across, up: sqrt(across**2 + up**2)),
    "Manhattan distance": ("D_1", lambda across, up: across + up),
    "Minkowski distance": ("D_3", lambda across, up: root(across**3 + up**3, 3)),
    "Chebyshev distance": (r"D_\infty", largest),
}


@cache
def formulas_by_title() -> dict[str, Formula]:
    files = sorted(file.relative_to(PACKAGE.parent) for file in PACKAGE.rglob("formulas.py"))
    modules = (import_module(".".join(file.with_suffix("").parts)) for file in files)
    return {each.title: each for module in modules for each in formulas_in(module).values()}


async def formula_section(formula: Formula, subject: Subject) -> Section:
    try:
        example = await _worked(formula.title, subject)
    except InputError:  # The block has no such numbers, and the formula is still worth showing.
        example = WorkedExample()
    return [
        f"**{show(formula.title)}**",
        _display(formula.latex),
        f"where {formula.where}. {example.lead}".strip(),
        *map(_display, example.equations),
        *filter(None, [example.picture]),
    ]


async def _worked(title: str, subject: Subject) -> WorkedExample:
    if title in _OF_COUNTS or title in _OF_CURVE:
        found, rows = await subject.detections()
        lead = f"With {show(subject.sides[1])} as the positive class, on {rows}:"
        counts, curves = [f.answers.counts for f in found], [f.curve for f in found if f.curve]
        if title in _OF_COUNTS:
            return WorkedExample(lead, _equations(subject, *_OF_COUNTS[title], counts))
        if len(curves) == len(found):
            return WorkedExample(lead, _equations(subject, *_OF_CURVE[title], curves))
    elif title in _OF_MATRIX:
        matrices, rows = await subject.matrices()
        return WorkedExample(f"On {rows}:", _equations(subject, *_OF_MATRIX[title], list(matrices)))
    elif title == "Confusion matrix":
        return WorkedExample(picture=(await confusion(subject))[0])
    elif isinstance(subject, Trained):
        return await _worked_on_data(title, subject)
    return WorkedExample()


async def _worked_on_data(title: str, trained: Trained) -> WorkedExample:
    if title == "Cross-validated accuracy":
        folds = [result.cv.folds for result in await trained.results()]
        left = r"\text{accuracy}_{\text{CV}}"
        return WorkedExample("Fold by fold:", _equations(trained, left, _pooled, folds))
    example = await OF_MODELS[title](trained) if title in OF_MODELS else WorkedExample()
    if title in _OF_GAPS:
        _, _, gaps = await two_points(trained)
        left, distance = _OF_GAPS[title]
        lead = f"For two of the {trained.about.sample}s, with each gap in standard deviations:"
        example = WorkedExample(lead, [f"{left} = {worked(distance(*map(n, gaps)), 2)}"])
    # These numbers can be those of single rows, and the site can withhold only a figure.
    return WorkedExample(picture=example.picture) if trained.private else example


def _equations(
    subject: Subject, left: str, right: Callable[[Numbers], Term], each: list[Numbers]
) -> list[str]:
    equations = []
    for title, numbers in zip(subject.titles, each, strict=True):
        label = rf"{tex(f'{title}:')} \quad " * (len(each) > 1)
        try:
            equations.append(f"{label}{left} = {worked(right(numbers))}")
        except ZeroDivisionError:
            equations.append(rf"{label}{left} \text{{ is undefined: it divides by zero}}")
    return equations


def _harmonic_mean(precision: float, recall: float) -> Term:
    return n(2) * precision * recall / (n(precision) + recall)


def _recalls(scores: Scores) -> list[Term]:
    pairs = zip(scores.confusion.diagonal(), scores.support, strict=True)
    return [n(right) / rows for right, rows in pairs if rows]


def _mean(terms: list[Term]) -> Term:
    return _sum(terms) / len(terms)


def _pooled(folds: tuple[Scores, ...]) -> Term:
    return _sum([n(fold.correct) for fold in folds]) / _sum([n(fold.rows) for fold in folds])


def _sum(terms: list[Term]) -> Term:
    return total(terms) if len(terms) <= _MOST_TERMS else n(total(terms).value)


def _display(latex: str) -> str:
    """On one line, since Obsidian reads the quote marks of further lines as part of a formula."""
    return f"$${' '.join(latex.split())}$$"
