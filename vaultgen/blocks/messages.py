"""How a mistake, or any other text, is worded and escaped for a callout or a span."""

import re

from vaultgen.blocks.writing import Output
from vaultgen.obsidian import live
from vaultgen.obsidian.text import code, escape

WARNING = "⚠"

_LONGEST = 700
_SLOT = "\N{OBJECT REPLACEMENT CHARACTER}"
# The readers of data and models word their advice for the settings and the command line.
_REWORDED = {
    r" \(`data\.positive` in vaultgen\.toml, or --positive\)": "",
    r"`--target`": "`target`",
    r"`--target ": "`target: ",
    r"`data\.(folds|test_size)`": r"`\1`",
    r"^\S*vaultgen\.toml, \[models\.[^\]]*\]: ": "",
}
_SPECIAL = re.compile(r"\\([!-/:-@\[-`{-~])|[<>|{}]")


def failure(message: str) -> Output:
    """The callout of a block that has a mistake. The site shows only its title."""
    for pattern, replacement in _REWORDED.items():
        message = re.sub(pattern, replacement, message)
    message = message if len(message) <= _LONGEST else f"{message[:_LONGEST]}…"
    return Output(live.FAILURE, "This block could not be computed", [with_code(message)])


def with_code(message: str) -> str:
    """Markdown that shows the message as it is, with the names in backticks as code."""
    pieces = re.split(r"`([^`]+)`", message.replace(_SLOT, ""))
    names = map(code, pieces[1::2])
    return re.sub(_SLOT, lambda _: next(names), escape(_SLOT.join(pieces[::2])))


def warning(message: str) -> str:
    """What a span shows in place of a value."""
    return for_span(f"{WARNING} {escape(message.replace('`', ''))}")


def for_span(markdown: str) -> str:
    """Obsidian reads Markdown inside a span in one view and not in another. Entities suit both."""
    return _SPECIAL.sub(lambda sign: f"&#{ord(sign[0][-1])};", markdown)
