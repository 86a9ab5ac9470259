"""Pictures as cameras and scanners save them, and folders of them."""

import random
import shutil

import numpy as np
import pytest
from PIL import Image, ImageOps
from support.samples import messages, save_pictures, save_texts, shape

from vaultgen.data import pictures
from vaultgen.data.pictures import read_pictures
from vaultgen.data.read import read_source
from vaultgen.environment.watcher import stamps_of
from vaultgen.errors import InputError
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings import folders
from vaultgen.settings.config import parse_settings
from vaultgen.sync.inputs import read_inputs


def settings_on(folder, more=""):
    return parse_settings(f"[data]\nsource = '../{folder.name}'\n{more}", folder.parent / "vault")


def read(folder, more=""):
    return read_source(*reading_arguments(settings_on(folder, more)))


def drawing():
    """It has no symmetry, so that a wrong turn or mirror shows."""
    picture = shape("bar", random.Random(0), (240, 160))
    picture.paste("black", (20, 20, 70, 50))
    return picture


def on_glass(ink):
    picture = Image.new("RGBA", drawing().size, ink)
    picture.putalpha(ImageOps.invert(drawing().convert("L")))
    return picture


def tagged(orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return drawing().transpose(turn), "jpg", {"exif": exif}


SAVED = {
    "JPEG": lambda: (drawing(), "jpg", {}),
    "large JPEG": lambda: (drawing().resize((2400, 1600)), "jpeg", {"progressive": True}),
    "CMYK": lambda: (drawing().convert("CMYK"), "jpg", {}),
    "turned left": lambda: tagged(6, Image.Transpose.ROTATE_90),
    "upside down": lambda: tagged(3, Image.Transpose.ROTATE_180),
    "mirrored": lambda: tagged(2, Image.Transpose.FLIP_LEFT_RIGHT),
    "one bit": lambda: (drawing().convert("1"), "png", {}),
    "16 bits": lambda: (
        Image.fromarray(np.asarray(drawing().convert("L"), np.uint16) * 250 + 1500),
        "png",
        {},
    ),
    "palette": lambda: (drawing().convert("P"), "png", {}),
    "transparent": lambda: (on_glass("black"), "png", {}),
    "transparent palette": lambda: (on_glass("black").quantize(), "png", {}),
    "PNG under another name": lambda: (drawing(), "jpg", {"format": "PNG"}),
}


@pytest.mark.parametrize("way", SAVED)
def test_one_drawing_gives_the_same_pixels_however_it_is_saved(tmp_path, way):
    picture, suffix, options = SAVED[way]()
    picture.save(tmp_path / f"other.{suffix}", **options)
    drawing().save(tmp_path / "plain.png")
    plain, other = read_pictures([tmp_path / "plain.png", tmp_path / f"other.{suffix}"]).astype(int)
    assert np.abs(plain - other).max() < 12
    square = plain.reshape(28, 28)
    assert (square[14, 14], square[8, 5], square[8, 22], square[0, 0]) == (255, 255, 0, 0)


def test_a_white_drawing_on_a_transparent_ground_does_not_vanish(tmp_path):
    on_glass("white").save(tmp_path / "chalk.png")
    square = read_pictures([tmp_path / "chalk.png"]).reshape(28, 28)
    assert (square[14, 14], square[0, 0]) == (0, 255)


def test_a_folder_is_read_by_class_beside_stray_files(tmp_path):
    folder = save_pictures(tmp_path / "shapes")
    clean = read(folder).data.digest
    (folder / "ring/.thumbnails").mkdir()
    (folder / "empty").mkdir()
    strays = "cover.png bar/._000.png bar/Thumbs.db ring/.thumbnails/a.png ring/a.txt ring/b.heic"
    for name in strays.split():
        (folder / name).write_text("x")
    source = read(folder)
    assert source.data.digest == clean
    assert source.data.classes == ("bar", "ring")
    assert source.notices[0].startswith("2 files were left out")
    test = source.data.test
    names = [source.about.row_name(number) for number in test.numbers]
    assert [name.split("/")[0] for name in names] == source.data.labels[test.y].tolist()
    assert (read_pictures([folder / name for name in names]) == test.X).all()


def test_copies_of_a_picture_stay_on_one_side(tmp_path):
    folder = save_pictures(tmp_path / "shapes")
    for file in list(folder.glob("*/*")):
        shutil.copy(file, file.with_stem(f"{file.stem} (1)"))
    data = read(folder).data
    assert not {row.tobytes() for row in data.train.X} & {row.tobytes() for row in data.test.X}


def test_a_class_of_few_pictures_is_refused(tmp_path):
    folder = save_pictures(tmp_path / "shapes")
    (folder / "Someone").mkdir()
    drawing().save(folder / "Someone/1.png")
    with pytest.raises(InputError, match="fewer in `Someone`"):
        read(folder)


CHANGES = {
    "changed": lambda file: file.write_bytes(file.read_bytes() + b" "),
    "removed": lambda file: file.unlink(),
    "added": lambda file: shutil.copy(file, file.with_stem("new")),
    "relabelled": lambda file: file.rename(max(file.parents[1].iterdir()) / f"0{file.name}"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("save", [save_pictures, lambda folder: save_texts(folder, messages(20))])
def test_the_cache_the_state_and_the_watcher_notice_each_change(tmp_path, save, change):
    settings = settings_on(folder := save(tmp_path / "data"))

    def seen():
        inputs = read_inputs(settings.vault, settings)
        assert list(inputs.data) == ["data"]
        return reading_arguments(settings), inputs, stamps_of(settings.source_files())

    before = seen()
    assert seen() == before
    CHANGES[change](max(min(folder.iterdir()).iterdir()))
    assert all(new != old for new, old in zip(seen(), before, strict=True))
    with pytest.raises(InputError, match="changed while it was read"):
        read_source(*before[0])


def test_refusals_name_their_cause(tmp_path, monkeypatch):
    folder = save_pictures(tmp_path / "shapes")

    def refused(cause, folder=folder, more=""):
        with pytest.raises(InputError, match=cause):
            read(folder, more)

    refused("`data.target` applies only to a table", more="target = 'x'")
    refused("needs 5 pictures", save_pictures(tmp_path / "few", 2))
    for part in ("train", "test"):
        save_pictures(tmp_path / "split" / part, 4)
    refused("`test`, `train` are parts of a split", tmp_path / "split")
    refused("one subfolder for each class", shutil.copytree(folder / "bar", tmp_path / "flat"))
    with pytest.raises(InputError, match="The vault lies inside"):
        reading_arguments(parse_settings("[data]\nsource = '..'", folder / "notes"))
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "MAX_PIXELS", 100)
        refused(r"000\.\w+: it has more than the limit")
        patch.setattr(folders, "MAX_FILES", 20)
        refused("more than the limit of 20 files")
    drawing().save(folder / "bar/cut.png")
    (folder / "bar/cut.png").write_bytes((folder / "bar/cut.png").read_bytes()[:200])
    refused(r"cut\.png cannot be read: it is damaged")
