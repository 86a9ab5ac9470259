"""Runs the Python file that defines a user's model."""

import importlib
import sys
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from vaultgen.environment.imports import python_files

_last_files: set[Path] = set()
_added_folders: set[str] = set()


@lru_cache(maxsize=1)
def run_file(path: Path, code: str) -> ModuleType:
    """The file as a module. It runs again if the path or `code`, a hash, has changed."""
    # Two models may each have a `utils.py` of their own, and one may have been edited since.
    files = set(python_files(path, path.parent))
    _forget(_last_files | files)
    _last_files.clear()
    _last_files.update(files)
    sys.path[:] = [each for each in sys.path if each not in _added_folders]
    if (folder := str(path.parent)) not in sys.path:
        sys.path.append(folder)  # Last, so that no file of the user's hides a library.
        _added_folders.add(folder)
    importlib.invalidate_caches()

    module = ModuleType(f"vaultgen_model_{code}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Bytecode would litter the vault, and would miss an edit made within the same second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    finally:
        sys.dont_write_bytecode = before
    return module


def _forget(files: set[Path]) -> None:
    places = set(map(str, files))
    for name, module in list(sys.modules.items()):
        ours = name.split(".")[0] in ("__main__", "vaultgen")
        if not ours and getattr(module, "__dict__", {}).get("__file__") in places:
            del sys.modules[name]
