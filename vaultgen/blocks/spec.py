"""Reads the keys of a `vaultgen` block, and says what is wrong with them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import yaml

from vaultgen.blocks.reading import NAME
from vaultgen.errors import InputError, did_you_mean
from vaultgen.evaluation.parameter_names import NAMES_A_PATH, STARTS_PROCESSES
from vaultgen.obsidian.properties import PropertiesError, parse_properties
from vaultgen.settings.config import rule_for

MAX_CHARACTERS = 4000
MAX_MODELS = 12
MAX_SHOWN = 20

_TEMPLATE_NAMES = ("date", "time", "title")  # Obsidian's templates fill these braces.
_FOR_TRAINING = ("data", "features", "model", "params", "scale", "folds", "test_size", "vary")
_FOR_PREDICTIONS = ("score", "prediction")
_WORD = re.compile(r"\w[\w +-]*")
_PYTHON_WORDS = {"None": None, "inf": math.inf}


@dataclass(frozen=True)
class BlockSpec:
    """A block's keys. None, or nothing, stands for the default."""

    name: str | None = None
    data: str | None = None
    target: str | None = None
    positive: str | None = None
    features: tuple[str, ...] = ()
    model: tuple[str, ...] = ("knn",)
    params: Mapping[str, Any] = field(default_factory=dict)
    scale: Literal["auto"] | bool | None = None
    seed: int | None = None
    folds: int | None = None
    test_size: float | None = None
    vary: Mapping[str, list[Any]] = field(default_factory=dict)
    predictions: str | None = None
    score: tuple[str, ...] = ()
    prediction: tuple[str, ...] = ()
    show: tuple[str, ...] = ("scores",)


def name_in(text: str) -> str | None:
    """The block's name, even if its other lines have a mistake."""
    found = re.search(rf"""^[ \t]*name[ \t]*:[ \t]*["']?({NAME})""", text, re.M | re.I)
    return found[1] if found and found[1] not in _TEMPLATE_NAMES else None


def read_spec(text: str) -> BlockSpec:
    """Raises InputError for all that can be seen without the data."""
    given = _mapping(text)
    known = [each.name for each in fields(BlockSpec)]
    for key in (key for key in given if key not in known):
        aside = " A model's own parameters go in `params: {…}`." * ("_" in key or len(key) == 1)
        raise InputError(f"There is no key `{key}`. {did_you_mean(key, known)}{aside}")
    given = {key: value for key, value in given.items() if value is not None}
    spec = BlockSpec(**{key: _read(key, value) for key, value in given.items()})

    for key in given.keys() & (_FOR_TRAINING if spec.predictions else ()):
        raise InputError(f"With `predictions` nothing is trained, so remove `{key}`.")
    for key in given.keys() & (() if spec.predictions else _FOR_PREDICTIONS):
        raise InputError(f"`{key}` names a column of a file. Name that file with `predictions`.")
    models = len(spec.model) * math.prod(map(len, spec.vary.values()))
    if (models := max(models, len(spec.score), len(spec.prediction))) > MAX_MODELS:
        raise InputError(f"It compares {models} models, and the limit is {MAX_MODELS}.")
    if len(spec.show) > MAX_SHOWN:
        raise InputError(f"It shows {len(spec.show)} things, and the limit is {MAX_SHOWN}.")
    return spec


def _mapping(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"It has more than {MAX_CHARACTERS:,} characters, the limit.")
    text = text.expandtabs(2).replace("\xa0", " ")
    try:
        given = parse_properties(text)
        # An alias repeats a value, and a few of them can fill the memory.
        if "*" in text and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise PropertiesError("a value starts with `*`. Write the value itself")
    except (PropertiesError, RecursionError, yaml.YAMLError) as error:
        # The parser counts the line above the properties too.
        fault = re.sub(r"line (\d+)$", lambda line: f"its line {int(line[1]) - 1}", str(error))
        raise InputError(
            f"It cannot be read: {fault.replace('a property', 'a key')}. Write one key to a line, "
            "with a space after the colon, as in `params: {n_neighbors: 15}`."
        ) from None
    lowered = {key.lower(): value for key, value in given.items()}  # A phone capitalises them.
    return lowered if len(lowered) == len(given) else given


