"""The tables of `show: scores` and `show: folds`, for models that a block trains."""

from collections.abc import Sequence

import numpy as np

from vaultgen.blocks.computing.subject import table
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.formats import capital, rate, series, show
from vaultgen.notes.quotable import area

_MANY_ROWS = 10_000  # In a fold. Then a fifth decimal tells one more mistake.


async def trained_scores(evaluation: Evaluation, results: Sequence[ModelResult]) -> list[str]:
    ranking = await evaluation.ranking()
    if len(results) == 1:
        return [_by_score(evaluation, results[0]), *_beside_dummy(ranking, results[0])]
    return [_by_model(ranking, results), *_lead(ranking)]


def fold_table(results: Sequence[ModelResult], dummy: ModelResult) -> list[str]:
    """Each fold's accuracy. The dummy stands beside the models, unless it is one of them."""
    titled = {show(result.model.title): result for result in results}
    if all(result.model.learns for result in results):
        titled[show("Dummy")] = dummy
    scores = np.array([[fold.accuracy for fold in each.cv.folds] for each in titled.values()])
    decimals = 4 + (dummy.cv.folds[0].rows > _MANY_ROWS)
    named = {f"Fold {at}": fold for at, fold in enumerate(scores.T, 1)} | {"Mean": scores.mean(1)}
    rows = [[name, *(rate(score, decimals) for score in row)] for name, row in named.items()]
    return [table(["Accuracy", *titled], rows)]


def _by_score(evaluation: Evaluation, result: ModelResult) -> str:
    # Every round counts, as in the means, so that the scores of one column fit together.
    sides = np.sum([each.scores.confusion for each in result.cv.rounds], 0), result.test.confusion
    rows: dict[str, list[float | None]] = {
        "Accuracy": [result.cv.mean("accuracy"), result.test.accuracy],
        "Balanced accuracy": [result.cv.mean("balanced_accuracy"), result.test.balanced_accuracy],
    }
    if len(evaluation.data.labels) == 2:
        order = slice(None, None, 1 if evaluation.positive else -1)
        counts = [Counts(*each.ravel()[order].tolist()) for each in sides]
        positive = show(evaluation.positive_name)
        rows[f"Precision for {positive}"] = [each.precision for each in counts]
        rows[f"Recall for {positive}"] = [each.recall for each in counts]
        rows["F1"] = [each.f1 for each in counts]
        rows["ROC AUC"] = [area(evaluation, "roc_auc", result, tested=t) for t in (False, True)]
    else:
        rows["Macro F1"] = [result.cv.mean("f1_macro"), result.test.f1_macro]
    cells = [[name, *map(rate, values)] for name, values in rows.items()]
    return table(["Score", "Out of fold", "Test set"], cells)


def _beside_dummy(ranking: Ranking, result: ModelResult) -> list[str]:
    if result not in ranking.compared:
        return []
    low, high = map(rate, ranking.interval(result))
    return [
        f"Out of fold, its {ranking.metric.title} is **{rate(ranking.score(result))}** "
        f"(95% interval {low} to {high}). A dummy that ignores the features gets "
        f"{rate(ranking.score(ranking.baseline))}."
    ]


def _by_model(ranking: Ranking, results: Sequence[ModelResult]) -> str:
    def row(result: ModelResult) -> list[str]:
        ranked = ["needs probabilities", ""]
        if result in ranking.compared:
            score = rate(ranking.score(result))
            best = f"**{score}**" if result is ranking.winner else score
            ranked = [best, " to ".join(map(rate, ranking.interval(result)))]
        return [show(result.model.title), *ranked, rate(result.test.accuracy)]

    metric = f"{capital(ranking.metric.title)}, out of fold"
    return table(["Model", metric, "95% interval", "Accuracy, test set"], list(map(row, results)))


def _lead(ranking: Ranking) -> list[str]:
    if len(ranking.results) < 2:
        return []
    if ranking.lead == "none":
        return ["None is shown to beat a dummy that ignores the features."]
    best = f"**{show(ranking.winner.model.title)}**"
    if not ranking.unbeaten:
        return [f"{best} leads by more than luck would explain."]
    rivals = series(result.model.title for result in ranking.unbeaten)
    if all(ranking.score(each) == ranking.score(ranking.winner) for each in ranking.unbeaten):
        return [f"{best} is level with {rivals}."]
    return [f"{best} scores best, but its lead over {rivals} could be luck."]
