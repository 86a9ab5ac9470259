"""Lists stale notes and broken links. Trains nothing and writes nothing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from vaultgen.blocks.steps import what_is_due
from vaultgen.errors import InputError
from vaultgen.obsidian.broken import DOCUMENTS, Outline, find_broken, read_outline
from vaultgen.obsidian.links import Resolver
from vaultgen.obsidian.templates import template_test
from vaultgen.settings import SETTINGS_FILE, Settings
from vaultgen.settings.config import read_settings, read_text
from vaultgen.site.data_folders import files_in, folders_of_settings
from vaultgen.sync.changes import changed_settings, differences
from vaultgen.sync.conflicts import conflict_lines
from vaultgen.sync.disk import UNFINISHED, Disk
from vaultgen.sync.history import History
from vaultgen.sync.inputs import ABSENT, Inputs, read_inputs
from vaultgen.sync.ledger import LEDGER_FILE, ledger_hash
from vaultgen.sync.listing import Listing, is_outside, list_vault
from vaultgen.sync.locate import Found, copy_notice, find_files
from vaultgen.sync.lost_settings import refuse_if_settings_are_lost
from vaultgen.sync.markers import marker_line, marker_problems
from vaultgen.sync.outdated import properties_problem, shows_another_build
from vaultgen.sync.params import idle_params, read_shown
from vaultgen.sync.stamps import MODEL, read_stamp
from vaultgen.sync.state import STATE_FILE, State, read_state

_REMEDY = "Run `vaultgen build`."


@dataclass
class CheckReport:
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def check(vault: Path) -> CheckReport:
    """Finds stale notes, blocks that are due, and broken links, in any vault."""
    if not vault.is_dir():
        raise InputError(f"{vault} is not a folder. Name the vault's folder.")
    refuse_if_settings_are_lost(vault)
    report, state = CheckReport(), read_state(vault)
    listing = list_vault(vault, state.folder if state else "")
    disk = Disk(vault)
    found = Found({}, {}, {})
    if disk.interrupted:
        report.problems.append(f"{UNFINISHED}: the last build was interrupted. {_REMEDY}")
    if state:
        history = History(disk, state)
        found = find_files(disk, listing, state, history, state.planned(), {})
        if state.merged:
            report.problems.append(f"{STATE_FILE}: two builds were merged. {_REMEDY}")
        elif ledger_hash(disk) != state.ledger and not disk.interrupted:
            report.problems.append(_stale(LEDGER_FILE, "The list of experiments is"))
        settings = read_settings(vault)
        report.problems += _changed_settings(state, settings, found.paths, read_text(vault) or "")
        report.problems += [
            f"{edit}, which is not built yet. The notes that use this model are stale. {_REMEDY}"
            for edit in read_shown(vault).edits
        ]
        _compare_inputs(state.inputs, read_inputs(vault, settings), settings, found.paths, report)
        report.problems += _stale_files(state, disk, history, found.paths)
        report.notices += [
            copy_notice(path, found.paths.get(id_))
            for path, id_ in found.copies.items()
            if not is_outside(path)
        ]
        report.notices += idle_params(disk, found.paths)
        report.notices += [f"The last build reported: {problem}" for problem in state.problems]
    elif SETTINGS_FILE in listing.files:
        report.problems.append(
            f"{STATE_FILE}: missing or damaged, so the notes may be stale. "
            "Run `vaultgen build`, and commit the .vaultgen folder with the notes."
        )
    if state or SETTINGS_FILE in listing.files:
        report.problems += marker_problems(disk, {*found.paths.values(), *listing.documents()})
    report.problems += what_is_due(vault)
    _check_links(vault, disk, listing, found, report)
    return report


def _changed_settings(
    state: State, settings: Settings, paths: Mapping[str, str], text: str
) -> Iterator[str]:
    """A problem for each setting that differs from the last build's."""
    for name, old, new in changed_settings(state.settings, settings.flat()):
        table, _, rest = name.partition(".")
        note = paths.get(MODEL + rest.partition(".")[0]) if table == "models" else None
        stale = f"{note} and the notes that use this model are" if note else "The notes are"
        yield (
            f"{SETTINGS_FILE}:{_line_of(name, text)}: {name} is {new or 'not set'}, but was "
            f"{old or 'not set'} at the last build. {stale} stale. {_REMEDY}"
        )


