"""Reads a folder of IDX files, the format of MNIST and its relatives."""

import gzip
import hashlib
import math
import re
import struct
import zlib
from pathlib import Path

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.builtin import pixel_features
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.mnist import ARCHIVES, MNIST
from vaultgen.data.source import About, Source
from vaultgen.data.split import stratified_folds
from vaultgen.errors import InputError
from vaultgen.settings import IDX_PATTERN

MAX_BYTES = 1_000_000_000
_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
_ROLES = {
    "train-images-idx3-ubyte": r"train.images.idx3",
    "train-labels-idx1-ubyte": r"train.labels.idx1",
    "t10k-images-idx3-ubyte": r"(t10k|test).images.idx3",
    "t10k-labels-idx1-ubyte": r"(t10k|test).labels.idx1",
}


def read_idx_folder(folder: Path, folds: int, seed: int, *, must_be_mnist: bool = False) -> Source:
    """Reads the four files of training and test images and labels."""
    paths = {role: _find(folder, role) for role in _ROLES}
    arrays, not_mnist = [], []
    for role, path in paths.items():
        array, checksum = _read(path, dimensions=3 if "images" in role else 1)
        arrays.append(array)
        if checksum != ARCHIVES[role].content_md5:
            not_mnist.append(path)
    if not_mnist and must_be_mnist:
        raise InputError(
            f"{not_mnist[0]} is not MNIST's file: its checksum differs. Replace it or, to use "
            "other images, name their folder with --data."
        )
    data = _dataset(arrays, list(paths.values()), folds, seed)
    other = About(f"the {folder.name} images", "class", "given", sample="image")
    return Source(data, other if not_mnist else MNIST)


def _find(folder: Path, role: str) -> Path:
    files = [path for path in sorted(folder.glob(IDX_PATTERN)) if path.is_file()]
    found = [path for path in files if re.search(_ROLES[role] + r".ubyte(\.gz)?$", path.name)]
    if not found:
        raise InputError(
            f"{folder} has no {role} or {role}.gz. A folder of IDX data needs four files: "
            + ", ".join(_ROLES)
            + "."
        )
    if len({path.name.removesuffix(".gz").replace(".", "-") for path in found}) > 1:
        names = " and ".join(path.name for path in found)
        raise InputError(f"{folder} holds more than one data set ({names}). Keep one to a folder.")
    return found[0]


def _read(path: Path, dimensions: int) -> tuple[Array, str]:
    """The file's array, and the MD5 of its unpacked content."""
    remedy = "Download or copy it again."
    with path.open("rb") as raw:
        packed = raw.read(2) == b"\x1f\x8b"  # Browsers unpack an archive and keep its name.
    try:
        with gzip.open(path) if packed else path.open("rb") as file:
            header = file.read(4 + 4 * dimensions)
            if len(header) < 4 + 4 * dimensions:
                raise EOFError("it ends inside its header")
            zero, code, rank, *shape = struct.unpack(f">HBB{dimensions}I", header)
            if zero or code not in _TYPES or rank != dimensions:
                holds = "images" if dimensions == 3 else "labels"
                raise InputError(f"{path} is not an IDX file of {holds}. {remedy}")
            dtype = np.dtype(_TYPES[code])
            size = math.prod(shape) * dtype.itemsize
            if not 0 < size <= MAX_BYTES:
                raise InputError(
                    f"{path} declares {size:,} bytes; vaultgen reads 1 to {MAX_BYTES:,}."
                )
            body = file.read(size + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is truncated or damaged: {error}. {remedy}") from None
    if len(body) != size:
        fault = f"is truncated: it holds {len(body):,}" if len(body) < size else "holds more"
        raise InputError(f"{path} {fault} bytes where its header declares {size:,}. {remedy}")
    array = np.frombuffer(body, dtype).reshape(shape).astype(dtype.newbyteorder("="))
    if not np.isfinite(array).all():
        raise InputError(f"{path} holds values that are not finite numbers. Mend or replace it.")
    return array, hashlib.md5(header + body, usedforsecurity=False).hexdigest()


def _dataset(arrays: list[Array], paths: list[Path], folds: int, seed: int) -> Dataset:
    train_images, train_labels, test_images, test_labels = arrays
    labels, counts = np.unique(train_labels.astype(int), return_counts=True)
    if train_images.shape[1:] != test_images.shape[1:]:
        raise InputError(f"{paths[0]} and {paths[2].name} hold images of different sizes.")
    if unseen := sorted(set(test_labels.astype(int).tolist()) - set(labels.tolist())):
        raise InputError(f"{paths[3]} has the label {unseen[0]}, which no training image has.")
    if (counts >= max(folds, 5)).sum() < 2:
        raise InputError(f"{paths[1]} needs two classes of at least {max(folds, 5)} images each.")
    parts = []
    for at in (0, 2):
        images, written = arrays[at : at + 2]
        if len(images) != len(written):
            raise InputError(
                f"{paths[at]} has {len(images):,} images, but {paths[at + 1].name} has "
                f"{len(written):,} labels. The two files must belong together."
            )
        y = np.searchsorted(labels, written.astype(int))
        parts.append(Subset(images.reshape(len(y), -1), y, np.arange(len(y))))
    train, test = parts
    _, height, width = train_images.shape
    max_pixel = 255.0 if train.X.dtype == np.uint8 else float(np.abs(train.X).max() or 1)
    features, sides = pixel_features(height, width), stratified_folds(train.y, folds)
    return Dataset(train, test, sides, features, labels, seed, "images", (height, width), max_pixel)
