"""Reads `vaultgen.toml`, and says what is wrong with it."""

import math
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from vaultgen.environment.resources import TEMPLATES
from vaultgen.errors import InputError, did_you_mean
from vaultgen.obsidian.text import name_problem, one_line
from vaultgen.settings import (
    SETTINGS_FILE,
    Costs,
    CourseSettings,
    DataSettings,
    EvaluationSettings,
    MetricName,
    ModelSettings,
    Settings,
    is_template,
)

MAX_FOLDS = 20
MAX_CANDIDATES = 100
SYNC_ADVICE = (
    'Obsidian Sync carries that file only with "Sync all other types": turn that on for each '
    "device, or copy the file from where the vault was built."
)

# What a key takes: a test of the value, and the words for it.
Rule = tuple[Callable[[Any], bool], str]

_TEXT: Rule = (lambda v: isinstance(v, str) and v.strip() != "", 'text in quotes, such as "abc"')
_NAME: Rule = (lambda v: isinstance(v, str | int | float), 'a name in quotes, such as "abc"')
_NAMES: Rule = (
    lambda v: isinstance(v, list) and all(type(name) in (str, int) for name in v),
    'a list of names in quotes, such as ["id"]',
)
_FLAG: Rule = (lambda v: isinstance(v, bool), "true or false, without quotes")
_TABLE: Rule = (lambda v: isinstance(v, dict), "a table of keys and values")
_SHARE: Rule = (
    lambda v: type(v) in (float, int) and 0 < v <= 1,
    "a share above 0 and at most 1, such as 0.9",
)


def _whole(low: int, high: int) -> Rule:
    return lambda v: type(v) is int and low <= v <= high, f"a whole number from {low} to {high:,}"


def _one_of(*options: str) -> Rule:
    return lambda v: v in options, "one of " + ", ".join(f'"{option}"' for option in options)


_TOP = {
    "seed": _whole(0, 2**32 - 1),
    **dict.fromkeys(("data", "evaluation", "course", "models"), _TABLE),
}
_DATA: dict[str, Rule] = {
    **dict.fromkeys(("source", "test_source", "encoding"), _TEXT),
    "names": (
        lambda v: isinstance(v, dict) and all(map(_TEXT[0], v.values())),
        'labels with their names, all in quotes: { "1" = "good", "2" = "bad" }',
    ),
    **dict.fromkeys(("target", "positive", "sheet", "group", "order_by"), _NAME),
    **dict.fromkeys(("drop", "categorical", "numeric", "text"), _NAMES),
    "missing": (
        lambda v: all(map(_NAMES[0], v.values() if isinstance(v, dict) else [v])),
        'a list in quotes, such as ["-999"], or a list by column: { "blood sugar" = ["0"] }',
    ),
    **dict.fromkeys(("header", "day_first", "publish_rows"), _FLAG),
    "decimal": _one_of(".", ","),
    "test_size": (
        lambda v: type(v) is float and 0 < v < 1,
        "a share between 0 and 1, such as 0.25",
    ),
    "folds": _whole(2, MAX_FOLDS),
    "repeats": _whole(1, 100),
}
_EVALUATION: dict[str, Rule] = {
    "metric": _one_of("auto", *(name for kind in get_args(MetricName) for name in get_args(kind))),
    "model": _TEXT,
    **dict.fromkeys(("target_precision", "target_recall"), _SHARE),
    "costs": (
        lambda v: (
            isinstance(v, dict)
            and v.keys() == {"miss", "false_alarm"}
            and all(type(cost) in (int, float) and 0 < cost < 1e15 for cost in v.values())
        ),
        "two numbers above 0, without quotes: { miss = 5, false_alarm = 1 }",
    ),
}
_COURSE: dict[str, Rule] = {
    "solutions": _FLAG,
    "exercise_seed": _whole(0, 2**32 - 1),
    "lessons": (
        lambda v: isinstance(v, list) and all(map(_TEXT[0], v)),
        'a list of titles and templates in quotes, such as ["ROC Curve", "Trees.md.j2"]',
    ),
    "python": (
        lambda v: (
            isinstance(v, dict)
            and all(is_template(key) and str(file).endswith(".py") for key, file in v.items())
        ),
        'templates with their Python files, all in quotes: { "Trees.md.j2" = "trees.py" }',
    ),
}
_MODEL: dict[str, Rule] = {
    "title": _TEXT,
    "estimator": _TEXT,
    "params": _TABLE,
    "scale": (lambda v: v == "auto" or isinstance(v, bool), '"auto", true or false'),
    "preprocess": _FLAG,
    "max_rows": _whole(10, 10**9),
    "search": (
        lambda v: (
            isinstance(v, dict)
            and all(isinstance(values, list) and values for values in v.values())
            and math.prod(map(len, v.values())) <= MAX_CANDIDATES
        ),
        f"a list of values for each parameter, in at most {MAX_CANDIDATES} combinations: "
        "{ n_neighbors = [1, 5, 15] }",
    ),
}
_SECTIONS = {"data": _DATA, "evaluation": _EVALUATION, "course": _COURSE, "models.NAME": _MODEL}


