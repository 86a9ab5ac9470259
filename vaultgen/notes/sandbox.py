"""Compiles and fills a user's template in Jinja's sandbox, and always knows the line it is at.

This runs in a guarded process, which starts quickly as long as the imports here stay light.
"""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType, SimpleNamespace
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, nodes, pass_context
from jinja2.compiler import CodeGenerator
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from markupsafe import Markup as Markdown

from vaultgen.errors import did_you_mean
from vaultgen.jobs.guard import Mark
from vaultgen.notes import formats
from vaultgen.notes.tag_lines import TagLines
from vaultgen.obsidian.properties import PropertiesError, parse_properties, split_note

MAX_NOTE_BYTES = 5_000_000
_FILTERS = ("rate", "pct", "num", "tex", "code", "series")
_NAMES = ("data", "models", "ranking", "binary", "figure", "formula", "table")
_TOO_LARGE = f"the note grows past {MAX_NOTE_BYTES:,} bytes, the limit."
_TOO_DEEP = "brackets, blocks or macro calls nest deeper than the limit."


@dataclass(frozen=True)
class TemplateMistake:
    """An error in a user's template, and its line."""

    line: int
    message: str


def check(mark: Mark, source: str) -> TemplateMistake | None:
    """Compiles the template, and returns its first mistake. `mark` is told each line reached."""
    sandbox = _Sandbox(mark)
    try:
        sandbox.from_string(source)
    except Exception as error:
        return sandbox.mistake(error)
    return None


def fill(mark: Mark, source: str, values: Mapping[str, object]) -> str | TemplateMistake:
    """The template's text with these values, or its first mistake."""
    sandbox = _Sandbox(mark)
    try:
        text = sandbox.run(sandbox.from_string(source), values)
        sandbox.reach(1)
        # Spelled out, since a few lines of YAML's aliases can stand for gigabytes.
        if len(repr(parse_properties(split_note(text)[0]))) > MAX_NOTE_BYTES:
            return TemplateMistake(1, _TOO_LARGE)
    except Exception as error:
        return sandbox.mistake(error)
    return text


class _Unknown(StrictUndefined):
    """Says which names there are, instead of which Python class lacks the one asked for."""

    @property
    def _undefined_message(self) -> str:
        owner: Any = self._undefined_obj
        known: Iterable[object]
        if self._undefined_hint:
            return self._undefined_hint
        if owner is missing:
            known = _NAMES
        elif isinstance(owner, SimpleNamespace | dict):
            known = owner if isinstance(owner, dict) else vars(owner)
        else:
            return str(super()._undefined_message)
        name = str(self._undefined_name)
        if owner is missing and name == "lesson":
            return "`lesson` holds the results of a Python file. Name that under `course.python`."
        return f"there is no `{name}` here. {did_you_mean(name, map(str, known))}"


class _LineTrackingLexer(Extension):
    environment: "_Sandbox"

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            self.environment.reach(token.lineno)
            yield token


class _LineTrackingCompiler(CodeGenerator):
    environment: "_Sandbox"

    def visit(self, node: nodes.Node, *arguments: Any, **named: Any) -> Any:
        self.environment.reach(node.lineno or self.environment.line)
        return super().visit(node, *arguments, **named)

    def visit_Template(self, node: nodes.Template, frame: Any = None) -> None:
        self.environment.origins = self.debug_info
        try:
            super().visit_Template(node, frame)
        except RecursionError:  # Jinja searches the whole tree before it visits any part.
            level: list[nodes.Node] = [node]
            while deeper := [child for each in level for child in each.iter_child_nodes()]:
                level = deeper
            self.environment.reach(level[0].lineno or 1)
            raise


class _Sandbox(ImmutableSandboxedEnvironment):
    """The environment of one template. It tracks the line through lexing, compiling and running."""

    code_generator_class = _LineTrackingCompiler

    def __init__(self, mark: Mark) -> None:
        super().__init__(
            extensions=[TagLines, _LineTrackingLexer],
            undefined=_Unknown,
            autoescape=True,
            keep_trailing_newline=True,
            # These two keep Jinja from working out constants early, even in a branch not taken.
            optimized=False,
            finalize=pass_context(lambda _, value: formats.show(value)),
        )
        self.filters.update({name: formats.FILTERS[name] for name in _FILTERS}, count=_count)
        self.globals["table"] = table
        self.line, self._mark = 1, mark
        self.origins: list[tuple[int, int]] = []  # A template's line, and its first in Python.

    def reach(self, line: int) -> None:
        self.line = line
        self._mark(line)

    def run(self, template: Template, values: Mapping[str, object]) -> str:
        def follow(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_globals is not template.root_render_func.__globals__:
                return None
            if event == "line":
                self.reach(self._origin(frame.f_lineno))
            return follow

        note, tracer = bytearray(), sys.gettrace()
        sys.settrace(follow)
        try:
            for piece in template.generate(values):
                note += piece.encode()
                if len(note) > MAX_NOTE_BYTES:
                    raise ValueError(_TOO_LARGE)
        finally:
            sys.settrace(tracer)
        return note.decode()

    def mistake(self, error: Exception) -> TemplateMistake:
        match error:
            case TemplateSyntaxError():
                latex = re.search(r"\\\w+\{[{%#]", error.source or "")
                advice = " Where LaTeX has {{, {% or {#, put a space after the first brace."
                message = f"{str(error.message).rstrip('.')}.{advice if latex else ''}"
                return TemplateMistake(error.lineno, message)
            case SyntaxError():  # Python refuses the translation, as it does with deep nesting.
                message = f"this is more than Jinja can compile: {error.msg}."
                return TemplateMistake(self._origin(error.lineno or 0), message)
            case RecursionError():
                return TemplateMistake(self.line, _TOO_DEEP)
            case MemoryError():
                return TemplateMistake(self.line, "it needs more memory than the limit.")
            case PropertiesError():
                advice = "Put text in quotes there, and pass a name through `| tojson`."
                return TemplateMistake(
                    1, f"the note's properties are not valid YAML ({error}). {advice}"
                )
        return TemplateMistake(self.line, str(error) or type(error).__name__)

    def _origin(self, python_line: int) -> int:
        at = bisect_right(self.origins, python_line, key=lambda pair: pair[1])
        return self.origins[at - 1][0] if at else 1


def _count(value: Any, *nouns: str) -> object:
    """The `count` filter: ours with a noun, and Jinja's own without."""
    return formats.count(value, *nouns) if nouns else len(value)


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markdown:
    """A Markdown table."""
    lines = [header, [Markdown("---")] * len(header), *rows]
    return Markdown("\n".join(f"| {' | '.join(map(formats.show, line))} |" for line in lines))
