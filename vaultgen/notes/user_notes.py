"""Turns a user's `My Note.md.j2` into `My Note.md`, within limits on time and memory."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from vaultgen.errors import InputError
from vaultgen.jobs.guard import Guard, Stopped
from vaultgen.notes.sandbox import TemplateMistake, check, fill

Result = TypeVar("Result")

MAX_BYTES = 1_000_000
MAX_SECONDS = 5
MAX_MEGABYTES = 500
_NOT_COMPUTED = (
    "---\npublish: false\n---\nThis note could not be computed: a model failed to fit.\n"
)


class TemplateValues(NamedTuple):
    """The values that users' templates get."""

    actual: Mapping[str, object]
    complete: Mapping[str, object] | None  # If some work failed: with substitutes for its results.


class UserNotes:
    """Compiles and fills users' templates, each in a process with limits."""

    def __init__(self, vault: Path, templates: Iterable[Path]) -> None:
        """Compiles at once, so that a slip in the syntax is reported before any training."""
        self.problems: list[str] = []
        self._vault = vault
        self._sources = {path: _read(path) for path in templates}
        if not self._sources:
            return
        with Guard(MAX_SECONDS, MAX_MEGABYTES) as guard:
            for path in self._sources:
                if mistake := self._run(guard, check, path):
                    raise InputError(_described(path, mistake))

    async def render(
        self,
        get_values: Callable[[], Awaitable[TemplateValues]],
        taken: Iterable[str],
        extras: Callable[[str], Mapping[str, object]] = lambda note: {},
    ) -> dict[str, str]:
        """The text of each note, by its path in the vault. `extras` gives one note's own values."""
        if not self._sources:
            return {}
        values, complete = await get_values()
        notes, generated = {}, {path.casefold() for path in taken}
        with Guard(MAX_SECONDS, MAX_MEGABYTES) as guard:
            for path in self._sources:
                note = path.relative_to(self._vault).as_posix().removesuffix(".j2")
                if note.casefold() in generated:
                    raise InputError(
                        f"{path}: {note} is one of vaultgen's notes. Rename the template."
                    )
                own = extras(note)
                outcome = self._run(guard, fill, path, {**values, **own})
                if isinstance(outcome, TemplateMistake):
                    # What failed is to blame only if values in its place make a difference.
                    if not complete or self._run(guard, fill, path, {**complete, **own}) == outcome:
                        raise InputError(_described(path, outcome))
                    self.problems.append(_described(path, outcome))
                    outcome = _NOT_COMPUTED
                notes[note] = outcome
        return notes

    def _run(self, guard: Guard, step: Callable[..., Result], path: Path, *more: object) -> Result:
        try:
            return guard.call(step, self._sources[path], *more)
        except Stopped as stopped:
            mistake = TemplateMistake(stopped.line, f"{stopped.reason}.")
            raise InputError(_described(path, mistake)) from None


def _read(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes, the limit for a template.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again, encoded as UTF-8.") from None


def _described(path: Path, mistake: TemplateMistake) -> str:
    return f"{path}, line {mistake.line}: {mistake.message}"
