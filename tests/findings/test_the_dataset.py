"""The audit says of a table what is true of it."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.checked import checked, gives
from support.samples import messages, save_pictures, save_texts
from support.tables import plain, read, save
from support.writing import written

from vaultgen.data.audit import SmallClass
from vaultgen.findings.the_dataset.single_features import score_single_features

MODELS = "[models.dummy]\n[models.knn]\nparams = { n_neighbors = 1 }"


def audit(folder, table, settings=""):
    return checked("the_dataset", folder, table, f"{settings}\n{MODELS}")


@pytest.mark.parametrize("labels", [("no", "yes"), ("False", "True"), ("2", "4")])
def test_a_clean_table_has_no_findings_and_its_own_labels(tmp_path, labels):
    note = audit(tmp_path, plain(labels=labels))
    assert all(f"| {label} | 15 | 5 | 20 | 50% |" in note.body for label in labels)
    gives(note, balance="perfect", twins="none", leak="none near")
    assert "[!success]" in note.body and "[!warning]" not in note.body
    assert note.draft.values["gaps"] == 0


def test_the_rarer_of_two_classes_is_named_as_positive(tmp_path):
    note = audit(tmp_path, plain(100, labels=["Cardiac"] + ["NonCardiac"] * 4))
    assert re.search(r"\*\*Cardiac\*\*.*rarest", note.body)
    gives(note, balance="skewed")


def test_small_classes_are_named_with_their_counts_and_a_stray_label_by_its_row(tmp_path):
    note = audit(tmp_path, plain(44, labels=["a", "b"] * 19 + ["five"] * 5 + ["stray"]))
    assert note.draft.values["audit"].small_classes == (SmallClass("five", 4, 1),)
    assert "**five**: 4 " in note.body
    assert note.rows["The Dataset - Rows left out"].endswith("row 45")


def test_gaps_slips_and_unlabelled_rows_are_counted(tmp_path):
    table = plain().astype({"mass": object})
    table.loc[:3, "mass"] = ["n/a", "", "", "#DIV/0!"]
    table.loc[[7, 9], "label"] = ""
    note = audit(tmp_path, table)
    assert re.search(r"\| mass \| 4 \| .* \(2\), n/a \(1\), .* \(1\) \|", note.body)
    assert "1 in “mass” (see row 5)" in note.body
    assert "2 rows with no label\n\n![[The Dataset - Rows left out]]" in note.body


def test_ids_and_leaks_are_reported_and_the_warning_comes_first(tmp_path):
    y = np.arange(120) % 2
    billed = np.where(np.arange(120) % 41 == 0, 1 - y, y)
    note = audit(tmp_path, plain(120, n=range(120), outcome=y + 5, billed=billed))
    assert "| n | id | 120 | 0 |" in note.body
    assert "| outcome | restates the target | 2 | 0 |" in note.body
    assert "“billed” alone predicts the target" in note.body.partition("\n## ")[0]
    gives(note, leak="found")


@pytest.mark.parametrize(
    ("column", "settings", "split"),
    [
        ({"patient_id": np.arange(40) // 2}, "", "grouped"),
        ({"day": range(40)}, "order_by = 'day'", "ordered"),
    ],
)
def test_the_split_is_described_as_it_was_made(tmp_path, column, settings, split):
    note = audit(tmp_path, plain(**column), settings)
    gives(note, split=split)
    assert f"**{next(iter(column))}**" in note.body


def test_twins_are_counted_and_the_scores_given_without_them(tmp_path):
    table = plain(400).assign(label=np.random.RandomState(1).choice(["a", "b"], 400))
    # Twins that differ in class show that these are no copies, so the split may part them.
    relabelled = table[-20:].replace({"label": {"a": "b", "b": "a"}})
    table = pd.concat([table, table[:160], relabelled], ignore_index=True)
    train, test = train_test_split(table, test_size=0.25, stratify=table["label"], random_state=42)
    twin = test.apply(tuple, axis=1).isin(set(train.apply(tuple, axis=1)))
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    model.fit(train[["length", "mass"]], train["label"])
    scores = [
        roc_auc_score(rows["label"], model.predict_proba(rows[["length", "mass"]])[:, 1])
        for rows in (test, test[~twin])
    ]
    note = audit(tmp_path, table)
    assert f"**{twin.sum()}**" in note.body and note.draft.values["audit"].duplicates == 160
    assert f"| [[K Nearest Neighbors]] | {' | '.join(f'{s:.4f}' for s in scores)} |" in note.body
    assert [model.name for model in note.draft.verdicts["worse_without_twins"]] == ["knn"]
    gives(note, better_without_twins=[])


def test_twins_that_flatter_no_model_are_not_said_to(tmp_path):
    table = plain(80).assign(length=lambda rows: rows["length"] + 50 * (rows["label"] == "yes"))
    relabelled = table[-4:].replace({"label": {"yes": "no", "no": "yes"}})
    note = audit(tmp_path, pd.concat([table, table[:30], relabelled]))
    gives(note, twins="some", worse_without_twins=[], better_without_twins=[])


def test_twins_that_no_model_can_tell_apart_are_not_said_to_flatter(tmp_path):
    table = plain(1000).assign(length=lambda rows: rows["length"] + 9 * (rows["label"] == "yes"))
    table.loc[:299, ["length", "mass"]] = 24.5, 3050
    note = audit(tmp_path, table)
    assert [model.name for model in note.draft.verdicts["better_without_twins"]] == ["knn"]
    gives(note, worse_without_twins=[])
    assert not re.search("flatter", note.body)
    (block,) = note.draft.values["audit"].blocks
    assert (block.count, block.by_class) == (300, (150, 150))
    assert [place.row for place in block.rows] == [2, 3, 4, 5, 6]
    assert "300 rows, 30% of the table" in note.body.partition("\n## ")[0]


def test_a_category_can_lead_the_numbers(tmp_path):
    table, random = plain(400), np.random.RandomState(2)
    telling = (table["label"] == "yes") ^ (random.random(400) < 0.1)
    note = audit(tmp_path, table.assign(account=np.where(telling, "empty", "full")))
    gives(note, lone_lead="clear", lone_best="account")
    data = note.draft.values["drawn"]
    empty = data.inputs(data.train.X)["account"] == "empty"
    (first, *_) = note.draft.values["portrait"].alone.best
    assert first.score == pytest.approx(roc_auc_score(data.train.y, empty), abs=0.04)
    assert f"| account | category | {first.score:.4f} | Yes |" in note.body


def test_a_tiny_class_does_not_hide_a_telling_feature(tmp_path):
    table = plain(305, labels=["a", "b", "c"] * 100 + ["rare"] * 5)
    table["length"] = np.random.RandomState(0).normal(3.0 * (table["label"] == "a")).round(2)
    table["mass"] = np.random.RandomState(1).normal(size=305).round(2)
    trial = score_single_features(read(tmp_path, table).data)
    assert (trial.left_out, trial.best[0].name, trial.best[0].informs) == (1, "length", True)


@pytest.mark.slow
def test_checking_leads_on_credit_and_no_twin_flatters_on_mammography(tmp_path):
    def note(name, settings):
        path = Path(os.environ["VAULTGEN_TABLES"], name).as_posix()
        return checked("the_dataset", tmp_path, path, f"{settings}\n[models.logistic]\n{MODELS}")

    gives(note("credit.csv", "target = 'risk'"), lone_best="checking")
    gives(note("mammography.csv", "target = 7\nheader = false"), worse_without_twins=[])


def test_among_useless_features_a_leader_is_seldom_named(tmp_path):
    leads = []
    for seed in range(40):
        random = np.random.RandomState(seed)
        table = pd.DataFrame(random.normal(size=(160, 6)).round(3), columns=list("abcdef"))
        table = table.assign(g=random.choice(list("uvwxyz"), 160), label=random.random(160) < 0.3)
        leads.append(score_single_features(read(tmp_path, table).data).lead)
    assert leads.count("none") >= 38


def test_an_age_of_455_is_named_but_shown_only_among_the_rows(tmp_path):
    age = np.random.RandomState(0).randint(19, 76, 200)
    age[17] = 455
    note = audit(tmp_path, plain(200, age=age))
    assert "in “age”, 1 value lies far" in note.draft.values["audit"].warnings[0]
    assert "| age | 455 | 19 |" in note.rows["The Dataset - Values that stand out"]
    assert f"| age | 19 | {np.median(age):g} | 455 |" in note.rows["The Dataset - Ranges"]
    assert not re.search(r"(?<![\d.])455\b", note.body)


def test_a_table_of_nothing_but_twins_has_no_score_without_them(tmp_path):
    table = pd.DataFrame({"a": list("xyz") * 40, "label": ["no", "yes"] * 60})
    note = audit(tmp_path, table)
    gives(note, twins="all")
    assert note.draft.values["audit"].conflicts == 120


def test_a_test_file_is_named_beside_its_rows(tmp_path):
    test = plain(20, seed=1)
    test.loc[3, "length"] = 4567
    save(tmp_path, test, "test.csv")
    note = audit(tmp_path, plain(100), "test_source = 'test.csv'")
    assert "| 4567 | 5 of test.csv |" in note.rows["The Dataset - Values that stand out"]
    assert "No feature in the training file has a gap" in note.body


def test_texts_are_described_apart_from_the_features_that_are_tried_alone(tmp_path):
    save(tmp_path, messages().assign(hour=np.arange(90) * 7 % 11))
    note = written(["the_dataset"], tmp_path, "table.csv")["The Dataset"]
    assert note.draft.verdicts["lone_best"] == "hour"
    assert note.draft.values["texts"] == [("message", 30, [(0, 8.0), (1, 8.0)])]
    assert "pixel" not in note.body


def test_a_folder_is_described_as_one(tmp_path):
    save_pictures(tmp_path / "shapes")
    save_texts(tmp_path / "mail", messages())
    shapes, mail = (
        written(["the_dataset"], tmp_path, f)["The Dataset"] for f in ("shapes", "mail")
    )
    assert "simple, centred pictures" in shapes.body
    assert "TF-IDF" in mail.body
    assert not any(word in mail.body for word in ("pixel", "column", "The table"))
