import ast
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.tables import plain, save
from support.writing import ask, drafted, rendered

from vaultgen.evaluation.metrics.metric import Metric, mean_of
from vaultgen.evaluation.uncertainty.intervals import contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.findings.experiments import tries
from vaultgen.findings.experiments.compute import optimism
from vaultgen.findings.experiments.toml_lines import settings_lines, table_of
from vaultgen.settings import ModelSettings
from vaultgen.settings.config import parse_settings


class Bench:
    """Writes the note again and again, with the ledger that the last time left."""

    def __init__(self, vault):
        self.vault, self.ledger = vault, []

    def build(self, models, before="", source="wine"):
        async def write(context):
            self.context = context = replace(context, ledger=self.ledger)
            self.ranking = await context.evaluation.ranking()
            return rendered(await drafted(["experiments"], context), context, self.vault)

        self.note = ask(write, self.vault, source, f"{before}\n{models}")["Experiments"]
        self.ledger = json.loads(json.dumps(self.note.draft.ledger, allow_nan=False))
        return self.note.draft.verdicts

    def rows(self):
        return {row.number: row for row in self.note.draft.values["rows"]}


def knn(k, name="knn"):
    estimator = 'estimator = "sklearn.neighbors.KNeighborsClassifier"'
    return f"[models.{name}]\n{estimator}\nparams.n_neighbors = {k}\n"


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_the_third_of_five_tries_is_found_again(bench):
    for k in (1, 80, 9, 3, 70):
        verdicts = bench.build(knn(k))
    data, scores = bench.context.data, []
    for k in (1, 80, 9, 3, 70):
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(k))
        options = {"cv": data.folds, "scoring": "balanced_accuracy"}
        scores.append(cross_val_score(model, data.train.X, data.train.y, **options).mean())
    assert [row.tried.score for row in bench.rows().values()] == pytest.approx(scores)
    assert (verdicts["tries"], verdicts["best"]) == (5, np.argmax(scores) + 1)
    assert (verdicts["standings"][2], verdicts["lead"]) == ("worse", "partly")
    assert not verdicts["best_is_current"]

    ledger = bench.ledger
    pasted = re.search(r"### Try 3\n\n```toml\n(.*?)```", bench.note.body, re.S)[1]
    assert bench.build(pasted)["tries"] == 5
    assert [number for number, row in bench.rows().items() if row.current] == [3]
    assert bench.ledger == ledger


def test_a_remembered_gap_is_the_one_that_a_refit_would_give(bench):
    bench.build(knn(60))
    bench.build(knn(9))
    behind = bench.note.draft.values["ranked"][1].behind
    bench.build(knn(9) + knn(60, "wide"))
    fresh = contrast(*(bench.ranking.entries[r].estimate for r in bench.ranking.results))
    assert behind.gap == fresh.gap
    assert behind.margin == pytest.approx(fresh.margin, rel=0.05)


@pytest.mark.parametrize(
    "same",
    [
        "[models.knn]\nparams = {}",
        knn(5, "other"),
        knn(5) + 'title = "Near"',
        knn(5) + "max_rows = 5000",
        knn(5) + "scale = true",
        knn(5) + knn(5, "twin"),
        knn(5) + "[models.dummy]",
    ],
)
def test_another_spelling_is_no_new_try(bench, same):
    bench.build(knn(5))
    ledger = bench.ledger
    assert bench.build(same)["tries"] == 1
    assert bench.ledger == ledger


def test_a_removed_model_stays_and_a_failed_one_is_no_try(bench):
    bench.build(knn(5) + "[models.logistic]")
    assert bench.build(knn(5) + knn(5000, "fails"))["tries"] == 2
    assert [row.current for row in bench.rows().values()] == [True, False]


def test_nothing_but_the_dummy(bench):
    assert bench.build("[models.dummy]")["best"] is None
    assert bench.ledger == []


@pytest.mark.parametrize("other", [{"before": "folds = 4"}, {"source": "iris"}])
def test_other_data_or_folds_have_their_own_list_and_the_first_returns(bench, other):
    for k in (1, 9):
        verdicts = bench.build(knn(k))
    assert bench.build(knn(9), **other)["tries"] == 1
    assert bench.note.draft.values["elsewhere"] == 2
    ledger = bench.ledger
    assert bench.build(knn(9)) == verdicts
    assert bench.ledger == ledger


@pytest.mark.parametrize(
    ("dropped", "verdict"), [("['clue', 'mass']", "no"), ("['mass']", "cannot tell")]
)
def test_dropping_columns_gets_a_paired_verdict(bench, dropped, verdict):
    clue = np.arange(200) % 2 * 3 + np.random.default_rng(0).normal(size=200)
    source = save(bench.vault, plain(200, clue=clue)).name
    bench.build("[models.lda]", "target = 'label'", source)
    verdicts = bench.build("[models.lda]", f"target = 'label'\ndrop = {dropped}", source)
    assert (verdicts["tries"], verdicts["changes"]) == (2, {1: verdict})
    assert set(bench.rows()[1].extra) == set(ast.literal_eval(dropped))
    assert bench.build("[models.lda]", "target = 'label'", source)["tries"] == 2


