"""The verdicts on public data, where the right answer is known."""

import os
from pathlib import Path

import pytest
from support.models import declared
from support.writing import ask, written

from vaultgen.evaluation.inspection.diagnosis import importance_of

pytestmark = pytest.mark.slow
FOREST = "sklearn.ensemble.RandomForestClassifier"
LOGISTIC = "sklearn.linear_model.LogisticRegression"


def table(name):
    return (Path(os.environ["VAULTGEN_TABLES"]) / name).as_posix()


def test_on_credit_checking_leads_by_every_count(tmp_path):
    costs = "[evaluation]\ncosts = { miss = 5, false_alarm = 1 }"
    settings = f"target = 'risk'\npositive = '2'\n{costs}\n{declared(Forest=FOREST, It=LOGISTIC)}"
    notes = written(["models"], tmp_path, table("credit.csv"), settings)
    assert notes["Forest"].draft.values["top_input"] == "checking"
    assert notes["It Results"].draft.values["odds"].columns[0][0].column == "checking"
    for name in ("Forest", "It"):
        assert notes[f"{name} Results"].draft.values["importance"].clear[0].name == "checking"


def test_two_positives_in_a_hundred_are_enough_to_find_what_matters(tmp_path):
    async def clear(context):
        return (
            await importance_of(
                context.evaluation, await context.evaluation.result(context.evaluation.models[0])
            )
        ).clear

    settings = f"target = '7'\nheader = false\n{declared(It=LOGISTIC)}"
    assert ask(clear, tmp_path, table("mammography.csv"), settings)[0].name == "column 4"
