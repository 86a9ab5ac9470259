"""Puts callouts and values into the text of a note, and keeps what was typed in the old ones."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from vaultgen.blocks.reading import Callout, Fence, NoteText, Value
from vaultgen.obsidian import live
from vaultgen.obsidian.live import MARK, VALUE, OutputMark, checksum, is_blank, margin
from vaultgen.obsidian.text import code
from vaultgen.sync.conflicts import CONFLICT_TITLE

_HEAD = re.compile(r"\[![^\]]*\](?P<fold>[-+]?) ?")


class Output(NamedTuple):
    """What a block's callout says."""

    kind: str  # The callout's type.
    title: str
    paragraphs: Sequence[str]  # Markdown.

    def lines(self, fold: str = "") -> list[str]:
        """Without quote marks."""
        return "\n\n".join([f"[!{self.kind}]{fold} {self.title}", *self.paragraphs]).split("\n")

    def mark(self, key: str, texts: Mapping[str, str]) -> OutputMark:
        """`texts` are those of the block's values, by expression."""
        lines = (live.line_sum(line) for line in self.lines() if line)
        numbers = (live.number_sum(e, text) for e, text in texts.items() if live.is_number(text))
        return OutputMark(key, tuple(lines), tuple(numbers))


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def span(note: NoteText, value: Value, text: str, key: str | None) -> str:
    """A value's span. Given the `key` of its origin, it has checksums of its text and of that."""
    title = html.escape(value.expression)
    if "|" in VALUE.sub("", note.lines[value.line]):  # A bare bar would end a table's cell.
        title = title.replace("|", "&#124;")
    check = ""
    if key is not None:
        check = f' data-check="{checksum(text)}{checksum(key, value.expression, text)}"'
    return f'<span class="vaultgen" title="{title}"{check}>{text}</span>'


def rewritten(
    note: NoteText,
    outputs: Mapping[Fence, tuple[Output, OutputMark]],
    spans: Mapping[Value, str],
) -> str:
    """The note with these callouts and spans, and without the callouts of blocks that are gone."""
    line_end = found[0] if (found := re.search(r"\r\n|\r|\n", note.source)) else "\n"
    unended = "" if note.source.endswith(("\r", "\n")) else line_end
    writer = _Writer(note, line_end, unended)
    edits = [
        *(writer.callout(fence, *output) for fence, output in outputs.items()),
        *map(writer.removal, note.orphans),
        *writer.values(spans, live.typed_values(note.source)),
    ]
    source, parts, done = note.source + unended, [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        parts += [source[done:start], text]
        done = max(done, end)
    return "".join([*parts, source[done:]]).removesuffix(unended)


class _Writer:
    """Makes the edits, as if the note's last line had an end too."""

    def __init__(self, note: NoteText, line_end: str, unended: str) -> None:
        self.line_end = line_end
        self.lines = [*note.lines[:-1], *(last + unended for last in note.lines[-1:])]
        self.starts = [*note.starts[:-1], note.starts[-1] + len(unended)]

    def callout(self, fence: Fence, output: Output, mark: OutputMark) -> _Edit:
        outer, old = margin(self.lines[fence.end - 1]), fence.callout
        if old and old.is_whole and old.mark[:2] == mark[:2] and self._has_links(old, output):
            # The output is the same, so remarks that were added to it stay where they are.
            title = MARK.sub(str(mark), self.lines[old.first])
            return _Edit(self.starts[old.first], self.starts[old.first + 1], title)
        head = _HEAD.search(self.lines[old.first]) if old else None
        title, *body = output.lines(head["fold"] if head else "")
        lines = [self._line(f"{outer}> {line}") for line in (f"{title}{mark}", *body)]
        blank = self._line(outer)
        if old is None:
            return self._replacing(fence.end, fence.end, [blank, *lines], blank)
        kept = self._typed(old, outer)
        return self._replacing(old.first, old.end, lines + ([blank, *kept] if kept else []), blank)

    def removal(self, callout: Callout) -> _Edit:
        first, end = callout.first, callout.end
        outer = margin(self.lines[first]).rpartition(">")[0]
        if kept := self._typed(callout, outer):
            return self._replacing(first, end, kept, self._line(outer))
        spaced = first > 0 and is_blank(self.lines[first - 1]) and not self._is_text(end)
        return _Edit(self.starts[first - spaced], self.starts[end], "")

    def values(self, spans: Mapping[Value, str], typed: Mapping[int, str]) -> Iterator[_Edit]:
        versions = defaultdict(list)
        for value, new in spans.items():
            yield _Edit(*value.match.span(), new)
            own = typed.get(value.match.start())
            if own and not new.endswith(f">{own}</span>"):
                words = " ".join(line[len(margin(line)) :] for line in own.splitlines())
                versions[value.block_end].append(f"> {code(value.expression)}: {words}")
        for end, kept in versions.items():
            lines = map(self._line, ["", CONFLICT_TITLE, *kept])
            yield self._replacing(end, end, list(lines), self.line_end)

    def _has_links(self, old: Callout, output: Output) -> bool:
        """Checksums ignore the way to a figure, which changes when a note is moved."""
        text = "".join(self.lines[old.first : old.end])
        return all(line in text for line in output.paragraphs if line.startswith("!["))

    def _typed(self, callout: Callout, outer: str) -> list[str]:
        """The lines that the user typed or changed, as they are, under a title that says so."""
        kept: list[str] = []
        places = range(callout.first, callout.end)
        for generated, run in groupby(places, callout.generated.__contains__):
            lines = [] if generated else [self._without_mark(self.lines[at]) for at in run]
            if filled := [at for at, line in enumerate(lines) if not is_blank(line)]:
                kept.append(self._line(outer + (">" if kept else CONFLICT_TITLE)))
                kept += lines[filled[0] : filled[-1] + 1]
        return kept

    def _without_mark(self, line: str) -> str:
        return _HEAD.sub("", MARK.sub("", line), 1) if MARK.search(line) else line

    def _replacing(self, first: int, end: int, lines: list[str], blank: str) -> _Edit:
        """Text right below a quote would become part of it, so a blank line parts them."""
        text = "".join(lines) + blank * self._is_text(end)
        return _Edit(self.starts[first], self.starts[end], text)

    def _is_text(self, at: int) -> bool:
        return at < len(self.lines) and not is_blank(self.lines[at])

    def _line(self, text: str) -> str:
        return text.rstrip(" \t") + self.line_end