def rule_for(key: str) -> Rule:
    """What a key accepts, in whichever table it belongs."""
    return (_TOP | _DATA | _MODEL)[key]


def default_text(table: bool = False, texts: bool = False) -> str:
    """The settings file of a new vault. A `table` and `texts` each bring one more model."""
    names = [SETTINGS_FILE, *["table_models.toml"] * table, *["text_models.toml"] * texts]
    return "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def default_models(table: bool = False, texts: bool = False) -> dict[str, dict[str, Any]]:
    models: dict[str, dict[str, Any]] = tomllib.loads(default_text(table, texts))["models"]
    return models


def read_text(vault: Path) -> str | None:
    """The settings file's text, or None if the vault has none yet."""
    path = vault / SETTINGS_FILE
    for place in filter(Path.is_file, (vault, *vault.parents)):
        raise InputError(f"{place} is a file. Name a folder for the vault.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again, encoded as UTF-8.") from None


def read_settings(vault: Path) -> Settings:
    """The settings of a vault that exists."""
    text = read_text(vault)
    if text is None:
        raise InputError(
            f"{vault.absolute()} has no {SETTINGS_FILE}. Name the vault's folder, or create the "
            f"vault with `vaultgen build`. Is it a synced copy? {SYNC_ADVICE}"
        )
    return parse_settings(text, vault)


def parse_settings(text: str, vault: Path) -> Settings:
    try:
        return _settings(_toml(text), vault)
    except InputError as error:
        raise InputError(f"{vault / SETTINGS_FILE}: {error}") from None


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip(" \t\r") if place else ""
        remedy = (
            "Text needs straight quotes, true and false are lower case, and a key appears once."
        )
        if "\\" in line:
            remedy = "Write a path with / between its folders, or put it in 'single quotes'."
        elif "\xa0" in line:
            remedy = "The line has a no-break space, as copied text may. Type its spaces again."
        elif line.startswith("```"):
            remedy = "Remove the ``` lines around the settings."
        quoted = f"\n    {line}" if line else ""
        raise InputError(f"this is not valid TOML. {error}.{quoted}\n{remedy}") from None


def _settings(top: dict[str, Any], vault: Path) -> Settings:
    _check(top, _TOP, "")
    data = _check(top.get("data", {}), _DATA, "data.")
    evaluation = _evaluation(_check(top.get("evaluation", {}), _EVALUATION, "evaluation."))
    names: dict[str, Any] = {
        key: tuple(map(str, value)) if _DATA[key] is _NAMES else str(value)
        for key, value in data.items()
        if _DATA[key] in (_NAME, _NAMES)
    }
    if isinstance(missing := data.get("missing"), dict):
        names["missing"] = {column: _markers(marks) for column, marks in missing.items()}
    elif missing is not None:
        names["missing"] = _markers(missing)
    for label, name in data.get("names", {}).items():
        if name.casefold().split() == str(data.get("positive", "")).casefold().split():
            names["positive"] = label  # So that no result is keyed on a name.
    course = _course(_check(top.get("course", {}), _COURSE, "course."))
    seed = top.get("seed", 42)
    settings = Settings(vault, seed, DataSettings(**data | names), evaluation, (), course)
    defaults = default_models(table=True, texts=True)
    models = tuple(
        _model(name, table, defaults.get(name, {}))
        for name, table in top.get("models", default_models(settings.on_table)).items()
    )
    _check_models(models, evaluation)
    return replace(settings, models=models)


