"""The Reproduce block that prints a model's score by the ranking's metric."""

from markupsafe import Markup as Markdown

from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.thresholded import Thresholded
from vaultgen.notes.context import Context
from vaultgen.notes.snippets import Snippets


async def score_snippet(context: Context, result: ModelResult) -> Markdown:
    """Python that prints the score: out of fold if one call gives that, else on the test set."""
    evaluation = context.evaluation
    snippet, metric, cv, spec = Snippets(context), evaluation.metric, result.cv, result.model.spec
    given, two = cv.predictions, len(context.data.labels) == 2
    thresholded = await evaluation.thresholded(result) if metric.name == "cost" else None
    method = "predict_proba" if given.probabilities else "decision_function"
    if metric.uses_labels or given.scores is None:
        method = "predict"
    plain = all(
        fit.rows == len(fold.train) for fit, fold in zip(cv.fits, cv.data.folds, strict=True)
    )
    plain &= result.model.learns
    plain &= (two or method == "predict") and not (thresholded and None in thresholded.thresholds)
    if plain:
        lines = [snippet.out_of_fold(result.model, cv, "answers", method)]
    else:
        lines = [snippet.load(context.data.sample(spec.max_rows)), snippet.model(result.model)]
        call = f"model.fit(data.X_train, data.y_train).{method}(data.X_test)"
        lines += [Markdown(f"y = data.y_test\nanswers = {call}")]
    scores = f"answers[:, {evaluation.positive}]"
    if method == "predict":
        scores = "answers == data.positive"
    elif method == "decision_function" and two:
        scores = "answers" if evaluation.positive else "-answers"
    if thresholded:
        scoring = _cost(metric, scores, _threshold(thresholded, plain, snippet))
    else:
        scoring = _score(metric, scores, two, method)
    shown = f'print(f"{"out-of-fold" if plain else "test"} {metric.title}: {{score:.4f}}")'
    return Markdown("\n".join([*lines, scoring, shown]))


def _threshold(thresholded: Thresholded, in_folds: bool, snippet: Snippets) -> str:
    if not (in_folds and thresholded.thresholds):
        return f"threshold = {0.5 if thresholded.threshold is None else thresholded.threshold}"
    return (
        f"import numpy as np\nchosen = {list(thresholded.thresholds)}  # Inside each fold.\n"
        "thresholds = np.zeros(len(data.y_train))\n"
        "for (_, held), value in zip(data.folds, chosen):\n    thresholds[held] = value\n"
        "threshold = thresholds[data.held]"
    )


def _cost(metric: Metric, scores: str, threshold: str) -> str:
    assert metric.costs
    return (
        f"{threshold}\nactual, flagged = y == data.positive, ({scores}) >= threshold\n"
        f"score = ({metric.costs.miss} * (actual & ~flagged) + "
        f"{metric.costs.false_alarm} * (flagged & ~actual)).mean()"
    )


def _score(metric: Metric, scores: str, two: bool, method: str) -> str:
    name, arguments = f"{metric.name}_score", "y, answers"
    if metric.name == "f1_macro":
        name, arguments = "f1_score", 'y, answers, average="macro"'
    elif metric.name == "log_loss":
        name, arguments = "log_loss", "y, answers, labels=sorted(set(data.y_train))"
    elif metric.rank_based and two:
        arguments = f"y == data.positive, {scores}"
    elif metric.rank_based:
        own = "answers == label" if method == "predict" else "answers[:, at]"
        return (
            f"import numpy as np\nfrom sklearn.metrics import {name}\n"
            "classes = [each for each in enumerate(np.unique(data.y_train)) if each[1] in y]\n"
            f"score = np.mean([{name}(y == label, {own}) for at, label in classes])"
        )
    return f"from sklearn.metrics import {name}\nscore = {name}({arguments})"
