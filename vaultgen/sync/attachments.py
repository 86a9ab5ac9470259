"""Stamps and hashes for what is not a note: figures, their numbers, canvases and bases."""

import json
import posixpath
import re
from collections.abc import Mapping
from typing import Any

from vaultgen.sync.front import normalised
from vaultgen.sync.stamps import HASH_KEY, ID_KEY, Stamp, digest

STAMPED = (".svg", ".json", ".canvas", ".base", ".anki.txt")

_FIELDS = rf'"?{ID_KEY}"?: \S+ "?{HASH_KEY}"?: "?\w+'
_STAMP = re.compile(rf'(?:<!-- {_FIELDS} -->|# {_FIELDS})\r?\n|{_FIELDS}",'.encode())
_LINE_BREAK = re.compile(rb"\r?\n\s*")
_OBJECT = re.compile(rb'\{\s*"')


def on_one_line(path: str, content: bytes) -> bytes:
    """A figure, its data or a canvas on one line, so that git takes it whole from one build."""
    if not path.endswith((".svg", ".json", ".canvas")):
        return content
    return _LINE_BREAK.sub(b" ", content.strip()) + b"\n" * (not path.endswith(".svg"))


def stamped(path: str, content: bytes, stamp: Stamp) -> bytes:
    """The content with its stamp, if its format has room for one."""
    fields = " ".join(f"{key}: {value}" for key, value in stamp.fields().items())
    if path.endswith(".svg"):
        return content + f"<!-- {fields} -->\n".encode()
    if path.endswith((".base", ".anki.txt")):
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
        content = normalised(content.decode(errors="replace").replace("\r\n", "\n")).encode()
    elif path.endswith(".canvas"):
        try:
            content = _normalised_canvas(json.loads(content), former or {}).encode()
        except (ValueError, TypeError, KeyError, AttributeError):
            return digest(content)
    return digest(content)


def same_content(path: str, one: bytes, other: bytes) -> bool:
    """Whether two files with equal hashes are equal: a canvas's hash omits its cards' folders."""
    return not path.endswith(".canvas") or sorted(card_files(one)) == sorted(card_files(other))


def card_files(canvas: bytes) -> list[str]:
    return [json.loads(path) for path in re.findall(rb'"file"\s*:\s*("(?:[^"\\]|\\.)*")', canvas)]


def _normalised_canvas(canvas: dict[str, Any], former: Mapping[str, str]) -> str:
    for node in canvas.get("nodes", ()):
        if "file" in node:
            name = posixpath.basename(node["file"])
            node["file"] = former.get(name, name)
    parts = [sorted(canvas.get(key, ()), key=lambda item: item["id"]) for key in ("nodes", "edges")]
    return json.dumps(parts, sort_keys=True)
