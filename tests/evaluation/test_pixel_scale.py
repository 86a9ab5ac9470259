"""What `scale = "auto"` gives an SGD classifier on images."""

import pytest
from support.reading import unreproduced
from support.writing import ask, write_notes

from vaultgen.notes.studied import studied_binary, studied_result

SGD = "[models.sgd]\nestimator = 'sklearn.linear_model.SGDClassifier'\n"


async def scales(context):
    """For one class against the rest, and then for all classes. The order must not matter."""
    detector, studied = await studied_binary(context), await studied_result(context)
    assert studied is await context.evaluation.result(context.evaluation.models[0])
    return detector.model.spec.scale, *{spec.scale for spec in studied.cv.specs}


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", ("none", "unit")),
        ("scale = false", ("none", "none")),
        ("scale = true", ("standard", "standard")),
        ("search = { alpha = [0.001, 0.01] }", ("unit", "unit")),
    ],
)
def test_only_the_plain_detector_keeps_raw_pixels(tmp_path, setting, expected):
    assert ask(scales, tmp_path, "digits", SGD + setting) == expected


def test_a_tables_numbers_are_standardised_for_both_questions(tmp_path):
    assert ask(scales, tmp_path, "wine", SGD) == ("standard", "standard")


def test_reproduce_blocks_follow_both_scales(tmp_path):
    (tmp_path / "vaultgen.toml").write_text(f"[data]\nsource = 'digits'\n{SGD}")
    notes = write_notes(["confusion_matrix", "error_analysis"], tmp_path, "digits", SGD)
    assert 'data.preprocessor("unit")' in notes["Error Analysis"]
    assert "preprocessor" not in notes["Confusion Matrix"]
    for note in notes.values():
        assert unreproduced(f"{note}\n", tmp_path) == []
