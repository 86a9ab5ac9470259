"""`predictions`: the answers of any other program."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from support.live_notes import block, filled, read, save, values

import vaultgen
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.uncertainty.bootstrap import bootstrap

KEYS = "predictions: answers.csv\ntarget: sick\n"


def answers(folder, seed=0, **options):
    dice = np.random.default_rng(seed)
    sick = dice.random(300) < 0.3
    net, old = (
        1 / (1 + np.exp(gap - 2 * gap * sick + dice.normal(size=300))) for gap in (1.2, 0.3)
    )
    frame = pd.DataFrame({"sick": np.where(sick, "yes", "no"), "net": net, "old": old, "twin": net})
    frame["said"] = np.where(net > 0.7, "Yes", "No")
    frame.to_csv(folder / "answers.csv", index=False, **options)
    return sick, net, old


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ",", "encoding": "utf-8-sig"}])
def test_scores_agree_with_scikit_learn_and_follow_the_file(tmp_path, options):
    answers(tmp_path, **options)
    keys = f"{KEYS}score: net\nshow: [scores, confusion, roc, pr, threshold, calibration, Recall]"
    filled(tmp_path, keys, "b.accuracy", "b.f1", "b.roc_auc", "b.average_precision")
    sick, net, _ = answers(tmp_path, seed=1, **options)
    assert vaultgen.fill(tmp_path).written == ["Note.md"]
    expected = [
        *(score(sick, net >= 0.5) for score in (metrics.accuracy_score, metrics.f1_score)),
        *(area(sick, net) for area in (metrics.roc_auc_score, metrics.average_precision_score)),
    ]
    text = read(tmp_path / "Note.md")
    assert list(values(text).values()) == [f"{each:.4f}" for each in expected]
    assert f"| ROC AUC | {expected[2]:.4f} |" in text


def test_several_columns_are_compared_in_pairs(tmp_path):
    sick, net, old = answers(tmp_path)
    text = filled(tmp_path, f"{KEYS}score: [net, old, twin]")
    gap = metrics.roc_auc_score(sick, net) - metrics.roc_auc_score(sick, old)
    assert re.search(rf"\| net − old \| {gap:.4f} \| .* \| net \|", text)
    assert "| net − twin | 0.0000 | 0.0000 to 0.0000 | could be luck |" in text


def test_labels_match_the_truth_in_any_spelling(tmp_path):
    sick, net, _ = answers(tmp_path)
    text = filled(tmp_path, f"{KEYS}prediction: said", "b.recall")
    assert values(text) == {"b.recall": f"{metrics.recall_score(sick, net > 0.7):.4f}"}


def test_labels_of_several_classes(tmp_path):
    dice = np.random.default_rng(0)
    truth = dice.choice(["cat", "dog", "owl"], 90)
    said = np.where(dice.random(90) < 0.8, truth, dice.choice(["cat", "bat"], 90))
    pd.DataFrame({"label": truth, "prediction": said}).to_csv(tmp_path / "a.csv", index=False)
    text = filled(tmp_path, "predictions: '[[a.csv]]'\nshow: [scores, confusion]", "b.f1_macro")
    assert f"| Macro F1 | {metrics.f1_score(truth, said, average='macro'):.4f} |" in text
    assert f"gets {(truth != said).sum()} wrong" in text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "with `score` or `prediction`"),
        ("score: nett", "Did you mean `net`?"),
        ("score: said", "must hold a number"),
        ("score: net\npositive: yess", "Did you mean `yes`?"),
        ("prediction: net", "goes under `score`"),
        ("prediction: said\nshow: roc", "gives only labels"),
        ("score: net\nshow: boundary", "needs a model to train"),
        ("score: net\nmodel: knn", "remove `model`"),
    ],
)
def test_mistakes(tmp_path, keys, words):
    answers(tmp_path)
    save(tmp_path, block(KEYS + keys))
    (problem,) = vaultgen.fill(tmp_path).problems
    assert words in problem and str(tmp_path) not in problem


def test_a_class_of_one_row_is_too_little_to_score(tmp_path):
    save(tmp_path, "label,score\n" + "no,0.2\n" * 19 + "yes,0.7\n", "a.csv")
    save(tmp_path, block("predictions: a.csv"))
    assert "two rows each" in vaultgen.fill(tmp_path).problems[0]


def test_scores_are_not_guessed_to_stand_for_a_class(tmp_path):
    save(
        tmp_path, "label,score\n" + "".join(f"{'ab'[at % 2]},0.{at}\n" for at in range(20)), "a.csv"
    )
    save(tmp_path, block("predictions: a.csv"))
    assert "with `positive`" in vaultgen.fill(tmp_path).problems[0]


def test_intervals_cover_the_truth_and_equal_models_are_seldom_told_apart():
    covered = told_apart = 0
    for seed in range(100):
        dice = np.random.default_rng(seed)
        truth = dice.integers(2, size=120)
        models = [Predictions(truth ^ (dice.random(120) < 0.25), None, False) for _ in range(2)]
        found = bootstrap("accuracy", truth, models, 2, seed)
        covered += found.scores[0].low <= 0.75 <= found.scores[0].high
        told_apart += not found.differences[0, 1].low <= 0 <= found.differences[0, 1].high
    assert covered >= 90 and told_apart <= 10
