"""Formulas that notes show. One that vaultgen computes with also holds that very function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Formula:
    """A formula that notes can show."""

    title: str
    latex: str
    where: str  # Markdown that names each symbol, worded to follow "where".


@dataclass(frozen=True)
class ComputedFormula(Formula, Generic[Parameters, Value]):
    """A formula that vaultgen computes with. Calling it calls its function."""

    function: Callable[Parameters, Value]

    def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Value:
        return self.function(*args, **kwargs)


def formula(
    title: str, latex: str, where: str
) -> Callable[[Callable[Parameters, Value]], ComputedFormula[Parameters, Value]]:
    """Makes a `Formula` of the function that it decorates."""
    return lambda function: ComputedFormula(title, latex, where, function)


def formulas_in(*modules: object) -> dict[str, Formula]:
    """The modules' formulas, by the names under which templates ask for them."""
    named = (each for module in modules for each in vars(module).items())
    return {name: value for name, value in named if isinstance(value, Formula)}
