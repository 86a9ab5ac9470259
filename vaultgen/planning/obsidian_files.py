"""The Base that ranks the models, and the settings that a new vault starts with."""

import json

import yaml

from vaultgen.course.order import CHAPTERS
from vaultgen.evaluation.core import Evaluation
from vaultgen.notes.context import Context
from vaultgen.notes.formats import capital
from vaultgen.notes.note import ROWS, TAG
from vaultgen.plots.theme import class_colour

CHAPTER_COLOURS = {chapter: class_colour(at) for at, chapter in enumerate(CHAPTERS)}

_SNIPPET = """\
/* Figures swap their paper and ink with the theme. */
.theme-light img { color-scheme: light; }
.theme-dark img { color-scheme: dark; }

/* A screen of a recap fits on one slide. */
.reveal section:has(img[src*="Figures/"]) { font-size: 22px; }
.reveal section img[src*="Figures/"] { max-height: 280px; margin: 0 auto; }
"""


def obsidian_files(context: Context) -> dict[str, bytes]:
    """`Models.base` and the files of `.obsidian/`, by path."""
    groups = [
        {"query": f'path:"{chapter}/"', "color": {"a": 1, "rgb": int(colour[1:], 16)}}
        for chapter, colour in CHAPTER_COLOURS.items()
    ]
    settings = {
        "app.json": {
            "alwaysUpdateLinks": True,
            "defaultViewMode": "preview",  # Reading view.
            "showUnsupportedFiles": True,  # The labs and vaultgen.toml.
        },
        "appearance.json": {"enabledCssSnippets": ["vaultgen"]},
        "graph.json": {"search": f'-path:"{ROWS}/"', "colorGroups": groups},
    }
    files = {
        f".obsidian/{name}": json.dumps(each, indent=2) + "\n" for name, each in settings.items()
    }
    files |= {".obsidian/snippets/vaultgen.css": _SNIPPET, "Models.base": _base(context.evaluation)}
    return {path: text.encode() for path, text in files.items()}


def _base(evaluation: Evaluation) -> str:
    metric = evaluation.metric
    columns = {
        "file.name": "Model",
        "cv_score": f"{capital(metric.title)} (folds)",
        "test_score": f"{capital(metric.title)} (test)",
    }
    others = {"cv_accuracy": "Accuracy (folds)", "accuracy": "Accuracy (test)"}
    others |= {"f1_macro": "Macro F1 (test)", "training_rows": "Training rows"}
    columns |= {name: shown for name, shown in others.items() if shown not in columns.values()}
    # A model that log loss cannot rank would come first, as the lowest.
    ranked = ["training_rows > 0", *["cv_score != null"] * (metric.name == "log_loss")]
    base = {
        "filters": {"and": [f'file.hasTag("{TAG}/model")', *ranked]},
        "properties": {name: {"displayName": shown} for name, shown in columns.items()},
        "views": [
            {
                "type": "table",
                "name": "Ranking",
                "order": list(columns),
                "sort": [
                    {"property": "cv_score", "direction": "DESC" if metric.sign > 0 else "ASC"}
                ],
            }
        ],
    }
    return yaml.safe_dump(base, sort_keys=False)
