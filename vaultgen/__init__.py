"""Trains classifiers and writes what they teach into an Obsidian vault.

Each function imports what it needs when called, so that no command pays for another's libraries.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from vaultgen.errors import InputError

if TYPE_CHECKING:
    from os import PathLike

    from pandas import DataFrame

    from vaultgen.commands.fill import FillReport
    from vaultgen.commands.report import BuildReport
    from vaultgen.loading.api import Data
    from vaultgen.site.export import ExportReport

__all__ = ["InputError", "build", "export", "fill", "load", "model"]


def build(
    vault: str | PathLike[str],
    data: DataFrame | str | PathLike[str] | None = None,
    target: str | int | None = None,
    positive: object = None,
) -> BuildReport:
    """Creates the vault, or brings it up to date. Runs the Python that its settings name.

    `data`, `target` and `positive` are saved in the settings. A DataFrame is kept in the vault.
    """
    from pathlib import Path

    from vaultgen.commands.build_on import build_on

    return build_on(Path(vault).expanduser(), data, target, positive)


def fill(folder: str | PathLike[str]) -> FillReport:
    """Computes the `vaultgen` blocks and live values in the notes of any Obsidian vault."""
    from pathlib import Path

    from vaultgen.commands.fill import fill

    return fill(Path(folder).expanduser())


def export(vault: str | PathLike[str], site: str | PathLike[str]) -> ExportReport:
    """Writes a static site from any Obsidian vault."""
    from pathlib import Path

    from vaultgen.site.export import export

    return export(Path(vault).expanduser(), Path(site).expanduser())


def load(vault: str | PathLike[str], source: str | None = None) -> Data:
    """The vault's data, or a built-in set, split as the notes split it."""
    from vaultgen.loading import api

    return api.load(vault, source)


def model(vault: str | PathLike[str], name: str | None = None) -> Any:
    """The pipeline of `[models.NAME]`, fitted on the training set. It reads raw rows too.

    With no name it decides as `vaultgen predict` does: by the model and threshold of Findings.
    """
    from vaultgen.loading import api

    return api.model(vault, name)
