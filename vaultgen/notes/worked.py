"""Worked arithmetic whose printed numbers really give its printed result."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from markupsafe import Markup as Markdown

from vaultgen.arrays import Floats
from vaultgen.notes.formats import num, rate, tex

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # How tightly a piece holds together.
_EXACT = 15


class _Piece(NamedTuple):
    latex: str
    value: float
    binding: int

    def at_least(self, binding: int) -> str:
        return self.latex if self.binding >= binding else rf"\left({self.latex}\right)"


@dataclass(frozen=True)
class Term:
    """An expression, which can be written with any number of significant digits in its operands."""

    written: Callable[[int], _Piece]

    @property
    def value(self) -> float:
        return self.written(_EXACT).value

    def __add__(self, other: "Term | float") -> "Term":
        return _infix(self, "+", other, operator.add, _SUM)

    def __sub__(self, other: "Term | float") -> "Term":
        return _infix(self, "-", other, operator.sub, _SUM)

    def __mul__(self, other: "Term | float") -> "Term":
        return _infix(self, r"\times", other, operator.mul, _PRODUCT)

    def __truediv__(self, other: "Term | float") -> "Term":
        return _join(
            self,
            other,
            lambda a, b: _Piece(rf"\frac{{{a.latex}}}{{{b.latex}}}", a.value / b.value, _POWER),
        )

    def __pow__(self, other: "Term | float") -> "Term":
        def power(a: _Piece, b: _Piece) -> _Piece:
            return _Piece(f"{a.at_least(_ATOM)}^{{{b.latex}}}", math.pow(a.value, b.value), _POWER)

        return _join(self, other, power)

    def __neg__(self) -> "Term":
        return _apply(self, lambda a: _Piece(f"-{a.at_least(_PRODUCT)}", -a.value, _SUM))

    def __abs__(self) -> "Term":
        return _apply(self, lambda a: _Piece(rf"\lvert {a.latex} \rvert", abs(a.value), _ATOM))


def n(value: "Term | float") -> Term:
    """A number as a `Term`, to start an expression: `n(tp) / (n(tp) + fp)`."""
    if isinstance(value, Term):
        return value
    number = float(value)

    def written(digits: int) -> _Piece:
        printed = num(number, digits)
        binding = _SUM if number < 0 else _PRODUCT if "e" in printed else _ATOM
        return _Piece(str(tex(printed)), float(str(printed).replace(",", "")), binding)

    return Term(written)


PI = Term(lambda digits: _Piece(r"\pi", math.pi, _ATOM))


def sqrt(term: Term | float) -> Term:
    return _apply(term, lambda a: _Piece(rf"\sqrt{{{a.latex}}}", math.sqrt(a.value), _POWER))


def root(term: Term | float, degree: int) -> Term:
    return _apply(
        term,
        lambda a: _Piece(rf"\sqrt[{degree}]{{{a.latex}}}", math.pow(a.value, 1 / degree), _POWER),
    )


def exp(term: Term | float) -> Term:
    return _apply(term, lambda a: _Piece(rf"\exp\left({a.latex}\right)", math.exp(a.value), _POWER))


def ln(term: Term | float) -> Term:
    return _apply(term, lambda a: _Piece(rf"\ln\left({a.latex}\right)", math.log(a.value), _POWER))


def log2(term: Term | float) -> Term:
    return _apply(
        term, lambda a: _Piece(rf"\log_2 {a.at_least(_POWER)}", math.log2(a.value), _POWER)
    )


def largest(*terms: Term | float) -> Term:
    """The maximum of the terms."""

    def written(digits: int) -> _Piece:
        pieces = [n(term).written(digits) for term in terms]
        listed = r",\ ".join(piece.latex for piece in pieces)
        return _Piece(rf"\max\left({listed}\right)", max(p.value for p in pieces), _POWER)

    return Term(written)


def total(terms: Iterable[Term | float]) -> Term:
    """The sum of the terms."""
    return reduce(operator.add, map(n, terms))


def worked(term: Term, decimals: int = 4) -> Markdown:
    """LaTeX for "term = result", with the fewest digits in the operands that give that result.

    Raises ZeroDivisionError for an undefined term: the topic must word that case itself.
    """
    exact = term.value
    result = _result(exact, decimals)
    piece = term.written(_EXACT)
    for digits in range(4, _EXACT):
        try:
            shorter = term.written(digits)
        except (ArithmeticError, ValueError):
            continue
        if _result(shorter.value, decimals) == result:
            piece = shorter
            break
    equal = math.isclose(float(str(result).replace(",", "")), piece.value, rel_tol=1e-12)
    sign = "=" if equal else r"\approx"
    return Markdown(f"{piece.latex} {sign} {tex(result)}")


def _result(value: float, decimals: int) -> Markdown:
    if value == round(value):
        return num(value, _EXACT)
    return num(value, 3) if abs(value) < 10 ** (1 - decimals) < 0.01 else rate(value, decimals)


def _apply(term: Term | float, write: Callable[[_Piece], _Piece]) -> Term:
    return Term(lambda digits: write(n(term).written(digits)))


def _join(left: Term, right: Term | float, write: Callable[[_Piece, _Piece], _Piece]) -> Term:
    return Term(lambda digits: write(left.written(digits), n(right).written(digits)))


def _infix(
    left: Term, sign: str, right: Term | float, apply: Callable[[float, float], float], binding: int
) -> Term:
    def write(a: _Piece, b: _Piece) -> _Piece:
        latex = f"{a.at_least(binding)} {sign} {b.at_least(_PRODUCT)}"
        return _Piece(latex, apply(a.value, b.value), binding)

    return _join(left, right, write)


_MOST_TERMS = 4  # A longer sum would run off the page.


def share_of(parts: Floats, at: int) -> str:
    """The worked fraction of `parts[at]` over the sum of all parts."""
    return worked(n(parts[at]) / (total(parts) if len(parts) <= _MOST_TERMS else parts.sum()))
