"""Loads the libraries and fonts in a watcher's worker, so that its first job is quick."""

import gc
import importlib
from typing import Any

_LIBRARIES = ("ensemble", "linear_model", "metrics", "neighbors", "pipeline", "preprocessing")


def warm_up() -> None:
    from vaultgen.planning.planner import load_topics
    from vaultgen.plots.svg import draw_svg

    for name in _LIBRARIES:
        importlib.import_module(f"sklearn.{name}")
    load_topics()
    draw_svg(_sample, ())  # Loads the fonts, and the parser of formulas.
    gc.freeze()  # Collections need not visit all this again.


def _sample(figure: Any) -> None:
    figure.subplots().set_xlabel("$k$")
