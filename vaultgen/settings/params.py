"""A model's plain parameters as properties of its note, and edits of those as settings."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from vaultgen.errors import InputError
from vaultgen.settings import SETTINGS_FILE, ModelSettings
from vaultgen.settings.config import parse_settings

PARAM = "param_"

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_WORD = re.compile(r"[\w+-]*")  # No path, import or expression.
_SHARE_OR_COUNT = ("max_features", "max_samples")  # To scikit-learn 1.0 is "all", and 1 is "one".


class ParamEdit(NamedTuple):
    """A changed `param_` property in the note at `path`. A value of None means "not set"."""

    path: str
    model: str
    key: str
    was: object
    now: object

    def __str__(self) -> str:
        return f"{self.path}: {self.change()}"

    def change(self) -> str:
        now = "was removed" if self.now is None else f"is {_as_json(self.now)}"
        return f"{PARAM}{self.key} {now}"


def param_properties(model: ModelSettings) -> dict[str, object]:
    """The `param_` properties of a model's note: its plain parameters that no `search` sets."""
    return {
        PARAM + key: value
        for key, value in model.params.items()
        if _is_plain(value) and key not in model.search
    }


def as_typed(value: object) -> object:
    """The value that a property means. Obsidian stores a number in a new property as text."""
    if not isinstance(value, str):
        return None if value == [] else value
    text = value.strip().replace("−", "-")
    if _NUMBER.fullmatch(text):
        return int(text) if text.lstrip("+-").isdigit() and len(text) < 20 else float(text)
    return {"": None, "true": True, "false": False}.get(text.lower(), text)


def same_value(one: object, other: object) -> bool:
    """Whether two values mean the same. Obsidian writes 1.0 as 1, but true is not 1."""
    one, other = as_typed(one), as_typed(other)
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def with_params(
    text: str, vault: Path, edits: Sequence[ParamEdit]
) -> tuple[str, list[tuple[ParamEdit, str]]]:
    """The settings' text with the edits made, and each edit that the file overrules, with why."""
    overruled = []
    for edit in edits:
        models = parse_settings(text, vault).models
        model = next((model for model in models if model.name == edit.model), None)
        saved = param_properties(model).get(PARAM + edit.key) if model else None
        if model and same_value(saved, edit.now):
            continue
        if model and same_value(saved, edit.was):
            _check(edit, model)
            text = _verified(text, _with_edit(text, models, model, edit), vault, edit)
        else:
            theirs = "no longer sets it" if saved is None else f"now says {_as_json(saved)}"
            overruled.append((edit, f"{SETTINGS_FILE} changed too, and wins: it {theirs}"))
    return text, overruled


def _check(edit: ParamEdit, model: ModelSettings) -> None:
    """Raises InputError for an edit that a property may not make."""
    if not edit.key.isidentifier():
        fault = "that is no parameter's name. Each stands once, spelt as in Python"
    elif edit.key in model.search:
        fault = f"`search` in {SETTINGS_FILE} chooses that parameter. Remove one of the two"
    elif isinstance(edit.now, str) and _NUMBER.fullmatch(edit.now.replace(",", ".", 1)):
        fault = "a number here has a decimal point, and no commas"
    elif edit.now == "None":
        fault = "None cannot be set. Delete the property, and the estimator's default holds"
    elif isinstance(edit.now, bytes):
        fault = "that line is not valid YAML"
    elif _may_mean_all(edit):
        fault = f"that could mean one or all, as Obsidian saves 1.0 as 1. Say it in {SETTINGS_FILE}"
    elif edit.now is not None and not _is_word(edit.now):
        fault = f"a property takes a number, true, false or one word. Use {SETTINGS_FILE} for more"
    # A pipeline runs the pickles that it finds in its `memory` folder.
    elif edit.key.endswith("memory") or not _is_plain(model.params.get(edit.key, 0)):
        fault = f"that parameter can only be set in {SETTINGS_FILE}"
    else:
        return
    raise InputError(f"{edit}, but {fault}.")


def _may_mean_all(edit: ParamEdit) -> bool:
    """Whether a 1 could be a count or a share. An earlier number there would tell which."""
    bare_one = type(edit.now) is int and edit.now == 1
    return bare_one and edit.key.endswith(_SHARE_OR_COUNT) and not isinstance(edit.was, int | float)


def _with_edit(
    text: str, models: Sequence[ModelSettings], model: ModelSettings, edit: ParamEdit
) -> str:
    import tomlkit

    if "models" not in tomlkit.parse(text):  # One table alone would drop the other defaults.
        text = text.rstrip("\n") + "\n" + "".join(f"\n[models.{each.name}]\n" for each in models)
    document: Any = tomlkit.parse(text)
    table = document["models"][model.name]
    if "params" not in table:
        defaults = tomlkit.inline_table()
        defaults.update(model.params)
        table["params"] = defaults
    value = edit.now
    if isinstance(model.params.get(edit.key), float) and type(value) is int and value in (0, 1):
        value = float(value)  # A share stays a share.
    if value is None:
        del table["params"][edit.key]
    else:
        table["params"][edit.key] = value
    if isinstance(params := table["params"], tomlkit.items.InlineTable):
        table["params"] = _respaced(params.as_string())
    return tomlkit.dumps(document)


def _verified(old: str, new: str, vault: Path, edit: ParamEdit) -> str:
    """Returns `new`, unless the edit has removed a comment or brought a default back."""
    params = next(m.params for m in parse_settings(new, vault).models if m.name == edit.model)
    if old.count("#") != new.count("#") or not same_value(params.get(edit.key), edit.now):
        raise InputError(f"{edit}, but that cannot be saved. Do the same in {SETTINGS_FILE}.")
    return new


def _respaced(inline: str) -> object:
    """An inline table with even spaces, which tomlkit does not keep when a key comes or goes."""
    import tomlkit

    table: Any = tomlkit.value(inline)
    if "#" in inline or not all(_is_plain(value) for value in table.unwrap().values()):
        return table
    pairs = (f"{tomlkit.key(k).as_string()} = {table.item(k).as_string()}" for k in table)
    return tomlkit.value(f"{{ {', '.join(pairs)} }}" if table else "{}")


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))


def _is_word(value: object) -> bool:
    return bool(_WORD.fullmatch(value)) if isinstance(value, str) else _is_plain(value)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda _: "…")[:80]
