"""Brings one generated file up to date, and keeps the user's edits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from posixpath import basename

from vaultgen.obsidian.live import differ_only_in_output
from vaultgen.obsidian.notebooks import NOTEBOOK
from vaultgen.sync import attachments
from vaultgen.sync.base_edits import merge_bases, origin_of
from vaultgen.sync.disk import Disk
from vaultgen.sync.front import with_own_keys
from vaultgen.sync.history import History, SavedEdit
from vaultgen.sync.locate import sibling_names
from vaultgen.sync.markers import marker_line, sides
from vaultgen.sync.mixture import mix, mixed_base
from vaultgen.sync.notes import Note, keeps_every_word, merge_note
from vaultgen.sync.relink import VaultFiles, follow_moves, undo_renames
from vaultgen.sync.report import SyncReport
from vaultgen.sync.stamps import Stamp, digest, read_stamp
from vaultgen.sync.state import Record
from vaultgen.sync.words import NUMBER


@dataclass
class Updater:
    """Writes each kind of generated file: a note, a notebook, or an attachment such as a figure."""

    disk: Disk
    report: SyncReport
    history: History
    records: Mapping[str, Record]
    before: VaultFiles  # the vault as it was found
    former: Mapping[str, str]  # a generated file's path as found -> its path at the last build
    after: VaultFiles  # the vault as it will be, once that is known
    moved: Mapping[str, str] = field(default_factory=dict)  # a path given up -> its successor
    titles: Mapping[str, str] = field(default_factory=dict)  # a note's old title -> its new one
    incomplete: bool = False  # whether a fit failed, so that a later build may bring text back
    backups: list[str] = field(default_factory=list)
    unmerged: set[str] = field(default_factory=set)  # ids of files left with conflict markers

    def add_to_history(self, generated: Mapping[str, Note | bytes]) -> None:
        """Adds notes, Bases and notebooks, given by id, to the history."""
        texts = {}
        for id_, fresh in generated.items():
            if isinstance(fresh, Note):
                stamp = Stamp(id_, fresh.fingerprint())
                texts[stamp] = fresh.to_bytes(stamp)
            else:
                kind = NOTEBOOK if id_.endswith(NOTEBOOK) else ".base"
                texts[Stamp(id_, attachments.fingerprint(kind, fresh))] = fresh
        self.history.add(texts)

    def is_untouched(self, id_: str, path: str) -> bool:
        """Whether the file holds generated text alone, be it of several builds."""
        content = self.disk.read(path) or b""
        return self._is_generated(id_, path, content) or (
            marker_line(path, content) is not None
            and all(self._is_generated(id_, path, side) for side in sides(content))
        )

    def update_note(self, id_: str, path: str, fresh: Note, *, as_planned: Note) -> str:
        """Writes or merges a note, and returns the hash that it should carry.

        `as_planned` is `fresh` before its links were rewritten. It can stand in for a lost base.
        """
        stamp, content = Stamp(id_, fresh.fingerprint()), self.disk.read(path) or b""
        wanted = fresh.to_bytes(stamp)
        if content == wanted or self._is_unmerged(id_, path):
            return stamp.hash
        if not content.strip() or marker_line(path, content):
            self.disk.write(path, wanted)
            return stamp.hash
        found, hashed = Note.parse(content), self._hash(id_, path, content)
        base, mine = self._base_and_edit(id_, path, content, as_planned)
        from_one_build = base == self._base(hashed)
        if read_stamp(path, content) == stamp and from_one_build:
            if (mended := follow_moves(found, path, self.after, self.moved)) != found:
                self.disk.write(path, mended.to_bytes(stamp), durable=True)
        elif from_one_build and (saved := self.history.saved_edits.get(Stamp(id_, hashed))):
            self._merge_saved_edit(path, saved, mine, fresh, stamp)
        elif mine.fingerprint() in (hashed, stamp.hash, base and base.fingerprint()):
            self.disk.write(path, wanted)
        else:
            merged = self._merge(path, base, mine, fresh, stamp)
            if base and self.incomplete:
                texts = (note.to_bytes() for note in (base, mine, merged))
                self.history.saved_edits[stamp] = SavedEdit(*texts)
            self._report_both_sides(id_, path, fresh, merged)
        return stamp.hash

    def retire(self, id_: str, path: str) -> str:
        """Marks a note as no longer updated, and returns its hash.

        The banner is merged like any generated text, so it goes if the note is generated again.
        """
        content = self.disk.read(path) or b""
        hashed = self._hash(id_, path, content)
        if not path.endswith(".md") or self._is_unmerged(id_, path):
            return hashed
        if base := self._base(hashed):
            self.add_to_history({id_: base.retired()})
            return self.update_note(id_, path, base.retired(), as_planned=base)
        if (mine := Note.parse(content)) != mine.retired():
            self.disk.write(path, mine.retired().to_bytes(Stamp(id_, hashed)), durable=True)
        return hashed

    def update_attachment(self, id_: str, path: str, fresh: bytes) -> str:
        """Writes a figure, canvas or Base, and returns the hash to record for it."""
        stamp = Stamp(id_, attachments.fingerprint(path, fresh))
        content, wanted = self.disk.read(path), attachments.stamped(path, fresh, stamp)
        if content is None or content in (wanted, b""):
            self.disk.write(path, wanted)
            return stamp.hash
        hashed = self._hash(id_, path, content)
        if self._is_unmerged(id_, path):
            return hashed
        if attachments.fingerprint(path, attachments.unstamped(content)) == stamp.hash:
            stale_stamp = read_stamp(path, content) not in (None, stamp)
            if stale_stamp or not attachments.same_content(path, content, fresh):
                self.disk.write(path, wanted)
        elif self.is_untouched(id_, path):
            self.disk.write(path, wanted)
        elif path.endswith(".base") and (merged := self._merge_base(id_, hashed, content, fresh)):
            if merged != content:
                self.disk.write(path, attachments.stamped(path, merged, stamp), durable=True)
        elif path.endswith(".canvas"):
            self.report.notice(
                f"{path}: you edited it, so it is left as it is. Delete it to get a fresh one."
            )
            return hashed
        elif hashed != stamp.hash:
            reason = "you edited it, and it has been generated anew"
            self._back_up(path, attachments.unstamped(content), reason)
            self.disk.write(path, wanted)
        return stamp.hash

    def update_notebook(self, id_: str, path: str, fresh: bytes) -> str:
        """Writes a notebook, unless it differs at all from a generated one. Returns its hash."""
        hashed, record = digest(fresh), self.records.get(id_)
        if self.is_untouched(id_, path):
            if digest(self.disk.read(path) or b"") != hashed:
                self.disk.write(path, fresh)
        elif record is None or record.hash != hashed:
            self.report.notice(
                f"{path}: you have worked in it, so it is left as it is. To get the newest version "
                "too, rename yours and build again."
            )
        return hashed

    def _merge_base(self, id_: str, hashed: str, content: bytes, fresh: bytes) -> bytes | None:
        """An edited Base, brought up to date. None if it cannot be merged."""
        mine, stamped = attachments.unstamped(content), self.history.text(hashed)
        old = origin_of(mine, stamped, self.history.all_texts(id_)) if stamped else b""
        return content if old == stamped == fresh else merge_bases(old, mine, fresh)

    def _is_unmerged(self, id_: str, path: str) -> bool:
        """Whether the file has both conflict markers and edits, which only the user can settle."""
        if marker_line(path, self.disk.read(path) or b"") and not self.is_untouched(id_, path):
            self.unmerged.add(id_)
        return id_ in self.unmerged

    def _is_generated(self, id_: str, path: str, content: bytes) -> bool:
        if path.endswith(NOTEBOOK):
            generated = [b"", *self.history.all_texts(id_)]
            return digest(content) in map(digest, generated)
        hashed = self._hash(id_, path, content)
        if path.endswith(".md"):
            base, mine = self._base_and_edit(id_, path, content)
            unedited = mine.fingerprint() in (hashed, base and base.fingerprint())
            if base and not unedited and differ_only_in_output(base.body, mine.body):
                unedited = mine._replace(body=base.body).fingerprint() == base.fingerprint()
            return unedited or not content.strip()
        bare = attachments.unstamped(content)
        if (merged := self.history.merged_texts(id_)) and (stamped := self.history.text(hashed)):
            text = bare.decode(errors="replace").replace("\r\n", "\n")
            if mix(stamped.decode(), text, [each.decode() for each in merged]) == text:
                return True
        names = {basename(now): basename(then) for now, then in self.former.items()}
        return any(attachments.fingerprint(path, bare, back) == hashed for back in ({}, names))

    def _base_and_edit(
        self, id_: str, path: str, content: bytes, guess: Note | None = None
    ) -> tuple[Note | None, Note]:
        """The generated text that a note stems from, if known, and what the user made of it."""
        mine, hashed = Note.parse(content), self._hash(id_, path, content)
        base = self._base(hashed) or (guess if guess and guess.fingerprint() == hashed else None)
        if base is None or mine == base:
            return base, mine
        base = mixed_base(base, mine, id_, self.history)
        return base, undo_renames(mine, base, path, self.before, self.former)

    def _merge(self, path: str, base: Note | None, mine: Note, fresh: Note, stamp: Stamp) -> Note:
        """Merges a note and writes it. Where no safe merge is possible, backs the user's up."""
        merged, conflicts, why = None, 0, "have no record in .vaultgen to be merged by"
        if base and base.edition() and base.edition() != fresh.edition():
            why = "belong to its earlier edition"
        elif base:
            why = "could not be merged"
            merged, conflicts = merge_note(base, mine, fresh, self.titles)
        if base is None or merged is None or not keeps_every_word(base, mine, merged):
            found = Note.parse(self.disk.read(path) or b"")
            self._back_up(path, found.withdrawn().to_bytes(), f"your edits {why}")
            merged, conflicts = fresh._replace(front=with_own_keys(fresh.front, mine.front)), 0
        merged = follow_moves(merged, path, self.after, self.moved)
        self.disk.write(path, merged.to_bytes(stamp), durable=True)
        if conflicts:
            self.report.conflicts.append(path)
        return merged

    def _merge_saved_edit(
        self, path: str, saved: SavedEdit, mine: Note, fresh: Note, stamp: Stamp
    ) -> None:
        """Merges the note as it was before a failed fit, then adds the edits made since."""
        base, edited, without_results = map(Note.parse, saved)
        target, conflicts = merge_note(base, edited, fresh, self.titles)
        if not keeps_every_word(base, edited, target):
            self._merge(path, None, mine, fresh, stamp)
            return
        self._merge(path, without_results, mine, target, stamp)
        if conflicts and path not in self.report.conflicts:
            self.report.conflicts.append(path)
        if self.incomplete:
            texts = (note.to_bytes() for note in (base, edited, target))
            self.history.saved_edits[stamp] = SavedEdit(*texts)

    def _report_both_sides(self, id_: str, path: str, fresh: Note, merged: Note) -> None:
        """Gives a notice if the note still has lines of a merged build, beside the new ones."""
        bodies = [Note.parse(text).body for text in self.history.merged_texts(id_)]
        theirs = {line for body in bodies for line in body.split("\n") if NUMBER.search(line)}
        if left := (theirs - set(fresh.body.split("\n"))) & set(merged.body.split("\n")):
            first = min(left, key=merged.body.index)
            self.report.notice(
                f"{path}: beside the new numbers it shows those of a build that was merged, as in "
                f"“{first[:60]}”. Delete them, unless they are a copy that you want."
            )

    def _hash(self, id_: str, path: str, content: bytes) -> str:
        """The hash of the text that a file stems from. Its stamp outranks the state's record."""
        stamp, record = read_stamp(path, content), self.records.get(id_)
        return (stamp and stamp.hash) or (record.hash if record else "")

    def _base(self, hashed: str) -> Note | None:
        """The generated note with this hash, if the history has it."""
        content = self.history.text(hashed)
        base = None if content is None else Note.parse(content)
        return base if base and base.fingerprint() == hashed else None

    def _back_up(self, path: str, content: bytes, reason: str) -> None:
        names = sibling_names(path, "your version")
        backup = next(name for name in names if self.disk.read(name) in (None, content))
        self.disk.write(backup, content, durable=True)
        self.backups.append(backup)
        self.report.notice(f"{path}: {reason}. Your version is backed up as {backup}.")
