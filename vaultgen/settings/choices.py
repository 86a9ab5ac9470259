"""Saves the command line's choices of data in the settings' text, keeping its comments."""

import os
from dataclasses import dataclass, fields
from pathlib import Path

from vaultgen.settings import BUILT_IN_SOURCES, DataSettings
from vaultgen.settings.config import parse_settings

_KEPT_FOR_NEW_DATA = {"source", "test_size", "folds"}


@dataclass(frozen=True)
class Choices:
    """The options `--data`, `--target`, `--positive` and `--no-header`. None is "not given"."""

    data: str | None = None
    target: str | None = None
    positive: str | None = None
    header: bool | None = None


NO_CHOICES = Choices()


def with_choices(text: str, vault: Path, choices: Choices) -> str:
    """The settings' text with the choices made. New data clear the old data's keys."""
    if choices == NO_CHOICES:
        return text
    import tomlkit

    settings = parse_settings(text, vault)
    document = tomlkit.parse(text)
    table = document.setdefault("data", tomlkit.table())
    if choices.data is not None:
        source = _source(choices.data, vault)
        if settings.path(source) != settings.path(settings.data.source):
            for name in {field.name for field in fields(DataSettings)} - _KEPT_FOR_NEW_DATA:
                table.pop(name, None)
            table["source"] = source
    for name in ("target", "positive", "header"):
        if (value := getattr(choices, name)) is not None and table.get(name) != value:
            table[name] = value
    return tomlkit.dumps(document)


def _source(typed: str, vault: Path) -> str:
    """A path typed relative to the current folder, as the vault must spell it."""
    if typed in BUILT_IN_SOURCES:
        return typed
    path = Path(typed).expanduser().resolve()
    if path.drive != vault.resolve().drive:
        return path.as_posix()
    relative = Path(os.path.relpath(path, vault.resolve())).as_posix()
    return f"./{relative}" if relative in BUILT_IN_SOURCES else relative
