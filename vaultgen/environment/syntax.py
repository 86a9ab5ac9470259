"""Parses Python source, to find its imports and to compare it without its comments."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

_DOCUMENTED = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef


def normalized(source: bytes) -> str:
    """The code without its comments, docstrings and layout. If it does not parse, all of it."""
    with suppress(RecursionError):
        if tree := _parsed(source):
            return ast.dump(tree)
    return repr(source)


def imports(source: bytes) -> set[str]:
    """Dotted names that may be modules: `from a import b` gives `a` and `a.b`."""
    found: set[str] = set()
    for node in _statements(_parsed(source)):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = "." * node.level + (node.module or "")
            prefix = f"{package}." if node.module else package
            found.update([package], (prefix + each.name for each in node.names if each.name != "*"))
    return found


@lru_cache(maxsize=32)
def _parsed(source: bytes) -> ast.Module | None:
    """The syntax tree without docstrings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # Whoever runs the file reports why.
    for node in _statements(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
    return tree


def _statements(tree: ast.Module | None) -> Iterator[ast.AST]:
    """Like `ast.walk`, and several times quicker for not entering expressions."""
    waiting: list[ast.AST] = [tree] if tree else []
    while waiting:
        yield (node := waiting.pop())
        waiting += (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr))
