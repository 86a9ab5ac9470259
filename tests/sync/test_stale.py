"""The guard against old numbers, behind a merge that is broken on purpose."""

import pytest
from support.annotator import numbers, without_conflicts
from support.textbook import KNN, NEW, OLD, build, edit

from vaultgen.sync import notes
from vaultgen.sync.body import Merged
from vaultgen.sync.conflicts import CONFLICT_TITLE
from vaultgen.sync.notes import Note, keeps_every_word, merge_note
from vaultgen.sync.stale import find_stale

SENTENCE = "This model reaches an accuracy of 0.931 on 450 test rows, which is measured once."
NEW_SENTENCE = SENTENCE.replace("0.931", "0.850")


def merge(mine):
    three = [Note("", body) for body in (OLD, mine, NEW)]
    merged, conflicts = merge_note(*three, {})
    assert keeps_every_word(*three[:2], merged)
    return merged.body, conflicts


@pytest.mark.parametrize(
    ("new", "stale"),
    [
        (NEW_SENTENCE, SENTENCE),
        (NEW_SENTENCE, SENTENCE.replace("0.931 on", "==0.931==\non")),
        (NEW_SENTENCE, SENTENCE.replace("This model", "==This model==")),
        ("| cat | 170 | 30 |", "| cat |  186 |  14 |"),
        ("{382}{450} = 0.850", "{419}{450}\n= 0.931"),
        ("{382}{450} = 0.850", "{382}{450}\n= 0.931"),
    ],
)
def test_a_passage_that_the_merge_left_behind_becomes_a_conflict(monkeypatch, new, stale):
    assert new in NEW
    monkeypatch.setattr(notes, "merge_body", lambda *_: Merged(NEW.replace(new, stale), 0))
    text, conflicts = merge(OLD + "\n")
    assert conflicts == text.count(CONFLICT_TITLE) == 1
    assert numbers(without_conflicts(text)) == numbers(NEW)
    assert not numbers(stale) - numbers(text)
    assert without_conflicts(text).count("==") % 2 == 0


def test_a_build_whose_merge_updates_nothing_says_so_and_shows_the_new_numbers(
    tmp_path, monkeypatch
):
    build(tmp_path)
    monkeypatch.setattr(notes, "merge_body", lambda base, mine, *_: Merged(mine, 0))
    edit(tmp_path, KNN, "of 0.931", "of ==0.931==")
    assert build(tmp_path, knn=0.85).conflicts == [KNN]
    body = Note.parse((tmp_path / KNN).read_bytes()).body
    assert numbers(without_conflicts(body)) == numbers(NEW)
    assert "==0.931==" in body


def test_a_sentence_pasted_into_the_middle_of_another_does_not_keep_its_number():
    mine = OLD.replace(f"{SENTENCE} ", "").replace("fitted on", f"fitted ({SENTENCE[:-1]}) on")
    assert "0.931" not in without_conflicts(merge(mine)[0])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"{text}\n{SENTENCE}\n",
        lambda text: text.replace("reaches an", "gets an") + f"\n{SENTENCE}\n",
        lambda text: text.replace(SENTENCE, "").replace(NEW_SENTENCE, ""),
        lambda text: text.replace(SENTENCE, "").replace(NEW_SENTENCE, "") + f"%% {SENTENCE} %%\n",
        lambda text: text.replace(NEW_SENTENCE, SENTENCE).replace(
            SENTENCE, f"{CONFLICT_TITLE}\n> {SENTENCE}\n\n"
        ),
    ],
)
def test_a_copy_a_deletion_a_comment_or_an_old_conflict_is_not_stale(change):
    assert find_stale(OLD, change(OLD), NEW, change(NEW)) == []


def test_a_merge_that_opens_a_comment_is_not_trusted():
    base, mine = Note("", OLD), Note("", f"{OLD}\n%% Secret. %%\n")
    assert keeps_every_word(base, mine, Note("", f"{NEW}\n%% Secret. %%\n"))
    assert not keeps_every_word(base, mine, Note("", f"{NEW}\nSecret.\n"))
