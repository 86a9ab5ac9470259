"""Lessons on models, written for small tables."""

import numpy as np
from support.checked import checked_notes
from support.models import declared
from support.reading import unreproduced

KNN = "sklearn.neighbors.KNeighborsClassifier"
LOGISTIC = "sklearn.linear_model.LogisticRegression"
BAYES = "sklearn.naive_bayes.GaussianNB"
LDA = "sklearn.discriminant_analysis.LinearDiscriminantAnalysis"
SGD = "sklearn.linear_model.SGDClassifier"
SVC = "sklearn.svm.SVC"
FOREST = "sklearn.ensemble.RandomForestClassifier", "params = { n_estimators = 5 }"
Y = np.arange(160) % 2
NOISE = np.random.default_rng(0).normal(size=(160, 3))
APART = NOISE + 3 * Y[:, None]


def declare(estimator, params=""):
    return f"[models.it]\ntitle = 'It'\nestimator = '{estimator}'\nparams = {{ {params} }}\n"


def table(vault, X, y=Y):
    lines = [",".join([*(f"x{at}" for at in range(X.shape[1])), "label"])]
    lines += [",".join([*map(str, row), "abc"[at]]) for row, at in zip(X.round(4), y, strict=True)]
    (vault / "rows.csv").write_text("\n".join(lines))
    return "rows.csv"


def lesson(vault, source, estimator, params="", reproduce=False):
    settings = "target = 'label'\n" * source.endswith(".csv") + declare(estimator, params)
    note = checked_notes(["models"], vault, source, settings)["It"]
    if reproduce:
        (vault / "vaultgen.toml").write_text(f"[data]\nsource = '{source}'\n{settings}")
        assert unreproduced(f"{note.body}\n", vault) == []
    return note


def write(folder, frame, topics=("models",), **chosen):
    settings = f'[evaluation]\nmetric = "balanced_accuracy"\n{declared(**chosen)}'
    return checked_notes(topics, folder, frame, settings)
