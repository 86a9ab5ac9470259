"""Finds the Python files that a file imports, without running it."""

import re
from pathlib import Path

# A pattern rather than a parser: it is many times quicker, and a false match only costs a refit.
_IMPORT = re.compile(
    rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|(?:[^\n\\]|\\\r?\n)*)",
    re.MULTILINE,
)


def python_files(start: Path, root: Path) -> list[Path]:
    """`start` and every file under `root` that it imports, directly or not."""
    found, waiting = {start}, [start]
    while waiting:
        for path in imported_by(waiting.pop(), root) - found:
            found.add(path)
            waiting.append(path)
    return sorted(found)


def imported_by(path: Path, root: Path) -> set[Path]:
    """The files under `root` that one file names in its import statements."""
    if not path.is_file():
        return set()
    found = set()
    for origin, names in _IMPORT.findall(path.read_bytes()):
        package = origin.decode()
        dots = len(package) - len(package.lstrip("."))
        base = (path.parents[dots - 1] if dots else root).joinpath(*package.split("."))
        modules = [
            base.joinpath(*name.decode().split(".")) for name in re.findall(rb"[\w.]+", names)
        ]
        for module in [base, *modules] if package else modules:
            files = module.with_name(f"{module.name}.py"), module / "__init__.py"
            found.update(file for file in files if file.is_file())
    return found
