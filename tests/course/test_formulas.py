"""Each formula is taught once, and keeps a function only if vaultgen computes with it."""

import ast

from support.curriculum import TOPICS

from vaultgen.environment.resources import PACKAGE
from vaultgen.formula import ComputedFormula

DEFINED = {each for topic in TOPICS.values() for each in topic.formulas.values()}


def test_every_formula_is_taught_once_and_listed_once(default_notes):
    assert len({formula.title for formula in DEFINED}) == len(DEFINED) > 25
    unquoted = {
        path: text.replace("\n> ", "\n")
        for path, text in default_notes.items()
        if not path.startswith("Recaps/")
    }
    for formula in DEFINED:
        showing = [path for path, text in unquoted.items() if f"\n{formula.latex}\n" in text]
        assert len(showing) == 2, (formula.title, showing)
        assert "Reference/Formula Sheet.md" in showing


def used_by(module, source):
    """The full dotted names that a module's code reads. An import alone is no use."""
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            origin = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            imported |= {a.asname or a.name: ".".join([*origin, a.name]) for a in node.names}
    read = (n for n in nodes if isinstance(n, ast.Name | ast.Attribute))
    for first, dot, rest in (ast.unparse(node).partition(".") for node in read):
        yield imported.get(first, f"{module}.{first}") + dot + rest


def test_vaultgen_uses_the_function_of_every_formula_that_has_one():
    used = set()
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        used.update(used_by(module, path.read_bytes()))
    functions = [each.function for each in DEFINED if isinstance(each, ComputedFormula)]
    assert len(functions) > 25
    assert {f"{each.__module__}.{each.__name__}" for each in functions} - used == set()


def test_neither_an_import_nor_a_namesake_counts_as_a_use():
    source = "from .formulas import gini, recall\nfrom p import formulas as f\n"
    used = set(used_by("p.q.lesson", source + "gini(counts.recall, f.softmax(x), 'recall')"))
    assert {name for name in used if ".formulas." in name} == {
        "p.q.formulas.gini",
        "p.formulas.softmax",
    }
