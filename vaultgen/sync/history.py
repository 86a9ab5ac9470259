"""The last few texts generated for each note, Base and notebook, which edits are merged against."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from vaultgen.obsidian.notebooks import HISTORY_FILE
from vaultgen.sync.disk import Disk
from vaultgen.sync.listing import STATE_FOLDER
from vaultgen.sync.stamps import Stamp
from vaultgen.sync.state import State, json_objects, store, with_copies

TEXTS_KEPT = 8  # for each file, the current one included

_FORMAT_1 = f"{STATE_FOLDER}/base/*"  # Each current text was a file, named by its hash.


class _Version(NamedTuple):
    text: bytes
    current: bool


class SavedEdit(NamedTuple):
    """An edited note from before a failed fit, to merge again once the results are back."""

    base: bytes
    mine: bytes
    merged: bytes  # What the merge made of the two in the last such build.


class History:
    """The texts in `history.jsonl`. Each line stands alone, so git can merge two by their lines.

    A build leaves one current text for each file. Several mean that builds were merged since.
    """

    def __init__(self, disk: Disk, state: State | None) -> None:
        self._disk = disk
        self._files: dict[str, dict[str, _Version]] = {}  # by id, then by hash, oldest first
        self._added: dict[str, str] = {}  # the hash of this build's text, by id
        self.saved_edits: dict[Stamp, SavedEdit] = {}  # by the stamp that the note has now
        self._format_1, self._stored = disk.glob(_FORMAT_1), with_copies(disk, HISTORY_FILE)
        ids = {record.hash: id_ for id_, record in state.files.items()} if state else {}
        for path in self._format_1:
            hashed = PurePosixPath(path).stem
            self._put(ids.get(hashed, ""), hashed, disk.peek(path), current=True)
        for path in reversed(self._stored):
            for line in json_objects((disk.read(path) or b"").split(b"\n")):
                with suppress(KeyError, TypeError, AttributeError, ValueError):
                    stamp = Stamp(str(line["id"]), line["hash"])
                    if "interlude" in line:
                        self.saved_edits[stamp] = SavedEdit(*map(_encoded, line["interlude"]))
                    else:
                        self._put(*stamp, _encoded(line["text"]), current=line["current"] is True)

    def text(self, hashed: str) -> bytes | None:
        """The generated text with this hash, if it is still kept."""
        return next((each[hashed].text for each in self._files.values() if hashed in each), None)

    def all_texts(self, id_: str) -> list[bytes]:
        """Every kept text of a file, newest first."""
        return [version.text for version in reversed(self._files.get(id_, {}).values())]

    def merged_texts(self, id_: str) -> list[bytes]:
        """The texts of the builds that git or a sync tool has merged, if any, newest first."""
        current = [v.text for v in reversed(self._files.get(id_, {}).values()) if v.current]
        return current if len(current) > 1 else []

    def is_settled(self) -> bool:
        """Whether the history is as one build left it: not merged, copied or of an old format."""
        merged = any(self.merged_texts(id_) for id_ in self._files)
        return self._stored == [HISTORY_FILE] and not self._format_1 and not merged

    def add(self, texts: Mapping[Stamp, bytes]) -> None:
        """Adds a build's texts. Call it before writing the files, whose stamps name these texts."""
        is_new = any(self.text(stamp.hash) is None for stamp in texts)
        for (id_, hashed), text in texts.items():
            self._put(id_, hashed, text, current=False)
            self._added[id_] = hashed
        if is_new:
            self._save()

    def finish(self, ids: Collection[str], unmerged: Collection[str]) -> None:
        """Makes the added texts current, except the `unmerged`, and drops files not in `ids`."""
        self._files = {id_: known for id_, known in self._files.items() if id_ in ids}
        for id_, known in self._files.items():
            if id_ in self._added and id_ not in unmerged:
                known = {h: _Version(v.text, h == self._added[id_]) for h, v in known.items()}
            by_age = sorted(known.items(), key=lambda item: item[1].current)
            self._files[id_] = dict(by_age[-TEXTS_KEPT:])
        self.saved_edits = {
            s: edit for s, edit in self.saved_edits.items() if self._added.get(s.id) == s.hash
        }
        self._save()
        for path in self._format_1:
            self._disk.remove(path)

    def _save(self) -> None:
        lines: list[object] = []
        for id_, known in sorted(self._files.items()):
            lines.append(id_)  # A line that never changes lets git merge each file's lines apart.
            for hashed, (content, current) in known.items():
                stamp = {"id": id_, "hash": hashed}
                lines.append({**stamp, "current": current, "text": _decoded(content)})
                if saved := self.saved_edits.get(Stamp(id_, hashed)):
                    lines.append({**stamp, "interlude": [*map(_decoded, saved)]})
        content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
        store(self._disk, HISTORY_FILE, content, durable=True)

    def _put(self, id_: str, hashed: str, text: bytes, *, current: bool) -> None:
        known = self._files.setdefault(id_, {})
        before = known.pop(hashed, None)
        known[hashed] = _Version(text, current or bool(before and before.current))


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _decoded(content: bytes) -> str:
    return content.decode(errors="surrogateescape")
