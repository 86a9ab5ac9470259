"""Matches the columns that the settings name with the table's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vaultgen.data.table.labels import find_target
from vaultgen.data.table.raw import RawTable
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def resolve_columns(table: RawTable, settings: DataSettings) -> tuple[str, DataSettings]:
    """The target, and the settings with every column under the name that the table gives it."""
    target = table.names[find_target(table.names, settings.target or table.target)]
    found: dict[str, Any] = {}
    for key in ("group", "order_by"):
        if (written := getattr(settings, key)) is not None:
            found[key] = table.find(written, key).name
    if target in found.values():
        raise InputError(
            f"`{target}` is the target, so it cannot be `group` or `order_by`. Remove that key."
        )
    keys: dict[str, str] = {}
    for key in ("drop", "categorical", "numeric", "text"):
        found[key] = tuple(table.find(written, key).name for written in getattr(settings, key))
        for name in found[key]:
            if name == target and key != "categorical":
                raise InputError(f"`{name}` is the target. Take it out of `{key}`.")
            if keys.setdefault(name, key) != key:
                raise InputError(f"`{name}` is in both `{keys[name]}` and `{key}`. Keep one.")
    if isinstance(marks := settings.missing, Mapping):
        found["missing"] = {table.find(name, "missing").name: marks[name] for name in marks}
    return target, replace(settings, **found)
