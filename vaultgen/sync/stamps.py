"""The id and hash that a generated file carries.

With them a file can be recognised under any name, and says which generated text it was last
merged with, whatever became of the hidden state.
"""

import hashlib
import re
from typing import NamedTuple
from urllib.parse import quote_plus, unquote_plus

from vaultgen.obsidian.notebooks import NOTEBOOK

ID_KEY = "vaultgen_id"
HASH_KEY = "vaultgen_hash"
MODEL, RESULTS = "model/", "results/"  # With a model's name after them, the ids of its notes.

_FRONT_MATTER = re.compile(rb"(?:\xef\xbb\xbf)?(?:<{7}[^\n]*\n)?---[ \t]*\r?\n.*?\n---", re.S)
_HEADING = re.compile(rb"^#+ ([^\r\n]*)", re.M)
_ID = re.compile(rf"""{ID_KEY}["']?:\s*["']?([\w/.+%~-]+)""".encode())
_HASH = re.compile(rf"""{HASH_KEY}["']?:\s*["']?(\w+)""".encode())


class Stamp(NamedTuple):
    """Which generated file this is, and the hash of the generated text that it stems from."""

    id: str
    hash: str

    def fields(self) -> dict[str, str]:
        """The stamp as properties, spelt so that YAML writers and XML comments keep it as it is."""
        return {ID_KEY: quote_plus(self.id, safe="/").replace("--", "-%2D"), HASH_KEY: self.hash}


def digest(content: bytes) -> str:
    """A short hash that ignores CRLF. It starts with a letter, so YAML reads it as text."""
    if b"\r" in content and b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    return "h" + hashlib.sha256(content).hexdigest()[:16]


def changed_headings(generated: bytes, note: bytes) -> str:
    """A hash of the note's headings if it lacks a generated one, and otherwise nothing.

    Links follow renamed headings, so a build is due whenever this changes.
    """
    shown = _HEADING.findall(note)
    if set(_HEADING.findall(generated)) <= set(shown):
        return ""
    return digest(b"#".join(shown))


def front_matter(note: bytes) -> bytes:
    """A note's properties with their `---` lines, or nothing."""
    return found[0] if (found := _FRONT_MATTER.match(note)) else b""


def read_stamp(path: str, content: bytes) -> Stamp | None:
    if path.endswith(NOTEBOOK):
        return None  # What looks like a stamp there is a cell's text or output.
    if path.endswith(".md"):
        content = front_matter(content)
    found, hashed = _ID.search(content), _HASH.search(content)
    if found is None:
        return None
    return Stamp(unquote_plus(found[1].decode()), hashed[1].decode() if hashed else "")
