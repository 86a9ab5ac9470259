"""A note's leading YAML, read and written as Obsidian does."""

import pickle
import re
import sys
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import yaml

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)", re.S | re.M)

_TAG = "tag:yaml.org,2002:"
# Obsidian reads YAML 1.2, where `no`, `12:30` and dates are text. PyYAML's own rules are 1.1.
_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)",
}


class PropertiesError(ValueError):
    """The properties are not a YAML mapping."""


class Written:
    """A number that prints as it was written: 01234, or 1.10."""

    text: str

    def __str__(self) -> str:
        return self.text


class _WrittenInt(Written, int):
    pass


class _WrittenFloat(Written, float):
    pass


class _Loader(SafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise PropertiesError("a property is given twice")
        return mapping


class _LiteralLoader(_Loader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        value = super().construct_object(node, deep)
        if type(value) in (int, float):
            value = _WrittenInt(value) if isinstance(value, int) else _WrittenFloat(value)
            value.text = node.value
        return value


class _Dumper(yaml.SafeDumper):
    """Quotes what either YAML version would misread, but leaves dates bare, as Obsidian does."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [rule for rule in rules if rule[0] != _TAG + "timestamp"]
        for first, rules in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if style == "'" else style

    def ignore_aliases(self, data: object) -> bool:
        return True


for _name, _pattern in _SCALARS.items():
    for _side in (_Loader, _Dumper):
        _side.add_implicit_resolver(_TAG + _name, re.compile(rf"(?:{_pattern})\Z"), None)
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value))
_Dumper.add_representer(type(None), lambda dumper, _: dumper.represent_scalar(_TAG + "null", ""))


def split_note(text: str) -> tuple[str | None, str]:
    """The raw YAML (None if there is none) and the body, with LF line ends and no BOM."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    match = FRONT_MATTER.match(text)
    return (match[1], text[match.end() :]) if match else (None, text)


def parse_properties(raw: str | None, *, to_show: bool = False) -> dict[str, object]:
    """The properties in their order. Dates stay text, so they are written back unchanged.

    With `to_show`, numbers are `Written`, and cannot be dumped again.
    """
    try:
        loaded = yaml.load(raw or "", _LiteralLoader if to_show else _Loader)
    except yaml.MarkedYAMLError as error:
        place = f" on line {error.problem_mark.line + 2}" if error.problem_mark else ""
        raise PropertiesError(f"{error.problem}{place}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise PropertiesError(str(error)) from error
    if loaded is None:
        return {}
    if not isinstance(loaded, dict):
        raise PropertiesError("expected lines of the form `name: value`")
    return {str(key): value for key, value in loaded.items()}


def join_note(properties: Mapping[str, object], body: str) -> str:
    """The inverse of `split_note` and `parse_properties`."""
    return f"---\n{dump_yaml(properties)}---\n{body}" if properties else body


def dump_yaml(values: Mapping[str, object]) -> str:
    """YAML as Obsidian writes it, in a note's properties or in a Base."""
    return _dumped(pickle.dumps(dict(values)))


@lru_cache(maxsize=500)  # Under `--watch`, most notes keep their properties from build to build.
def _dumped(pickled: bytes) -> str:
    values = pickle.loads(pickled)
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)
