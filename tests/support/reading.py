"""Checks that any generated note must pass, whatever its data."""

import contextlib
import io
import re
import sys
import warnings
from unittest.mock import patch

from support.arithmetic import equations
from threadpoolctl import threadpool_limits

from vaultgen.obsidian.properties import parse_properties, split_note

_REPRODUCE = re.compile(r"^> \[!example\]- Reproduce\n((?:>.*\n)+)", re.MULTILINE)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
_REMAINS = re.compile(
    r"\b(nan|NaN|inf|None|undefined|Undefined|Markup)\b|\{%|%\}|\{\{ | \}\}"
    r"|np\.(float|int)|&#\d+;|\\\[\\\[[A-Z]"
    r"|(?m:^>? ?\n>? ?\|.*\n(?!>? ?\|[-:| ]+$))"  # Rows that no table's rule holds together.
)


def notes_of(vault):
    """The text of each note, by its path in the vault."""
    return {
        path.relative_to(vault).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(vault.rglob("*.md"))
        if ".vaultgen" not in path.parts
    }


def properties(note):
    return parse_properties(split_note(note)[0])


def remains(note):
    """Signs of an unfilled value or template, or of a torn table. Code may say None."""
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", note, flags=re.DOTALL)
    return [prose[max(0, m.start() - 40) : m.end() + 20] for m in _REMAINS.finditer(prose)]


def wrong_arithmetic(note):
    return [f"{each.text} (gives {each.left})" for each in equations(note) if not each.holds]


def reproduce_block(note):
    if callout := _REPRODUCE.search(note):
        return re.search(r"```python\n(.*)```", re.sub(r"(?m)^> ?", "", callout[1]), re.DOTALL)[1]
    return None


def run_block(code, vault):
    printed = io.StringIO()
    with contextlib.chdir(vault), contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # As for a script in the vault's folder, and undoing any limit that the block sets.
        script = patch.multiple(sys, path=[str(vault), *sys.path], dont_write_bytecode=True)
        with script, threadpool_limits():
            exec(compile(code, "Reproduce", "exec"), {})
    return printed.getvalue()


def _numbers(text):
    return set(map(float, _NUMBER.findall(text)))


def unreproduced(note, vault):
    """The lines that the note's block prints whose numbers, after the colon, the note lacks."""
    output = run_block(reproduce_block(note), vault)
    prose = _REPRODUCE.sub("", note).replace("{,}", ",").replace("−", "-")
    shown = _numbers(re.sub(r"(?<=\d),(?=\d{3}\b)", "", prose))
    printed = {line: _numbers(line.rpartition(": ")[2]) for line in output.splitlines()}
    if not any(printed.values()):
        return ["it prints no number"]
    return [line for line, numbers in printed.items() if not shown.issuperset(numbers)]
