"""Evaluates a live value. It has names, indexes and filters, and so can run no code."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from numbers import Integral, Real
from types import SimpleNamespace as Record
from typing import Any

from vaultgen.blocks.messages import for_span, warning
from vaultgen.blocks.reading import NAME
from vaultgen.errors import did_you_mean
from vaultgen.evaluation.parameter_names import parameter_hint
from vaultgen.notes import formats
from vaultgen.notes.quotable import LazyRecord

_STEP = re.compile(r"""\.([\w-]+)|\[\s*(-?\d{1,6})\s*\]|\[\s*["']([^"']*)["']\s*\]""")
_FILTER = re.compile(r"""\s*\|\s*(\w+)(?:\(((?:"[^"]*"|'[^']*'|[^()"'])*)\))?""")
_EXPRESSION = re.compile(rf"({NAME})((?:{_STEP.pattern})*)(?P<filters>(?:{_FILTER.pattern})*)")
_MOST_DIGITS = 15

_FILTERS: dict[str, Callable[..., Any]] = {
    **{name: each for name, each in formats.FILTERS.items() if name != "py"},
    # The plainest of Jinja's own, which templates have too.
    "round": lambda value, digits=0: formats.rate(value, digits),
    "length": len,
    "min": min,
    "max": max,
}
_OF_ONE_NUMBER = ("rate", "pct", "num", "round")  # Given a list, they format each of its items.


class _Mistake(Exception):
    """Its message takes the value's place."""


async def text_of(expression: str, roots: LazyRecord) -> str:
    """What the value's span shows: the value, or a warning that says what is wrong."""
    try:
        parsed = _EXPRESSION.fullmatch(expression)
        if parsed is None:
            raise _Mistake("write a name and perhaps a filter, as in knn15.accuracy | pct")
        value, path = await roots.get(parsed[1]), parsed[1]
        for step in _STEP.finditer(parsed[2]):
            value = await _step(value, step[1] or step[2] or step[3] or "", path)
            path += step[0]
        filters = [found.groups("") for found in _FILTER.finditer(parsed["filters"])]
        if not filters or filters[0][0] != "length":
            _refuse_records(value, path)
        if not filters or filters[0][0] == "series":
            value = _each(value, _as_written if ".params" in path else _by_default)
        for name, arguments in filters:
            value = _filtered(value, name, arguments)
        written = _each(value, _by_default)
        is_interval = isinstance(written, list) and ".interval" in path
        return for_span(" to ".join(written) if is_interval else _joined(written))
    except _Mistake as mistake:
        return warning(str(mistake))


def first_name(expression: str) -> str:
    """The value of a block that it quotes: `recall` in `knn[0].recall | pct`."""
    parsed = _EXPRESSION.fullmatch(expression)
    steps = _STEP.finditer(parsed[2] if parsed else "")
    return next(filter(None, (step[1] or step[3] for step in steps)), "")


async def _step(value: Any, key: str, path: str) -> Any:
    if isinstance(value, list | tuple):
        if re.fullmatch(r"-?\d{1,6}", key) and -len(value) <= int(key) < len(value):
            return value[int(key)]
        raise _Mistake(f"{path} is a list of {len(value)}, counted from 0. Start with {path}[0]")
    names = _fields(value)
    if key not in names and key.isdecimal():
        raise _Mistake(f"{path} is no list. Leave out [{key}]")
    if key not in names:
        hint = parameter_hint if path.endswith(".params") else did_you_mean
        raise _Mistake(f"{path} has no {key}. {hint(key, names) if names else ''}")
    return await value.get(key) if isinstance(value, LazyRecord) else names[key]


def _fields(value: object) -> Mapping[str, Any]:
    """Only records have parts that can be named, so no attribute of Python's is ever reached."""
    if isinstance(value, LazyRecord):
        return value.fields
    return vars(value) if isinstance(value, Record) else value if isinstance(value, dict) else {}


def _refuse_records(value: object, path: str) -> None:
    if isinstance(value, list | tuple) and value:
        _refuse_records(value[0], f"{path}[0]")
    elif names := _fields(value):
        example = "accuracy" if "accuracy" in names else next(iter(names))
        raise _Mistake(f"say which value, as in {path}.{example}")


def _filtered(value: Any, name: str, written: str) -> Any:
    if name not in _FILTERS:
        raise _Mistake(f"there is no filter {name}. {did_you_mean(name, _FILTERS)}")
    try:
        arguments = list(_arguments(written))
        if name in _OF_ONE_NUMBER:
            return _each(value, lambda number: _FILTERS[name](number, *arguments))
        return _FILTERS[name](value, *arguments)
    except (TypeError, ValueError, SyntaxError):
        called = f"{name}({written})" if written else name
        raise _Mistake(f"the filter {called} does not suit this value") from None


def _arguments(written: str) -> Iterator[int | str]:
    for argument in ast.literal_eval(f"[{written}]"):
        if not (isinstance(argument, str) or argument in range(_MOST_DIGITS + 1)):
            raise ValueError(argument)
        yield argument


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, list | tuple):
        return [_each(item, change) for item in value]
    return change(value)


def _by_default(value: Any) -> str:
    """A rate has four decimals, and a count none."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_rate = isinstance(value, Real) and not isinstance(value, Integral)
    return formats.rate(float(value)) if is_rate else formats.show(value)


def _as_written(parameter: object) -> str:
    return formats.show(str(parameter))


def _joined(value: Any) -> str:
    if not isinstance(value, list):
        return str(value)
    if any(isinstance(row, list) for row in value):
        return "; ".join(", ".join(map(_joined, _listed(row))) for row in value)
    return str(formats.series(value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
