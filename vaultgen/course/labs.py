"""Each chapter's lab: a Jupyter notebook with gaps to fill, derived from its solved script.

The script is in templates/labs/. `# %%` starts a cell of code, and `# %% [markdown]` one of text.
A comment that starts with `# Your turn:` makes a gap of the value that the next line assigns or
returns. The line that imports from `checking` is replaced by a cell that holds that file.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vaultgen.environment.resources import TEMPLATES
from vaultgen.obsidian.solutions import SOLVED_LAB

LABS = {
    "Foundations": "foundations",
    "Evaluation": "evaluation",
    "Models": "models",
    "Beyond Binary": "beyond_binary",
}
YOUR_TURN = "# Your turn:"

_SCRIPTS = TEMPLATES / "labs"
_CELL_START = re.compile(r"^# %%( \[markdown\])?\n", re.M)
_IMPORT_OF_CHECKS = re.compile(r"^from checking import .*\n", re.M)
_NEEDS = "You need only scikit-learn and matplotlib, and nothing is downloaded."
_HOW_TO_WORK = (
    "**How to work.** Run the cells from the top, with Shift+Enter. Where a comment says *Your "
    "turn*, replace the `...` below it with your own code. The next cell checks your answer, and "
    f"says what is wrong with it. {_NEEDS}"
)
_HOW_TO_READ = (
    "**This is the solved lab.** Each gap is filled in below its *Your turn* comment. Other "
    f"answers may be just as right. Run all the cells to see the results. {_NEEDS}"
)
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class _Cell(NamedTuple):
    kind: str
    source: str
    folded: bool = False


def lab_paths(chapter: str) -> tuple[str, str]:
    """The paths of a chapter's lab and of its solved version."""
    return f"Labs/{chapter} Lab.ipynb", f"Labs/{chapter} Lab{SOLVED_LAB}"


def lab_files(chapters: Iterable[str]) -> dict[str, bytes]:
    """The notebooks of those chapters that have a lab, by path."""
    files = {}
    for chapter in sorted(LABS.keys() & set(chapters)):
        story, *cells = _cells((_SCRIPTS / f"{LABS[chapter]}.py").read_text(encoding="utf-8"))
        checking = (_SCRIPTS / "checking.py").read_text(encoding="utf-8").strip()
        checks = _Cell("code", f"# Run this once. It sets up the checks.\n{checking}", folded=True)
        gapped = [c._replace(source=_with_gaps(c.source)) if c.kind == "code" else c for c in cells]
        lab, solved = lab_paths(chapter)
        files[lab] = _notebook([story, _Cell("markdown", _HOW_TO_WORK), checks, *gapped])
        files[solved] = _notebook([story, _Cell("markdown", _HOW_TO_READ), checks, *cells])
    return files


def _cells(script: str) -> Iterator[_Cell]:
    parts = _CELL_START.split(_IMPORT_OF_CHECKS.sub("", script))
    for is_text, source in zip(parts[1::2], parts[2::2], strict=True):
        if is_text:
            yield _Cell("markdown", re.sub(r"(?m)^# ?", "", source).strip())
        else:
            yield _Cell("code", source.strip())


def _with_gaps(source: str) -> str:
    if YOUR_TURN not in source:
        return source
    lines = source.split("\n")
    starts = {
        node.lineno - 1: node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assign | ast.Return)
    }
    for at in reversed([at + 1 for at, line in enumerate(lines) if YOUR_TURN in line]):
        gap = starts[at]
        opening = f"{ast.unparse(gap.targets[0])} =" if isinstance(gap, ast.Assign) else "return"
        lines[at : gap.end_lineno] = [f"{' ' * gap.col_offset}{opening} ..."]
    return "\n".join(lines)


def _notebook(cells: Iterable[_Cell]) -> bytes:
    """The notebook's JSON, laid out as Jupyter saves it so that git shows only real changes."""
    stored = [
        {
            "cell_type": cell.kind,
            "id": f"cell-{at}",
            "metadata": {"jupyter": {"source_hidden": True}} if cell.folded else {},
            "source": cell.source.splitlines(keepends=True),
            **({"execution_count": None, "outputs": []} if cell.kind == "code" else {}),
        }
        for at, cell in enumerate(cells)
    ]
    notebook = {"cells": stored, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()
