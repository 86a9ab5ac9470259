"""The Reproduce block that prints a model's score by the ranking's metric."""

import textwrap

import numpy as np
from markupsafe import Markup as Markdown

from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.thresholded import Thresholded
from vaultgen.notes.context import Context
from vaultgen.notes.snippets import Snippets


async def score_snippet(context: Context, result: ModelResult) -> Markdown:
    """Python that prints the ranked score or, where a plain loop cannot give it, the test score."""
    evaluation = context.evaluation
    snippet, metric, given = Snippets(context), evaluation.metric, result.cv.predictions
    thresholded = await evaluation.thresholded(result) if metric.name == "cost" else None
    method = "predict_proba" if given.probabilities else "decision_function"
    if metric.uses_labels or given.scores is None:
        method = "predict"
    scoring = _scoring(metric, len(context.data.labels) == 2, method)
    if _is_plain(result, metric, method, thresholded):
        lines = _over_folds(snippet, result, metric, method, thresholded, scoring)
        return Markdown(
            "\n".join([*lines, f'print(f"out-of-fold {metric.title}: {{np.mean(scores):.4f}}")'])
        )
    lines = [
        snippet.load(context.data.sample(result.model.spec.max_rows)),
        snippet.model(result.model),
        f"y, answers = data.y_test, model.fit(data.X_train, data.y_train).{method}(data.X_test)",
    ]
    if thresholded:
        lines.append(
            f"threshold = {0.5 if thresholded.threshold is None else thresholded.threshold}"
        )
    return Markdown("\n".join([*lines, scoring, f'print(f"test {metric.title}: {{score:.4f}}")']))


def _is_plain(
    result: ModelResult, metric: Metric, method: str, thresholded: Thresholded | None
) -> bool:
    """Whether fitting and scoring the model in each fold gives its ranked score."""
    data, y = result.cv.data, result.cv.data.train.y
    pairs = zip(result.cv.all_fits, data.all_folds, strict=True)
    uncapped = all(fit.rows == len(fold.train) for fit, fold in pairs)
    every_class = all(len(np.unique(y[f.train])) == len(data.labels) for f in data.all_folds)
    return (
        result.model.learns
        and uncapped
        and (every_class or method == "predict")
        and (not metric.rank_based or any(np.ptp(y[fold.held]) for fold in data.all_folds))
        and not (thresholded and None in thresholded.thresholds)
    )


def _over_folds(
    snippet: Snippets,
    result: ModelResult,
    metric: Metric,
    method: str,
    thresholded: Thresholded | None,
    scoring: str,
) -> list[str]:
    """The lines that fill `scores` with the score of each fold."""
    data, choices = result.cv.data, [c for each in result.cv.rounds for c in each.choices]
    lines: list[str] = [snippet.load(data), snippet.in_folds(result.model, choices)]
    body = [
        f"fit = clone(model{'[at]' if choices else ''})"
        ".fit(data.X_train.take(train, 0), data.y_train[train])",
        f"y, answers = data.y_train[held], fit.{method}(data.X_train.take(held, 0))",
    ]
    if metric.rank_based and not all(np.ptp(data.train.y[fold.held]) for fold in data.all_folds):
        body.append("if len(set(y)) == 1:\n    continue  # One class alone has no such score.")
    if thresholded and thresholded.thresholds:
        chosen = textwrap.fill(str(list(thresholded.thresholds)), 80, subsequent_indent="    ")
        lines.append(f"thresholds = {chosen}  # Each chosen on the other folds.")
        body.append("threshold = thresholds[at]")
    elif thresholded:
        lines.append("threshold = 0.5")
    imports = [line for line in scoring.split("\n") if line.startswith("from ")]
    body += [*scoring.split("\n")[len(imports) :], "scores.append(score)"]
    loop = "for train, held in data.repeated_folds:"
    if choices or (thresholded and thresholded.thresholds):
        loop = "for at, (train, held) in enumerate(data.repeated_folds):"
    imports += ["import numpy as np", "from sklearn.base import clone"]
    return [*imports, *lines, "scores = []", loop, textwrap.indent("\n".join(body), "    ")]


def _scoring(metric: Metric, two: bool, method: str) -> str:
    """The lines that set `score` from `y` and `answers`. An import comes first."""
    scores = f"answers[:, {metric.positive}]"
    if method == "predict":
        scores = "answers == data.positive"
    elif method == "decision_function" and two:
        scores = "answers" if metric.positive else "-answers"
    if metric.costs:
        return (
            f"actual, flagged = y == data.positive, ({scores}) >= threshold\n"
            f"score = ({metric.costs.miss} * (actual & ~flagged) + "
            f"{metric.costs.false_alarm} * (flagged & ~actual)).mean()"
        )
    name, arguments = f"{metric.name}_score", "y, answers"
    if metric.name == "f1_macro":
        name, arguments = "f1_score", 'y, answers, average="macro"'
    elif metric.name == "log_loss":
        name, arguments = "log_loss", "y, answers, labels=sorted(set(data.y_train))"
    elif metric.rank_based and two:
        arguments = f"y == data.positive, {scores}"
    elif metric.rank_based:
        own = "answers == label" if method == "predict" else "answers[:, k]"
        return (
            f"from sklearn.metrics import {name}\n"
            "classes = [each for each in enumerate(sorted(set(data.y_train))) if each[1] in y]\n"
            f"score = sum({name}(y == label, {own}) for k, label in classes) / len(classes)"
        )
    return f"from sklearn.metrics import {name}\nscore = {name}({arguments})"
