"""An exercise draws its numbers and works out its answers. Its lesson's template words both."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, Literal, NamedTuple

from vaultgen.notes.note import Plot
from vaultgen.notes.worked import Term, n

Kind = Literal["by hand", "to prove", "from a figure", "to code"]
Number = Term | float

DECIMALS = 3
_MOST_DRAWS = 10_000  # At least one draw in a hundred is accepted, which a test checks.


class NumericalAnswer(NamedTuple):
    """A number that a student's answer is checked against."""

    value: float

    @classmethod
    def of(cls, number: Number) -> "NumericalAnswer":
        # Twelve digits drop the noise of floats, which differs between machines.
        return cls(float(f"{round(n(number).value, 14):.12g}"))

    @property
    def decimals(self) -> int:
        """How many to print: two significant digits or more, and all of 0.0625, which is a tie."""
        if self.value.is_integer():
            return 0
        decimals = max(DECIMALS, 1 - math.floor(math.log10(abs(self.value))))
        return decimals + math.isclose(self.value * 10**decimals % 1, 0.5, abs_tol=1e-9)

    @property
    def is_rounded(self) -> bool:
        return round(self.value, self.decimals) != self.value


@dataclass(frozen=True)
class Problem:
    """An exercise's numbers and answers. The question sees only `given` and `figure`."""

    given: Mapping[str, Any]
    parts: Mapping[str, Number | tuple[Number, ...]]  # By letter: the numbers that it asks for.
    steps: Mapping[str, Any] = field(default_factory=dict)  # The rest of the working.
    figure: Plot | None = None
    solved_figure: Plot | None = None

    @property
    def answers(self) -> dict[str, list[NumericalAnswer]]:
        return {
            letter: [*map(NumericalAnswer.of, part if isinstance(part, tuple) else [part])]
            for letter, part in self.parts.items()
        }


Drawer = Callable[[Random], Problem | None]  # None for numbers that tie or miss the point.


@dataclass(frozen=True)
class Exercise:
    """A function that draws a `Problem` from a seeded generator, and its kind."""

    kind: Kind
    draw: Drawer
    asks: Mapping[str, str]  # By letter: what a part's numbers are, parted by semicolons.

    @property
    def name(self) -> str:
        """The function's name. The template's macro `NAME` asks it, and `NAME_solved` solves it."""
        return self.draw.__name__

    def named_answers(self, problem: Problem) -> dict[str, list[tuple[str, NumericalAnswer]]]:
        """By letter: each answer with what it is, which labels its box on the site."""
        return {
            letter: list(zip(self.asks[letter].split("; "), answers, strict=True))
            for letter, answers in problem.answers.items()
        }

    def problem(self, seed: int) -> Problem:
        """The first draw that is accepted. It depends only on the seed and the exercise's name."""
        return _first_accepted(self.draw, seed)


@lru_cache(maxsize=256)  # Two sheets ask for each problem, in every build.
def _first_accepted(draw: Drawer, seed: int) -> Problem:
    dice = Random(f"{seed} {draw.__name__}")
    for _ in range(_MOST_DRAWS):
        if problem := draw(dice):
            return problem
    raise RuntimeError(f"{draw.__name__} rejects every draw")


def exercise(kind: Kind, **asks: str) -> Callable[[Drawer], Exercise]:
    """Makes an `Exercise` of a function. `a="TP; FP"` names the answers of (a)."""
    return lambda draw: Exercise(kind, draw, asks)


def distinct(*values: float, by: float = 1e-9) -> bool:
    """Whether no two tie, or come nearer than `by`."""
    return all(abs(a - b) >= by for at, a in enumerate(values) for b in values[:at])
