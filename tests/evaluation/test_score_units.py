"""A threshold chosen on the folds' decision scores must mean the same to the final fit."""

import pytest
from support.tables import plain, save
from support.writing import ask

MODEL = """
from sklearn.linear_model import RidgeClassifier


class Model(RidgeClassifier):
    def fit(self, X, y):
        self.rows_ = len(y)
        return super().fit(X, y)

    def decision_function(self, X):
        return {scores}

    def predict(self, X):
        return self.classes_[(super().decision_function(X) > 0).astype(int)]
"""
OWN = "super().decision_function(X)"


def flagged(folder, scores, goal):
    folder.mkdir()
    save(folder, plain(400))
    (folder / "model.py").write_text(MODEL.format(scores=scores), encoding="utf-8")
    settings = f"target = 'label'\n[evaluation]\n{goal}\n[models.m]\nestimator = 'model.py:Model'"

    async def decision(context):
        return await context.evaluation.thresholded(
            await context.evaluation.result(context.evaluation.models[0])
        )

    decided = ask(decision, folder, "table.csv", settings)
    return decided.oof.predicted, decided.test.predicted


@pytest.mark.parametrize("goal", ["target_recall = 0.8", "costs = { miss = 4, false_alarm = 3 }"])
def test_scores_whose_units_depend_on_the_number_of_rows_give_the_same_answers(tmp_path, goal):
    steady = flagged(tmp_path / "steady", OWN, goal)
    drifting = flagged(tmp_path / "drifting", f"({OWN} + 2) * (400 / self.rows_) ** 3", goal)
    for wanted, found in zip(steady, drifting, strict=True):
        assert 0.2 < wanted.mean() < 0.8
        assert (found == wanted).mean() > 0.98  # A threshold is rounded in its own units.
