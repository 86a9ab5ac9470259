"""Ties a formula's LaTeX to the function that computes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Formula(Generic[Parameters, Value]):
    title: str
    latex: str
    where: str  # Markdown that names each symbol, worded to follow "where".
    function: Callable[Parameters, Value]

    def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Value:
        return self.function(*args, **kwargs)


def formula(
    title: str, latex: str, where: str
) -> Callable[[Callable[Parameters, Value]], Formula[Parameters, Value]]:
    return lambda function: Formula(title, latex, where, function)


def formulas_in(*modules: object) -> dict[str, Formula[..., Any]]:
    """By the names of their functions, which is how a template asks for them."""
    named = (each for module in modules for each in vars(module).items())
    return {name: value for name, value in named if isinstance(value, Formula)}
