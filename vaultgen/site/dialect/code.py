"""Highlights code with the few classes that the style sheet colours."""

from functools import cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

_CLASSES = {
    "c": (Comment, Generic.Prompt),
    "k": (Keyword, Operator.Word, Name.Tag, Generic.Deleted),
    "s": (String, Generic.Inserted),
    "n": (Number, Name.Constant, Name.Attribute),
    "f": (Name.Function, Name.Class, Name.Builtin, Name.Decorator),
}


def highlight(code: str, language: str) -> str:
    """HTML for the inside of a `code` element. An unknown language stays plain."""
    lexer = _lexer(language)
    if lexer is None:
        return escape(code, quote=False)
    parts = []
    for name, tokens in groupby(lexer.get_tokens(code), key=lambda token: _class(token[0])):
        text = escape("".join(token[1] for token in tokens), quote=False)
        parts.append(f'<span class="{name}">{text}</span>' if name else text)
    return "".join(parts)


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=True)
    except ClassNotFound:
        return None


@cache
def _class(token: object) -> str:
    return next((name for name, kinds in _CLASSES.items() if any(token in k for k in kinds)), "")
