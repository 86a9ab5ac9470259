"""Filling notes, against the time to import the libraries.

Usage: python benchmarks/live_notes.py [ROUNDS]
"""

import compileall
import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, against_import, measure, until_shown, watching

CHECKOUT = Path(__file__).resolve().parents[1]
NOTES = 5000
NOTE = """```vaultgen
name: knn
data: iris
params: {n_neighbors: 15}
features: [petal length, petal width]
show: [boundary, confusion]
```

With k = {{knn.params.n_neighbors}} it gets {{knn.accuracy | pct}} of the test flowers right.
"""
PROSE = "# Note\n\n" + "Some words, a [[Link]] and {{date}}. " * 100


def fill(vault: Path, cache: Path) -> Cost:
    command = [sys.executable, "-m", "vaultgen", "fill", str(vault)]
    return measure(command, {"VAULTGEN_CACHE": str(cache)})


def new_vault(folder: Path) -> Path:
    folder.mkdir()
    (folder / "Block.md").write_text(NOTE, encoding="utf-8")
    return folder


def edited(note: Path, until_idle: Callable[[], None], at: int) -> Cost:
    """The time from saving a new k until the sentence shows it."""
    k = 21 + at
    text = re.sub(r"n_neighbors: \d+", f"n_neighbors: {k}", note.read_text(encoding="utf-8"))
    save = partial(note.write_text, text, encoding="utf-8")
    cost = until_shown(save, note, lambda shown: f">{k}</span>" in shown)
    until_idle()
    return cost


def main(folder: Path, rounds: int) -> bool:
    compileall.compile_dir(CHECKOUT / "vaultgen", quiet=1)  # As installing does.
    vault, cache = new_vault(folder / "vault"), folder / "cache"
    fill(vault, cache)

    def first(at: int) -> Cost:
        return fill(new_vault(folder / f"first-{at}"), folder / f"cache-{at}")

    met = [against_import("A first block, on an empty cache", 1.8, first, rounds)]
    with watching(vault, cache, "fill") as until_idle:
        edit = partial(edited, vault / "Block.md", until_idle)
        met.append(against_import("An edit under --watch", 0.5, edit, rounds))
    for at in range(NOTES):
        (vault / f"Folder {at % 50}").mkdir(exist_ok=True)
        text = PROSE if at % 100 else f"{PROSE}\n\n{NOTE}"
        (vault / f"Folder {at % 50}/Note {at}.md").write_text(text, encoding="utf-8")
    fill(vault, cache)
    name = f"Nothing to do among {NOTES:,} notes"
    return all([*met, against_import(name, 0.3, lambda _: fill(vault, cache), rounds)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        passed = main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 5)
    sys.exit(not passed)
