"""Scores the predictions for a file that holds the target too."""

import numpy as np

from vaultgen.data.checks.notices import counted
from vaultgen.data.dataset import Dataset
from vaultgen.data.table.categories import clean_texts, match_categories
from vaultgen.data.table.new_rows import NewRows
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric


def describe_score(
    rows: NewRows, target: str, answers: Predictions, data: Dataset, metric: Metric
) -> str:
    """Sentences on the score, or "" if no row has a label. `data` are those of the fit."""
    if target not in rows.table.names:
        return ""
    column = rows.table.find(target)
    truth = match_categories(clean_texts(column), data.spellings)[column.codes]
    known = truth >= 0
    if not known.any():
        return ""
    scores = None if answers.scores is None else answers.scores[known]
    given = Predictions(answers.predicted[known], scores, answers.probabilities)
    # A ranking, or a mean over the classes, says nothing about rows of one class.
    fits = metric.applies_to(given) and (np.ptp(truth[known]) or not metric.by_class)
    found = {
        each.title: each.of(truth[known], given, len(data.labels))
        for each in [metric] * bool(fits) + [Metric("accuracy")]
    }
    listed = ", ".join(f"{title} {value:.4f}" for title, value in found.items())
    sentences = [f"Score on the {counted(int(known.sum()), 'row')} with a known label: {listed}."]
    trained = {row.tobytes() for row in data.train.X}
    if (seen := sum(row.tobytes() in trained for row in rows.X[known])) > known.sum() / 2:
        sentences.append(
            f"The model was trained on rows equal to {seen:,} of them, so expect less on new ones."
        )
    return " ".join(sentences)
