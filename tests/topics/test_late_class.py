"""Folds that go forward in time, where one class turns up only late."""

import numpy as np
from support import tables
from support.models import declared
from support.reading import unreproduced
from support.writing import write_notes


def test_the_brier_score_is_reproduced_when_early_folds_lack_a_class(tmp_path):
    table = tables.plain(80, day=np.arange(80))
    table.loc[36::3, "label"] = "late"
    models = declared(Bayes="sklearn.naive_bayes.GaussianNB")
    settings = f'target = "label"\norder_by = "day"\n{models}'
    source = tables.save(tmp_path, table).name
    (tmp_path / "vaultgen.toml").write_text(f'[data]\nsource = "{source}"\n{settings}')
    note = write_notes(["calibration"], tmp_path, source, settings)["Calibration"]
    assert unreproduced(f"{note}\n", tmp_path) == []
