"""Ties a formula's LaTeX to the function that computes it."""

import importlib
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


def find_formula(name: str) -> Formula[..., Any]:
    """By module and function, as a template names it: "rates.precision"."""
    module, function = name.split(".")
    found: Formula[..., Any] = getattr(
        importlib.import_module(f"vaultgen.formulas.{module}"), function
    )
    return found
