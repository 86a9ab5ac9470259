"""Leaves out the message of a `vaultgen` block that failed. It can quote cells and paths."""

from vaultgen.obsidian import live
from vaultgen.obsidian.parse import Parsed


def omit_block_errors(note: Parsed) -> bool:
    """Takes the messages out from under their titles, and says if there were any.

    Each is known by its checksum, so it is found even if an edit has split it off its callout.
    """
    if f"[!{live.FAILURE}]" not in note.text:
        return False
    lines, starts = note.text.split("\n"), note.lines.starts
    generated, failed, messages = live.generated_lines(lines), False, []
    for at, line in enumerate(lines):
        if live.MARK.search(line):
            failed = f"[!{live.FAILURE}]" in line
        elif failed and at in generated:
            messages.append((starts[at] + len(live.margin(line)), starts[at + 1] - 1))
    if messages:
        note.omit(messages)
    return bool(messages)
