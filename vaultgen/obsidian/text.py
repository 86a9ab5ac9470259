"""Keeps a user's text as text: in Markdown, in LaTeX and in a file's name."""

import re
import unicodedata

_MARKUP = re.compile(
    r"""[\\`*$|\[\]#^~]          # markup wherever it stands
      | (?<![^\W_])_ | _(?![^\W_])  # an underscore inside a word is harmless
      | =(?==) | (?<==)= | %(?=%) | (?<=%)% | :(?=:|//) | (?<=:):
      | ^[-+](?![\d.]) | ^[=%?] | [=%!]$  # could start a block, or pair up with a neighbour
    """,
    re.VERBOSE,
)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# Inside \text{}, MathJax prints these commands' own names, so they go between the pieces of text.
_LATEX = {
    "\\": r"\backslash{}",
    "$": r"\unicode{x24}",
    "|": r"\vert{}",
    "^": r"\unicode{x5E}",
    "~": r"\sim{}",
    "<": r"\lt{}",
    ">": r"\gt{}",
    "[": r"\lbrack{}",
    "]": r"\rbrack{}",
    "{": r"\lbrace{}",
    "}": r"\rbrace{}",
    "`": r"\unicode{x60}",
    "%": r"\%{}",
    **{sign: "\\" + sign for sign in "#&_"},
}
_LATEX_SIGN = re.compile("([" + re.escape("".join(_LATEX)) + "])")
_UNFIT_FOR_NAMES = '#|^:[]\\/*"<>?$`'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_JOINERS = "\u200c\u200d"  # Invisible, but part of Persian words and of emoji.
MAX_NAME = 80


def one_line(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    kept = (sign if sign.isprintable() or sign in _JOINERS else " " for sign in text)
    return " ".join("".join(kept).split())


def escape(text: str) -> str:
    """Markdown that shows `text` as it is, in a paragraph, a table cell or a callout's title."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped).translate(_ENTITIES)


def code(text: str) -> str:
    """A code span that holds `text`, whatever backticks it has."""
    text = one_line(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def latex_text(text: str) -> str:
    """LaTeX, for use inside a formula, that shows `text` as it is."""
    pieces = filter(None, _LATEX_SIGN.split(one_line(text)))
    return "{" + "".join(_LATEX.get(piece) or rf"\text{{{piece}}}" for piece in pieces) + "}"


def name_problem(name: str) -> str | None:
    """Why `name` cannot name a note on every system, worded to follow "it"; None if it can."""
    if unfit := [sign for sign in (*_UNFIT_FOR_NAMES, "%%", "==") if sign in name]:
        return "cannot contain " + " or ".join(unfit)
    if not name or name.startswith(".") or name.endswith("."):
        return "cannot be blank, or start or end with a dot"
    if _WINDOWS_DEVICE.fullmatch(name):
        return "cannot be a word that Windows reserves"
    if len(name) > MAX_NAME:
        return f"can have at most {MAX_NAME} characters"
    return None


def fold(name: str) -> str:
    """A name without what Obsidian, macOS or Windows ignore: case, encodings, no-break spaces."""
    return unicodedata.normalize("NFC", name).lower().replace("\xa0", " ").replace("\u202f", " ")
