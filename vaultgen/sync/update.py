"""Brings one generated file up to date, and never at the cost of the user's work."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from posixpath import basename

from vaultgen.sync import attachments
from vaultgen.sync.disk import Disk
from vaultgen.sync.front import with_own_keys
from vaultgen.sync.locate import sibling_names
from vaultgen.sync.notes import Note, keeps_every_word, merge_note
from vaultgen.sync.relink import View, follow_moves, undo_renames
from vaultgen.sync.report import SyncReport
from vaultgen.sync.stamps import Stamp, digest, read_stamp
from vaultgen.sync.state import Record, base_path


@dataclass
class Updater:
    disk: Disk
    report: SyncReport
    records: Mapping[str, Record]
    before: View  # the vault as it was found
    former: Mapping[str, str]  # a generated file's path as found -> its path at the last build
    after: View  # the vault as it will be, once that is known
    moved: Mapping[str, str] = field(default_factory=dict)  # a path given up -> its successor
    titles: Mapping[str, str] = field(default_factory=dict)  # a note's old title -> its new one
    backups: list[str] = field(default_factory=list)

    def is_untouched(self, id_: str, path: str) -> bool:
        content, hashed = self.disk.read(path) or b"", self.last_hash(id_, path)
        if path.endswith(".md"):
            mine = self._as_typed(Note.parse(content), self._base(hashed), path)
            return not content.strip() or mine.fingerprint() == hashed
        names = {basename(now): basename(then) for now, then in self.former.items()}
        bare = attachments.unstamped(content)
        return any(attachments.fingerprint(path, bare, back) == hashed for back in ({}, names))

    def update_note(self, id_: str, path: str, fresh: Note, *, as_planned: Note) -> str:
        """Gives the hash that the note carries afterwards."""
        stamp = Stamp(id_, fresh.fingerprint())
        self._store_base(stamp.hash, fresh)
        content = self.disk.read(path)
        if content is None or not content.strip():
            self.disk.write(path, fresh.to_bytes(stamp))
        elif read_stamp(path, content) != stamp:
            self._merge(path, Note.parse(content), fresh, stamp, as_planned)
        elif self.moved:
            mine = Note.parse(content)
            if (mended := follow_moves(mine, path, self.after, self.moved)) != mine:
                self.disk.write(path, mended.to_bytes(stamp), precious=True)
        return stamp.hash

    def retire_note(self, id_: str, path: str) -> str:
        """The banner is generated text like any other, so it goes again if the note returns."""
        hashed = self.last_hash(id_, path)
        if base := self._base(hashed):
            return self.update_note(id_, path, base.retired(), as_planned=base)
        mine = Note.parse(self.disk.read(path) or b"")
        if mine.retired() != mine:
            self.disk.write(path, mine.retired().to_bytes(Stamp(id_, hashed)), precious=True)
        return hashed

    def retire_attachment(self, id_: str, path: str) -> str:
        """A figure's points are withheld, since `publish_rows` can no longer reach them."""
        content = attachments.unstamped(self.disk.read(path) or b"")
        withheld = content.replace(b'"publish": true', b'"publish": false')
        if path.endswith(".json") and withheld != content and self.is_untouched(id_, path):
            return self.update_attachment(id_, path, withheld)
        return self.last_hash(id_, path)

    def update_attachment(self, id_: str, path: str, fresh: bytes) -> str:
        stamp = Stamp(id_, attachments.fingerprint(path, fresh))
        content, wanted = self.disk.read(path), attachments.stamped(path, fresh, stamp)
        if content is None or content in (wanted, b""):
            self.disk.write(path, wanted)
            return stamp.hash
        hashed = self.last_hash(id_, path)
        if attachments.fingerprint(path, attachments.unstamped(content)) == stamp.hash:
            stale_stamp = read_stamp(path, content) not in (None, stamp)
            if stale_stamp or not attachments.same_content(path, content, fresh):
                self.disk.write(path, wanted)
        elif self.is_untouched(id_, path):
            self.disk.write(path, wanted)
        elif path.endswith((".canvas", ".base")):
            self.report.notice(
                f"{path}: you edited it, so it is left as it is. Delete it to get a fresh one."
            )
            return hashed
        elif hashed != stamp.hash:
            self._back_up(path, content, "you edited this figure, and its numbers have changed")
            self.disk.write(path, wanted)
        return stamp.hash

    def _merge(self, path: str, found: Note, fresh: Note, stamp: Stamp, as_planned: Note) -> None:
        hashed = self.last_hash(stamp.id, path)
        base = self._base(hashed) or (as_planned if as_planned.fingerprint() == hashed else None)
        mine = self._as_typed(found, base, path)
        if mine.fingerprint() in (hashed, stamp.hash):
            self.disk.write(path, fresh.to_bytes(stamp))
            return
        merged, conflicts = merge_note(base, mine, fresh, self.titles) if base else (None, 0)
        if base is None or merged is None or not keeps_every_word(base, mine, merged):
            why = "could not be merged" if base else "have no record in .vaultgen to be merged by"
            self._back_up(path, found.set_aside().to_bytes(), f"your edits {why}")
            merged, conflicts = fresh._replace(front=with_own_keys(fresh.front, mine.front)), 0
        merged = follow_moves(merged, path, self.after, self.moved)
        self.disk.write(path, merged.to_bytes(stamp), precious=True)
        if conflicts:
            self.report.conflicts.append(path)

    def _as_typed(self, mine: Note, base: Note | None, path: str) -> Note:
        if base is None or mine == base:
            return mine
        return undo_renames(mine, base, path, self.before, self.former)

    def last_hash(self, id_: str, path: str) -> str:
        """The file's own word counts: the state may be older or newer than the file."""
        stamp, record = read_stamp(path, self.disk.read(path) or b""), self.records.get(id_)
        return (stamp and stamp.hash) or (record.hash if record else "")

    def _base(self, hashed: str) -> Note | None:
        content = self.disk.read(base_path(hashed))
        base = None if content is None else Note.parse(content)
        return base if base and base.fingerprint() == hashed else None

    def _store_base(self, hashed: str, note: Note) -> None:
        """Goes before the note, so that no note ever names a text that is not there."""
        stored, content = self.disk.read(base_path(hashed)), note.to_bytes()
        if stored is None or digest(stored) != digest(content):
            self.disk.write(base_path(hashed), content)

    def _back_up(self, path: str, content: bytes, reason: str) -> None:
        if not path.endswith(".md"):
            content = attachments.unstamped(content)
        names = sibling_names(path, "your version")
        backup = next(name for name in names if self.disk.read(name) in (None, content))
        self.disk.write(backup, content, precious=True)
        self.backups.append(backup)
        self.report.notice(f"{path}: {reason}. Your version is backed up as {backup}.")
