"""Writes a planned vault into one that a person also edits.

Every step leaves each file whole and able to say what it was generated from, so that a build
which is cut short anywhere is finished by simply running the steps again.
"""

import posixpath
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from vaultgen.obsidian.links import find_links
from vaultgen.obsidian.notebooks import NOTEBOOK
from vaultgen.settings import SETTINGS_FILE
from vaultgen.sync.attachments import card_files, on_one_line
from vaultgen.sync.bases import narrow_base
from vaultgen.sync.changes import announce, by_emphasis, changes_text, find_changes, new_titles
from vaultgen.sync.disk import ChangedMeanwhileError, Disk
from vaultgen.sync.headings import Renamed, renamed_headings
from vaultgen.sync.history import History
from vaultgen.sync.ledger import ledger_hash, write_ledger
from vaultgen.sync.listing import OBSIDIAN, clashes, is_outside, list_vault, name_of
from vaultgen.sync.locate import (
    choose_places,
    copy_notice,
    find_files,
    has_generated_suffix,
    is_moved_by_user,
)
from vaultgen.sync.markers import marker_problems
from vaultgen.sync.notes import Note
from vaultgen.sync.outdated import properties_problem
from vaultgen.sync.params import ParamsChangedError, params_of
from vaultgen.sync.plan import CHANGES_SLOT, Plan
from vaultgen.sync.relink import LinkRewriter, VaultFiles
from vaultgen.sync.report import SyncReport
from vaultgen.sync.stamps import changed_headings
from vaultgen.sync.state import Changes, Record, State, read_state, write_state
from vaultgen.sync.update import Updater
from vaultgen.sync.upgrade import withhold_new_results
from vaultgen.sync.words import merge_words

_ATTEMPTS = 5


def apply(vault: Path, plan: Plan, report: SyncReport | None = None) -> SyncReport:
    """Writes the plan into the vault, and starts again if a file is saved meanwhile.

    With `undrawn` figures it stops after the notes, like a build that is cut short. Then apply the
    whole plan, with the same `report`.
    """
    report = report or SyncReport()
    for _ in range(_ATTEMPTS - 1):
        try:
            return _Sync(vault, plan, report).run()
        except ChangedMeanwhileError:
            continue
    return _Sync(vault, plan, report).run()


