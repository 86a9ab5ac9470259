"""Finds the parameters that a user changed in the properties of models' notes."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from vaultgen.settings.params import PARAM, ParamEdit, as_typed, same_value
from vaultgen.sync.conflicts import callout
from vaultgen.sync.disk import ChangedMeanwhileError, Disk
from vaultgen.sync.front import values_of
from vaultgen.sync.history import History
from vaultgen.sync.listing import list_vault
from vaultgen.sync.locate import find_files
from vaultgen.sync.markers import marker_line
from vaultgen.sync.notes import Note
from vaultgen.sync.stamps import MODEL, front_matter, read_stamp
from vaultgen.sync.state import read_state


class ParamsChangedError(Exception):
    """A parameter was edited after the build had read it, so the build has to start again."""


class ShownParams(NamedTuple):
    """What the models' notes showed when the build began."""

    params: Mapping[str, Mapping[str, object]]  # by path
    edits: tuple[ParamEdit, ...]


def read_shown(vault: Path) -> ShownParams:
    """Reads the `param_` properties of each model's note, wherever that has been moved."""
    if (state := read_state(vault)) is None:
        return ShownParams({}, ())
    disk = Disk(vault)
    history = History(disk, state)
    planned = state.planned()
    paths = {id_: state.files[id_].path for id_ in planned if id_.startswith(MODEL)}
    stamps = {id_: read_stamp(path, disk.peek(path)) for id_, path in paths.items()}
    if not all(stamp and stamp.id == id_ for id_, stamp in stamps.items()):  # One has moved.
        found = find_files(disk, list_vault(vault, state.folder), state, history, planned, {})
        paths = {id_: path for id_, path in found.paths.items() if id_ in paths}
    edits = (
        e for id_, path in paths.items() for e in edits_in(id_, path, disk.peek(path), history)
    )
    return ShownParams({path: params_of(disk.peek(path)) for path in paths.values()}, tuple(edits))


def recorded_params(vault: Path) -> list[str]:
    """The `param_` properties, as text, of the models' notes where the last build left them."""
    state, disk = read_state(vault), Disk(vault)
    paths = [r.path for id_, r in state.files.items() if id_.startswith(MODEL)] if state else []
    return [_params_text(front_matter(disk.peek(path))) for path in paths]


@lru_cache(maxsize=128)
def _params_text(front: bytes) -> str:
    return str(params_of(front + b"\n"))


def edits_in(id_: str, path: str, content: bytes, history: History) -> Iterator[ParamEdit]:
    """The parameters in which a note differs from the generated text that its stamp names.

    So an old note that a sync tool delivers late has no edits, unless someone made them.
    """
    stamp = read_stamp(path, content) if id_.startswith(MODEL) else None
    base = history.text(stamp.hash) if stamp else None
    if base is None or base == content or marker_line(path, content):
        return
    was, now, *merged = map(params_of, (base, content, *history.merged_texts(id_)))
    newer = takewhile(lambda text: text != base, history.all_texts(id_))
    later = [] if merged else [*map(params_of, newer)]
    for key in was | now:
        value = now.get(key)
        if any(same_value(built.get(key), value) for built in (was, *merged)):
            continue
        # An editor may save over a text that a build has replaced, or is just replacing. A value
        # that no build has had since then is the newest edit, so it follows on the last build's.
        is_newest = later and not any(same_value(built.get(key), value) for built in later)
        before = later[0] if is_newest else was
        yield ParamEdit(path, id_.removeprefix(MODEL), key, before.get(key), value)


def keep_overruled(vault: Path, edit: ParamEdit, reason: str) -> None:
    """Keeps an edit that the settings file overrules, in a callout at the top of its note."""
    disk = Disk(vault)
    content = disk.peek(edit.path)
    if (stamp := read_stamp(edit.path, content)) is None:
        raise ParamsChangedError
    # Indented as code, so that no value can become a link or markup.
    text = callout(f"\n    {' '.join(f'{edit.change()}, but {reason}.'.split())}")
    if text not in (note := Note.parse(content)).body:
        kept = note._replace(body=f"{text}\n\n{note.body}")
        try:
            disk.write(edit.path, kept.to_bytes(stamp), durable=True)
        except ChangedMeanwhileError:
            raise ParamsChangedError from None


def idle_params(disk: Disk, paths: Mapping[str, str]) -> Iterator[str]:
    """A notice for each `param_` property in a note that is no model's. `paths` are by id."""
    for id_, path in paths.items():
        if path.endswith(".md") and not id_.startswith(MODEL):
            for key in params_of(disk.peek(path)):
                yield f"{path}: {PARAM}{key} has no effect. Only a declared model's note takes it."


def params_of(note: bytes) -> dict[str, object]:
    values = values_of(Note.parse(note).front)
    return {k.removeprefix(PARAM): as_typed(v) for k, v in values.items() if k.startswith(PARAM)}
