"""The Canvas that maps the concepts. Edges join neighbours only, so they cross no card."""

from collections.abc import Sequence

from vaultgen.obsidian.canvas import Canvas, Cell
from vaultgen.study.models import KINDS
from vaultgen.study.study import Study
from vaultgen.topics.obsidian_files import CHAPTER_COLOURS
from vaultgen.writing.note import IDEA, Page

PATH = "Concept Map.canvas"
_COLUMNS = 4

# Each group's top left cell, and its rows of cards. A model's lesson goes by its kind.
_GROUPS: dict[str, tuple[Cell, list[list[str]]]] = {
    "Foundations": (
        (0, 0),
        [
            ["Classification Models", "Dataset Terminology", "The Dataset", "Cross-Validation"],
            ["Feature Scaling", "Distance Metrics", "Bayes Rule"],
        ],
    ),
    "Evaluation": (
        (4, 0),
        [
            ["", "Binary Classifier", "Confusion Matrix", "Error Analysis"],
            ["Calibration", "Decision Threshold", "Precision and Recall", "F1 Score"],
            ["ROC Curve", "ROC or PR Curve", "Precision-Recall Curve"],
        ],
    ),
    "Models": (
        (0, 2.5),
        [
            ["svc", "knn", "naive_bayes", "lda"],
            ["sgd", "logistic", "forest", "dummy"],
            ["", "", "", "Model Comparison"],
        ],
    ),
    "Beyond Binary": (
        (4, 3.5),
        [
            ["One-versus-Rest", "Multiclass Classification", "One-versus-One", "Data Augmentation"],
            ["Classifier Chain", "Multilabel Classification", "Multioutput Classification"],
        ],
    ),
}
_EDGES = (
    ("Classification Models", "learn from", "Dataset Terminology"),
    ("Dataset Terminology", "describes", "The Dataset"),
    ("The Dataset", "is split by", "Cross-Validation"),
    ("Dataset Terminology", "rows as points", "Distance Metrics"),
    ("The Dataset", "gives counts to", "Bayes Rule"),
    ("Distance Metrics", "need", "Feature Scaling"),
    ("Feature Scaling", "shapes the kernel of", "svc"),
    ("Distance Metrics", "find neighbours for", "knn"),
    ("Bayes Rule", "plus independence", "naive_bayes"),
    ("naive_bayes", "one shared covariance", "lda"),
    ("svc", "shares its hinge loss", "sgd"),
    ("sgd", "with log loss", "logistic"),
    ("knn", "votes, as does", "forest"),
    ("dummy", "sets the floor of", "Model Comparison"),
    ("forest", "competes in", "Model Comparison"),
    ("Cross-Validation", "scores a", "Binary Classifier"),
    ("Binary Classifier", "is tallied in", "Confusion Matrix"),
    ("Confusion Matrix", "guides", "Error Analysis"),
    ("Confusion Matrix", "gives", "Precision and Recall"),
    ("Precision and Recall", "combine into", "F1 Score"),
    ("Binary Classifier", "decides at a", "Decision Threshold"),
    ("Decision Threshold", "trades off", "Precision and Recall"),
    ("Calibration", "gives meaning to", "Decision Threshold"),
    ("Decision Threshold", "sweeps out", "ROC Curve"),
    ("Decision Threshold", "sweeps out", "Precision-Recall Curve"),
    ("ROC Curve", "common positives", "ROC or PR Curve"),
    ("Precision-Recall Curve", "rare positives", "ROC or PR Curve"),
    ("Multiclass Classification", "by detectors", "One-versus-Rest"),
    ("Multiclass Classification", "by duels", "One-versus-One"),
    ("Multiclass Classification", "several labels at once", "Multilabel Classification"),
    ("Multilabel Classification", "labels inform labels", "Classifier Chain"),
    ("Multilabel Classification", "many values a label", "Multioutput Classification"),
    ("Data Augmentation", "altered images also train", "Multioutput Classification"),
    ("Evaluation", "extends to", "Beyond Binary"),
)


def concept_map(pages: Sequence[Page], study: Study) -> dict[str, bytes]:
    by_title = {page.note.title: page.note.path for page in pages}
    models = {model.name: by_title.pop(model.title) for model in study.models}
    lessons = {
        kind: models.pop(first.name) for kind in KINDS.values() if (first := study.of_kind(kind))
    }
    paths = by_title | lessons
    canvas = Canvas()
    for label, ((left, top), rows) in _GROUPS.items():
        cards = {
            (left + column, top + row): paths[name]
            for row, names in enumerate(rows)
            for column, name in enumerate(names)
            if name in paths
        }
        if label == "Models":
            cards |= _free_cells(list(models.values()), cards, left, top + len(rows) - 1)
        canvas.add_group(label, cards, f"#^{IDEA}", CHAPTER_COLOURS[label])
    ends = paths | {label: label for label in _GROUPS}
    for start, label, end in _EDGES:
        if start in ends and end in ends:
            canvas.add_edge(ends[start], label, ends[end])
    return {PATH: canvas.to_bytes()}


def _free_cells(paths: list[str], taken: dict[Cell, str], left: int, top: float) -> dict[Cell, str]:
    cells = ((left + at % _COLUMNS, top + at // _COLUMNS) for at in range(len(paths) + _COLUMNS))
    return dict(zip((cell for cell in cells if cell not in taken), paths, strict=False))
