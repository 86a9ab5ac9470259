"""What a rebuild says first, and what it keeps off the terminal."""

import re
from dataclasses import replace

import pytest
from support.textbook import CHANGES, plan, read

from vaultgen.findings.what_changed.finding import EMPHASIS
from vaultgen.sync.apply import apply

WINNER, STUDIED = EMPHASIS.announcements
RESULTS = {
    "Recall: recall": "0.11",
    "Neighbors: test accuracy": "0.12",
    "Neighbors: cross-validated accuracy": "0.13",
    "Load test: out-of-fold cost": "0.14",
    WINNER: "Neighbors",
    STUDIED: "Neighbors",
}


def build(vault, results, **models):
    planned = replace(plan(**models), results=results, emphasis=EMPHASIS)
    return "\n".join(apply(vault, planned).lines())


@pytest.fixture
def vault(tmp_path):
    build(tmp_path, RESULTS)
    return tmp_path


def test_out_of_fold_scores_lead_and_test_scores_come_last(vault):
    terminal = build(vault, {label: v.replace("0.1", "0.9") for label, v in RESULTS.items()})
    assert re.findall(r"0\.9\d", terminal) == ["0.93", "0.94"]
    assert "and 2 more" in terminal
    assert re.findall(r"0\.9\d|test set", read(vault, CHANGES)) == [
        "0.93", "0.94", "0.91", "test set", "0.92",
    ]  # fmt: skip


def test_a_test_score_is_never_on_the_terminal(vault):
    terminal = build(vault, RESULTS | {"Neighbors: test accuracy": "0.92"})
    assert "0.92" not in terminal
    assert "What Changed" in terminal


@pytest.mark.parametrize("label", EMPHASIS.announcements)
def test_a_switch_is_told_first(vault, label):
    news = EMPHASIS.announcements[label].format(old="Neighbors", new="Descent")
    assert news in build(vault, RESULTS | {label: "Descent"})
    assert news in read(vault, CHANGES).partition("## Settings")[0]


def test_a_new_title_or_a_choice_by_hand_is_no_switch(vault):
    retitled = renamed(RESULTS, "Neighbors", "Near")
    assert "switched" not in build(vault, retitled, knn="Near")
    del retitled[STUDIED]
    assert "switched" not in build(vault, retitled, knn="Near") + read(vault, CHANGES)


def renamed(results, old, new):
    return {label.replace(old, new): value.replace(old, new) for label, value in results.items()}