def _markers(written: list[str | int]) -> tuple[str, ...]:
    return tuple(str(marker).strip() for marker in written)


def _evaluation(table: dict[str, Any]) -> EvaluationSettings:
    if "costs" in table:
        table = table | {"costs": Costs(**table["costs"])}
    elif table.get("metric") == "cost":
        raise InputError(
            '`evaluation.metric` is "cost", but no costs are given. Add them below it, such as '
            "costs = { miss = 5, false_alarm = 1 }."
        )
    return EvaluationSettings(**table)


def _course(table: dict[str, Any]) -> CourseSettings:
    def tidy(name: str) -> str:
        name = name.strip()
        return posixpath.normpath(name.replace("\\", "/")) if is_template(name) else one_line(name)

    lessons = tuple(map(tidy, table["lessons"])) if "lessons" in table else None
    python = {tidy(template): file for template, file in table.get("python", {}).items()}
    return replace(CourseSettings(**table), lessons=lessons, python=python)


def _check(table: dict[str, Any], rules: Mapping[str, Rule], prefix: str) -> dict[str, Any]:
    faults = []
    for key, value in table.items():
        if key not in rules:
            faults.append(f"unknown key `{prefix}{key}`. {_hint(key, rules)}")
        elif not rules[key][0](value):
            faults.append(f"`{prefix}{key}` is {value!r}, but must be {rules[key][1]}.")
    if faults:
        raise InputError("\nAlso: ".join(faults))
    return table


def _hint(key: str, known: Iterable[str]) -> str:
    if key in _TOP:
        return "It belongs at the top of the file, above every [table]."
    for section, rules in _SECTIONS.items():
        if key in rules and f"{key}s" not in known:
            return f"It belongs under [{section}]."
    aside = " An estimator's own parameters go in `params = { ... }`." if known is _MODEL else ""
    return did_you_mean(key, known) + aside


def _model(name: str, table: object, default: Mapping[str, Any]) -> ModelSettings:
    if not isinstance(table, dict):
        raise InputError(f"`models.{name}` must be a table, headed [models.{name}].")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name) or name == "auto":
        raise InputError(
            f"[models.{name}] needs another name: up to 40 letters, digits, _ or -, and not "
            "`auto`. The note's name goes in `title`."
        )
    _check(table, _MODEL, f"models.{name}.")
    if "estimator" not in table:
        table = {**default, **table}
    elif table["estimator"] == default.get("estimator"):
        table = {"title": default["title"], **table}
    if "estimator" not in table:
        raise InputError(
            f"[models.{name}] has no `estimator`. Add one, such as "
            'estimator = "sklearn.tree.DecisionTreeClassifier".'
        )
    keys: dict[str, Any] = {**table, "title": one_line(table.get("title", name))}
    model = ModelSettings(name, **keys)
    if problem := name_problem(model.title):
        raise InputError(f"`models.{name}.title` names a note, so it {problem}.")
    return model


def _check_models(models: tuple[ModelSettings, ...], evaluation: EvaluationSettings) -> None:
    if not models:
        raise InputError("[models] is empty. Keep at least one [models.NAME] table.")
    for key in ("name", "title"):
        seen: dict[str, str] = {}
        for model in models:
            other = seen.setdefault(getattr(model, key).casefold(), model.name)
            if other != model.name:
                raise InputError(
                    f"[models.{other}] and [models.{model.name}] have the same {key}. Change one."
                )
    names = ["auto", *(model.name for model in models)]
    if evaluation.model not in names:
        raise InputError(
            f"`evaluation.model` is {evaluation.model!r}, but no [models.NAME] table has that "
            "name. " + did_you_mean(evaluation.model, names)
        )