def test_the_tries_of_the_release_stay_listed_with_their_scores_and_settings(bench):
    released = json.loads(Path(__file__).with_name("released_try.json").read_text("utf-8"))
    bench.ledger = [released]
    assert bench.build(knn(9))["tries"] == 1
    (row,) = bench.note.draft.values["unscored"]
    assert row.tried.score == released["estimate"]["value"]
    assert "GaussianNB" in row.toml
    assert bench.ledger[0].items() >= released.items()


def test_tries_by_another_metric_are_listed_and_not_compared(bench):
    for k in (1, 9):
        verdicts = bench.build(knn(k))
    loss = "[evaluation]\nmetric = 'log_loss'"
    assert bench.build(knn(9) + "[models.sgd]", loss)["standings"] == {2: "best"}
    assert [row.number for row in bench.note.draft.values["unscored"]] == [1, 3]
    assert bench.build(knn(80), loss)["standings"] == {2: "best", 4: "worse"}
    assert bench.build(knn(9))["standings"] == verdicts["standings"]


def test_an_edit_to_ones_own_code_is_a_try_and_its_folder_is_not_shown(bench, tmp_path):
    bench.vault = tmp_path / "vault"
    file = tmp_path / "secret" / "mine.py"
    file.parent.mkdir()
    for depth in (1, 3, 1):
        code = f"def tree(): return DecisionTreeClassifier(max_depth={depth})"
        file.write_text(f"from sklearn.tree import DecisionTreeClassifier\n{code}\n")
        verdicts = bench.build(f"[models.tree]\nestimator = '{file}:tree'")
    assert (verdicts["tries"], verdicts["best"]) == (2, 2)
    assert "secret" not in bench.note.body + json.dumps(bench.ledger)


@pytest.mark.parametrize(
    "path", ["/home/me/x", "~/me/x", "../me/x", r"C:\me\x", r"\\me\share\x", "a/../../me/x"]
)
def test_a_path_outside_the_vault_keeps_only_its_name(path):
    model = ModelSettings("m", "M", "a.B", {"files": [{"memory": path}]})
    assert settings_lines(model)[1] == 'params.files = [{ memory = "…/x" }]'


def test_settings_read_back_as_they_were(tmp_path):
    params = {"a b": {"1": 2.5, "x|y": 1}, "text": 'a "b"\n```\n', "sizes": [[1], []], "c": 1e-07}
    model = ModelSettings("knn", "It's", "own/m.py:f", params, False, True, 50, {"p": [1, 2]})
    table = table_of(model.name, model.title, settings_lines(model))
    assert parse_settings(table, tmp_path).models == (model,)
    assert "\n`" not in table


def test_a_search_is_one_try_with_several_candidates(bench):
    search = "search = { n_neighbors = [1, 5, 9], p = [1, 2] }"
    assert bench.build(f"[models.knn]\nparams = {{}}\n{search}\n[models.lda]")["tries"] == 2
    assert [bench.note.draft.values[key] for key in ("searches", "candidates")] == [1, 6]


def test_two_merged_records_hold_each_try_once(bench):
    bench.build(knn(1))
    shared = bench.ledger
    bench.build(knn(3))
    ours, bench.ledger = bench.ledger, shared
    bench.build(knn(9))
    damaged = {**ours[0], "variation": "x", "estimate": {**ours[0]["estimate"], "draws": "AAAA"}}
    bench.ledger = [*ours, {"what": 1}, damaged, *bench.ledger]
    assert bench.build(knn(9))["tries"] == len(bench.ledger) == 3
    assert [row.summary[-1] for row in bench.rows().values()] == ["1", "3", "9"]


def test_the_record_is_bounded_and_keeps_the_best_and_the_count(bench, monkeypatch):
    monkeypatch.setattr(tries, "KEPT_WHOLE", 3)
    monkeypatch.setattr(tries, "KEPT", 5)
    for k in (9, 60, 65, 70, 75):
        verdicts = bench.build(knn(k))
    assert (verdicts["tries"], verdicts["best"], [*bench.rows()]) == (5, 1, [1, 4, 5])
    assert bench.build(knn(60))["tries"] == 5
    assert [*bench.rows()] == [1, 2, 5]
    bench.build(knn(80))
    assert len(bench.ledger) == 5
    assert max(len(json.dumps(entry)) for entry in bench.ledger) < 1500


def equally_good(rng, count, rows=300):
    design = SamplingDesign.independent(np.arange(rows) % 2, seed=0)
    right = rng.random((count, rows)) < 0.8
    return estimates(design, Metric("accuracy"), [*map(mean_of, right)])


def test_the_luck_of_the_best_is_near_its_real_size():
    rng = np.random.default_rng(0)
    worlds = [equally_good(rng, 8) for _ in range(40)]
    real = np.mean([max(each.value for each in world) - 0.8 for world in worlds])
    assert np.mean([*map(optimism, worlds)]) == pytest.approx(real, rel=0.15)


def test_a_best_that_is_far_ahead_had_no_luck(bench):
    bench.build(knn(80))
    assert bench.build(knn(9))["lead"] == "clear"
    assert bench.note.draft.values["luck"] is None
    bench.build(knn(3))
    assert 0 < bench.note.draft.values["luck"] < 0.02
