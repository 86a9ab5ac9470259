"""Evaluates the common part of the Bases formula language.

Python's parser reads the formula after its words and signs are respelled; nothing is executed.
"""

import ast
import json
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import islice
from typing import Any

from vaultgen.site.base_files import FileLink, Files
from vaultgen.site.catalog import Page

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|&&|\|\||!(?!=)|\n|\b[^\W\d]\w*""")
_SIGNS = {"&&": " and ", "||": " or ", "!": "~", "\n": " "}
_CONSTANTS = {"true": True, "false": False, "null": None}
_OPERATORS: dict[type, Callable[[Any, Any], object]] = {
    ast.Add: lambda a, b: (
        _text(a) + _text(b) if isinstance(a, str) or isinstance(b, str) else a + b
    ),
    ast.Sub: operator.sub,
    ast.Mult: lambda a, b: float(a) * float(b),
    ast.Div: lambda a, b: a / b if b or b is None else a * math.inf,
    ast.Mod: math.fmod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# A method takes its receiver as the first argument.
_FUNCTIONS: dict[str, Callable[..., object]] = {
    "if": lambda condition, then, otherwise=None: then if condition else otherwise,
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "max": max,
    "min": min,
    "number": float,
    "round": lambda x, digits=0: math.floor(x * 10.0**digits + 0.5) / 10.0**digits,
    "toFixed": lambda x, digits=0: _fixed(x, min(int(digits), 100)),
    "toString": lambda value: None if value is None else _text(value),
    "lower": str.lower,
    "trim": str.strip,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "list": lambda value: value if isinstance(value, list) else [value] * (value is not None),
    "unique": lambda values: [item for at, item in enumerate(values) if item not in values[:at]],
    "asFile": lambda link: link,
    "asLink": lambda file: file,
    "contains": lambda values, wanted: _contains(values, wanted),
    "containsAny": lambda values, *wanted: any(_contains(values, item) for item in wanted),
    "containsAll": lambda values, *wanted: all(_contains(values, item) for item in wanted),
    "isEmpty": lambda value: value in (None, "", []),
    "join": lambda values, separator: separator.join(map(_text, values)),
    "hasTag": lambda file, *tags: any(_within(own, t) for own in file.page.tags for t in tags),
    "hasProperty": lambda file, name: name in file.page.properties,
}


class UnsupportedError(Exception):
    """Base syntax that the site cannot evaluate; the message is that syntax."""


@dataclass(frozen=True, slots=True)
class Row:
    """One note, as a base's formulas see it."""

    page: Page
    formulas: Mapping[str, object]
    files: Files
    this: Page | None  # The note that embeds the Base, or else the Base itself.

    def column(self, name: str) -> object:
        """The value under a name in `order` or `sort`, where spaces need no quoting."""
        scope, _, key = name.partition(".")
        if scope in ("file", "formula", "note") and key:
            return self._field(scope, key)
        return self._field("note", name)

    def passes(self, rule: object) -> bool:
        """Whether a filter keeps the note. It raises only if that depends on unsupported syntax."""
        if not isinstance(rule, dict | list):
            return rule is None or bool(_evaluate(rule, self._is_true))
        if isinstance(rule, list):
            raise UnsupportedError("a bare list of filters")
        return _decide(rule.items(), lambda item: self._passes_group(*item), by=False)

    def _passes_group(self, join: str, parts: object) -> bool:
        if join not in ("and", "or", "not") or not isinstance(parts, list):
            raise UnsupportedError(f"the filter under {join}")
        return _decide(parts, self.passes, by=join != "and") != (join == "not")

    def _is_true(self, node: ast.expr) -> bool:
        match node:
            case ast.BoolOp(sign, operands):
                return _decide(operands, self._is_true, by=isinstance(sign, ast.Or))
            case ast.UnaryOp(ast.Invert(), operand):
                return not self._is_true(operand)
        return bool(self._value(node))

    def _value(self, node: ast.expr) -> object:
        match node:
            case ast.Constant(value):
                return value
            case ast.List(items):
                return [self._value(item) for item in items]
            case ast.Name("_file"):
                return self.files.link_to(self.page)
            case ast.Name("_this") | ast.Attribute(ast.Name("_this"), "_file") if self.this:
                return self.files.link_to(self.this)
            case ast.Name(name) if name != "_this":
                return _CONSTANTS.get(name[1:], self._field("note", name[1:]))
            case ast.Attribute(ast.Name("_this"), key) if self.this:
                return replace(self, page=self.this)._field("note", key[1:])
            case ast.Attribute(
                ast.Attribute(ast.Name("_this"), "_file" | "_note" as scope), key
            ) if self.this:
                return replace(self, page=self.this)._field(scope[1:], key[1:])
            case ast.Attribute(ast.Name("_file" | "_formula" | "_note" as scope), key):
                return self._field(scope[1:], key[1:])
            case ast.Subscript(ast.Name("_formula" | "_note" as scope), ast.Constant(str(key))):
                return self._field(scope[1:], key)
            case ast.Attribute(owner, "_length"):
                return _apply(len, self._value(owner))
            case ast.UnaryOp(ast.Invert(), operand):
                return not self._value(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return _apply(operator.neg, self._value(operand))
            case ast.BoolOp(sign, operands):
                # As in JavaScript, the result is the operand that decides.
                values, decides = map(self._value, operands[:-1]), isinstance(sign, ast.Or)
                found = [*islice((value for value in values if bool(value) == decides), 1)]
                return found[0] if found else self._value(operands[-1])
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in _OPERATORS
            ):
                return _apply(_OPERATORS[type(op)], self._value(left), self._value(right))
            case ast.Call(ast.Attribute(ast.Name("_file"), "_inFolder"), [folder]):
                return self._in_folder(str(self._value(folder)))
            case ast.Call(ast.Attribute(ast.Name("_file"), "_hasLink"), [target]):
                return self._link(self._value(target)) in self.files.links(self.page)
            case ast.Call(ast.Name("_link"), [_] | [_, _] as arguments):
                return self._link(*map(self._value, arguments))
            case ast.Call(ast.Attribute(owner, name), arguments) if name[1:] in _FUNCTIONS:
                return _apply(_FUNCTIONS[name[1:]], *map(self._value, [owner, *arguments]))
            case ast.Call(ast.Name(name), arguments) if name[1:] in _FUNCTIONS:
                return _apply(_FUNCTIONS[name[1:]], *map(self._value, arguments))
        raise SyntaxError

    def _field(self, scope: str, key: str) -> object:
        if scope == "note":
            return self.files.with_links(self.page.properties.get(key), self.page.path)
        if scope == "formula" and key in self.formulas:
            return _evaluate(self.formulas[key], self._value)
        if scope == "file" and (value := self.files.field(self.page, key)) is not None:
            return value
        raise UnsupportedError(f"{scope}.{key}")

    def _link(self, target: object, label: object = None) -> FileLink | None:
        if target is None or isinstance(target, FileLink):
            return target
        name = _text(target).removeprefix("[[").removesuffix("]]")
        return self.files.link(name + (f"|{_text(label)}" if label else ""), self.page.path)

    def _in_folder(self, folder: str) -> bool:
        own, outer = self.page.path.split("/")[:-1], self.files.outer_folders
        return not folder.strip("/") or any(
            _within("/".join([*outer[start:], *own]), folder) for start in range(len(outer) + 1)
        )


