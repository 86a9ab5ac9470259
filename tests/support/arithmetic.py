"""Evaluates the arithmetic that a note prints in LaTeX, without the code that wrote it."""

import math
import re
from dataclasses import dataclass

_MATH = re.compile(r"\$\$(.+?)\$\$|(?<![\\$])\$([^$\n]+?)(?<!\\)\$", re.DOTALL)
_TOKEN = re.compile(r"\d+\.?\d*|\\[a-zA-Z]+|\\.|\S")
_SPACING = {r"\left", r"\right", r"\,", r"\ ", r"\;", r"\!", "&"}
_FUNCTIONS = {r"\exp": math.exp, r"\ln": math.log, r"\max": max, r"\min": min}
_LITERAL = re.compile(r"\s*-?\d+(?:\.(\d+))?(?:\s*\\times\s*10\^\{(-?\d+)\})?\s*(\\%)?[\s.,]*")


class NotArithmetic(Exception):
    pass


@dataclass
class Equation:
    text: str
    left: float
    right: float
    tolerance: float

    @property
    def holds(self):
        return abs(self.left - self.right) <= self.tolerance


def equations(note):
    """Each `arithmetic = number` in the note's formulas."""
    prose = re.sub(r"```.*?```", "", re.sub(r"(?m)^(> ?)+", "", note), flags=re.DOTALL)
    for display, inline in _MATH.findall(prose):
        latex = re.sub(r"\\(begin|end)\{\w+\}", "", display or inline).replace("{,}", "")
        for line in re.split(r"\\\\(?!\s*&\s*(?:=|\\approx))|,?\s*\\q?quad", latex):
            sides = re.split(r"=|\\approx", line.replace("\\\\", "").replace("&", ""))
            for left, right in zip(sides, sides[1:], strict=False):  # noqa: RUF007
                if (literal := _LITERAL.fullmatch(right)) and not _LITERAL.fullmatch(left):
                    unit = 10.0 ** (
                        int(literal[2] or 0) - len(literal[1] or "") - 2 * bool(literal[3])
                    )
                    try:
                        values = evaluate(left), evaluate(right.rstrip(" \n.,"))
                    except NotArithmetic:
                        continue
                    yield Equation(f"{left} = {right}", *values, 0.5000001 * unit)


def evaluate(latex):
    tokens = [token for token in _TOKEN.findall(latex) if token not in _SPACING]
    parser = _Parser(tokens[::-1])
    value = parser.sum()
    if parser.tokens:
        raise NotArithmetic(latex)
    return value


@dataclass
class _Parser:
    tokens: list

    def take(self, *options):
        return self.tokens.pop() if self.tokens and self.tokens[-1] in options else None

    def until(self, closing):
        value = self.sum()
        if not self.take(closing):
            raise NotArithmetic(closing)
        return value

    def sum(self):
        value = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self):
        value = self.power()
        while sign := self.take(r"\times", r"\cdot", "/"):
            value = value / self.power() if sign == "/" else value * self.power()
        return value

    def power(self):
        value = self.atom()
        if self.take(r"\%"):
            return value / 100
        return value ** self.atom() if self.take("^") else value

    def atom(self):
        token = self.tokens.pop() if self.tokens else ""
        if token[:1].isdigit():
            return float(token)
        if token in ("(", "{"):
            return self.until(")" if token == "(" else "}")
        if token == r"\lvert":
            return abs(self.until(r"\rvert"))
        if token == r"\log" and self.take("_"):
            base = self.atom()
            return math.log(self.atom(), base)
        if token == r"\pi":
            return math.pi
        if token in (r"\frac", r"\tfrac", r"\dfrac"):
            return self.atom() / self.atom()
        if token == r"\sqrt":
            degree = self.until("]") if self.take("[") else 2
            return self.atom() ** (1 / degree)
        if token in _FUNCTIONS and self.take("("):
            arguments = [self.sum()]
            while self.take(","):
                arguments.append(self.sum())
            if self.take(")"):
                return _FUNCTIONS[token](*arguments)
        raise NotArithmetic(token)
