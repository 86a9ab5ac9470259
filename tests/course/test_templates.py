"""Templates read as prose: they word verdicts and show numbers, but work out neither."""

import ast

import pytest
from jinja2 import Environment, nodes

from vaultgen.environment.resources import NOTE_TEMPLATES, PACKAGE

TEXTS = {
    path.relative_to(NOTE_TEMPLATES).as_posix(): path.read_text(encoding="utf-8")
    for path in NOTE_TEMPLATES.rglob("*.j2")
}
ARITHMETIC = nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod, nodes.Pow


@pytest.fixture(scope="module")
def found():
    """Gives the nodes of some kinds in all templates, each after its place."""
    parse = Environment(extensions=["jinja2.ext.do"]).parse
    trees = {name: parse(text) for name, text in TEXTS.items()}
    assert len(trees) > 50
    return lambda kinds: [
        (f"{name}:{node.lineno}", node)
        for name, tree in trees.items()
        for node in tree.find_all(kinds)
    ]


def test_no_line_needs_scrolling():
    long = [
        f"{name}:{number}"
        for name, text in TEXTS.items()
        for number, line in enumerate(text.split("\n"), 1)
        if len(line) > 120
    ]
    assert long == []


def test_no_template_does_arithmetic(found):
    assert [place for place, _ in found(ARITHMETIC)] == []


def test_no_template_weighs_one_result_against_another(found):
    """It may ask whether there are several of something, which is grammar."""
    ordering = [
        place
        for place, node in found(nodes.Compare)
        for operand in node.ops
        if operand.op in ("lt", "lteq", "gt", "gteq") and operand.expr != nodes.Const(1)
    ]
    assert ordering == []


def is_literal_type(node):
    return isinstance(node, ast.Subscript) and getattr(node.value, "id", "") == "Literal"


def test_each_verdict_that_a_template_names_is_one_that_the_code_can_give(found):
    """That is, a function returns the word or a `Literal` type lists it."""
    given = {
        word.value
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Return) or is_literal_type(node)
        for word in ast.walk(node)
        if isinstance(word, ast.Constant)
    }
    named = [
        (place, constant.value)
        for place, comparison in found(nodes.Compare)
        if any(each.name == "verdict" for each in comparison.find_all(nodes.Name))
        for operand in comparison.ops
        for constant in operand.find_all(nodes.Const)
        if isinstance(constant.value, str)
    ]
    assert len(named) > 50
    assert [(place, word) for place, word in named if word not in given] == []
