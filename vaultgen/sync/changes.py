"""Which settings changed and which results moved: the tables of the What Changed note."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from vaultgen.obsidian.text import escape
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.plan import Emphasis, Plan
from vaultgen.sync.report import Change
from vaultgen.sync.state import Changes, State

# The folders around a file outside the vault are no business of a note, which may be published.
_OUTER_FOLDERS = re.compile(r'^"(?:\.\.|~|[A-Za-z]:)?[/\\].*[/\\]')


class Moved(NamedTuple):
    """The results that moved, by their emphasis."""

    announcements: list[Change]
    leading: list[Change]
    others: list[Change]
    aside: list[Change]


def find_changes(state: State | None, plan: Plan) -> Changes:
    """The settings and results that differ from the last build's."""
    if state is None:
        return Changes()
    settings = changed_settings(state.settings, plan.settings)
    titles = new_titles(state, plan)
    labelled = ((*label.partition(": "), value) for label, value in state.results.items())
    before = {
        titles.get(note, note) + colon + what: titles.get(value, value)  # A result may name a note.
        for note, colon, what, value in labelled
    }
    results = differences(before, plan.results)
    if not settings and not results:
        return Changes()
    return Changes(settings, results, _causes(state.inputs, plan.inputs))


def new_titles(state: State | None, plan: Plan) -> dict[str, str]:
    """The old title and the new one, of each note that the plan now names otherwise."""
    records = state.files if state else {}
    paths = [(records[id_].planned, path) for path, id_ in plan.ids.items() if id_ in records]
    return {_title(old): _title(new) for old, new in paths if old != new}


def _title(path: str) -> str:
    return posixpath.basename(path).removesuffix(".md")


def changed_settings(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[Change, ...]:
    """The settings that differ. A model that was added or removed is one change, to `models`."""
    before, now = ({_model(name) for name in names} for names in (old, new))
    return tuple(c for c in differences(old, new) if _model(c.name) not in (before ^ now) - {""})


def _model(setting: str) -> str:
    return setting.split(".")[1] if setting.startswith("models.") else ""


def differences(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[Change, ...]:
    names = {**new, **old}
    changes = (Change(name, old.get(name), new.get(name)) for name in names)
    return tuple(change for change in changes if change.old != change.new)


def by_emphasis(results: Sequence[Change], emphasis: Emphasis) -> Moved:
    moved = Moved([], [], [], [])
    for change in results:
        what = change.name.partition(": ")[2]
        if change.name in emphasis.announcements:
            moved.announcements.extend([change] if change.old and change.new else [])
        elif re.search(emphasis.aside, what):
            moved.aside.append(change)
        else:
            (moved.leading if re.search(emphasis.leading, what) else moved.others).append(change)
    return moved


def announce(moved: Moved, emphasis: Emphasis, spell: Callable[[str], str] = str) -> list[str]:
    """The sentence for each result that has one. `spell` escapes the values."""
    return [
        emphasis.announcements[name].format(old=spell(old or ""), new=spell(new or ""))
        for name, old, new in moved.announcements
    ]


def changes_text(changes: Changes, notes: Collection[str], emphasis: Emphasis) -> str:
    """The tables of What Changed, as Markdown. A result's label may link to one of `notes`."""
    if changes == Changes():
        return (
            "Nothing has moved yet: there is no earlier build to compare with. Change a setting "
            "in `vaultgen.toml` and build again, and the old and new values will stand here."
        )

    def result(label: str) -> str:
        note, colon, what = label.partition(": ")
        return f"[[{note}]]: {escape(what)}" if colon and note in notes else escape(label)

    settings = (
        _table("Setting", list(map(_without_cells, changes.settings)), escape)
        or "No setting changed."
    )
    if changes.causes:
        settings += f"\n\nOther inputs that changed: {', '.join(map(escape, changes.causes))}."
    moved = by_emphasis(changes.results, emphasis)
    results = _table("Result", [*moved.leading, *moved.others], result)
    aside = _table("Result", moved.aside, result)
    unmoved = "No other result moved." if aside or moved.announcements else "No result moved."
    parts = [*announce(moved, emphasis, escape), "## Settings", settings]
    parts += ["## Results", results or unmoved]
    return "\n\n".join([*parts, emphasis.aside_opening, aside] if aside else parts)


def _causes(old: Inputs, new: Inputs) -> tuple[str, ...]:
    """The other inputs that changed: files, libraries and vaultgen itself."""
    files = differences(old.files(), new.files())
    libraries = differences(old.libraries, new.libraries)
    return (
        *(change.name.rpartition("/")[2] for change in files if change.old and change.new),
        *(f"{name} ({before} to {after})" for name, before, after in libraries),
        *["vaultgen itself"] * (old.code != new.code),
    )


def _table(heading: str, changes: Sequence[Change], label: Callable[[str], str]) -> str:
    rows = [f"| {label(name)} | {_cell(old)} | {_cell(new)} |" for name, old, new in changes]
    return "\n".join([f"| {heading} | Before | Now |", "|---|---|---|", *rows]) if rows else ""


def _without_cells(setting: Change) -> Change:
    """Leaves out the cells that `data.names` and `data.missing` quote. They may be private."""
    name, old, new = setting
    if name.startswith("data.names."):
        return Change("a name in data.names", old, new)
    if name.startswith("data.missing"):
        return Change(name, old and "some marks", new and ("other marks" if old else "some marks"))
    return setting


def _cell(value: str | None) -> str:
    return "—" if value is None else escape(_OUTER_FOLDERS.sub('"…/', value))
