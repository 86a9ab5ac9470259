"""Cold builds of a generated table of 100 columns, and of one with ten times the rows.

Usage: python benchmarks/rows.py [--rows 20000] [--skip-large]
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import Cost, build, import_seconds, verdict
from sklearn.datasets import make_classification

ROWS = 20_000  # The size that the target in import times is for.
NUMBERS, CATEGORIES = 90, 8  # With an id and the label, 100 columns.


def write_table(path: Path, rows: int) -> None:
    """Four unequal classes that overlap, and a gap in one cell of a hundred."""
    X, y = make_classification(
        rows,
        NUMBERS + CATEGORIES,
        n_informative=20,
        n_redundant=10,
        n_classes=4,
        weights=[0.4, 0.3, 0.2, 0.1],
        random_state=0,
    )
    X[np.random.RandomState(0).random_sample(X.shape) < 0.01] = np.nan
    numbers = {f"measure_{at}": X[:, at].round(4) for at in range(NUMBERS)}
    categories = {
        f"kind_{at}": pd.qcut(X[:, NUMBERS + at], 5, labels=list("abcde"))
        for at in range(CATEGORIES)
    }
    labels = np.array(["north", "east", "south", "west"])[y]
    table = pd.DataFrame({"id": np.arange(rows), **numbers, **categories, "label": labels})
    table.to_csv(path, index=False)


def cold_build(rows: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_table(folder / "table.csv", rows)
        options = "--data", folder / "table.csv", "--target", "label"
        cost = build(folder / "vault", folder / "cache", *options)
    print(f"{rows:,} rows: {cost.seconds:.0f} s, {cost.gigabytes:.2f} GB", flush=True)
    return cost


def main(rows: int, skip_large: bool) -> bool:
    unit = statistics.median(import_seconds() for _ in range(3))
    small = cold_build(rows)
    against = f"x import time ({small.seconds:.0f} s against {unit:.2f} s)"
    met = [verdict(f"{rows:,} rows", small.seconds / unit, 45, against)] if rows == ROWS else []
    peak = small.gigabytes
    if not skip_large:
        large = cold_build(10 * rows)
        met.append(verdict("Ten times the rows", large.seconds / small.seconds, 12, "x the time"))
        peak = max(peak, large.gigabytes)
    return verdict("Peak memory", peak, 4, "GB") and all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS, help="of the smaller table")
    parser.add_argument("--skip-large", action="store_true", help="build only the smaller table")
    options = parser.parse_args()
    sys.exit(not main(options.rows, options.skip_large))
