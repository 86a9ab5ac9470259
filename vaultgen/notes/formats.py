"""How a value is printed. These are the templates' filters."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from markupsafe import Markup as Markdown

from vaultgen.errors import ErrorText
from vaultgen.obsidian import text

UNDEFINED = "undefined"


def show(value: object) -> Markdown:
    """What `{{ value }}` prints. Text is escaped, unless it is Markdown already."""
    if isinstance(value, Markdown):
        return value
    if value is None or (isinstance(value, Real) and not isinstance(value, bool)):
        return num(value)  # type: ignore[arg-type]
    words = _public(value)
    before, after = (" " * words[edge].isspace() for edge in (slice(1), slice(-1, None)))
    return Markdown(before + text.escape(words) + after if words.strip() else before)


def _public(value: object) -> str:
    return "(message withheld)" if isinstance(value, ErrorText) else str(value)


def _defined(value: float | None) -> bool:
    return value is not None and math.isfinite(value)


def rate(value: float | None, decimals: int = 4) -> Markdown:
    """A fixed number of decimals: 0.8371."""
    if not _defined(value):
        return Markdown(UNDEFINED)
    return Markdown(f"{value:z.{decimals}f}")


def pct(value: float | None, decimals: int = 1) -> Markdown:
    """83.7%, with more decimals where fewer would pass for 0% or 100%."""
    if value is None or not _defined(value):
        return Markdown(UNDEFINED)
    while decimals < 4 and 0 < value < 1 and round(100 * value, decimals) in (0, 100):
        decimals += 1
    return Markdown(f"{100 * value:z.{decimals}f}".removesuffix("." + "0" * decimals) + "%")


def num(value: float | None, digits: int = 4) -> Markdown:
    """A number to so many significant digits, or its whole part: 1,347, 0.0123, 2.5e-07."""
    if value is None or not _defined(value):
        return Markdown(UNDEFINED)
    if isinstance(value, Integral):
        return Markdown(f"{value:,}")
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return Markdown(f"{value:,.0f}")
    return Markdown(f"{value:z,.{digits}g}")


def threshold_num(value: float, digits: int = 4) -> Markdown:
    """A threshold. As `num`, but leading nines do not count as digits: 0.99962."""
    nines = int(-math.log10(1 - value)) if 0 < value < 1 else 0
    return num(value, digits + nines)


def count(number: int, noun: str, plural: str | None = None) -> Markdown:
    """A number with its noun: 1 row, 1,347 rows."""
    return Markdown(f"{number:,} {show(noun if number == 1 else plural or noun + 's')}")


def tex(value: str | float | None, digits: int = 4) -> Markdown:
    """A number or a name for use inside a formula."""
    if isinstance(value, str) and not isinstance(value, Markdown):
        return Markdown(text.latex_text(value))
    printed = str(value if isinstance(value, str) else num(value, digits))
    if printed == UNDEFINED:
        return Markdown(text.latex_text(printed))
    mantissa, _, exponent = printed.replace(",", "{,}").replace("%", r"\%").partition("e")
    return Markdown(rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa)


def code(value: object) -> Markdown:
    """A code span. Not for a table cell, if it could hold a `|`."""
    return Markdown(text.code(_public(value)))


def py(value: Any) -> Markdown:
    """A Python literal, for a Reproduce block."""
    return Markdown(repr(value.tolist() if hasattr(value, "tolist") else value))


def series(items: Iterable[object], conjunction: str = "and") -> Markdown:
    """The items as a list in a sentence: a, b and c."""
    *most, last = [str(show(item)) for item in items] or [""]
    return Markdown(f"{', '.join(most)} {conjunction} {last}" if most else last)


def capital(value: object) -> Markdown:
    """The first letter in upper case, and the rest as it is."""
    printed = str(show(value))
    return Markdown(printed[:1].upper() + printed[1:])


FILTERS = {
    each.__name__: each
    for each in (rate, pct, num, threshold_num, count, tex, code, py, series, capital)
}
