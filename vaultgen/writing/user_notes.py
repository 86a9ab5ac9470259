"""Turns a user's `My Note.md.j2` into `My Note.md`, in Jinja's sandbox."""

import re
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing

from vaultgen.errors import InputError, did_you_mean
from vaultgen.obsidian.properties import PropertiesError, parse_properties, split_note
from vaultgen.study.study import Study
from vaultgen.writing import formats
from vaultgen.writing.note import Page
from vaultgen.writing.render import TagLines
from vaultgen.writing.user_values import user_values

MAX_BYTES = 1_000_000
_FILTERS = ("rate", "pct", "num", "tex", "code", "series")
_NAMES = ("data", "models", "ranking", "binary", "figure", "formula", "table")


class _Unknown(StrictUndefined):
    """Says which names there are, instead of which Python class lacks the one asked for."""

    @property
    def _undefined_message(self) -> str:
        owner: Any = self._undefined_obj
        known = (
            _NAMES
            if owner is missing
            else vars(owner)
            if isinstance(owner, SimpleNamespace)
            else owner
        )
        if self._undefined_hint or (not isinstance(known, dict) and known is not _NAMES):
            return str(super()._undefined_message)
        name = str(self._undefined_name)
        return f"there is no `{name}` here. {did_you_mean(name, map(str, known))}"


def _count(value: Any, *nouns: str) -> object:
    """Without a noun it is Jinja's own filter of that name."""
    return formats.count(value, *nouns) if nouns else len(value)


class UserNotes:
    def __init__(self, vault: Path, templates: Iterable[Path]) -> None:
        """Compiles at once, so that a slip in the syntax is reported before any training."""
        self.problems: list[str] = []
        self._vault = vault
        self._environment = ImmutableSandboxedEnvironment(
            extensions=[TagLines],
            undefined=_Unknown,
            autoescape=True,
            finalize=formats.show,
            keep_trailing_newline=True,
        )
        self._environment.filters.update({name: formats.FILTERS[name] for name in _FILTERS})
        self._environment.filters["count"] = _count
        self._templates = {path: self._compile(path) for path in templates}

    async def render(
        self, study: Study, pages: Sequence[Page], taken: Iterable[str]
    ) -> dict[str, str]:
        """The text of each note, by its path in the vault."""
        if not self._templates:
            return {}
        values, notes = await user_values(study, pages), {}
        generated = {path.casefold() for path in taken}
        for path, template in self._templates.items():
            note = path.relative_to(self._vault).as_posix().removesuffix(".j2")
            if note.casefold() in generated:
                raise InputError(f"{path}: {note} is one of vaultgen's notes. Rename the template.")
            try:
                notes[note] = _filled(path, template, values)
            except InputError as error:
                # The template may only be missing the scores of a model that failed.
                if not (await study.failures() and _lacks_a_value(error.__cause__)):
                    raise
                self.problems.append(str(error))
                notes[note] = _NOT_COMPUTED
        return notes

    def _compile(self, path: Path) -> Template:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path} is larger than {MAX_BYTES:,} bytes, the limit for a template."
            )
        try:
            return self._environment.from_string(path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError(
                f"{path} is not UTF-8 text. Save it again, encoded as UTF-8."
            ) from None
        except TemplateSyntaxError as error:
            latex = re.search(r"\\\w+\{[{%#]", error.source or "")
            advice = " Where LaTeX has {{, {% or {#, put a space after the first brace."
            message = f"{str(error.message).rstrip('.')}.{advice if latex else ''}"
            raise InputError(f"{path}, line {error.lineno}: {message}") from None


_NOT_COMPUTED = (
    "---\npublish: false\n---\nThis note could not be computed: a model failed to fit.\n"
)


def _lacks_a_value(cause: BaseException | None) -> bool:
    """A failed model's scores are None, and it has no place in the ranking."""
    return "None" in str(cause) or "has no element" in str(cause)


def _filled(path: Path, template: Template, values: dict[str, object]) -> str:
    try:
        text = template.render(values)
    except Exception as error:
        lines = [
            f.lineno
            for f in traceback.extract_tb(error.__traceback__)
            if f.filename == "<template>"
        ]
        raise InputError(f"{path}, line {lines[-1] if lines else 1}: {error}") from error
    try:
        parse_properties(split_note(text)[0])
    except PropertiesError as error:
        raise InputError(
            f"{path}, line 1: the note's properties are not valid YAML ({error}). "
            "Pass a name through `| tojson` there."
        ) from None
    return text
