"""The manual's commands on the Titanic passengers and on the SMS spam collection."""

import os
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from support.docs import examples
from support.reading import properties

import vaultgen
from vaultgen.cli import main

pytestmark = pytest.mark.slow


def in_folder_with(tmp_path, monkeypatch, vault, models, files):
    """The vault has fewer models and no lessons, only so that the test is quick."""
    for name, source in files.items():
        shutil.copyfile(Path(os.environ["VAULTGEN_TABLES"], source), tmp_path / name)
    (tmp_path / vault).mkdir()
    (tmp_path / vault / "vaultgen.toml").write_text(f"[course]\nlessons = []\n{models}")
    monkeypatch.chdir(tmp_path)


@pytest.mark.filterwarnings("ignore:In “(Ticket|Cabin)”")
def test_titanic_goes_from_the_manual_to_a_scored_file(tmp_path, monkeypatch, capsys):
    files = {"train.csv": "titanic-train.csv", "test.csv": "titanic-test.csv"}
    in_folder_with(tmp_path, monkeypatch, "titanic", "[models.logistic]\n[models.lda]", files)
    for line in examples("docs/predicting.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0
    scored, passengers = pd.read_csv("scored.csv"), pd.read_csv("test.csv")
    assert scored["PassengerId"].tolist() == list(range(892, 1310))
    assert set(scored["prediction"]) == {0, 1}
    assert (scored["prediction"] == (passengers["Sex"] == "female")).mean() > 0.85
    assert set(vaultgen.load("titanic").two_features().feature_names) == {"Fare", "Age"}

    capsys.readouterr()
    exec(examples("docs/predicting.md", "python")[0], {})
    assert len(capsys.readouterr().out.split()) == 418


def test_spam_is_found_as_plain_scikit_learn_finds_it(tmp_path, monkeypatch):
    in_folder_with(tmp_path, monkeypatch, "mail", "[models.logistic]", {"messages.tsv": "sms.tsv"})
    (command,) = (c for c in examples("docs/own-data.md", "sh")[0].splitlines() if ".tsv" in c)
    assert main(shlex.split(command)[1:]) == 0
    found = properties(Path("mail/Findings.md").read_text(encoding="utf-8"))
    assert found["metric"] == "average_precision"
    assert min(found["cv_score"], found["test_score"]) > 0.95

    data = vaultgen.load("mail")
    assert len(data.y_train) + len(data.y_test) == 5574
    words = TfidfVectorizer(token_pattern=r"[^\W_]+|[$£]", sublinear_tf=True)
    model = make_pipeline(words, FunctionTransformer(lambda X: 10 * X), LogisticRegression())
    model.fit(data.X_train["column 2"], data.y_train)
    scores = model.predict_proba(data.X_test["column 2"])[:, 1]
    own = average_precision_score(data.y_test == "spam", scores)
    np.testing.assert_allclose(found["test_score"], own, atol=5e-4)
