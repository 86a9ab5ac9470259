"""A small planned vault with the shapes of the real one, made without training anything."""

import json
import re
from dataclasses import replace

from vaultgen.commands.check import check
from vaultgen.sync.apply import apply
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.notes import Note
from vaultgen.sync.plan import CHANGES_SLOT, Plan

MODELS = {"knn": ("Neighbors", 0.931), "sgd": ("Descent", 0.874), "svc": ("Margins", 0.902)}
KNN = "Models/Neighbors.md"
RECALL = "Metrics/Recall.md"
COMPARISON = "Model Comparison.md"
CARDS = "Reference/Flashcards.md"
CHANGES = "Reference/What Changed.md"
CANVAS = "Concept Map.canvas"
BASE = "Models.base"
BACKUP = "Models/Neighbors (your version).md"


def model_note(key, title, score):
    return f"""---
tags: [machine_learning, machine_learning/model]
aliases: ["{key.upper()}"]
description: 'It scores {score:.3f} on the test set.'
accuracy: {score:.3f}
---
# {title}

This model reaches an accuracy of {score:.3f} on 450 test rows, which is measured once. \
Its error rate is $1 - a = {1 - score:.3f}$, and [[Recall]] tells the rest of the story. ^score

$$
\\text{{accuracy}} = \\frac{{{round(score * 450)}}}{{450}} = {score:.3f}
$$

![[{key}.svg|The curve]]

| Class | Right | Wrong |
|---|---:|---:|
| cat | {round(score * 200)} | {200 - round(score * 200)} |
| dog | {round(score * 250)} | {250 - round(score * 250)} |

^classes

> [!example]- Try it
> Run this to get {score:.3f} for yourself.
>
> > [!note]- The code
> > ```python
> > model = vaultgen.model(".", "{key}")
> >
> > print(model.score(X, y))  # {score:.3f}
> > ```

- It is fitted on the training rows alone.
- It is judged on rows that it never saw.

Next comes the [[Model Comparison#Ranking]] of all models.
"""


def body(note):
    return Note.parse(note.encode()).body


# The body of one note in three builds.
OLD, NEW, NEWER = (body(model_note("knn", "Neighbors", score)) for score in (0.931, 0.85, 0.7))


def comparison(models):
    ranked = sorted(models.values(), key=lambda model: -model[1])
    rows = "".join(
        f"| [[{title}]] | {score:.3f} | [[Recall#^def\\|{score - 0.1:.3f}]] |\n"
        for title, score in ranked
    )
    return f"""---
tags: [machine_learning]
---
## Ranking

The winner is [[{ranked[0][0]}]], with a score of {ranked[0][1]:.3f} among {len(ranked)} models.

| Model | Accuracy | Recall |
|---|---|---|
{rows}
A small lead may be luck, so look at the folds too.

![[Models.base]]
"""


def flashcards(models):
    short = "".join(
        f"What is the accuracy of {title}?::It is {score:.3f}.\n\n"
        for title, score in models.values()
    )
    long = "".join(
        f"How many rows does {title} get wrong?\n?\n{450 - round(score * 450)}\n\n"
        for title, score in models.values()
    )
    return f"---\ntags: [flashcards]\n---\n{short}{long}Back to [[Recall]].\n"


def plan(**changed):
    """`knn=0.95` changes a score, `knn="Name"` a title, `knn=None` removes the model."""
    models = dict(MODELS)
    for key, value in changed.items():
        title, score = models.get(key, (key.title(), 0.5))
        models[key] = (value, score) if isinstance(value, str) else (title, value)
        if value is None or isinstance(value, tuple):
            models[key] = value
    models = {key: model for key, model in models.items() if model}
    notes = {f"Models/{title}.md": key for key, (title, _) in models.items()}
    nodes = [
        {"id": f"n{x}", "type": "file", "file": path, "x": x, "y": 0, "width": 9, "height": 9}
        for x, path in enumerate([RECALL, *notes])
    ]
    files = {
        **{path: model_note(key, *models[key]) for path, key in notes.items()},
        **{
            f"Figures/{k}.svg": f"<svg>\n<text>{s}</text>\n</svg>\n" for k, (_, s) in models.items()
        },
        **{f"Figures/{k}.json": json.dumps({"score": s}) for k, (_, s) in models.items()},
        RECALL: "---\ntags: [machine_learning]\n---\nRecall is the share that was found. ^def\n",
        COMPARISON: comparison(models),
        CARDS: flashcards(models),
        CHANGES: f"---\ntags: [machine_learning]\n---\nMoved:\n\n{CHANGES_SLOT}\n\n[[Recall]]\n",
        CANVAS: json.dumps({"nodes": nodes, "edges": []}, indent=1),
        BASE: "filters: 'file.hasTag(\"machine_learning/model\")'\nviews: [{name: All}]\n",
        ".obsidian/app.json": "{}\n",
    }
    settings = {f"models.{key}.params.c": str(score) for key, (_, score) in models.items()}
    settings |= {f"models.{key}.title": title for key, (title, _) in models.items()}
    return Plan(
        files={path: text.encode() for path, text in files.items()},
        ids={path: f"model/{key}" for path, key in notes.items()},
        inputs=Inputs(json.dumps(settings), {}, {}, {}, "code", {}),
        settings=settings,
        results={f"{title}: accuracy": f"{score:.3f}" for title, score in models.values()},
    )


def build(vault, **changed):
    return apply(vault, plan(**changed))


def with_files(planned, files):
    return replace(planned, files={**planned.files, **files})


def read(vault, path):
    return (vault / path).read_text(encoding="utf-8")


def write(vault, path, text):
    (vault / path).parent.mkdir(parents=True, exist_ok=True)
    (vault / path).write_bytes(text.encode())


def edit(vault, path, old, new):
    text = read(vault, path)
    assert old in text
    write(vault, path, text.replace(old, new, 1))


def snapshot(vault):
    files = (path for path in vault.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(vault).as_posix(): path.read_bytes() for path in files}


def visible(vault):
    """What an incremental build must have in common with a cold one."""
    return {
        path: content
        for path, content in snapshot(vault).items()
        if not path.startswith(".vaultgen/") and not re.search("What Changed|Experiments", path)
    }


def untimed(vault):
    """Like `visible`, for a real vault: without Training Cost, which holds measured times."""
    return {p: c for p, c in visible(vault).items() if not re.search(r"(?i)training.cost", p)}


def faults(vault):
    """What `check` finds wrong with the files. The plan's settings are in no vaultgen.toml."""
    write(vault, "vaultgen.toml", "")
    problems = check(vault).problems
    (vault / "vaultgen.toml").unlink()
    return [problem for problem in problems if not problem.startswith("vaultgen.toml")]


def cold(folder, **changed):
    build(folder, **changed)
    return visible(folder)
