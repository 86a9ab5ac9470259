"""The cold MNIST vault against a plain script that only gets the numbers, and a rebuild of it.

Usage: VAULTGEN_MNIST=FOLDER python benchmarks/mnist.py BASELINE.py [--keep FOLDER]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from measure import against_import, build, measure, verdict


def main(baseline: Path, folder: Path) -> bool:
    vault, cache = folder / "vault", folder / "cache"
    ours = build(vault, cache, "--data", "mnist")
    print(f"vaultgen: {ours.seconds:.0f} s", flush=True)
    rebuild = against_import("Nothing changed", 0.1, lambda _: build(vault, cache))
    memory = verdict("Peak memory", ours.gigabytes, 6, "GB")
    theirs = measure([sys.executable, baseline, os.environ["VAULTGEN_MNIST"]])
    unit = f"x the baseline ({ours.seconds:.0f} s against {theirs.seconds:.0f} s)"
    return (
        verdict("Cold MNIST vault", ours.seconds / theirs.seconds, 0.3, unit) and rebuild and memory
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a script that takes MNIST's folder")
    parser.add_argument(
        "--keep", type=Path, help="a new folder to leave the vault and its cache in"
    )
    options = parser.parse_args()
    if not os.environ.get("VAULTGEN_MNIST"):
        parser.error("set VAULTGEN_MNIST to the folder that holds MNIST")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists, so the build might not be cold")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(options.baseline, options.keep or Path(scratch)))
