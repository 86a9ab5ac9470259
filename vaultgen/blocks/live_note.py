"""A note with blocks or values: what in it is due, and its text once that is computed."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from vaultgen.blocks.folder import SETTINGS_NAMES, Folder
from vaultgen.blocks.messages import WARNING, failure, warning
from vaultgen.blocks.reading import Callout, Fence, NoteText, Value
from vaultgen.blocks.request import Request, key_of_text, request_for
from vaultgen.blocks.spec import name_in, read_spec
from vaultgen.blocks.writing import Output, rewritten, span
from vaultgen.errors import InputError
from vaultgen.obsidian import live

MAX_BLOCKS = 50

_NEAR = 0.75  # How alike two names are if one is a slip for the other.
_FIGURE = re.compile(r"!\[[^\]]*\]\(([^()]+)\)")


class PartResult(NamedTuple):
    """The results for one part of a note."""

    output: Output | None  # None if the part is no block.
    texts: Mapping[str, str]  # Of its values, by expression.
    figures: Mapping[str, bytes] = {}  # By file name.
    error: str = ""  # For the terminal, if no callout shows it.


@dataclass(eq=False)
class Part:
    """A block with the values that quote it, or the values that quote the settings or nothing."""

    fence: Fence | None
    key: str
    request: Request | None  # None if its mistake shows without computing.
    mistake: str = ""
    values: list[Value] = field(default_factory=list)

    @property
    def expressions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(value.expression for value in self.values))

    def failed(self, message: str) -> PartResult:
        """The mistake in place of its output, and a warning in place of each value."""
        if self.fence:
            texts = dict.fromkeys(self.expressions, warning("its block failed"))
            return PartResult(failure(message), texts)
        if self.key:
            texts = dict.fromkeys(self.expressions, warning("could not be computed"))
            return PartResult(None, texts, error=message)
        return PartResult(
            None, {v.expression: warning(f"no block is named {v.root}") for v in self.values}
        )


class LiveNote:
    """Reading one tells what is due from the text and the files' hashes, and trains nothing."""

    def __init__(self, path: str, source: str, folder: Folder) -> None:
        self.path, self.text, self._folder = path, NoteText(source), folder
        self.figure_folder = folder.figures_for(path)
        self.parts: list[Part] = []
        self._named: dict[str, Part] = {}
        self._of_settings: Part | None = None
        for fence in (fence for fence in self.text.fences if fence.closed):
            self._add_block(fence)
        for value in self.text.values:
            if part := self._quoted_by(value):
                part.values.append(value)

    @property
    def figure_link(self) -> str:
        """The way from the note to its figures."""
        return posixpath.relpath(f"/{self.figure_folder}", f"/{posixpath.dirname(self.path)}")

    def line_of(self, part: Part) -> int:
        """From 1."""
        return 1 + (part.fence.first if part.fence else part.values[0].line)

    def sources(self) -> list[Path]:
        """The data and the Python that its results depend on."""
        return [file for part in self.parts if part.request for file in part.request.files()]

    def to_compute(self, retry: bool, renew: bool) -> list[Part]:
        """The parts that are due. `retry` adds those that failed, and `renew` the others."""
        return [
            part
            for part in self.parts
            if (part.request and (retry if self.has_failed(part) else renew)) or self.is_due(part)
        ]

    def is_due(self, part: Part) -> bool:
        callout = part.fence and part.fence.callout
        if part.fence and not (
            callout and callout.mark.key == part.key and self._is_whole(callout)
        ):
            return True
        return not all(self._is_current(value, part) for value in part.values)

    def has_failed(self, part: Part) -> bool:
        if part.fence is None:
            return any(WARNING in (value.text or "") for value in part.values)
        callout = part.fence.callout
        return bool(callout and f"[!{live.FAILURE}]" in self.text.lines[callout.first])

    def filled(self, results: Mapping[Part, PartResult]) -> str:
        """The note's text with these results."""
        outputs, spans = {}, {}
        for part, computed in results.items():
            for value in part.values:
                spans[value] = self._span(value, computed.texts[value.expression], part)
            if part.fence and computed.output:
                mark = computed.output.mark(part.key, computed.texts)
                outputs[part.fence] = computed.output, mark
        return rewritten(self.text, outputs, spans)

    def problems(self) -> Iterator[str]:
        """The mistakes that the note shows."""
        for fence in (fence for fence in self.text.fences if not fence.closed):
            yield f"{self.path}:{fence.first + 1}: The block is never closed. End it with ```."
        for value in (value for value in self.text.values if value.text is None):
            if advice := self._misnamed(value):
                yield f"{self.path}:{value.line + 1}: {{{{{value.expression}}}}}: {advice}"
        for part in self.parts:
            if part.fence and (callout := part.fence.callout) and self.has_failed(part):
                lines = (self.text.lines[at] for at in sorted(callout.generated - {callout.first}))
                message = " ".join(line[len(live.margin(line)) :].strip() for line in lines)
                yield f"{self.path}:{self.line_of(part)}: {_as_text(message)}"
                continue
            for value in (value for value in part.values if (value.text or "").startswith(WARNING)):
                message = _as_text(value.text or "").removeprefix(WARNING).strip()
                yield f"{self.path}:{value.line + 1}: {{{{{value.expression}}}}}: {message}"

    def _misnamed(self, value: Value) -> str:
        """Advice on braces that are not ours, and stay as they are, but seem meant for a block."""
        if not (value.has_step and self.text.fences) or any(value in p.values for p in self.parts):
            return ""
        names = {name.casefold(): name for name in self._named}
        if not names:
            return f"no block has a name. Add the line `name: {value.root}` to one."
        near = get_close_matches(value.root.casefold(), names, n=1, cutoff=_NEAR)
        return f"no block is named {value.root}. Did you mean {names[near[0]]}?" if near else ""

    def _add_block(self, fence: Fence) -> None:
        name = name_in(fence.text)
        try:
            if len(self.parts) >= MAX_BLOCKS:
                raise InputError(f"A note can have {MAX_BLOCKS} blocks. Move this one to another.")
            if name in self._named:
                raise InputError(f"A block above has the name `{name}` too. Give this one another.")
            spec = read_spec(fence.text)
            name = spec.name
            part = self._part(fence, request_for(spec, self.path, self.text, self._folder))
        except InputError as error:
            part = self._mistaken(fence, error)
        self.parts.append(part)
        if name:
            self._named.setdefault(name, part)

    def _quoted_by(self, value: Value) -> Part | None:
        """None for braces that are not ours."""
        root = value.root
        if root in self._named:
            return self._named[root]
        if root in SETTINGS_NAMES and value.has_step and self._folder.settings_folder(self.path):
            if self._of_settings is None:
                self._of_settings = self._settings_part()
                self.parts.append(self._of_settings)
            return self._of_settings
        if value.text is None:
            return None
        self.parts.append(Part(None, "", None))
        return self.parts[-1]

    def _settings_part(self) -> Part:
        try:
            settings = self._folder.settings(self.path)
            assert settings, "a folder above the note has them"
            return self._part(None, Request(None, settings))
        except InputError as error:
            return self._mistaken(None, error)

    def _part(self, fence: Fence | None, request: Request) -> Part:
        return Part(fence, request.key(self._folder), request)

    def _mistaken(self, fence: Fence | None, error: InputError) -> Part:
        message = self._folder.without_own_path(str(error))
        return Part(fence, key_of_text(message), None, message)

    def _span(self, value: Value, text: str, part: Part) -> str:
        """A number leaves its checksum to its block's mark, which keeps the sentence readable."""
        in_mark = part.fence and live.is_number(text)
        return span(self.text, value, text, None if in_mark else part.key)

    def _is_current(self, value: Value, part: Part) -> bool:
        text, callout = value.text or "", part.fence and part.fence.callout
        sums = callout.mark.values if callout else ()
        vouched = value.match["check"] or live.number_sum(value.expression, text) in sums
        return bool(vouched) and value.match[0] == self._span(value, text, part)

    def _is_whole(self, callout: Callout) -> bool:
        text = "".join(self.text.lines[at] for at in callout.generated)
        links = (unquote(link) for link in _FIGURE.findall(text))
        return callout.is_whole and all(self._folder.resolve(link, self.path) for link in links)


def _as_text(markdown: str) -> str:
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", markdown))
