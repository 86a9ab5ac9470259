"""Finds what a Python file imports, without running it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")


def imported_names(path: Path) -> set[str]:
    """The `syntax.imports` of a file, or nothing if it is absent."""
    from vaultgen.environment.syntax import imports  # Most builds parse nothing.

    return imports(path.read_bytes()) if path.is_file() else set()


def module_files(names: Iterable[str], importer: Path, root: Path) -> set[Path]:
    """The files of the modules that `importer` names, by relative name or from `root`."""
    found: set[Path] = set()
    for name in names:
        dots = len(name) - len(name.lstrip("."))
        if dots <= len(importer.parents):
            module = (importer.parents[dots - 1] if dots else root).joinpath(*name.split("."))
            files = Path(f"{module}.py"), module / "__init__.py"
            found.update(file for file in files if file.is_file())
    return found


def python_files(start: Path, root: Path) -> list[Path]:
    """`start` and every file under `root` that runs when it does."""

    def run_by(path: Path) -> set[Path]:
        packages = (folder for folder in path.parents if root in folder.parents)
        init_files = (folder / "__init__.py" for folder in packages)
        return module_files(imported_names(path), path, root) | set(
            filter(Path.is_file, init_files)
        )

    return sorted(reachable(start, run_by))


def reachable(start: Item, neighbours: Callable[[Item], set[Item]]) -> set[Item]:
    """`start`, its neighbours, their neighbours, and so on."""
    found, waiting = {start}, [start]
    while waiting:
        new = neighbours(waiting.pop()) - found
        found |= new
        waiting += new
    return found
