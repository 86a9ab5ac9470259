"""Cold builds of a folder of texts and of one of pictures, and of each with ten times the files.

Usage: python benchmarks/folders.py [--files 2000] [--kind texts] [--models logistic ...]

It counts processor time, which other work on the machine changes little.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from measure import Cost, build, verdict
from PIL import Image, ImageDraw

CLASSES = 3
VOCABULARY = 30_000


def write_text(path: Path, label: int, random: np.random.Generator) -> None:
    """Thirty words with the skewed frequencies of a language. A few of them are the class's own."""
    ranks = random.zipf(1.3, 30) % VOCABULARY
    own = random.random(30) < 0.1
    words = (
        f"w{rank}" + f"c{label}" * bool(is_own) for rank, is_own in zip(ranks, own, strict=True)
    )
    path.with_suffix(".txt").write_text(" ".join(words), encoding="utf-8")


def write_picture(path: Path, label: int, random: np.random.Generator) -> None:
    """A triangle, square or pentagon, of any turn and colour and about centred."""
    picture = Image.new("RGB", (160, 120), "white")
    x, y, radius, turn = random.uniform([70, 50, 30, 0], [90, 70, 50, 360]).tolist()
    colour = tuple(random.integers(0, 160, 3).tolist())
    ImageDraw.Draw(picture).regular_polygon((x, y, radius), 3 + label, turn, colour)
    picture.save(path.with_suffix(".jpg"))


def cold_build(kind: str, files: int, models: Sequence[str]) -> Cost:
    write, random = write_text if kind == "texts" else write_picture, np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder, vault = Path(scratch, "data"), Path(scratch, "vault")
        for at in range(files):
            (folder / f"class {at % CLASSES}").mkdir(parents=True, exist_ok=True)
            write(folder / f"class {at % CLASSES}" / str(at), at % CLASSES, random)
        if models:
            vault.mkdir()
            tables = "".join(f"[models.{name}]\n" for name in models)
            (vault / "vaultgen.toml").write_text(f"[course]\nlessons = []\n{tables}")
        cost = build(vault, Path(scratch, "cache"), "--data", folder)
    print(f"{files:,} {kind}: {cost.processor_seconds:.0f} s, {cost.gigabytes:.2f} GB", flush=True)
    return cost


def main(kinds: Sequence[str], files: int, models: Sequence[str]) -> bool:
    met = []
    for kind in kinds:
        small, large = cold_build(kind, files, models), cold_build(kind, 10 * files, models)
        name, time = f"Ten times the {kind}", large.processor_seconds / small.processor_seconds
        met.append(verdict(name, time, 12, "x the processor time"))
        met.append(verdict(name, large.gigabytes / small.gigabytes, 12, "x the memory"))
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2000, help="of the smaller folder")
    parser.add_argument("--kind", choices=["texts", "pictures"], help="by default both")
    parser.add_argument("--models", nargs="+", default=[], help="only these, and no lessons")
    options = parser.parse_args()
    kinds = [options.kind] if options.kind else ["texts", "pictures"]
    sys.exit(not main(kinds, options.files, options.models))
