"""A model's settings as lines of TOML that can be pasted back, and published."""

import posixpath
import re
from collections.abc import Mapping

import tomlkit

from vaultgen.settings import ModelSettings

HIDDEN = "…/"
_OUTSIDE = re.compile(r"(?:[A-Za-z]:)?/|~[^/]*/|\.\./")


def settings_lines(model: ModelSettings) -> tuple[str, ...]:
    """The model's settings that are not defaults, and always its estimator, as lines of TOML."""
    usual = ModelSettings(model.name, model.title, "")
    lines = []
    for key, value in vars(model).items():
        if isinstance(value, Mapping):
            lines += [_line([key, name], inner) for name, inner in value.items()]
        elif value != getattr(usual, key):
            lines.append(_line([key], value))
    return tuple(lines)


def table_of(name: str, title: str, lines: tuple[str, ...]) -> str:
    """The whole `[models.NAME]` table."""
    return "\n".join([f"[models.{name}]", f"title = {tomlkit.string(title).as_string()}", *lines])


def _line(keys: list[str], value: object) -> str:
    return f"{tomlkit.key(keys).as_string()} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_line([key], inner) for key, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return tomlkit.item(_without_folders(value) if isinstance(value, str) else value).as_string()


def _without_folders(text: str) -> str:
    """The text, with the folders hidden if it is a path outside the vault."""
    path = posixpath.normpath(text.replace("\\", "/"))
    return HIDDEN + posixpath.basename(path) if _OUTSIDE.match(path) else text
