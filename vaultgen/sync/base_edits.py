"""Merges a Base that the user sorted, resized or extended with the newly generated one."""

from collections.abc import Iterable, Mapping
from typing import Any

from vaultgen.obsidian.properties import PropertiesError, dump_yaml, parse_properties
from vaultgen.sync.front import comments_in

_ABSENT = object()


def merge_bases(old: bytes, mine: bytes, fresh: bytes) -> bytes | None:
    """The user's Base with the changes from `old` to `fresh`. None if it does not parse.

    `old` is the generated text that `mine` stems from, and is empty if that is not known.
    """
    before, edited, new = _read(old), _read(mine), _read(fresh)
    if not edited:
        return None
    merged = _merge(before, edited, new)
    old_labels = _labels(before or edited)
    relabelled = {key for key, label in _labels(new).items() if old_labels.get(key, label) != label}
    # A column with a new label holds another metric, whose best value may be at the other end.
    for generated in _sorts(new)[:1]:
        for sort in _sorts(merged):
            if _column(sort.get("property")) in relabelled:
                sort["direction"] = generated["direction"]
    return (comments_in(mine.decode(), edited) + dump_yaml(merged)).encode()


def origin_of(mine: bytes, stamped: bytes, others: Iterable[bytes]) -> bytes:
    """The generated text that an edited Base stems from: the first that has most of its labels.

    Obsidian drops the stamp when it saves a Base, so one that arrives late seems to be current.
    """
    labels = _labels(_read(mine)).items()
    return max([stamped, *others], key=lambda text: len(_labels(_read(text)).items() & labels))


def _merge(old: Any, mine: Any, fresh: Any) -> Any:
    """Merges mappings by key and lists by item. Where both changed a value, the fresh one wins."""
    if mine == old:
        return fresh
    if fresh in (old, mine) or mine is _ABSENT or fresh is _ABSENT:
        return mine
    if type(mine) is not type(fresh):
        return mine  # The user gave this part another form, such as one filter for a list.
    if not isinstance(fresh, dict | list):
        return fresh
    old = old if type(old) is type(fresh) else type(fresh)()
    if isinstance(fresh, list):
        return list(_merge(*map(_by_identity, (old, mine, fresh))).values())
    merged = {}
    for key in mine | fresh:
        versions = [each.get(key, _ABSENT) for each in (old, mine, fresh)]
        # The items of a sort are one choice, which cannot be merged.
        merged[key] = mine[key] if key == "sort" and key in mine else _merge(*versions)
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def _by_identity(items: list[Any]) -> dict[str, Any]:
    """A list's items by what identifies them: a view's name, a filter's operator, or their text."""
    known: dict[str, Any] = {}
    for item in items:
        key = repr(item.get("name", [*item]) if isinstance(item, dict) else item)
        while key in known:
            key += " again"
        known[key] = item
    return known


def _read(content: bytes) -> dict[str, Any]:
    """The parsed Base, with the labels under bare column names. Empty if it does not parse."""
    try:
        base: dict[str, Any] = parse_properties(content.decode())
    except (PropertiesError, UnicodeDecodeError):
        return {}
    if isinstance(columns := base.get("properties"), dict):
        base["properties"] = {_column(name): value for name, value in columns.items()}
    return base


def _column(name: object) -> str:
    """Obsidian writes a note's property `score` as `note.score` too."""
    return str(name).removeprefix("note.")


def _labels(base: Mapping[str, Any]) -> dict[str, str]:
    columns = base["properties"] if isinstance(base.get("properties"), dict) else {}
    return {key: str(c.get("displayName")) for key, c in columns.items() if isinstance(c, dict)}


def _sorts(base: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [sort for view in _mappings(base.get("views")) for sort in _mappings(view.get("sort"))]


def _mappings(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
