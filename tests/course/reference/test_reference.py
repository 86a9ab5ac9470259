"""The reference notes: Common Mistakes and Further Reading."""

import numpy as np
import pytest
from support.arithmetic import equations
from support.checked import checked

from vaultgen.course.order import CHAPTERS
from vaultgen.data.builtin import _ABOUT
from vaultgen.data.mnist import MNIST
from vaultgen.evaluation.formulas import fisher_ratio


def test_every_example_shows_its_point(tmp_path):
    note = checked("common_mistakes", tmp_path, "iris")
    values = note.draft.values
    assert note.body.count("] Often written") == 7
    right, wrong, _ = (each.left for each in equations(note.body))
    assert right == fisher_ratio(np.array([1, 3]), np.array([4, 8]))
    assert wrong < 0
    assert (values["tie"], values["renamed"]) == ("cat", "dog")
    assert abs(values["correlations"].modelled) > 0.2
    assert values["influence"][:2].min() > 3 * values["influence"][2]
    assert values["clusters"].matched > 2 * values["clusters"].least_matched
    assert values["inside"] == (10, 45)
    plain, dragged = values["plain"], values["dragged"]
    assert plain.highest > 1
    assert 4 < dragged.line < 5
    assert [plain.line, plain.sigmoid, dragged.sigmoid] == pytest.approx([3.5] * 3, abs=0.02)


MAKERS = {
    "mnist": "Burges",
    "digits": "Kaynak",
    "wine": "Forina",
    "iris": "Anderson",
    "breast_cancer": "Wolberg",
}


def test_every_built_in_set_is_credited_and_every_chapter_has_its_reading(tmp_path):
    text = checked("further_reading", tmp_path, "iris").body
    assert "Aurélien Géron" in text
    for about in (MNIST, *_ABOUT.values()):
        assert MAKERS[about.built_in] in about.credit
        assert MAKERS[about.built_in] in text
    for chapter in CHAPTERS[: CHAPTERS.index("Reference")]:
        assert f"### After {chapter}\n" in text
