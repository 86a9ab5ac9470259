"""Small vaults, and `vaultgen predict` run on them in this process."""

import asyncio
import io
from pathlib import Path

import pandas as pd
from support.tables import save
from support.writing import InlineScheduler

from vaultgen.commands.predict.command import predict_with
from vaultgen.settings.config import read_settings

MODELS = """
[course]
lessons = []
[models.dummy]
[models.logistic]
[models.ridge]
estimator = "sklearn.linear_model.RidgeClassifier"
"""


def vault_on(folder, content, settings="", models=MODELS):
    save(folder, content)
    data = "[data]\nsource = 'table.csv'\ntarget = 'label'\n"
    (folder / "vaultgen.toml").write_text(data + settings + models, encoding="utf-8")
    return folder


def predicted(vault, rows, name=None, keep=(), refit=False, **reading):
    """The CSV as a DataFrame, and the record that wrote it. `rows` may be a path."""
    path = rows if isinstance(rows, Path) else save(vault, rows, "new.csv")
    written = io.StringIO()
    result = asyncio.run(
        predict_with(InlineScheduler(), read_settings(vault), path, name, keep, refit)
    )
    result.write(written)
    return pd.read_csv(io.StringIO(written.getvalue()), **reading), result
