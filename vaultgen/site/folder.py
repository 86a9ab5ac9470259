"""Brings the output folder up to date: only the export's own files, and all of them or none."""

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from vaultgen.environment.held_files import retry_if_held
from vaultgen.errors import InputError

MANIFEST = ".vaultgen-site.json"
_STAGING = ".vaultgen-staging-"

Content = bytes | Path  # a path is copied


def own_files(site: Path) -> set[str]:
    """The files of the earlier export in `site`. Refuses any other folder that is not empty."""
    remedy = "Export to a new or empty folder."
    if site.exists() and not site.is_dir():
        raise InputError(f"{site} is a file. {remedy}")
    if not (site / MANIFEST).is_file():
        if site.exists() and any(not file.name.startswith(_STAGING) for file in site.iterdir()):
            raise InputError(f"{site} is not empty and is not an earlier export. {remedy}")
        return set()
    try:
        names = set(json.loads((site / MANIFEST).read_bytes())["files"])
        if all(map(_is_inside, names)):
            return names
    except (ValueError, LookupError, TypeError):
        pass
    raise InputError(f"{site / MANIFEST}, the list of exported files, is damaged. {remedy}")


def write_site(site: Path, files: Mapping[str, Content]) -> None:
    earlier = own_files(site)
    _refuse_obstacles(site, files, earlier)
    changed = [name for name in files if name not in earlier or _differs(site / name, files[name])]
    stale = sorted(earlier - files.keys())
    with ExitStack() as undo:
        if not site.exists():
            site.mkdir(parents=True)
            undo.callback(shutil.rmtree, site, ignore_errors=True)
        for leftover in site.glob(_STAGING + "*"):
            shutil.rmtree(leftover)
        # Not a TemporaryDirectory: on Windows its files keep its owner-only ACL when moved out.
        (staging := site / f"{_STAGING}{os.getpid()}").mkdir()
        try:
            # The manifest first lists old and new files, so that even after a kill, which
            # nothing can undo, the next export knows them all as its own.
            steps = [
                (MANIFEST, _manifest({*earlier, *files})),
                *((name, files[name]) for name in changed),
                *((name, None) for name in stale),
                (MANIFEST, _manifest(files)),
            ]
            _apply(site, staging, steps)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        undo.pop_all()
    _remove_empty_folders(site, stale)


def _apply(site: Path, staging: Path, steps: list[tuple[str, Content | None]]) -> None:
    """Writes everything aside, then renames it into place; a failure renames it all back."""
    for number, (_, content) in enumerate(steps):
        if isinstance(content, Path):
            shutil.copyfile(content, staging / f"new{number}")
        elif content is not None:
            (staging / f"new{number}").write_bytes(content)
    with ExitStack() as undo:
        undo.callback(_remove_empty_folders, site, [name for name, _ in steps])
        for folder in {(site / name).parent for name, content in steps if content is not None}:
            folder.mkdir(parents=True, exist_ok=True)
        for number, (name, content) in enumerate(steps):
            target = site / name
            if target.is_file():
                undo.callback(_rename, _rename(target, staging / f"old{number}"), target)
            if content is not None:
                undo.callback(retry_if_held, _rename(staging / f"new{number}", target).unlink)
        undo.pop_all()


def _rename(file: Path, target: Path) -> Path:
    return retry_if_held(lambda: file.replace(target))


def _refuse_obstacles(site: Path, files: Mapping[str, Content], earlier: set[str]) -> None:
    if not site.exists():
        return
    folders = {folder for name in {*files, *earlier} for folder in Path(name).parents[:-1]}
    obstacles = [folder for folder in folders if (site / folder).is_symlink()]
    obstacles += [Path(name) for name in files if name not in earlier and (site / name).exists()]
    if obstacles:
        raise InputError(
            f"{site / min(obstacles)} is in the way and was not written by an export. Move it."
        )


def _is_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _differs(file: Path, content: Content) -> bool:
    wanted = content.read_bytes() if isinstance(content, Path) else content
    return not file.is_file() or file.read_bytes() != wanted


def _manifest(names: Iterable[str]) -> bytes:
    return json.dumps({"files": sorted(names)}, indent=0).encode()


def _remove_empty_folders(site: Path, names: Iterable[str]) -> None:
    folders = {folder for name in names for folder in Path(name).parents[:-1]}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            (site / folder).rmdir()
