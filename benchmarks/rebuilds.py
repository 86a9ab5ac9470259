"""The default vault, cold and after each kind of change, against the time to import the libraries.

Usage: VAULTGEN_TABLES=FOLDER python benchmarks/rebuilds.py [--thorough]

Each ratio is the median of three pairs, and a cold build is timed once.
The folder holds `telco.csv`, IBM's Telco customer churn table.
"""

import argparse
import compileall
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, against_import, build, until_shown, watching

from vaultgen.settings.config import default_text

CHECKOUT = Path(__file__).resolve().parents[1]
# For each model that has a parameter worth turning: its name, and values that are new each round.
CHANGES = {"n_neighbors": 6, "max_iter": 1001, "n_estimators": 101}


def default_vault(folder: Path, rounds: int) -> bool:
    # A copy of the package, so that a template can be edited without touching the checkout.
    package = shutil.copytree(CHECKOUT / "vaultgen", folder / "vaultgen")
    template = (
        shutil.copytree(CHECKOUT / "templates", package / "templates") / "notes/findings/home.md.j2"
    )
    os.chdir(folder)
    vault, cache = folder / "vault-0", folder / "cache-0"  # What the first cold build leaves.
    compileall.compile_dir(package, quiet=1)  # As installing does.

    def cold(at: int) -> Cost:
        return build(folder / f"vault-{at}", folder / f"cache-{at}")

    def reworded(at: int) -> Cost:
        template.write_bytes(template.read_bytes() + b"\nOne more sentence.\n")
        return build(vault, cache)

    def edit(parameter: str, value: int) -> None:
        settings = vault / "vaultgen.toml"
        text = settings.read_text(encoding="utf-8")
        settings.write_text(
            re.sub(rf"{parameter} = \d+", f"{parameter} = {value}", text), encoding="utf-8"
        )

    def changed(parameter: str, first: int, at: int) -> Cost:
        edit(parameter, first + at)
        return build(vault, cache)

    def watched(until_idle: Callable[[], None], at: int) -> Cost:
        note, k = vault / "Models/K Nearest Neighbors.md", 21 + at
        change = partial(edit, "n_neighbors", k)
        cost = until_shown(change, note, lambda shown: f"param_n_neighbors: {k}\n" in shown)
        until_idle()
        return cost

    def finished(until_idle: Callable[[], None], at: int) -> Cost:
        state = vault / ".vaultgen/state.json"  # A build writes it last.
        before = state.read_text(encoding="utf-8")
        cost = until_shown(partial(edit, "n_neighbors", 41 + at), state, before.__ne__)
        until_idle()
        return cost

    met = [
        against_import("Cold default vault", 8, cold, rounds - 2),
        against_import("Nothing changed", 0.1, lambda _: build(vault, cache), rounds),
        against_import("One template's prose changed", 1, reworded, rounds),
    ]
    for parameter, first in CHANGES.items():
        change = partial(changed, parameter, first)
        target = 1.8 if parameter == "n_neighbors" else 3
        met.append(against_import(f"One model's {parameter} changed", target, change, rounds))
    with watching(vault, cache) as until_idle:
        name = "KNN's n_neighbors changed under --watch, until its note is new"
        met.append(against_import(name, 0.6, partial(watched, until_idle), rounds))
        name = "The same, until its figures are new too"
        met.append(against_import(name, 1.15, partial(finished, until_idle), rounds))
    return all(met)


def findings(folder: Path, table: Path, rounds: int) -> bool:
    def places(at: int) -> tuple[Path, Path]:
        return folder / f"findings-{at}", folder / f"findings-cache-{at}"

    def cold(at: int) -> Cost:
        vault, cache = places(at)
        vault.mkdir()
        text = default_text(table=True).replace("# [course]", "[course]\nlessons = []")
        (vault / "vaultgen.toml").write_text(text, encoding="utf-8")
        return build(vault, cache, "--data", table, "--target", "Churn")

    def with_costs(at: int) -> Cost:
        vault, cache = places(at)
        settings = vault / "vaultgen.toml"
        text = settings.read_text(encoding="utf-8")
        settings.write_text(text.replace("# costs =", "costs ="), encoding="utf-8")
        return build(vault, cache)

    alone = against_import(f"Findings alone on {table.name}", 10, cold, rounds)
    return against_import("Then adding costs", 4, with_costs, rounds) and alone


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--thorough", action="store_true", help="two more pairs for each ratio")
    pairs = 5 if parser.parse_args().thorough else 3
    telco = Path(os.environ.get("VAULTGEN_TABLES", ""), "telco.csv").resolve()
    if not telco.is_file():
        parser.error("set VAULTGEN_TABLES to the folder that holds telco.csv")
    with tempfile.TemporaryDirectory() as scratch:
        passed = [default_vault(Path(scratch), pairs), findings(Path(scratch), telco, pairs - 2)]
        os.chdir(CHECKOUT)
    sys.exit(not all(passed))
