"""Whole vaults and sites from users' tables: right scores, plain text and private rows."""

import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from support.curriculum import ALL_PATHS
from support.reading import notes_of
from support.soundness import faults
from support.tables import repeated_folds

import vaultgen
from vaultgen.cli import main

pytestmark = pytest.mark.slow

MODELS = {
    "Dummy Classifier": DummyClassifier(),
    "K Nearest Neighbors": KNeighborsClassifier(),
    "Logistic Regression": LogisticRegression(max_iter=1000),
    "Gaussian Naive Bayes": GaussianNB(),
    "Linear Discriminant Analysis": LinearDiscriminantAnalysis(),
    "SGD Classifier": SGDClassifier(random_state=42),
    "Support Vector Classifier": SVC(),
    "Random Forest": RandomForestClassifier(random_state=42),
}
PREPROCESSING = make_column_transformer(
    (
        make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
        make_column_selector(dtype_include="number"),
    ),
    (
        make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(sparse_output=False)),
        make_column_selector(dtype_exclude="number"),
    ),
    (MissingIndicator(error_on_new=False), make_column_selector(dtype_include="number")),
    (MissingIndicator(error_on_new=False), make_column_selector(dtype_exclude="number")),
)


def properties(note):
    return yaml.safe_load(note.split("---\n")[1])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize(
    ("name", "options", "reading", "target"),
    [
        ("penguins.csv", ["--target", "Species"], {}, "species"),
        ("iris.data", ["--no-header", "--target", "5"], {"header": None}, 4),
        ("winequality-white.csv", ["--target", "quality"], {"sep": ";"}, "quality"),
    ],
    ids=["penguins", "iris", "wine quality"],
)
def test_real_tables_give_the_scores_of_a_plain_pipeline(tmp_path, name, options, reading, target):
    path = Path(os.environ["VAULTGEN_TABLES"], name)
    if name.startswith("wine"):  # A fifth of its rows are copies, which a plain split parts.
        lines = dict.fromkeys(path.read_text("utf-8").splitlines())
        (path := tmp_path / name).write_text("\n".join(lines), "utf-8")
    assert main(["build", str(tmp_path), "--data", str(path), *options]) == 0
    notes = notes_of(tmp_path)
    assert set(ALL_PATHS) <= set(notes)
    assert faults(tmp_path, reproduce=name == "penguins.csv") == []

    table = pd.read_csv(path, **reading)
    X, y = table.drop(columns=target).rename(columns=str), table[target]
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=42)
    folds = repeated_folds(y_train, rounds=3 if name.startswith("wine") else 10)
    for title, estimator in MODELS.items():
        model = make_pipeline(clone(PREPROCESSING), clone(estimator))
        predicted = model.fit(X_train, y_train).predict(X_test)
        expected = {
            "accuracy": accuracy_score(y_test, predicted),
            "f1_macro": f1_score(y_test, predicted, average="macro"),
            "cv_accuracy": cross_val_score(model, X_train, y_train, cv=folds).mean(),
        }
        shown = properties(notes[f"Models/{title}.md"])
        assert {key: shown[key] for key in expected} == pytest.approx(expected, abs=6e-5), title


# Each list is in sorted order, so that both give the same rows to the same models.
HOSTILE = ["#1", "$", "$$", "<b>", "[[x]]", "_other", "a|b", "one *row*", "猫"]
TAME = [f"kind{letter}" for letter in "abcdefghi"]
HOSTILE_COLUMNS = ["cost $ | <b>", "_w [[x]] $", "==a== %% `b`", "<b>: #c"]
TAME_COLUMNS = ["cost", "width", "shade", "outcome"]
LEFT_OUT, RARE, SLIP = "leftoutmark", "raremark", "slipmark"


def marked_table(classes, columns):
    """Classes overlap, so that mistakes are shown. Seven digits make each measurement a mark."""
    random = np.random.RandomState(0)
    y = np.append(np.tile([0, 1, 2, 3, 4, 5, 6, 8], 24), [7] * 5)
    first, second = (
        (3e6 + 5e5 * centres + random.normal(0, 5e5, len(y))).astype(int).astype(object)
        for centres in (y, y * 4 % 9)
    )
    first[5] = SLIP
    shade = random.choice(["dark", "light"], len(y)).astype(object)
    shade[10:16] = [f"{RARE}{letter}" for letter in "abcdef"]
    table = pd.DataFrame(zip(first, second, shade, np.array(classes)[y], strict=True))
    return table.set_axis(columns, axis=1).assign(
        id=[f"{LEFT_OUT}{row}" for row in table.index],
        remark=[f"{LEFT_OUT}, day {row}" for row in table.index],
        site=LEFT_OUT,
        copy=[f"{LEFT_OUT} {TAME[at]}" for at in y],
        dropped=random.choice([f"{LEFT_OUT} a", f"{LEFT_OUT} b"], len(y)),
    )


