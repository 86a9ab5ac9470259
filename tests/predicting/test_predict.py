"""`vaultgen predict` and `vaultgen.model`, held against scikit-learn's own answers."""

import io
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from support.files import replace_in, snapshot
from support.predicting import MODELS, predicted, vault_on
from support.tables import plain, save
from support.writing import ask

import vaultgen
from vaultgen.cli import main
from vaultgen.commands.predict import job
from vaultgen.commands.predict.output import as_cell

COSTS = "[evaluation]\ncosts = { miss = 5, false_alarm = 1 }\n"


def table(labels=("no", "yes")):
    made = plain(120, labels, account=["A11", "A12", "A14", "A11", "A12"] * 24)
    return made.assign(length=made["length"] + 2 * (np.arange(120) % len(labels)))


@pytest.mark.parametrize("positive", ["no", "yes"])
def test_two_classes_give_the_positive_ones_probability(tmp_path, positive):
    vault = vault_on(tmp_path, table(), f"positive = '{positive}'\n")
    found, _ = predicted(vault, table(), "logistic")
    model = vaultgen.model(vault, "logistic")
    assert list(found) == ["row", "prediction", "probability"]
    assert found["row"].tolist() == list(range(2, 122))
    assert found["prediction"].tolist() == model.predict(table()).tolist()
    own = model.predict_proba(table())[:, list(model.classes_).index(positive)]
    np.testing.assert_allclose(found["probability"], own, rtol=1e-8)


def test_more_classes_give_the_predicted_ones_probability(tmp_path):
    rows = table(("a", "b", "c"))
    found, _ = predicted(vault_on(tmp_path, rows), rows, "logistic")
    own = vaultgen.model(tmp_path, "logistic").predict_proba(rows).max(axis=1)
    np.testing.assert_allclose(found["probability"], own, rtol=1e-8)


def test_rows_that_are_shared_among_the_workers_keep_their_order(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "_BATCH_ROWS", 50)
    found, _ = predicted(vault_on(tmp_path, table()), table(), "logistic")
    own = vaultgen.model(tmp_path, "logistic").predict_proba(table())[:, 1]
    np.testing.assert_allclose(found["probability"], own, rtol=1e-8)


def test_a_model_without_probabilities_gives_its_score(tmp_path):
    found, _ = predicted(vault_on(tmp_path, table(), "positive = 'no'\n"), table(), "ridge")
    own = vaultgen.model(tmp_path, "ridge").decision_function(table())
    np.testing.assert_allclose(found["score"], -own, rtol=1e-8)


def test_a_model_without_scores_gives_labels_alone(tmp_path):
    (tmp_path / "own.py").write_text(
        "from sklearn.linear_model import RidgeClassifier\n"
        "from sklearn.ensemble import VotingClassifier\n"
        "votes = VotingClassifier([('ridge', RidgeClassifier())])\n"
    )
    vault = vault_on(tmp_path, table(), COSTS, "[models.votes]\nestimator = 'own.py:votes'")
    found, _ = predicted(vault, table())
    assert list(found) == ["row", "prediction"]


def test_the_winner_and_its_threshold_give_the_answers_that_the_notes_score(tmp_path):
    async def chosen(context):
        winner = (await context.evaluation.ranking()).winner
        return winner.model, await context.evaluation.thresholded(winner), context.data

    model, decision, data = ask(
        chosen, vault_on(tmp_path, table(), COSTS), "table.csv", "repeats = 10\n" + COSTS + MODELS
    )
    found, result = predicted(tmp_path, table())
    tested = found.set_index("row")["prediction"][data.test.numbers]
    assert tested.tolist() == data.labels[decision.test.predicted].tolist()
    assert (
        found["prediction"].tolist()
        != vaultgen.model(tmp_path, model.name).predict(table()).tolist()
    )
    assert f"`{model.name}`" in result.summary
    assert f"{decision.threshold:g}" in result.summary


def test_a_search_is_applied_with_the_values_that_it_chose(tmp_path):
    knn = "[models.knn]\nsearch = { n_neighbors = [1, 15] }\n"
    found, _ = predicted(vault_on(tmp_path, table(), "", knn), table())
    model = vaultgen.model(tmp_path, "knn")
    assert model[-1].n_neighbors == 15
    np.testing.assert_allclose(found["probability"], model.predict_proba(table())[:, 1], rtol=1e-8)