def _evaluate(formula: object, read: Callable[[ast.expr], object]) -> object:
    try:
        return read(_parse(str(formula)))
    except (SyntaxError, RecursionError) as error:
        raise UnsupportedError(str(formula)) from error


def _decide(parts: Iterable[Any], test: Callable[[Any], bool], *, by: bool) -> bool:
    """The `or` of the parts if `by` is true, and else their `and`, in three-valued logic.

    One part that gives `by` decides, whatever the unsupported parts would give.
    """
    unknown = None
    for part in parts:
        try:
            if test(part) == by:
                return by
        except (UnsupportedError, SyntaxError) as error:
            unknown = unknown or error
    if unknown:
        raise unknown
    return not by


@lru_cache(maxsize=256)
def _parse(formula: str) -> ast.expr:
    def respell(token: re.Match[str]) -> str:
        # The underscore keeps `if` and a property called `class` from being keywords.
        return token[0] if token[0][0] in "\"'" else _SIGNS.get(token[0], "_" + token[0])

    return ast.parse(_TOKEN.sub(respell, formula).strip(), mode="eval").body


def _apply(function: Callable[..., object], *arguments: object) -> object:
    """Calls a function of the language. A missing property or a wrong type gives None."""
    try:
        return function(*arguments)
    except (TypeError, ValueError, AttributeError, ArithmeticError):
        return None


def _contains(values: Any, wanted: object) -> bool:
    """A link contains only a link to the same file, whatever their words."""
    both_links = isinstance(values, FileLink) and isinstance(wanted, FileLink)
    return values == wanted if both_links else wanted in values


def _text(value: object) -> str:
    """A value as text, spelt as JavaScript would."""
    if isinstance(value, list):
        return ",".join(map(_text, value))
    if isinstance(value, float) and (value == 0 or 1e-6 <= abs(value) < 1e21):
        return f"{Decimal(repr(value)).normalize():zf}"
    if value is None or isinstance(value, bool | float):
        return json.dumps(value).replace("e-0", "e-")
    return str(value)


def _fixed(value: float, digits: int) -> str:
    """JavaScript's `toFixed`, which rounds an exact half away from zero, unlike Python."""
    exact = Context(prec=500, rounding=ROUND_HALF_UP)
    return f"{exact.quantize(Decimal(value + 0), Decimal(10) ** -digits):f}"


def _within(name: str, ancestor: str) -> bool:
    return f"{name.lower()}/".startswith(ancestor.lower().strip("#/") + "/")
