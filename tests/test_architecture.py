"""Imports point one way."""

from vaultgen.imports import imported_names
from vaultgen.resources import PACKAGE

# Each part may import only those before it.
LAYERS = [
    "templates", "errors", "arrays", "imports", "libraries", "resources", "obsidian", "site",
    "settings", "config", "choices", "sync", "check", "report", "formulas", "data",
    "training", "figures", "jobs", "study", "writing", "topics", "loading", "progress", "compose",
    "planning", "builder", "cli", "__init__", "__main__",
]  # fmt: skip


def imports_of(path):
    return {name.split(".")[1] for name in imported_names(path) if name.startswith("vaultgen.")}


def test_each_part_imports_only_the_parts_below_it():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert imports_of(path) <= set(LAYERS[: LAYERS.index(part) + 1]), path


def test_the_site_needs_no_scientific_library():
    for folder in ("site", "obsidian"):
        for path in (PACKAGE / folder).rglob("*.py"):
            assert not imported_names(path) & {"numpy", "sklearn", "matplotlib", "pandas"}, path
