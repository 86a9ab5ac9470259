"""Writes notes with blocks, fills them, and reads the results back."""

import html
import re

import vaultgen
from vaultgen.blocks.figure_files import file_name
from vaultgen.blocks.live_note import PartResult
from vaultgen.blocks.writing import Output
from vaultgen.commands.fill import fill

SPAN = re.compile(r'<span class="vaultgen" title="([^"]*)"[^>]*>(.*?)</span>', re.S)


def block(text):
    return f"```vaultgen\n{text}\n```\n"


def save(folder, text, name="Note.md"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def read(path):
    return path.read_bytes().decode()


def values(text):
    """What each span shows, by its expression."""
    return {html.unescape(title): html.unescape(shown) for title, shown in SPAN.findall(text)}


def filled(folder, keys, *expressions):
    """The note of one block, named `b`, that is filled without a problem."""
    quoted = " ".join("{{" + each + "}}" for each in expressions)
    note = save(folder, block(f"name: b\n{keys}") + f"\n{quoted}\n")
    assert vaultgen.fill(folder).problems == ()
    return read(note)


def figures(folder):
    return sorted(path.name for path in folder.rglob("*.svg"))


def number_for(seed):
    return f"0.{seed}777"


def pretend(work):
    """Results without training: every number follows from the block's seed."""
    results = []
    for _, note, part in work:
        number = number_for(part.request.settings.seed)
        svg = f"<svg>{number}</svg>".encode()
        name = file_name("roc", svg)
        body = [
            f"It scores {number}.",
            f"| Score | Value |\n| --- | ---: |\n| Accuracy | {number} |",
            f"![Curve]({note.figure_link}/{name})",
        ]
        texts = {e: f"model {number}" if "title" in e else number for e in part.expressions}
        results.append(PartResult(Output("example", "A model", body), texts, {name: svg}))
    return results


def quick_fill(folder, compute=pretend):
    return fill(folder, compute=compute)
