"""The verdicts on public data, where the right answer is known."""

import os
from pathlib import Path

import pytest
from support.models import declared
from support.writing import ask, written

from vaultgen.evaluation.inspection.diagnosis import importance_of
from vaultgen.evaluation.inspection.learning_curves import diagnose, learning_curve
from vaultgen.evaluation.inspection.probes import probe_fold
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.findings.models import verdicts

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


def test_on_mnist_naive_bayes_underfits_and_ldas_curve_dips_at_the_number_of_pixels(tmp_path):
    async def curves(context):
        data, metric = context.data.sample(1500, 0), Metric("balanced_accuracy")
        names = "naive_bayes.GaussianNB", "discriminant_analysis.LinearDiscriminantAnalysis"
        specs = map(context.evaluation.spec, [*(f"sklearn.{name}" for name in names), LOGISTIC])
        return [
            learning_curve(data, metric, [probe_fold(data, spec, at) for at in range(3)], None)
            for spec in specs
        ]

    bayes, lda, logistic = ask(curves, tmp_path, Path(os.environ["VAULTGEN_MNIST"]).as_posix())
    blunt, dipping = diagnose(bayes, [lda, logistic]), diagnose(lda, [bayes, logistic])
    assert (blunt.underfits.answer, blunt.overfits.answer) == ("yes", "no")
    assert dipping.more_data.answer == "cannot tell"
    assert verdicts.dip(dipping.dip, 784, linear=True) == "at the inputs"
