"""`vaultgen.build`: a build on the data that a Python program names or hands over."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vaultgen.commands.build import build
from vaultgen.commands.report import BuildReport
from vaultgen.errors import InputError
from vaultgen.settings.choices import Choices
from vaultgen.settings.config import read_text
from vaultgen.sync.lost_settings import refuse_if_settings_are_lost

FRAME_FILE = "dataframe.parquet"


def build_on(vault: Path, data: object, target: str | int | None, positive: object) -> BuildReport:
    """Builds with these choices. `data` is a DataFrame, a path, a built-in name or None."""
    column, label = (None if each is None else str(each) for each in (target, positive))
    if data is None or isinstance(data, str | os.PathLike):
        source = data if data is None or isinstance(data, str) else str(Path(data).absolute())
        return build(vault, Choices(source, column, label))

    from vaultgen.data.table.frames import as_parquet, name_in_file

    read_text(vault)  # Refuses a path that is no folder.
    refuse_if_settings_are_lost(vault)
    path, content = vault / FRAME_FILE, as_parquet(data)
    column = None if target is None else name_in_file(data, target)
    with _kept_unless_refused(path, content):
        return build(vault, Choices(str(path.absolute()), column, label))


@contextmanager
def _kept_unless_refused(path: Path, content: bytes) -> Iterator[None]:
    """Writes the file. If the build refuses its input, what was there before is put back."""
    from vaultgen.data.table.frames import is_kept_frame

    before = path.read_bytes() if path.exists() else None
    if before is not None and not is_kept_frame(before):
        raise InputError(f"{path} is a file of your own, where the DataFrame would go. Rename it.")
    new_folder = not path.parent.exists()
    if content != before:
        _write(path, content)
    try:
        yield
    except InputError:
        if before is None:
            path.unlink()
        else:
            _write(path, before)
        if new_folder:
            with suppress(OSError):
                path.parent.rmdir()
        raise


def _write(path: Path, content: bytes) -> None:
    """Writes the whole file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".vaultgen-{os.getpid()}.tmp")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
