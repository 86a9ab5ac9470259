"""Which settings changed and which results moved: the tables of the What Changed note."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from vaultgen.obsidian.text import escape
from vaultgen.sync.inputs import Inputs
from vaultgen.sync.plan import Plan
from vaultgen.sync.state import Change, Changes, State

# The folders around a file outside the vault are no business of a note, which may be published.
_OUTER_FOLDERS = re.compile(r'^"(?:\.\.|~|[A-Za-z]:)?[/\\].*[/\\]')


def find_changes(state: State | None, plan: Plan) -> Changes:
    if state is None:
        return Changes()
    settings = differences(state.settings, plan.settings)
    results = differences(state.results, plan.results)
    if not settings and not results:
        return Changes()
    return Changes(settings, results, _causes(state.inputs, plan.inputs))


def differences(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[Change, ...]:
    names = {**new, **old}
    changes = (Change(name, old.get(name), new.get(name)) for name in names)
    return tuple(change for change in changes if change.old != change.new)


def changes_text(changes: Changes, notes: Collection[str]) -> str:
    """`notes` are the names that a result's label may link to."""
    if changes == Changes():
        return (
            "Nothing has moved yet: there is no earlier build to compare with. Change a setting "
            "in `vaultgen.toml` and build again, and the old and new values will stand here."
        )

    def result(label: str) -> str:
        note, colon, what = label.partition(": ")
        return f"[[{note}]]: {escape(what)}" if colon and note in notes else escape(label)

    settings = _table("Setting", changes.settings, escape) or "No setting changed."
    if changes.causes:
        settings += f"\n\nOther inputs that changed: {', '.join(map(escape, changes.causes))}."
    results = _table("Result", changes.results, result) or "No result moved."
    return f"## Settings\n\n{settings}\n\n## Results\n\n{results}"


def _causes(old: Inputs, new: Inputs) -> tuple[str, ...]:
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


def _cell(value: str | None) -> str:
    return "—" if value is None else escape(_OUTER_FOLDERS.sub('"…/', value))
