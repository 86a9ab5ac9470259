"""Decides from a file's content and the settings whether it may be published. In doubt, it is not.

A *switch* is a property that says whether a note is public, such as `publish` or `draft`.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from vaultgen.obsidian.blocks import read_blocks, walk
from vaultgen.obsidian.properties import FRONT_MATTER, PropertiesError, parse_properties, split_note
from vaultgen.obsidian.rows import ROWS_FOLDER, ROWS_KEY, ROWS_TAG, Mark, read_mark
from vaultgen.obsidian.solutions import SOLUTIONS_TAG, is_solution
from vaultgen.obsidian.spans import CODE_SPAN
from vaultgen.site.texts import Texts

ROWS_REASON = "it shows rows of your data, and vaultgen.toml does not say publish_rows = true"
UNMARKED_REASON = "it does not say whether it shows rows of your data. Build the vault again"
SOLUTIONS_REASON = "it holds solutions, and vaultgen.toml says solutions = false"
UNREAD_REASON = "it holds solutions, and no readable vaultgen.toml says whether they are public"
NOT_OPTED_IN = "other notes say dg-publish: true, so only those that say so are published"

Properties = Mapping[str, object]

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_PUBLIC = {"publish": _YES, "published": _YES, "dg-publish": _YES, "draft": _NO, "private": _NO}
_DATE = re.compile(
    r"(?=.*\d{4})(?:[\d\W]|[tz]|(?:jan|feb|mar|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*|may)++"
)
_KEY = re.compile(rf"(?P<key>{'|'.join(_PUBLIC)})\W*?[:=]", re.I)
_SWITCH = re.compile(
    rf"(?:^\W*|[{{,][ \"']*){_KEY.pattern}\W*+(?P<value>\w*+)[^\w#,]*+(?:[#,].*)?$", re.I
)
_IS = r"""["'*\s]*:+["'*\s]*"""
_UNMISTAKABLE = re.compile(
    rf"(?<![a-z])(?:publish(?:ed)?{_IS}false|(?:draft|private){_IS}true)\b", re.I
)
_OPT_IN = re.compile(rf"dg-publish{_IS}(?:true|yes|on)\b", re.I)
_DELIMITER = re.compile(r"(?:[-+–]{2,}|—+)[^\w\n]*$")
_PROPERTY = re.compile(r"[> ]*(?:[^:=\n]{1,60}[:=]|[-#{}]|\s|$)")
# Figures of state format 1 have no mark. These sets hold nobody's private rows.
_PUBLIC_SETS = ("digits", "iris", "wine", "breast_cancer", "mnist")
_GENERATED = re.compile(rb"""vaultgen_id|prefers-color-scheme:dark\)\{\[style\*=""")
_ID = re.compile(rb"""vaultgen_id["']?:\s*["']?([\w/.+%~-]+)""")
_STAMP = re.compile(rb"""vaultgen_hash"?: "?(\w+)""")


class Privacy:
    """The rules of publication for the vault at `root`, whose notes have these `texts`."""

    def __init__(self, root: Path, texts: Iterable[str], files: Texts | None = None) -> None:
        self._root, self._files = root, files or Texts()
        # The Digital Garden plugin publishes only what is marked, and its users count on that.
        self.opt_in = any(_OPT_IN.search(t) and _OPT_IN.search(_without_code(t)) for t in texts)
        self._settings: dict[Path, tuple[Path, Mapping[str, Any] | None]] = {}

    def why_withhold(self, path: str, properties: Properties) -> str | None:
        """The reason why a note with these properties is withheld, or None if it is published."""
        switches = _switches(properties)
        for key, word in switches.items():
            if word not in _PUBLIC[key]:
                return (
                    f"{key}: {word}" if word in _YES + _NO else f"{key} is neither true nor false"
                )
        if self.opt_in and "dg-publish" not in switches:
            return NOT_OPTED_IN
        own_id, tags = note_id(properties), str(properties.get("tags"))
        solves = is_solution(own_id) or SOLUTIONS_TAG in tags
        if solves and (reason := self._why_no_solutions(path)):
            return reason
        holds_rows = own_id.startswith(f"{ROWS_FOLDER}/") or ROWS_TAG in tags
        return ROWS_REASON if holds_rows and not self.allows_rows(path) else None

    def why_withhold_file(self, path: str, content: bytes) -> str | None:
        """The reason to withhold a figure or notebook that holds solutions, or None."""
        ids = [path, *(unquote_plus(found.decode()) for found in _ID.findall(content))]
        return self._why_no_solutions(path) if any(map(is_solution, ids)) else None

    def figure(self, path: str, svg: bytes) -> tuple[bytes | None, str]:
        """The bytes to publish for an SVG, if any, and why if they are not the file's own."""
        if withheld := self.why_withhold_file(path, svg):
            return None, withheld
        mark = read_mark(svg)
        reason = ROWS_REASON if mark else UNMARKED_REASON
        mark = mark or Mark(self._may_hold_rows(path, svg))
        return (mark.stand_in, reason) if mark.private and not self.allows_rows(path) else (svg, "")

    def allows_data(self, path: str, content: bytes, data: Mapping[str, object]) -> bool:
        """Whether the JSON of an interactive figure may be published."""
        if self.why_withhold_file(path, content):
            return False
        private = data[ROWS_KEY] if ROWS_KEY in data else self._may_hold_rows(path, content)
        return data.get("publish") is True and (private is False or self.allows_rows(path))

    def _why_no_solutions(self, path: str) -> str | None:
        settings = self._nearest_settings((self._root / path).parent)[1]
        if settings is None:
            return UNREAD_REASON
        return SOLUTIONS_REASON if _bars_solutions(settings) else None

    def allows_rows(self, path: str) -> bool:
        """Whether the settings nearest to a file say `publish_rows = true`."""
        return self._data_settings((self._root / path).parent)[1].get("publish_rows") is True

    def _may_hold_rows(self, path: str, content: bytes) -> bool:
        """Whether a file with no mark may show rows: it is generated, and from a user's data."""
        if not _GENERATED.search(content):
            return False
        folder, data = self._data_settings((self._root / path).parent)
        state_file, stamp = folder / ".vaultgen" / "state.json", _STAMP.search(content)
        if not state_file.exists():
            return data.get("source") not in _PUBLIC_SETS
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            state = json.loads(state_file.read_bytes())
            current = {file["hash"] for file in state["files"].values() if not file["retired"]}
            public = json.loads(state["settings"]["data.source"]) in _PUBLIC_SETS
            return not (public and stamp and stamp[1].decode() in current)
        return True

    def _data_settings(self, folder: Path) -> tuple[Path, Mapping[str, Any]]:
        folder, settings = self._nearest_settings(folder)
        data = None if settings is None else settings.get("data", {})
        return folder, {"source": "digits", **data} if isinstance(data, dict) else {}

    def _nearest_settings(self, folder: Path) -> tuple[Path, Mapping[str, Any] | None]:
        """The nearest folder with a `vaultgen.toml`, and what that says if it can be read."""
        if folder not in self._settings:
            file, settings = folder / "vaultgen.toml", None
            if not file.exists() and folder != folder.parent:
                return self._nearest_settings(folder.parent)
            with suppress(OSError, ValueError):
                settings = tomllib.loads(self._files.read(file))
            self._settings[folder] = folder, settings
        return self._settings[folder]


def note_id(properties: Properties) -> str:
    """The id that a build gave the note. Empty for a note that a person wrote."""
    return unquote_plus(str(properties.get("vaultgen_id") or ""))


def _bars_solutions(table: Mapping[str, Any]) -> bool:
    """Whether the settings turn solutions off, be it under the wrong heading or misspelt.

    An export reads the settings without the checks of a build, which would refuse those.
    """
    return any(
        _bars_solutions(value)
        if isinstance(value, dict)
        else key.lower() in ("solution", "solutions") and value is not True
        for key, value in table.items()
    )


def is_kept_private(note: str) -> bool:
    """Whether a note's own words withhold it, or may be meant to."""
    try:
        switches = _switches(parse_properties(split_note(note)[0] or ""))
    except PropertiesError:
        return True
    withheld = any(word not in _PUBLIC[key] for key, word in switches.items())
    return withheld or misplaced_switch(note) is not None


def misplaced_switch(text: str) -> int | None:
    """The line number of a switch that stands outside the note's properties, or None."""
    folded = text.lower()
    if not any(key in folded for key in _PUBLIC):
        return None
    body = front.end() if (front := FRONT_MATTER.match(text)) else 0
    if not (_UNMISTAKABLE.search(text) or _KEY.search(text, body)):
        return None  # Which spares most notes a second parse.
    first = text.count("\n", 0, body)
    opening, delimited = True, False  # Whether all lines since the start, or a ---, are properties.
    for number, line in enumerate(_without_code(text).split("\n")):
        if _UNMISTAKABLE.search(line):
            return number + 1
        if number >= first:
            found = _SWITCH.search(line)
            key, word = (found["key"].lower(), found["value"].lower()) if found else ("", "")
            if key and (
                (delimited and not _is_date(key, word)) or (opening and word in _YES + _NO)
            ):
                return number + 1
            goes_on = bool(_PROPERTY.match(line))
            opening = opening and goes_on
            delimited = bool(_DELIMITER.search(line)) or (delimited and goes_on)
    return None


def _without_code(text: str) -> str:
    """The text with its inline code and closed fences blanked, since those only hold examples."""
    lines = text.replace("\r\n", "\n").split("\n")
    for block in walk(read_blocks("\n".join(lines))):
        if block.kind == "fence" and block.fenced:
            lines[block.first : block.end] = ["code"] * (block.end - block.first)
    return "\n".join(re.sub(CODE_SPAN, "code", line) for line in lines)


def _switches(properties: Properties) -> dict[str, str]:
    """Each switch's value, in lower case. Of `publish` and `Publish`, the more private counts."""
    switches: dict[str, str] = {}
    for name, value in properties.items():
        key, word = name.strip().lower(), str(value).strip().lower()
        undecided = key in _PUBLIC and switches.get(key, _PUBLIC[key][0]) in _PUBLIC[key]
        if undecided and not _is_date(key, word):
            switches[key] = word
    return switches


def _is_date(key: str, word: str) -> bool:
    return key == "published" and bool(_DATE.fullmatch(word))