def test_labels_are_the_files_own_and_no_formula(tmp_path):
    rows = table(("-1", "=1+1", "猫, 犬"))
    found, result = predicted(vault_on(tmp_path, rows, "names = { '-1' = 'bad' }\n"), rows)
    assert set(found["prediction"]) == {"-1", "'=1+1", "猫, 犬"}
    assert any("apostrophe" in notice for notice in result.notices)


@pytest.mark.parametrize("label", ["-1", "+1", "-0.5", "-5%", "+", "-", "<=50K", "a-b", "a;b"])
def test_harmless_labels_stay(label):
    assert as_cell(label) == label


@pytest.mark.parametrize("label", ["=A1", "+A1", "-1+A1", "@SUM(A1)", "＝A1", '"=A1'])
def test_a_formula_becomes_text_wherever_a_cell_may_start(label):
    assert as_cell(label) == f"'{label}"
    assert as_cell(f"a;{label}") == f"a;'{label}"


def test_a_winner_that_is_no_better_than_the_dummy_is_said_to_be(tmp_path):
    rows = table().assign(label=np.random.RandomState(0).permutation(list(table()["label"])))
    _, result = predicted(vault_on(tmp_path, rows), rows)
    assert any("recommends no model" in notice for notice in result.notices)


def test_a_best_bet_of_findings_is_not_called_unrecommended(tmp_path):
    random = np.random.default_rng(0)
    debt = random.normal(size=600).round(3)
    label = np.where(random.logistic(size=600) < debt, "yes", "no")
    rows = pd.DataFrame({"debt": debt, "label": label})
    _, result = predicted(vault_on(tmp_path, rows, COSTS.replace("5", "3")), rows)
    (notice,) = (each for each in result.notices if "ignoring the features" in each)
    assert "best bet" in notice


def test_an_unseen_category_is_predicted_and_reported(tmp_path):
    found, result = predicted(vault_on(tmp_path, table()), table()[:2].assign(account="A19"))
    assert len(found) == 2
    assert any("A19" in notice for notice in result.notices)


def test_a_second_file_fits_nothing(tmp_path, monkeypatch):
    predicted(vault_on(tmp_path, table()), table()[:7], "logistic")
    monkeypatch.setattr(job.Store, "put", lambda *_: pytest.fail("it was fitted again"))
    assert len(predicted(tmp_path, table()[:9], "logistic")[0]) == 9


FAILING = """
from sklearn.naive_bayes import GaussianNB

class Fails(GaussianNB):
    def fit(self, X, y):
        open({marker!r}, "w").close()
        raise ValueError("no luck")
"""


def test_a_model_that_failed_in_the_build_is_fitted_again_only_by_name(tmp_path):
    marker = tmp_path / "tried"
    (tmp_path / "own.py").write_text(FAILING.format(marker=str(marker)))
    models = "[course]\nlessons = []\n[models.lda]\n[models.fails]\nestimator = 'own.py:Fails'"
    vaultgen.build(vault_on(tmp_path, table(), "repeats = 1\n", models))
    marker.unlink()
    _, result = predicted(tmp_path, table()[:7])
    assert "no luck" in result.notices[0] and not marker.exists()
    with pytest.warns(UserWarning, match="no luck"):
        vaultgen.model(tmp_path)
    assert not marker.exists()
    with pytest.raises(vaultgen.InputError, match="no luck"):
        predicted(tmp_path, table()[:7], "fails")


def test_built_in_measurements_are_predicted_and_images_say_why_not(tmp_path):
    iris = load_iris(as_frame=True)
    (tmp_path / "vaultgen.toml").write_text("[data]\nsource = 'iris'\n" + MODELS)
    found, _ = predicted(tmp_path, iris.data.iloc[:, ::-1], "logistic")
    own = vaultgen.model(tmp_path, "logistic").predict(iris.data.to_numpy())
    assert found["prediction"].tolist() == own.tolist()
    replace_in(tmp_path / "vaultgen.toml", "iris", "digits")
    with pytest.raises(vaultgen.InputError, match=r"images.*vaultgen\.model"):
        predicted(tmp_path, iris.data)


