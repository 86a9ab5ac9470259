"""A block reads a column of text, a folder of texts and one of pictures, as a vault does."""

import pytest
from support.live_notes import filled, read, values
from support.samples import messages, save_pictures, save_texts
from support.tables import save

import vaultgen

DATA = {
    "data.csv\ntarget: label": lambda folder: save(folder, messages(), "data.csv"),
    "mail": lambda folder: save_texts(folder / "mail", messages()),
    "shapes": lambda folder: save_pictures(folder / "shapes"),
}


@pytest.mark.parametrize("data", DATA, ids=["column", "texts", "pictures"])
def test_a_block_learns_from_them(tmp_path, data):
    DATA[data](tmp_path)
    note = filled(tmp_path, f"data: {data}\nmodel: knn", "b.accuracy")
    assert float(values(note)["b.accuracy"]) > 0.85
    assert ("pixel" in note) == (data == "shapes")


def test_a_picture_that_moves_to_another_class_renews_the_block(tmp_path):
    folder = save_pictures(tmp_path / "shapes")
    last = max(folder.glob("bar/*"))
    last = last.rename(last.with_stem("00"))
    for file in folder.glob("bar/0??.*"):  # So that the list of names keeps its order.
        file.rename(file.with_stem(f"-{file.stem}"))
    before = filled(tmp_path, "data: shapes")
    last.rename(folder / "ring" / last.name)
    assert vaultgen.fill(tmp_path).problems == ()
    assert read(tmp_path / "Note.md") != before
