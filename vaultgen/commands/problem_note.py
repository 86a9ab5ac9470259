"""The note in which `--watch` shows a mistake to someone who is not looking at the terminal."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from vaultgen.sync.stamps import digest, front_matter

TITLE = "Build Problem"
_MARK = "vaultgen_problem"  # This property holds the body's hash, so an edited note is left alone.
_STOPPED = "The last build stopped, so the notes are out of date"
_INCOMPLETE = "The last build could not do everything"


def show_problems(vault: Path, error: str = "", problems: Sequence[str] = ()) -> Path | None:
    """Writes the note and returns its path or, with nothing to show, removes it."""
    path = None
    ours = [path for path in sorted(vault.glob(f"{TITLE}*.md")) if _is_ours(path)]
    if text := error or "\n\n".join(problems):
        names = (f"{TITLE} {n}.md" if n > 1 else f"{TITLE}.md" for n in count(1))
        free = (vault / name for name in names if not (vault / name).exists())
        path = ours.pop(0) if ours else next(free)
        content = _note(_STOPPED if error else _INCOMPLETE, text)
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)
    for outdated in ours:
        outdated.unlink(missing_ok=True)
    return path


def _note(heading: str, message: str) -> bytes:
    fence = "```" + max(re.findall("`+", message), key=len, default="")
    body = (
        f"\n> [!failure] {heading}\n> Mend what is named below, and this note goes by itself.\n\n"
        f"{fence}text\n{message}\n{fence}\n"
    ).encode(errors="replace")
    return f"---\npublish: false\n{_MARK}: {digest(body)}\n---".encode() + body


def _is_ours(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    front = front_matter(content)
    return f"{_MARK}: {digest(content[len(front) :])}".encode() in front