def test_the_model_in_python_reads_raw_rows(tmp_path):
    model = vaultgen.model(vault_on(tmp_path, table()), "logistic")
    raw = {"account": ["A11 ", "?", "a14"], "mass": ["$6,850", "3000", "?"], "length": "21.5"}
    clean = {"length": 21.5, "mass": [6850, 3000, np.nan], "account": ["A11", np.nan, "A14"]}
    expected = model[1:].predict_proba(pd.DataFrame(clean))
    np.testing.assert_array_equal(model.predict_proba(pd.DataFrame(raw)), expected)
    with pytest.warns(UserWarning, match="A19"):
        model.predict(pd.DataFrame(raw | {"account": "A19"}))
    with pytest.raises(vaultgen.InputError, match="`mass`"):
        model.predict(pd.DataFrame(raw).drop(columns="mass"))


@pytest.mark.parametrize(
    ("settings", "cell", "expected"),
    [
        ("missing = ['-999']\n", {"mass": -999.0}, {"mass": -1}),
        ("", {"mass": np.inf}, {"mass": -1}),
        ("", {"tick": pd.array([None], dtype="str")}, {"tick": "(blank)"}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*“mass”")
def test_rows_that_only_look_clean_are_read(tmp_path, settings, cell, expected):
    rows = table().assign(tick=["x", "", ""] * 40)
    reader = vaultgen.model(vault_on(tmp_path, rows, settings), "logistic")[0]
    found = reader.transform(rows[:1].assign(**cell)).fillna({"mass": -1})
    assert found.iloc[0][list(expected)].to_dict() == expected


def test_the_model_in_python_is_still_a_pipeline_for_the_loaded_data(tmp_path):
    rows = table().assign(
        seen=pd.date_range("2023-01-05", periods=120, freq="29h"),
        at=["9:30", "14:20", "6:00"] * 40,
        share=["1,234 %", "7,5 %", "", "12 %"] * 30,
        tick=["x", "", ""] * 40,
        zip=["02134", "10001", "00501", "10001"] * 30,
    )
    model = vaultgen.model(vault_on(tmp_path, rows), "logistic")
    data = vaultgen.load(tmp_path)
    for given in (data.X_test, data.X_test.astype(object)):  # The second is read cell by cell.
        pd.testing.assert_frame_equal(model[0].transform(given), data.X_test)
    score = model.score(data.X_test, data.y_test)
    assert pickle.loads(pickle.dumps(model)).score(data.X_test, data.y_test) == score
    assert clone(model).fit(data.X_train, data.y_train).score(data.X_test, data.y_test) == score
    assert len(model[:-1].get_feature_names_out()) == model[-1].coef_.size
    assert list(model.feature_names_in_) == data.feature_names


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    talkative = "[models.svc]\nparams = { verbose = true }\n"
    vault = vault_on(
        tmp_path_factory.mktemp("built"), table(), "", "[course]\nlessons = []\n" + talkative
    )
    assert vaultgen.build(vault).problems == ()
    return vault


def test_the_command_prints_only_csv_and_writes_nothing(built, capfd):
    before = snapshot(built)
    assert main(["predict", str(built), str(built / "table.csv")]) == 0
    printed = capfd.readouterr()
    assert pd.read_csv(io.StringIO(printed.out)).shape == (120, 3)
    assert "`svc`" in printed.err
    assert "Notice" not in printed.err
    assert snapshot(built) == before


def test_notes_that_are_older_than_the_settings_are_mentioned(built):
    settings = built / "vaultgen.toml"
    replace_in(settings, "verbose = true", "verbose = false")
    try:
        assert "older than the settings" in predicted(built, table())[1].notices[0]
    finally:
        replace_in(settings, "verbose = false", "verbose = true")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["short.csv"], "`mass`"),
        (["absent.csv"], "no such file"),
        (["short.csv", "--model", "svm"], "Did you mean `svc`"),
    ],
)
def test_bad_input_is_exit_2_with_no_output(built, tmp_path, monkeypatch, capsys, arguments, said):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, table().drop(columns="mass"), "short.csv")
    assert main(["predict", str(built), *arguments]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert said in printed.err


def test_a_closed_pipe_ends_it_quietly(built):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "vaultgen", "predict", built, built / "table.csv"]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert ended.returncode == 0
    assert "pipe" not in ended.stderr.lower()


