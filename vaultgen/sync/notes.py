"""A note as properties and body, the merge of both, and the check that no word is lost."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from vaultgen.obsidian.properties import split_note
from vaultgen.sync.block_ids import keep_ids_last
from vaultgen.sync.body import merge_body
from vaultgen.sync.conflicts import Comments, callout
from vaultgen.sync.front import merge_front, normalised, without_stamp
from vaultgen.sync.passages import PLACE
from vaultgen.sync.stale import find_stale, replace_stale
from vaultgen.sync.stamps import ID_KEY, Stamp, digest
from vaultgen.sync.words import count_words

RETIRED_BANNER = (
    "> [!warning] No longer updated\n"
    "> vaultgen no longer makes this note, and has kept it because you changed it. "
    "Its numbers are those of an earlier build."
)
# When this property changes, the note is a new one under the old name, and no edit carries over.
EDITION = "edition"

_EDITION = re.compile(rf"^{EDITION}: .*", re.M)
_MODEL_TAG = re.compile(r"machine_learning/model(?![\w-])")
_PUBLISHED = re.compile(r"^publish: true$", re.M)
_PUSHED_DOWN = re.compile(rf"^---\n(?:(?!---\n).*\n)*?{ID_KEY}:.*\n(?:.*\n)*?---\n", re.M)


class Note(NamedTuple):
    """A note without its stamp."""

    front: str  # raw YAML, without the stamp
    body: str

    @classmethod
    def parse(cls, content: bytes) -> "Note":
        """Reads a note's file. Bytes that are not UTF-8 are carried through unchanged."""
        if b"\n" not in content:  # Elsewhere a lone CR is the user's text, as in a pasted log.
            content = content.replace(b"\r", b"\n")
        front, body = split_note(content.decode(errors="surrogateescape"))
        if front is None and (found := _PUSHED_DOWN.search(body)):  # by text typed above them
            front, body = split_note(found[0])[0], body[: found.start()] + body[found.end() :]
        return cls(without_stamp(front), body)

    def to_bytes(self, stamp: Stamp | None = None) -> bytes:
        fields = stamp.fields() if stamp else {}
        front = self.front + "".join(
            f'{key}: "{value}"\n' if value.startswith("%") else f"{key}: {value}\n"
            for key, value in fields.items()
        )
        text = f"---\n{front}---\n{self.body}" if front else self.body
        return text.encode(errors="surrogateescape")

    def fingerprint(self) -> str:
        """The note's hash, which ignores how Obsidian, git and editors respell a file."""
        return digest(Note(normalised(self.front), self.body.strip("\n")).to_bytes())

    def edition(self) -> list[str]:
        return _EDITION.findall(self.front)

    def withdrawn(self) -> "Note":
        """The note taken out of `Models.base` and withheld, for a backup or a retired note."""
        front = _MODEL_TAG.sub("machine_learning/retired_model", self.front)
        return self._replace(front=_PUBLISHED.sub("publish: false", front))

    def retired(self) -> "Note":
        """The note marked as no longer updated."""
        body = self.body if RETIRED_BANNER in self.body else f"{RETIRED_BANNER}\n\n{self.body}"
        return Note(self.withdrawn().front, body)


def merge_note(base: Note, mine: Note, fresh: Note, titles: Mapping[str, str]) -> tuple[Note, int]:
    """The merged note, and the number of conflicts in it."""
    front, displaced = merge_front(base.front, mine.front, fresh.front)
    body, conflicts = merge_body(base.body, mine.body, fresh.body, titles)
    if stale := find_stale(base.body, mine.body, fresh.body, body):
        body, conflicts = replace_stale(body, stale), conflicts + len(stale)
    body = keep_ids_last(body, mine.body, fresh.body)
    if displaced:
        version = callout(f"````yaml\n{displaced}````")
        body = f"{version}\n\n{body}"
    return Note(front, body), conflicts + bool(displaced)


def keeps_every_word(base: Note, mine: Note, merged: Note) -> bool:
    """Whether all words that the user added are in `merged`, and in comments if they were.

    It only counts words, so it is independent of the merge that it guards.
    """
    old, now, new = (PLACE.sub("", note.body) for note in (base, mine, merged))
    generated = count_words(old)
    lost = count_words(now) - generated - count_words(new)
    return not (lost or _hidden(now) - generated - _hidden(new))


def _hidden(body: str) -> Counter[str]:
    return count_words(" ".join(body[start:end] for start, end in Comments(body).spans))
