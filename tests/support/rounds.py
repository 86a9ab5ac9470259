"""Edits that change no word of a note, between builds, and what must hold after each merge."""

from collections import Counter
from itertools import pairwise

import pytest
from support.annotator import Annotator, numbers, without_conflicts

from vaultgen.sync.body import merge_body
from vaultgen.sync.notes import Note, keeps_every_word, merge_note
from vaultgen.sync.stale import find_stale
from vaultgen.sync.words import WORD

EDITS = ("copy", "rewrap", "highlight", "move", "remark")
MIXES = [*((edit,) for edit in EDITS[:4]), EDITS[:3], EDITS]


def seeds(*, quick, slow):
    """Parameters for a seeded test: a few for the quick tests, and more that are marked slow."""
    more = (pytest.param(quick + number, marks=pytest.mark.slow) for number in range(slow))
    return [*range(quick), *more]


def play(rng, bodies, edits, each=3):
    """Edits and merges along these generated texts. Counts the merges, conflicts and guards."""
    student, mine, tally = Annotator(rng), bodies[0], Counter()
    for base, fresh in pairwise(bodies):
        for _ in range(each):
            mine = getattr(student, rng.choice(edits))(mine)
        notes = [Note("", body) for body in (base, mine, fresh)]
        merged, conflicts = merge_note(*notes, {})
        shown, clean = numbers(without_conflicts(merged.body)), numbers(fresh)
        copied = numbers("\n".join(student.copies))
        assert not clean - shown, "a new number is missing"
        assert not shown - clean - copied, "an old number stands outside a copy"
        assert not copied - (numbers(merged.body) - clean), "a copy was changed"
        if "move" not in edits:  # An original that was moved below a label is as good as the copy.
            whole = [copy for copy in map(_words, student.copies) if copy in _words(mine)]
            assert all(copy in _words(merged.body) for copy in whole), "the copy was updated"
        assert keeps_every_word(*notes[:2], merged)
        assert all(word in merged.body for word in student.words)
        guarded = conflicts and find_stale(base, mine, fresh, merge_body(base, mine, fresh).text)
        tally.update(merges=1, conflicts=bool(conflicts), guards=bool(guarded))
        mine = merged.body
    return tally


def _words(text):
    return " ".join(WORD.findall(text)) + " "
