import numpy as np
import pytest
from support.files import idx_bytes, write_idx_folder

from vaultgen.data.idx import read_idx_folder
from vaultgen.errors import InputError

IMAGES, LABELS = "train-images-idx3-ubyte", "train-labels-idx1-ubyte"


def test_a_folder_keeps_its_own_split_and_is_not_called_digits(tmp_path):
    source = read_idx_folder(write_idx_folder(tmp_path / "stripes"), 3, 42)
    assert (source.data.train.X.shape, source.data.test.X.shape) == ((90, 30), (30, 30))
    assert source.data.train.y[:4].tolist() == [0, 1, 2, 0]
    assert source.data.image_shape == (6, 5)
    assert not source.about.digits


def test_packed_and_renamed_files_give_the_same_data(tmp_path):
    plain = read_idx_folder(write_idx_folder(tmp_path / "plain"), 3, 42).data
    packed = write_idx_folder(tmp_path / "packed", packed=True)
    assert read_idx_folder(packed, 3, 42).data.digest == plain.digest
    # As a browser leaves it: unpacked, under the archive's name. And as some mirrors name it.
    (packed / f"{IMAGES}.gz").write_bytes((tmp_path / "plain" / IMAGES).read_bytes())
    (packed / f"{LABELS}.gz").rename(packed / "train-labels.idx1-ubyte")
    assert read_idx_folder(packed, 3, 42).data.digest == plain.digest


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("kept", [0, 9, 500])
def test_a_truncated_file_is_named(tmp_path, packed, kept):
    path = next(write_idx_folder(tmp_path / "cut", packed).glob("train-images*"))
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match=f"{IMAGES}.* is truncated"):
        read_idx_folder(path.parent, 3, 42)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        (IMAGES, b"<html>Not found, sorry</html>", "is not an IDX file of images"),
        (IMAGES, b"\0\0\x08\x03" + b"\x7f\0\0\0" * 3, "vaultgen reads 1 to"),
        (LABELS, idx_bytes(np.arange(60, dtype=np.uint8) % 3), "has 90 images, but"),
        (LABELS, idx_bytes(np.arange(90, dtype=np.uint8) % 2), "which no training image has"),
    ],
)
def test_a_wrong_file_is_named(tmp_path, name, content, said):
    folder = write_idx_folder(tmp_path / "wrong")
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=said):
        read_idx_folder(folder, 3, 42)


def test_a_missing_file_is_named(tmp_path):
    folder = write_idx_folder(tmp_path / "short")
    (folder / LABELS).unlink()
    with pytest.raises(InputError, match=f"has no {LABELS}"):
        read_idx_folder(folder, 3, 42)


def test_other_images_do_not_pass_for_mnist(tmp_path):
    with pytest.raises(InputError, match="is not MNIST's file"):
        read_idx_folder(write_idx_folder(tmp_path / "fashion"), 3, 42, must_be_mnist=True)
