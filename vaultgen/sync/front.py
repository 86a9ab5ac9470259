"""Merges a note's properties by key. What the user typed keeps its spelling and its comments."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from vaultgen.obsidian.properties import PropertiesError, dump_yaml, parse_properties
from vaultgen.settings.params import PARAM
from vaultgen.sync.stamps import HASH_KEY, ID_KEY
from vaultgen.sync.words import merge_words

_MODEL_KEY = "estimator"  # Of the generated notes, only a model's has it.
_NEW_ENTRY = re.compile(r"^(?=[^\s#\]}-]|-\S)", re.M)
_COMMENT = re.compile(r"(?:^|(?<=[ \t]))(#[ \t]*\w*).*", re.M)
_STAMP = re.compile(rf"""^["']?(?:{ID_KEY}|{HASH_KEY})["']?:.*\n""", re.M)


class _Entry(NamedTuple):
    raw: str
    value: object  # the raw text again, as bytes, if it does not parse


class MergedFront(NamedTuple):
    raw: str
    displaced: str  # the user's entries that lost a conflict


def without_stamp(raw: str | None) -> str:
    """The properties without vaultgen's id and hash."""
    if raw and raw.lstrip().startswith("{"):  # JSON, which Obsidian also turns into YAML
        raw = "".join(dump_yaml({key: value}) for key, value in (_parse(raw) or {}).items()) or raw
    return _STAMP.sub("", raw or "")


@lru_cache(maxsize=512)  # Under `--watch`, most are those of the last build.
def normalised(raw: str) -> str:
    """The properties in a form that does not depend on how they were serialised."""
    parsed = _parse(raw)
    if parsed is None:
        return raw
    entries = sorted((key, _plain(value)) for key, value in parsed.items())
    return json.dumps(entries) + comments_in(raw, parsed)


def values_of(raw: str) -> dict[str, object]:
    """Each property's value. An entry that does not parse has its text, as bytes."""
    return {key: entry.value for key, entry in _entries(raw).items()}


def merge_front(base: str, mine: str, fresh: str) -> MergedFront:
    """The user's properties with the changes from `base` to `fresh`. In a conflict, fresh wins."""
    old, now, new = _entries(base), _entries(mine), _entries(fresh)
    if _MODEL_KEY in new:
        # The build has saved or overruled each edit of a parameter, so the fresh ones count.
        # One that is still empty is being typed.
        taken = {k: e for k, e in now.items() if k in new or _plain(e.value) is not None}
        old = {key: entry for key, entry in old.items() if not key.startswith(PARAM)}
        old |= {key: entry for key, entry in taken.items() if key.startswith(PARAM)}
    kept, displaced = [], []
    added = [key for key in new if key not in now and key not in old]
    for key, entry in now.items():
        while key in new and added and [*new].index(added[0]) < [*new].index(key):
            kept.append(new[added.pop(0)].raw)  # Where a clean build has it.
        if _same(old.get(key), new.get(key)) or _same(entry, new.get(key)):
            kept.append(entry.raw)
            continue
        comments = comments_in(entry.raw, entry.value)
        if _same(entry, old.get(key)):
            kept += [new[key].raw if key in new else "", comments]
        elif (value := _merge_value(old.get(key), entry, new.get(key))) is not None:
            kept += [dump_yaml({key: value}), comments]
        elif key in new:
            kept += [new[key].raw, comments]
            displaced.append(_without_comments(entry))  # the body shows what a comment hid
        else:
            kept.append(entry.raw)
    kept += [new[key].raw for key in added]
    return MergedFront("".join(kept), "".join(displaced))


def with_own_keys(fresh: str, mine: str) -> str:
    """The fresh properties and those that only the user has. `publish: false` always stays."""
    new, now = _entries(fresh), _entries(mine)
    if "publish" in now and str(now["publish"].value).lower() != "true":
        new["publish"] = now["publish"]
    own = {key: entry for key, entry in now.items() if key not in new}
    return "".join(entry.raw for entry in (new | own).values())


def _parse(raw: str) -> dict[str, object] | None:
    try:
        return parse_properties(raw)
    except PropertiesError:
        return None


def _entries(raw: str) -> dict[str, _Entry]:
    """The properties by key. Each is parsed alone, so a broken one does not stop the others."""
    entries: dict[str, _Entry] = {}
    for text in filter(None, _NEW_ENTRY.split(raw)):
        parsed: Mapping[str, object] = _parse(text) or {text.partition(":")[0]: _bytes(text)}
        key, value = next(iter(parsed.items()))
        while key in entries:
            key += " again"
        entries[key] = _Entry(text, value)
    return entries


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _plain(value: object) -> object:
    """A value as Obsidian sees it: 1.0 is 1, and an empty list or text is nothing."""
    if isinstance(value, list):
        return [_plain(item) for item in value] or None
    if isinstance(value, dict):
        return {str(key): _plain(value[key]) for key in sorted(value, key=str)}
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value in (None, "") else str(value)


def _same(one: _Entry | None, other: _Entry | None) -> bool:
    if one is None or other is None:
        return one is other
    return _plain(one.value) == _plain(other.value)


def comments_in(raw: str, value: object) -> str:
    """The YAML comments in `raw`, one a line. A `#` that is part of `value` is none."""
    found = (match for match in _COMMENT.finditer(raw) if match[1] not in str(value))
    return "".join(f"{match[0]}\n" for match in found)


def _without_comments(entry: _Entry) -> str:
    text = _COMMENT.sub(lambda match: match[0] * (match[1] in str(entry.value)), entry.raw)
    return "".join(f"{line.rstrip()}\n" for line in text.split("\n") if line.strip())


def _merge_value(old: _Entry | None, now: _Entry, new: _Entry | None) -> object | None:
    """Merges lists by item and texts by word. None for a conflict."""
    if new is None:
        return None
    base, mine, fresh = old.value if old else [], now.value, new.value
    if isinstance(base, list) and isinstance(mine, list) and isinstance(fresh, list):
        kept = [item for item in fresh if item in mine or item not in base]
        return kept + [item for item in mine if item not in base and item not in kept]
    if isinstance(base, str) and isinstance(mine, str) and isinstance(fresh, str):
        return merge_words(base, mine, fresh)
    return None
