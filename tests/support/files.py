"""Small files for tests, and what a folder holds."""

import gzip
import struct
from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).parents[2]


def snapshot(folder):
    """The bytes of every file under a folder, by relative path."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def idx_bytes(array):
    return struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape) + array.tobytes()


def write_idx_folder(folder, packed=False):
    """Three classes of noisy 6 by 5 images, each with a bright stripe in a row of its own."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    for part, rows in (("train", 90), ("t10k", 30)):
        labels = (np.arange(rows) % 3).astype(np.uint8)
        images = random.integers(0, 200, (rows, 6, 5), dtype=np.uint8)
        images[np.arange(rows), 2 * labels] += 55
        for name, array in ((f"{part}-images-idx3", images), (f"{part}-labels-idx1", labels)):
            content = idx_bytes(array)
            path = folder / f"{name}-ubyte{'.gz' if packed else ''}"
            path.write_bytes(gzip.compress(content) if packed else content)
    return folder
