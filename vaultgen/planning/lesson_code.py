"""The jobs that run the Python of a user's lesson. docs/own-course.md has its interface."""

import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.data.source import About, Source
from vaultgen.environment.imports import python_files
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.model_files import run_file
from vaultgen.loading.api import Data
from vaultgen.plots.svg import draw_svg
from vaultgen.plots.theme import class_colour
from vaultgen.settings import Settings

_TABLES = {"SUMMARIES": False, "PLOTS": True}  # Whether their figures may show rows.


@dataclass(frozen=True)
class LessonCode:
    """A lesson's Python file. Its jobs are keyed by the hash of its code, not by its path."""

    keyed_as = "a lesson's Python"

    hash: str
    file: Path = field(compare=False)


@dataclass(frozen=True)
class DataDescription:
    """What `Data` needs besides the rows. The settings serve only to borrow the wines."""

    positive: int
    about: About
    settings: Settings = field(compare=False)


class Computed(NamedTuple):
    """What a lesson's Python gave: its results, and the names of its figures."""

    values: dict[str, Any]
    shows_rows: dict[str, bool]  # By the name of each figure.


class _Misuse(Exception):
    """The file does not keep to the interface."""


def compute(code: LessonCode, data: Dataset, description: DataDescription) -> Computed:
    """Runs the lesson's `compute(data)`."""
    with _running(code, data.seed) as module:
        figures = {name: rows for name, (_, rows) in _figures(module).items()}
        if not callable(function := getattr(module, "compute", None)):
            raise _Misuse("it has no function `compute(data)`")
        source = Source(data, description.about)
        values = function(Data(data, source, description.settings, description.positive))
        if not isinstance(values, dict) or not all(isinstance(name, str) for name in values):
            raise _Misuse('`compute` must return a dict by name, such as {"depth": 3}')
        return Computed({str(name): _plain(v, name) for name, v in values.items()}, figures)


def draw(code: LessonCode, name: str, values: Mapping[str, Any], seed: int) -> bytes:
    """The SVG of the lesson's figure `name`."""
    from matplotlib import rc

    with _running(code, seed) as module:

        def themed(figure: Any) -> None:
            colours = [class_colour(at) for at in range(10)]
            rc("axes", prop_cycle=f"cycler(color={colours})")
            _figures(module)[name][0](figure, values)
            if not figure.get_children()[1:]:  # The first is its background.
                raise _Misuse(f"{name!r} is empty. Draw on the figure that its function is given")

        return draw_svg(themed, ())


def _figures(module: ModuleType) -> dict[str, tuple[Callable[..., object], bool]]:
    figures = {}
    for table, shows_rows in _TABLES.items():
        functions = getattr(module, table, {})
        if not isinstance(functions, dict) or not all(map(callable, functions.values())):
            raise _Misuse(f'`{table}` must hold functions by name, such as {{"depth": draw}}')
        for name, function in functions.items():
            if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9_-]{1,40}", name):
                raise _Misuse(f"name the figure {name!r} with up to 40 of a to z, digits, _ and -")
            figures[name] = function, shows_rows
    return figures


def _plain(value: Any, name: str) -> Any:
    """The value in built-in types and arrays, so that no code of the user's leaves the worker."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None:
        return None
    for kind in (bool, int, float, str):
        if isinstance(value, kind):
            return "".join(value) if isinstance(value, str) else kind(value)
    if isinstance(value, Mapping):
        return {_key(key, name): _plain(each, name) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(each, name) for each in value]
    if hasattr(value, "__array__"):
        array = np.array(value)
        return array if array.dtype.kind in "biuf" else _plain(array.tolist(), name)
    raise _Misuse(
        f"`compute` gives a {type(value).__name__} in {name!r}. "
        "Return only numbers, text, lists, dicts and arrays"
    )


def _key(key: object, name: str) -> object:
    return tuple(_key(each, name) for each in key) if isinstance(key, tuple) else _plain(key, name)


@contextmanager
def _running(code: LessonCode, seed: int) -> Iterator[ModuleType]:
    """Runs the file, and turns whatever goes wrong in it into a message."""
    # Bytecode would litter the vault, and a function may import a file beside this one.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        random.seed(seed)
        np.random.seed(seed)
        run_file.cache_clear()  # No job may see what an earlier one left in the module.
        yield run_file(code.file, code.hash)
    except _Misuse as misuse:
        raise InputError(f"{code.file}: {misuse}.") from None
    except (Exception, SystemExit) as error:
        raise InputError(_described(error, code.file)) from None
    finally:
        sys.dont_write_bytecode = before


def _described(error: BaseException, file: Path) -> str:
    user_files = set(map(str, python_files(file, file.parent)))
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError):
        places, message = [*places, (str(error.filename), error.lineno)], error.msg
    lines = [f"{name}, line {line}" for name, line in places if name in user_files]
    return f"{lines[-1] if lines else file}: {type(error).__name__}: {message}"
