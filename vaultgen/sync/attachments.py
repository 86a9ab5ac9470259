"""Stamps and hashes for what is not a note: figures, their numbers, canvases and bases."""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import Any

from vaultgen.obsidian.properties import PropertiesError, join_note, parse_properties
from vaultgen.sync.front import meaning
from vaultgen.sync.stamps import HASH_KEY, ID_KEY, Stamp, digest

STAMPED = (".svg", ".json", ".canvas", ".base")

_FIELDS = rf'"?{ID_KEY}"?: \S+ "?{HASH_KEY}"?: "?\w+'
_STAMP = re.compile(rf'(?:<!-- {_FIELDS} -->|# {_FIELDS})\r?\n|{_FIELDS}",'.encode())
_OBJECT = re.compile(rb'\{\s*"')


def stamped(path: str, content: bytes, stamp: Stamp) -> bytes:
    """A file that has no room for a stamp is known by the state alone."""
    fields = " ".join(f"{key}: {value}" for key, value in stamp.fields().items())
    if path.endswith(".svg"):
        return content + f"<!-- {fields} -->\n".encode()
    if path.endswith(".base"):
        return f"# {fields}\n".encode() + content
    if path.endswith((".json", ".canvas")) and _OBJECT.match(content):
        return json.dumps(stamp.fields())[:-1].encode() + b"," + content[1:]
    return content


def unstamped(content: bytes) -> bytes:
    start = max(content.find(ID_KEY.encode()) - len("<!-- "), 0)
    return content[:start] + _STAMP.sub(b"", content[start:], count=1)


def fingerprint(path: str, content: bytes, former: Mapping[str, str] | None = None) -> str:
    """The hash of unstamped content, unchanged when Obsidian saves the file in its own way.

    Obsidian also points a canvas's cards at renamed notes; `former` maps their names back.
    """
    if path.endswith(".base"):
        content = meaning(content.decode(errors="replace").replace("\r\n", "\n")).encode()
    elif path.endswith(".canvas"):
        try:
            content = _canvas_meaning(json.loads(content), former or {}).encode()
        except (ValueError, TypeError, KeyError, AttributeError):
            return digest(content)
    return digest(content)


def same_content(path: str, one: bytes, other: bytes) -> bool:
    """For two files with equal hashes: a canvas's hash leaves out the folders of its cards."""
    return not path.endswith(".canvas") or sorted(card_files(one)) == sorted(card_files(other))


def card_files(canvas: bytes) -> list[str]:
    return [json.loads(path) for path in re.findall(rb'"file"\s*:\s*("(?:[^"\\]|\\.)*")', canvas)]


def confine_base(content: bytes, folder: str, strays: Iterable[str]) -> bytes:
    """Limits a base to the generated folder, and to the generated notes moved out of it."""
    try:
        base = parse_properties(content.decode())
    except PropertiesError:
        return content
    inside = f"file.inFolder({json.dumps(folder, ensure_ascii=False)})"
    others = [f"file.path == {json.dumps(path, ensure_ascii=False)}" for path in sorted(strays)]
    limit = {"or": [inside, *others]} if others else inside
    base["filters"] = {"and": [base["filters"], limit] if "filters" in base else [limit]}
    return join_note(base, "").removeprefix("---\n").removesuffix("---\n").encode()


def _canvas_meaning(canvas: dict[str, Any], former: Mapping[str, str]) -> str:
    for node in canvas.get("nodes", ()):
        if "file" in node:
            name = posixpath.basename(node["file"])
            node["file"] = former.get(name, name)
    parts = [sorted(canvas.get(key, ()), key=lambda item: item["id"]) for key in ("nodes", "edges")]
    return json.dumps(parts, sort_keys=True)