def publish(folder, classes, columns, more=""):
    """Builds and exports the marked table, and gives the vault and the site."""
    vault, site = folder / "vault", folder / "site"
    vault.mkdir()
    marked_table(classes, columns).to_csv(folder / "table.csv", index=False)
    settings = (
        f"source = '../table.csv'\ntarget = '{columns[-1]}'\ndrop = ['dropped', 'remark']\n{more}"
    )
    (vault / "vaultgen.toml").write_text(f"[data]\n{settings}", encoding="utf-8")
    assert vaultgen.build(vault).problems == ()
    vaultgen.export(vault, site)
    return vault, site


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("private"), TAME, TAME_COLUMNS)


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("public"), TAME, TAME_COLUMNS, "publish_rows = true")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    return publish(folder, HOSTILE, HOSTILE_COLUMNS, "publish_rows = true")


def marks_in(folder, pattern="**/*"):
    """The marked values that each file holds, for the files that hold any."""
    measurements = set(marked_table(TAME, TAME_COLUMNS).iloc[:, :2].astype(str).to_numpy().flat)
    found = {}
    for path in filter(Path.is_file, folder.glob(pattern)):
        text = path.read_text(encoding="utf-8", errors="replace").replace("{,}", ",")
        numbers = re.findall(r"(?<![\d.])\d,?\d{3},?\d{3}(?!\d)", text)
        marks = measurements & {number.replace(",", "") for number in numbers}
        if marks := marks | {mark for mark in (LEFT_OUT, RARE, SLIP) if mark in text}:
            found[path.relative_to(folder).as_posix()] = marks
    return found


def test_values_of_left_out_columns_are_nowhere(private, public):
    for folder in (*private, *public):
        assert [path for path, marks in marks_in(folder).items() if LEFT_OUT in marks] == []


def test_by_default_no_value_of_a_row_reaches_the_site(private):
    vault, site = private
    assert any(SLIP in marks for marks in marks_in(vault, "Rows/*.md").values())
    assert marks_in(vault, "Figures/*.json")
    assert marks_in(site) == {}


def test_rows_and_points_reach_the_site_when_the_settings_say_so(public):
    vault, site = public
    on_site = set().union(*marks_in(site).values())
    for pattern in ("Rows/*.md", "Figures/*.json"):
        in_vault = set().union(*marks_in(vault, pattern).values())
        assert in_vault and in_vault <= on_site


class Page(HTMLParser):
    """A page's elements, and its pieces of text."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs).get("class")))

    def handle_data(self, data):
        self.texts.add(data.strip())


def test_hostile_names_change_no_element_of_any_page(hostile, public):
    """A name that was taken for a link, a formula, a tag or a cell's edge would add or move one."""
    (_, site), (_, tame) = hostile, public
    pages = {path.relative_to(site) for path in site.rglob("*.html")}
    assert pages == {path.relative_to(tame) for path in tame.rglob("*.html")}
    untimed = [page for page in pages if "cost" not in page.as_posix().lower()]
    assert [page for page in untimed if Page(site / page).tags != Page(tame / page).tags] == []
    shown = {*HOSTILE, *HOSTILE_COLUMNS}
    assert shown <= set().union(*(Page(site / p).texts for p in pages))


def test_hostile_names_leave_notes_and_properties_sound(hostile, public):
    (vault, _), (tame, _) = hostile, public
    # Escaped brackets are remains of a template anywhere but here.
    assert [fault for fault in faults(vault) if r"\[\[x" not in fault] == []
    ours, theirs = notes_of(vault), notes_of(tame)
    assert ours.keys() == theirs.keys()
    for path, note in ours.items():
        assert properties(note).keys() == properties(theirs[path]).keys(), path
    for path in vault.rglob("*.canvas"):
        assert json.loads(path.read_text(encoding="utf-8"))["nodes"]


def test_hostile_names_are_plain_text_in_figures(hostile):
    vault, _ = hostile
    texts = {
        path.stem: [text.text for text in ElementTree.parse(path).findall(".//{*}text")]
        for path in vault.glob("Figures/*.svg")
    }
    assert set(HOSTILE) <= set(texts["class-balance"])
    assert set(HOSTILE_COLUMNS[:2]) <= set(texts["feature-distributions"])
    escaped = [
        text for each in texts.values() for text in each if re.search(r"\\|&lt;", text or "")
    ]
    assert escaped == []
