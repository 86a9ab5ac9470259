"""The building blocks of a note, as template filters. Each records itself on the page."""

import re
import textwrap

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup as Markdown

from vaultgen.formulas.formula import find_formula
from vaultgen.writing.formats import show
from vaultgen.writing.note import Page, Question, Shown
from vaultgen.writing.reflow import quoted, reflow

_IMPORT = re.compile(r"import \S.*|from (\S+) import (.+)")
_ONE_THREAD = """from threadpoolctl import threadpool_limits
threadpool_limits(1)  # Several threads would choose differently among equally near neighbours.
"""


def _block(text: str) -> Markdown:
    return Markdown(f"\n\n{text}\n\n")


def _page(context: Context) -> Page:
    page: Page = context["page"]
    return page


def callout(body: str, kind: str, title: str, folded: bool = False) -> Markdown:
    head = f"[!{kind}]{'-' if folded else ''} {show(title)}"
    return _block(quoted(f"{head}\n{reflow(str(body))}"))


@pass_context
def question(context: Context, body: str) -> Markdown:
    """The first paragraph asks, and the rest answers."""
    asked, _, answer = reflow(str(body)).partition("\n\n")
    _page(context).questions.append(Question(Markdown(asked), Markdown(answer)))
    return callout(answer, "question", Markdown(asked), folded=True)


@pass_context
def figure(context: Context, caption: str, name: str, alt: str) -> Markdown:
    page = _page(context)
    file = page.note.figure_prefix + name
    alt = " ".join(re.sub(r"[^\w .,:;'()-]", " ", alt).split())
    page.figures[file] = Shown(page.note.figures[name], alt)
    return _block(f"![[{file}.svg|{alt}]]\n\n*{reflow(str(caption))}*")


@pass_context
def formula(context: Context, name: str) -> Markdown:
    """The display formula, then the sentence that names its symbols."""
    found = find_formula(name)
    _page(context).formulas.append(found)
    return Markdown(f"\n\n$$\n{found.latex}\n$$\n\nwhere {found.where}.")


@pass_context
def rows(context: Context, body: str, title: str, private: bool = True) -> Markdown:
    """Values of real rows. A user's go in a note of their own, which the site can withhold."""
    if not private or context["about"].built_in:
        return _block(reflow(str(body)))
    page = _page(context)
    name = f"{page.note.title} - {title}"
    page.rows[name] = reflow(str(body))
    return _block(f"![[{name}]]")


def reproduce(source: str) -> Markdown:
    """Imports may stand anywhere in the block; they are gathered at its top."""
    plain, names, code = {"import vaultgen"}, dict[str, set[str]](), []
    text = textwrap.dedent(str(source))
    for line in (_ONE_THREAD * ("KNeighbors" in text) + text).split("\n"):
        if not (match := _IMPORT.fullmatch(line.rstrip())):
            code.append(line.rstrip())
        elif match[1]:
            names.setdefault(match[1], set()).update(match[2].split(", "))
        else:
            plain.add(match[0])
    imports = sorted(plain) + [
        f"from {module} import {', '.join(sorted(names[module]))}" for module in sorted(names)
    ]
    body = re.sub(r"\n{3,}", "\n\n", "\n".join([*imports, "", *code])).strip()
    return callout(
        f"Run this in the vault's folder.\n\n```python\n{body}\n```", "example", "Reproduce", True
    )


FILTERS = {each.__name__: each for each in (callout, question, figure, rows, reproduce)}
