"""The examples of the manual, so that tests run what readers copy."""

import re
import shlex

from support.files import CHECKOUT


def code_blocks(text, language):
    found = re.findall(r"(?ms)^(`{3,})(\w*)\n(.*?)^\1$", text)
    return [code for _, named, code in found if named == language]


def examples(page, language, heading=None):
    """The code blocks of a page, or of its section under that heading."""
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    if heading:
        text = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return code_blocks(text, language)


def commands(page, heading):
    """The arguments of each `vaultgen` command in a section."""
    lines = "".join(examples(page, "sh", heading)).splitlines()
    return [shlex.split(line)[1:] for line in lines]
