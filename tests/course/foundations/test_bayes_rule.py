import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB
from support.checked import checked
from support.tables import gaussians

from vaultgen.course.foundations.bayes_rule.formulas import evidence, posterior


def test_the_clue_persuades_in_the_cellar_and_is_swamped_where_the_class_is_rare(tmp_path):
    values = checked("bayes_rule", tmp_path, gaussians(1)).draft.values
    shares = values["shares"]
    assert shares["rare"] < 0.1 < shares["prior"] < 0.5 < shares["posterior"] < shares["likelihood"]
    assert min(values["counts"]) > 0


RANDOM = np.random.default_rng(0)
IN_CLASS = RANDOM.random(200) < 0.3
CLUE = RANDOM.random(200) < np.where(IN_CLASS, 0.8, 0.25)
MODEL = BernoulliNB(alpha=0).fit(CLUE[:, None], IN_CLASS)
PRIOR, LIKELIHOOD, OTHERWISE = IN_CLASS.mean(), CLUE[IN_CLASS].mean(), CLUE[~IN_CLASS].mean()


def test_posterior():
    expected = MODEL.predict_proba([[True]])[0, 1]
    assert posterior(PRIOR, LIKELIHOOD, CLUE.mean()) == pytest.approx(expected)


def test_evidence():
    expected = np.exp(MODEL.predict_joint_log_proba([[True]])).sum()
    assert evidence(PRIOR, LIKELIHOOD, OTHERWISE) == pytest.approx(expected)
