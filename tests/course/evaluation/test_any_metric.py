"""The lessons that study the user's models, under each metric and with a model's own threshold."""

import pytest
from support.reading import remains, unreproduced, wrong_arithmetic
from support.tables import plain, save
from support.writing import written

LESSONS = [
    "binary_classifier", "confusion_matrix", "precision_recall", "f1_score", "decision_threshold",
    "pr_curve", "roc_curve", "roc_or_pr", "calibration", "error_analysis",
]  # fmt: skip
MODELS = """[models.bayes]
estimator = 'sklearn.naive_bayes.GaussianNB'
[models.sgd]
estimator = 'sklearn.linear_model.SGDClassifier'
"""
TUNED = """from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB
model = TunedThresholdClassifierCV(GaussianNB(), cv=2, thresholds=20)
"""


def sound_notes(folder, settings, reproduce=False):
    save(folder, plain(120, ("no", "no", "yes")))
    settings = f"target = 'label'\n[evaluation]\n{settings}"
    (folder / "vaultgen.toml").write_text(f"[data]\nsource = 'table.csv'\n{settings}", "utf-8")
    notes = written(LESSONS, folder, "table.csv", settings)
    for title, note in notes.items():
        assert remains(note.body) + wrong_arithmetic(note.body) == [], title
        assert not reproduce or unreproduced(note.body + "\n", folder) == [], title
    return notes


@pytest.mark.parametrize(
    "metric", ["accuracy", "f1_macro", "roc_auc", "average_precision", "log_loss", "cost"]
)
def test_the_lessons_hold_under_each_metric(tmp_path, metric):
    settings = f"metric = '{metric}'\ncosts = {{ miss = 4, false_alarm = 1 }}\n{MODELS}"
    notes = sound_notes(tmp_path, settings, reproduce=metric == "cost")
    assert "[[Findings]]" in notes["Decision Threshold"].body


def test_the_lessons_hold_for_a_model_that_tunes_its_threshold(tmp_path):
    (tmp_path / "tuned.py").write_text(TUNED, encoding="utf-8")
    settings = "model = 'tuned'\n[models.tuned]\nestimator = 'tuned.py:model'"
    notes = sound_notes(tmp_path, settings, reproduce=True)
    assert len(notes["Decision Threshold"].draft.values["tuned"]) == 5
    assert "default threshold" not in notes["ROC Curve"].body