class _Sync:
    """One attempt to write a plan. `run` lists the steps."""

    def __init__(self, vault: Path, plan: Plan, report: SyncReport) -> None:
        self.plan, self.report = plan, report
        self.state = read_state(vault)
        self.disk = Disk(vault, report)
        self.listing = list_vault(vault, self.state.folder if self.state else "")
        starters = sorted(path for path in plan.files if path.startswith(f"{OBSIDIAN}/"))
        self.starters = () if self.listing.folder else tuple(starters)
        self.planned = {plan.ids.get(p, p): p for p in sorted(plan.files) if p not in starters}
        self.history = History(self.disk, self.state)
        self.found = find_files(
            self.disk, self.listing, self.state, self.history, self.planned, plan.files
        )
        former = {
            path: record.path
            if (record := self.found.records.get(id_))
            else self.planned.get(id_, path)
            for id_, path in self.found.paths.items()
        }
        view = VaultFiles(self.listing, self.listing.files)
        self.updater = Updater(
            self.disk, report, self.history, self.found.records, view, former, after=view
        )
        self.updater.titles = new_titles(self.state, plan)
        self.updater.incomplete = bool(plan.problems)
        self.records: dict[str, Record] = {}
        self.headings: dict[str, str] = {}
        self.files = set(self.listing.files)

    def run(self) -> SyncReport:
        for path, seen in self.plan.params_seen.items():
            now = params_of(self.disk.peek(path))
            # As text, since a NaN is unequal to itself.
            if path not in self.report.written and str(now) != str(seen):
                raise ParamsChangedError
        if not self.found.paths.keys() >= set(self.plan.undrawn):
            return self.report  # A note would embed a figure that is not there.
        changes = find_changes(self.state, self.plan)
        self._report_changes(changes)
        if self.state and changes == Changes():
            changes = self.state.changes
        obsolete = {id_: p for id_, p in self.found.paths.items() if id_ not in self.planned}
        unwanted = {p for id_, p in obsolete.items() if self._can_remove(id_, p)}
        unwanted_notes = {path for path in unwanted if path.endswith(".md")}
        places = self._rearrange(unwanted_notes)
        write_ledger(self.disk, self.plan.ledger)
        self._update(places, changes)
        if self.plan.undrawn:
            return self.report
        self._retire({id_: p for id_, p in obsolete.items() if p in self.files}, unwanted)
        self._report_broken_links(unwanted_notes)
        self._report_copies(places)
        self._report_outer_vault(places)
        generated = {record.path for record in self.records.values()}
        self.report.problems = [*marker_problems(self.disk, generated | self.listing.documents())]
        for path in places.values():
            if problem := properties_problem(path, self.disk.peek(path)):
                self.report.problems.append(problem)
        self._save_state(changes)
        return self.report

    def _report_changes(self, changes: Changes) -> None:
        report, moved = self.report, by_emphasis(changes.results, self.plan.emphasis)
        report.changed_settings, report.moved_results = changes.settings, changes.results
        report.announcements = announce(moved, self.plan.emphasis)
        report.shown_results = moved.leading or moved.others
        rows = len(moved.leading) + len(moved.others) + len(moved.aside)
        report.unshown_results = rows - len(report.shown_results)

    def _report_outer_vault(self, places: dict[str, str]) -> None:
        """Names the user's notes outside the folder that new generated ones share a name with."""
        self.report.folder = self.listing.folder
        new = {name_of(path) for id_, path in places.items() if id_ not in self.found.paths}
        theirs = self.listing.files - self.listing.foreign - set(self.found.paths.values())
        if namesakes := sorted(p for p in theirs if is_outside(p) and name_of(p) in new):
            listed = ", ".join(map(self.listing.rooted, namesakes))
            self.report.notice(
                "These files of yours share a name with a generated one, so a link by that name "
                f"alone may now open the wrong file: {listed}. "
                "Rename them in Obsidian, or put the folder in such links."
            )

    def _can_remove(self, id_: str, path: str) -> bool:
        """Whether a file is unedited. A name or place that the user gave a note is an edit."""
        renamed = is_moved_by_user(path, self.found.records.get(id_), self.disk)
        return not (renamed and path.endswith(".md")) and self.updater.is_untouched(id_, path)

    def _rearrange(self, unwanted: set[str]) -> dict[str, str]:
        """Removes and moves notes, and gives every planned file's path by its id."""
        self.files -= unwanted
        places, moves = choose_places(self.disk, self.files, self.found, self.planned)
        self.disk.chosen |= {path for _, path in moves}
        self.disk.chosen |= {path for id_, path in places.items() if id_ not in self.found.paths}
        self._save_settings()
        for path in sorted(unwanted):
            self.disk.remove(path)
        for source, path in moves:
            self.disk.move(source, path)
            self.files = self.files - {source} | {path}
        self.files |= set(places.values())
        self.updater.after = VaultFiles(self.listing, self.files)
        self.updater.moved = {
            record.path: places[id_]
            for id_, record in self.found.records.items()
            if places.get(id_, record.path) != record.path
        }
        for id_, path in places.items():
            if has_generated_suffix(path, self.planned[id_]):
                self.report.notice(
                    f"{self.planned[id_]} is your own file, and was not overwritten. "
                    f"The generated one is {path}."
                )
        return places

    def _save_settings(self) -> None:
        """Writes the plan's settings, merged with any that the user saved during the build."""
        text, seen = self.plan.settings_text, self.plan.inputs.settings_seen
        if text is None:
            return
        content = self.disk.read(SETTINGS_FILE)
        if content is not None:
            now = content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
            if now not in (seen, text):
                text = merge_words(seen, now, text) if seen else None
            if text == now:
                return
        if text is None or not _is_toml(text):
            self.report.notice(
                f"{SETTINGS_FILE}: it was saved during the build, and is left as you saved it. "
                "Repeat any choice of data or edit of a parameter, to store it there."
            )
        else:
            self.disk.write(SETTINGS_FILE, text.encode(errors="surrogateescape"), durable=True)

    def _update(self, places: dict[str, str], changes: Changes) -> None:
        """Brings every planned file up to date. `places` gives each one's path by its id."""
        names = {posixpath.basename(path).removesuffix(".md") for path in self.planned.values()}
        tables = changes_text(changes, names, self.plan.emphasis).encode()
        notes = {
            id_: Note.parse(self.plan.files[planned].replace(CHANGES_SLOT.encode(), tables))
            for id_, planned in self.planned.items()
            if planned.endswith(".md")
        }
        headings = self._renamed_headings(notes, places)
        self._write(self._fresh_files(notes, places, headings), notes, places)
        # The merge may have changed a heading, and links must name it as it now is.
        if (merged := self._renamed_headings(notes, places)) != headings:
            self._write(self._fresh_files(notes, places, merged), notes, places)
        for path in self.starters:
            if self.disk.read(path) is None:
                self.disk.write(path, self.plan.files[path])

    def _renamed_headings(
        self, notes: dict[str, Note], places: dict[str, str]
    ) -> dict[str, Renamed]:
        """By planned path, the planned headings that have another name in the vault."""
        renamed = {}
        for id_, note in notes.items():
            content = self.disk.read(places[id_])
            if content and changed_headings(note.to_bytes(), content):
                renamed[self.planned[id_]] = renamed_headings(note.body, Note.parse(content).body)
        return {path: headings for path, headings in renamed.items() if headings}

    def _fresh_files(
        self,
        notes: dict[str, Note],
        places: dict[str, str],
        headings: dict[str, Renamed],
    ) -> dict[str, Note | bytes]:
        """By id, each planned file with its links and filters fitted to the vault as it is."""
        paths = {self.planned[id_]: path for id_, path in places.items()}
        links = LinkRewriter(self.updater.after, paths, headings)
        fresh: dict[str, Note | bytes] = {}
        for id_, planned in self.planned.items():
            content = self.plan.files[planned]
            if id_ in notes:
                fresh[id_] = links.note(notes[id_], planned)
            elif planned.endswith(".base"):
                fresh[id_] = narrow_base(content, self.listing, places, self.found.copies)
            else:
                content = links.canvas(content, planned) if planned.endswith(".canvas") else content
                fresh[id_] = on_one_line(planned, content)
        return fresh

    def _write(
        self, fresh: dict[str, Note | bytes], notes: dict[str, Note], places: dict[str, str]
    ) -> None:
        with_history = (id_ for id_, p in places.items() if p.endswith((".md", ".base", NOTEBOOK)))
        self.updater.add_to_history({id_: fresh[id_] for id_ in with_history})
        # Figures go first, so that a note open in Obsidian never embeds one that is not there.
        for id_ in sorted(places, key=lambda id_: id_ in notes):
            path, new = places[id_], fresh[id_]
            if id_ in self.plan.undrawn:
                continue
            if isinstance(new, Note):
                withhold_new_results(self.disk, id_, path, new, places)
                hashed = self.updater.update_note(id_, path, new, as_planned=notes[id_])
                self.headings[id_] = changed_headings(new.to_bytes(), self.disk.peek(path))
            elif path.endswith(NOTEBOOK):
                hashed = self.updater.update_notebook(id_, path, new)
            else:
                hashed = self.updater.update_attachment(id_, path, new)
            self.records[id_] = Record(path, self.planned[id_], hashed)

    def _retire(self, obsolete: dict[str, str], unwanted: set[str]) -> None:
        """Removes or retires files that are no longer planned. A figure in use stays."""
        shown = {target for _, target in self._links_to(unwanted & self.files)}
        shown = {posixpath.splitext(path)[0] for path in shown}  # a figure's numbers stay with it
        for id_, path in sorted(obsolete.items()):
            record = self.found.records.get(id_)
            if path in unwanted and posixpath.splitext(path)[0] not in shown:
                self.disk.remove(path)
                self.files.remove(path)
                continue
            hashed = self.updater.retire(id_, path)
            self.records[id_] = Record(path, record.planned if record else path, hashed, True)
            if path not in unwanted and not (record and record.retired):
                self.report.notice(f"{path}: no longer updated, but kept, because you changed it.")

    def _report_broken_links(self, removed: set[str]) -> None:
        """Gives a notice for each link to a file that this build moved or removed."""
        moved = self.updater.moved
        generated = {record.path for record in self.records.values()}
        for path, target in self._links_to(moved.keys() - self.files):
            if path not in generated:
                self.report.notice(f"{path}: it links to {target}, which is now {moved[target]}.")
        for path, target in self._links_to(removed - self.files):
            self.report.notice(f"{path}: it links to {target}, which is no longer generated.")

    def _report_copies(self, places: dict[str, str]) -> None:
        """Gives a notice for each new copy of a generated file in the generated folder."""
        for path, id_ in self.found.copies.items():
            if not is_outside(path) and path not in (self.state.copies if self.state else ()):
                self.report.notice(copy_notice(path, places.get(id_)))

    def _links_to(self, targets: set[str]) -> Iterator[tuple[str, str]]:
        """Each note or canvas that refers to one of `targets`, with that target."""
        if not targets:
            return
        view = VaultFiles(self.listing, self.files | targets)
        for path in sorted({*self.files, *self.updater.backups} - self.listing.foreign - targets):
            for name in self._names_in(path):
                if (target := view.resolve(name, path)) in targets and target is not None:
                    yield path, target

    def _names_in(self, path: str) -> Iterable[str]:
        if not path.endswith((".md", ".canvas")):
            return ()
        content = self.disk.peek(path)
        links = find_links(content.decode(errors="replace"))
        return {*card_files(content), *(link.target for link in links)} - {""}

    def _save_state(self, changes: Changes) -> None:
        records = self.records.values()
        state = State(
            inputs=self.plan.inputs,
            settings=self.plan.settings,
            results=self.plan.results,
            changes=changes,
            problems=self.plan.problems,
            warnings=self.plan.warnings,
            folder=self.listing.folder,
            files=dict(sorted(self.records.items())),
            starters=self.starters,
            copies=tuple(sorted(self.found.copies)),
            clashes=clashes(self.files, ((r.path, r.planned) for r in records)),
            ledger=ledger_hash(self.disk),
            headings={id_: hashed for id_, hashed in sorted(self.headings.items()) if hashed},
        )
        write_state(self.disk, state)
        self.history.finish(self.records, self.updater.unmerged)
        self.disk.finish(self.listing.leftovers)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