def _read(key: str, value: Any) -> Any:
    match key:
        case "name":
            return _name(value)
        case "data" | "predictions":
            return _link(key, value)
        case "target" | "positive":
            return _text(key, value)
        case "params":
            return _parameters(key, value)
        case "vary":
            return _varied(value)
        case "scale" | "seed" | "folds" | "test_size":
            return _setting(key, value)
    listed = value if isinstance(value, list) else [value]
    if key in ("show", "model", "features") and isinstance(value, str):
        listed = re.split(r",(?![^()]*\))", value)  # The square brackets were left out.
    if not listed and key == "model":
        raise InputError("`model` is empty. Name one, as in `model: knn`.")
    return tuple(dict.fromkeys(_text(key, each) for each in listed))


def _name(value: object) -> str:
    if value in _TEMPLATE_NAMES:
        raise InputError(f"Obsidian's templates use the name `{value}`. Choose another.")
    if not (isinstance(value, str) and re.fullmatch(NAME, value)):
        raise InputError("`name` must be one word that starts with a letter, such as `knn15`.")
    return value


def _text(key: str, value: object) -> str:
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise InputError(f"`{key}` must be a name. Put it in quotes if it has a `:`, `[` or `{{`.")
    return str(value).strip()


def _link(key: str, value: Any) -> str:
    """A file may be written as a link, `[[flowers.csv]]`, which YAML takes for nested lists."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    return _text(key, value).removeprefix("[[").removesuffix("]]").removeprefix("#")


def _setting(key: str, value: object) -> Any:
    accepts, expected = rule_for(key)
    if not accepts(value):
        raise InputError(f"`{key}` is `{value}`, but must be {expected}.")
    return value


def _parameters(key: str, given: object) -> dict[str, Any]:
    example = "`params: {n_neighbors: 15}`" if key == "params" else "`vary: {n_neighbors: [1, 15]}`"
    if not isinstance(given, dict) or not all(re.fullmatch(r"\w+", str(name)) for name in given):
        raise InputError(
            f"Write `{key}` with a colon and a space after each name, and any list in square "
            f"brackets: {example}."
        )
    for name in map(str, given):
        if STARTS_PROCESSES.fullmatch(name):
            raise InputError(f"Remove `{name}`: vaultgen spreads the work over the cores itself.")
        if NAMES_A_PATH.fullmatch(name):
            raise InputError(f"Remove `{name}`: a note cannot name a place for a model to write.")
    return {str(name): _plain(name, value) for name, value in given.items()}


def _varied(given: object) -> dict[str, list[Any]]:
    varied = _parameters("vary", given)
    for name, values in varied.items():
        if not (isinstance(values, list) and values):
            raise InputError(f"In `vary`, `{name}` needs a list of values, such as `[1, 15]`.")
        for value in values if name == "scale" else ():
            _setting(name, value)
    return {name: list({repr(v): v for v in values}.values()) for name, values in varied.items()}


def _plain(name: str, value: object, depth: int = 0) -> Any:
    """Numbers and words, alone or in a list. A word cannot be a path."""
    if isinstance(value, list) and depth < 2:
        return [_plain(name, each, depth + 1) for each in value]
    if isinstance(value, dict) and depth < 2:
        return {str(key): _plain(name, each, depth + 1) for key, each in value.items()}
    if isinstance(value, str) and _WORD.fullmatch(value):
        return _PYTHON_WORDS.get(value, value)
    if value is None or isinstance(value, int | float):
        return value
    raise InputError(
        f"`{name}` must be a plain value: a number, a word, `true`, `false`, `None`, or a list of "
        "them in square brackets."
    )