def test_rows_far_outside_the_training_range_are_exit_1(built, tmp_path, capfd):
    path = save(tmp_path, table().assign(mass=table()["mass"] * 30, length=""))
    assert main(["predict", str(built), str(path)]) == 1
    printed = capfd.readouterr()
    assert "Problem: In “mass”, 120 of 120 values lie far outside" in printed.err
    assert "Notice: “length” holds only gaps" in printed.err
    assert len(printed.out.splitlines()) == 121


def test_the_model_in_python_warns_of_rows_far_outside_the_training_range(built):
    model, rows = vaultgen.model(built, "svc"), table().assign(mass=-999.0)
    for given in (rows, rows.astype(object)):
        with pytest.warns(UserWarning, match="“mass”.*far outside"):
            model.predict(given)


def test_a_test_file_far_outside_the_training_range_is_a_problem_of_the_build(tmp_path):
    save(tmp_path, table().assign(mass=-999), "test.csv")
    models = "[course]\nlessons = []\n[models.dummy]\n"
    report = vaultgen.build(vault_on(tmp_path, table(), "test_source = 'test.csv'\n", models))
    assert [each.startswith("test.csv: In “mass”") for each in report.problems] == [True]


def test_output_holds_what_would_be_printed(built, tmp_path, capfd):
    command, output = ["predict", str(built), str(built / "table.csv")], save(tmp_path, "old")
    assert main(command) == 0
    printed = capfd.readouterr().out
    assert main([*command, "--output", str(output)]) == 0
    assert capfd.readouterr().out == ""
    assert output.read_bytes() == printed.encode()
    assert list(tmp_path.iterdir()) == [output]


def test_output_is_utf8_and_whole_or_left_as_it_was(tmp_path, monkeypatch):
    def fill_the_disk(self, file):
        file.write("row,pre")
        raise OSError(28, "No space left on device")

    rows, output = table(("né", "猫")), tmp_path / "scored.csv"
    _, result = predicted(vault_on(tmp_path, rows), rows, "logistic")
    result.save(output)
    assert set(pd.read_csv(output, encoding="utf-8")["prediction"]) == {"né", "猫"}
    before = snapshot(tmp_path)
    monkeypatch.setattr(type(result), "write", fill_the_disk)
    with pytest.raises(OSError, match=r"No space.*scored\.csv"):
        result.save(output)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("new.csv", "the file to predict"),
        ("link.csv", "the vault's own data"),
        ("vaultgen.toml", "the vault is built from"),
        ("absent/scored.csv", "no folder"),
        (".", "no ordinary file"),
        ("scored.xlsx", "are CSV"),
    ],
)
def test_output_never_replaces_an_input(tmp_path, monkeypatch, capsys, output, said):
    monkeypatch.chdir(vault_on(tmp_path, table()))
    save(tmp_path, table()[:3], "new.csv")
    (tmp_path / "link.csv").hardlink_to("table.csv")
    before = snapshot(tmp_path)
    assert main(["predict", ".", str(tmp_path / "new.csv"), "--output", output]) == 2
    assert said in capsys.readouterr().err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("large", "arguments"),
    [
        *(
            (name, command)
            for name in ("table.csv", "test.csv")
            for command in (["build", "."], ["check", "."], ["predict", ".", "new.csv"])
        ),
        ("new.csv", ["predict", ".", "new.csv"]),
        ("table.csv", ["build", "fresh", "--data", "table.csv", "--target", "label"]),
    ],
    ids=str,
)
def test_a_table_of_5_gb_is_refused_unopened(built, tmp_path, monkeypatch, capfd, large, arguments):
    vault = shutil.copytree(built, tmp_path / "vault")
    monkeypatch.chdir(vault)
    for name in ("test.csv", "new.csv"):
        save(vault, table(), name)
    if large == "test.csv":
        replace_in(vault / "vaultgen.toml", "[data]", "[data]\ntest_source = 'test.csv'")
    os.truncate(large, 5 * 10**9)  # The file system stores none of the zeros.
    path_open = Path.open

    def open_small(path, *more, **options):
        assert path.name != large
        return path_open(path, *more, **options)

    monkeypatch.setattr(Path, "open", open_small)
    assert main(arguments) == 2
    assert f"{large}: it has 5,000 MB, and the limit is 1,000 MB" in capfd.readouterr().err