def _line_of(name: str, text: str) -> int:
    """The line that sets a dotted name, or else the one that comes closest to it."""
    table, best = "", (0, 1)
    for number, line in enumerate(text.split("\n"), start=1):
        if header := re.match(r"\s*\[([\w.-]+)\]", line):
            table = key = header[1] + "."
        elif setting := re.match(r"\s*([\w.-]+)\s*=", line):
            key = f"{table}{setting[1]}."
        else:
            continue
        if f"{name}.".startswith(key):
            best = max(best, (len(key), number))
    return best[1]


def _compare_inputs(
    old: Inputs, new: Inputs, settings: Settings, paths: Mapping[str, str], report: CheckReport
) -> None:
    """Reports the data, code, templates and libraries that differ from the last build's."""
    data = differences(old.data, new.data)
    if settings.data.built_in:
        data = ()  # a published set, of which each machine has its own copy or none
    if ABSENT in new.data.values():
        report.notices.append(f"{settings.data.source}: not here, so the data were not compared.")
    elif old.settings == new.settings:
        report.problems += [_stale(name, "Every note is") for name, _, _ in data]
    else:
        report.problems += [_stale(c.name, "Every note is") for c in data if c.old and c.new]
    for name, _, _ in differences(old.models, new.models):
        users = [m for m in settings.models if settings.path(name) in settings.files_of(m)]
        notes = [paths[id_] for m in users if (id_ := MODEL + m.name) in paths]
        stale = f"{', '.join(notes)} and the notes that use" if notes else "The notes that use"
        report.problems.append(_stale(name, f"{stale} its models are"))
    for name, before, now in differences(old.lessons, new.lessons):
        if before and now:  # Otherwise the settings or another file changed, which is reported.
            report.problems.append(_stale(name, "The lessons that use it are"))
    for name, _, _ in differences(old.templates, new.templates):
        note = name.removesuffix(".j2")
        report.problems.append(_stale(name, f"{paths.get(note, note)} is"))
    for name, before, now in differences(old.libraries, new.libraries):
        report.notices.append(f"The notes were built with {name} {before}; here it is {now}.")
    if old.code != new.code:
        report.notices.append("The notes were built by another version of vaultgen.")


def _stale(name: str, subject: str) -> str:
    return f"{name}:1: changed since the last build. {subject} stale. {_REMEDY}"


def _stale_files(
    state: State, disk: Disk, history: History, paths: Mapping[str, str]
) -> Iterator[str]:
    """A problem for each generated file that is missing, damaged or from another build."""
    for id_, record in state.files.items():
        if record.retired:
            continue
        if id_ not in paths:
            yield f"{record.path}:1: this generated file is missing. {_REMEDY}"
            continue
        path, generated = paths[id_], history.text(record.hash)
        content = disk.read(path) or b""
        stamp = read_stamp(path, content)
        if marker_line(path, content):
            continue
        if problem := properties_problem(path, content):
            yield problem
        if stamp and stamp.hash != record.hash:
            yield f"{path}:1: stale, as it comes from another build than the rest. {_REMEDY}"
        elif generated and shows_another_build(path, content, generated, id_, history):
            yield f"{path}:1: stale, as some of its lines come from another build. {_REMEDY}"


def _check_links(
    vault: Path, disk: Disk, listing: Listing, found: Found, report: CheckReport
) -> None:
    """Reports broken links. Of an outer vault's notes, only generated ones are checked."""
    paths = {listing.rooted(path): path for path in sorted(listing.files)}
    retired = {found.paths.get(id_) for id_, record in found.records.items() if record.retired}
    own = {path for path in listing.files if not is_outside(path)}
    data = files_in(folders_of_settings(vault.resolve(), own), own)  # Texts to learn from.
    is_template = template_test(vault)
    checked = (own | set(found.paths.values())) - data
    ours = {rooted for rooted, path in paths.items() if path in checked and not is_template(path)}

    def text(rooted: str) -> str:
        return (disk.read(paths[rooted]) or b"").decode(errors="replace")

    @cache
    def outline(rooted: str) -> Outline | None:
        return read_outline(rooted, text(rooted)) if rooted.lower().endswith(DOCUMENTS) else None

    resolver = Resolver(paths, None if listing.folder else vault.resolve())
    in_conflict = cache(lambda rooted: conflict_lines(text(rooted)))
    for link in find_broken(ours, resolver.resolve, outline):
        # Nothing would ever mend the links in generated text that is no longer updated.
        frozen = paths[link.path] in retired or link.line in in_conflict(link.path)
        lines = report.notices if frozen else report.problems
        lines.append(f"{paths[link.path]}:{link.line}: {link.message}")
