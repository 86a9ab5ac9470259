"""`check` fails whenever a build would change a number, and that build leaves no old one."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from support.annotator import numbers, without_conflicts
from support.clones import commit, conflicted, diverge, git
from support.rounds import seeds
from support.textbook import KNN, edit, faults, plan, read, with_files, write

from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current
from vaultgen.sync.notes import Note

SCORES = "Scores.md"
NOTES = [SCORES, KNN]
CONFLICT = re.compile(r"^<{7} .*?\n(.*?)^={7}\n(.*?)^>{7} .*?\n", re.M | re.S)


def planned(folds, test):
    """As in a model's note, several paragraphs give the same numbers after the same words."""
    note = f"""---
cv_score: {folds:.4f}
---
## Scores

In cross-validation the balanced accuracy is **{folds:.4f}**, against 0.3333 for the dummy. \
It gets {round(test * 38)} of the 38 test flowers right, an accuracy of **{test:.4f}**. ^scores

The report has the rest.

## Class by class

The matrix counts every answer.

These answers have a balanced accuracy of {test:.4f} and a macro F1 of {test:.4f}. See the report.

Its weakest class has a recall of {test:.4f} on the test set.

| Rows | Accuracy |
|---|---|
| Folds | {folds:.4f} |
| Test | {test:.4f} |

That is all.
"""
    whole = with_files(plan(knn=test), {SCORES: note.encode()})
    return replace(whole, inputs=replace(whole.inputs, settings=str((folds, test))))


def build(vault, scores):
    """As the command does, which plans nothing for a vault that seems current."""
    if not is_current(vault, planned(*scores).inputs):
        assert apply(vault, planned(*scores)).problems == []


def shown(vault):
    notes = (Note.parse((vault / path).read_bytes()) for path in NOTES)
    return [numbers(note.front + without_conflicts(note.body)) for note in notes]


def assert_check_foretells_the_build(vault, scores):
    failed, before = bool(faults(vault)), shown(vault)
    assert not (failed and is_current(vault, planned(*scores).inputs))
    build(vault, scores)
    assert failed or shown(vault) == before
    assert shown(vault) == [numbers(planned(*scores).files[path].decode()) for path in NOTES]
    assert faults(vault) == []


@pytest.mark.parametrize("scores", [(1, 0.9737), (0.9737, 1)])
def test_remarks_on_two_paragraphs_that_share_a_number(tmp_path, scores):
    def ours():
        edit(tmp_path, SCORES, " ^scores", " Ours. ^scores")
        build(tmp_path, (0.95, scores[1]))

    build(tmp_path, (scores[1], scores[0]))
    diverge(tmp_path, [ours], [lambda: edit(tmp_path, SCORES, "See the report.", "Theirs.")])
    git(tmp_path, "merge -X theirs theirs")
    assert faults(tmp_path)
    assert_check_foretells_the_build(tmp_path, (0.95, scores[1]))
    assert all(remark in read(tmp_path, SCORES) for remark in ("Ours.", "Theirs."))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("start", ["In cross", "These answers"])
def test_a_paragraph_that_a_merge_left_in_both_builds_versions(tmp_path, start, between):
    def line(scores):
        return re.search(f"{start}.*", planned(*scores).files[SCORES].decode())[0]

    ours, theirs = (1, 0.9), (1, 0.8)
    build(tmp_path, (1, 1))
    diverge(tmp_path, [lambda: build(tmp_path, ours)], [lambda: build(tmp_path, theirs)])
    git(tmp_path, "merge -X ours theirs")
    clean = read(tmp_path, SCORES)
    edit(tmp_path, SCORES, line(ours), line(ours) + between + line(theirs))
    assert_check_foretells_the_build(tmp_path, ours)
    assert read(tmp_path, SCORES) == clean


class Rounds:
    """Random things that happen to a vault. No edit types a number, or deletes one."""

    def __init__(self, vault, rng):
        self.vault, self.rng = vault, rng
        self.build()

    def build(self):
        self.scores = tuple(self.rng.choice([1, 1, 0.9737, 0.9474, 0.85]) for _ in range(2))
        build(self.vault, self.scores)

    def edit(self):
        changes = [
            (r"(?<=[a-z*]\.)(?= |$)", " A remark."),
            (r"(?<=[a-z]) (?=[a-z\d])", " really "),
            (r"(?<= )\d\.\d+(?= [a-z|])", r"==\g<0>=="),
            (r"(?<=\n)\n(?=[A-Z])", "\nMy own paragraph.\n\n"),
        ]
        for path in self.rng.choices(NOTES, weights=[3, 1], k=self.rng.randint(1, 3)):
            text, (pattern, new) = read(self.vault, path), self.rng.choice(changes)
            places = re.compile(pattern, re.M).finditer(text, text.index("\n---\n"))
            with suppress(IndexError):
                at = self.rng.choice(list(places))
                write(self.vault, path, text[: at.start()] + at.expand(new) + text[at.end() :])

    def late_note(self):
        self.edit()
        path = self.rng.choice(NOTES)
        late = read(self.vault, path)
        self.build()
        write(self.vault, path, late)

    def git_merge(self):
        """Both clones edit, we build, and they may. Each conflict is settled for either side."""
        start = self.scores
        git(self.vault, "init -q -b ours")
        commit(self.vault)
        git(self.vault, "checkout -q -B theirs")
        self.edit()
        if self.rng.random() < 0.3:
            self.build()
        commit(self.vault)
        git(self.vault, "checkout -q ours")
        self.edit()
        self.build()
        while self.scores == start:
            self.build()
        commit(self.vault)
        git(self.vault, "merge theirs", check=False)
        for path in conflicted(self.vault):
            write(self.vault, path, self.settle(read(self.vault, path)))

    def settle(self, text):
        """Keeps each paragraph once, since a second one with old numbers is the user's copy."""
        ours = CONFLICT.sub(r"\1", text)
        while True:
            settled = CONFLICT.sub(lambda found: found[self.rng.choice([1, 2])], text)
            if numbers(settled).total() == numbers(ours).total():
                return settled


@pytest.mark.parametrize("seed", seeds(quick=5, slow=35))
def test_random_edits_late_notes_and_merges(tmp_path, seed):
    rounds = Rounds(tmp_path, random.Random(seed))
    events = [rounds.edit, rounds.late_note, rounds.git_merge, rounds.git_merge]
    for event in rounds.rng.sample(events, len(events)):
        event()
        assert_check_foretells_the_build(tmp_path, rounds.scores)
