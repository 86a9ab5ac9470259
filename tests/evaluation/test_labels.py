"""Every estimator takes the user's labels, and weighs classes by them."""

import pickle

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier as Boosting
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer, recall_score
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.writing import ask

import vaultgen
from vaultgen.evaluation.fitting.labels import by_label
from vaultgen.notes.snippets import Snippets

RANDOM = np.random.default_rng(0)
Y = RANDOM.integers(0, 2, 120)
X = RANDOM.normal(size=(120, 2)) + Y[:, None] / 2
LABELS = [[1, 2], [-1, 1], [0, 1], ["bad", "good"], ["01", "02"]]
HOLDERS = {
    "alone": lambda model: model,
    "pipeline": lambda model: make_pipeline(StandardScaler(), model),
    "vote": lambda model: VotingClassifier([("one", model)], voting="soft"),
    "search": lambda model: GridSearchCV(model, {"max_iter": [5]}, cv=2, scoring="roc_auc"),
    "weights in a grid": lambda model: GridSearchCV(
        type(model)(max_iter=5), {"class_weight": [model.class_weight]}, cv=2
    ),
}


class FromZero(LogisticRegression):
    def fit(self, X, y):
        if np.unique(y).tolist() != list(range(len(set(y)))):
            raise ValueError("the classes must count from 0")
        return super().fit(X, y)


class Positions:
    """Takes any labels, and answers with their positions."""

    def get_params(self, deep=True):
        return {}

    def fit(self, X, y):
        self.means = np.array([X[y == label].mean(axis=0) for label in np.unique(y)])

    def predict(self, X):
        return np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)


class Rule(Positions):
    def fit(self, X, y):
        self.cut = X[y == 2, 0].min()

    def predict(self, X):
        return np.where(X[:, 0] >= self.cut, 2, 1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("kind", [Boosting, LogisticRegression])
@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_a_weight_goes_to_the_class_that_it_names(labels, kind, holder):
    def made(first):
        return HOLDERS[holder](kind(max_iter=5, class_weight={first: 5}))

    expected, y = made(0).fit(X, Y), np.array(labels)[Y]
    model = by_label(made(labels[0]), labels).fit(X, y)
    assert model.predict_proba(X) == pytest.approx(expected.predict_proba(X))
    assert np.array_equal(model.predict(X), np.array(labels)[expected.predict(X)])
    assert list(model.classes_) == labels


def test_a_weight_stays_with_its_class_when_a_fold_lacks_another():
    model = by_label(Boosting(max_iter=5, class_weight={0: 9, 1: 5}), [0, 1, 2]).fit(X, Y + 1)
    expected = Boosting(max_iter=5, class_weight={0: 5}).fit(X, Y)
    assert model.predict_proba(X) == pytest.approx(expected.predict_proba(X))


@pytest.mark.parametrize("kind", [FromZero, Positions])
@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_an_estimator_that_counts_from_zero_answers_with_labels(labels, kind):
    plain = kind()
    plain.fit(X, Y)
    model = by_label(kind(), labels).fit(X, np.array(labels)[Y])
    assert np.array_equal(model.predict(X), np.array(labels)[plain.predict(X)])


def test_code_that_names_a_label_still_sees_it():
    assert np.array_equal(
        by_label(Rule(), [1, 2]).fit(X, Y + 1).predict(X) == 2, X[:, 0] >= X[Y == 1, 0].min()
    )

    def tuned(model, first):
        return TunedThresholdClassifierCV(model, scoring=make_scorer(recall_score, pos_label=first))

    model = by_label(tuned(FromZero(), "bad"), ["bad", "good"]).fit(X, np.where(Y, "good", "bad"))
    assert model.best_threshold_ == tuned(FromZero(), 0).fit(X, Y).best_threshold_


def test_a_translated_model_can_be_saved_and_shows_the_users_parameters():
    model = by_label(Boosting(max_iter=5, class_weight={1: 5}), [1, 2]).fit(X, Y + 1)
    again = pickle.loads(pickle.dumps(model))
    assert again.score(X, Y + 1) == np.mean(model.predict(X) == Y + 1)
    assert np.array_equal(list(again.staged_predict(X))[-1], model.predict(X))
    assert (again.get_params()["class_weight"], again.n_iter_) == ({1: 5}, 5)


def vault_with(folder, labels, model, code=""):
    random = np.random.default_rng(1)
    y = np.arange(150) % len(labels)
    values = random.normal(size=(150, 2)) + y[:, None]
    rows = [f"{a:.3f},{b:.3f},{labels[at]}" for (a, b), at in zip(values, y, strict=True)]
    (folder / "t.csv").write_text("\n".join(['size [cm],"a, <b>: c",class', *rows]))
    (folder / "mine.py").write_text(code)
    settings = f"[models.m]\n{model}"
    (folder / "vaultgen.toml").write_text(f"[data]\nsource = 't.csv'\n{settings}")
    return settings


def assert_reproduced(folder, settings, monkeypatch):
    """The lines of a Reproduce block give the context's scores for one class against the rest."""

    async def question(context):
        result = await context.evaluation.binary(context.evaluation.models[0])
        return result.oof.scores, str(Snippets(context).binary(result, "scores"))

    scores, lines = ask(question, folder, "t.csv", settings)
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    names = {"vaultgen": vaultgen}
    exec(lines, names)
    assert names["scores"] == pytest.approx(scores)


BOOSTING = "sklearn.ensemble.HistGradientBoostingClassifier"
IN_SETTINGS = f"estimator = '{BOOSTING}'\nparams = {{ max_iter = 5, class_weight = {{ 1 = 5 }} }}"
IN_FILE = f"import sklearn.ensemble\nmodel = {BOOSTING}(max_iter=5, class_weight={{1: 5}})"


@pytest.mark.parametrize("labels", [[1, 2], [1, 2, 3]], ids=str)
@pytest.mark.parametrize("model", [IN_SETTINGS, "estimator = 'mine.py:model'"], ids=["toml", "py"])
def test_boosting_weighs_the_class_labelled_1(tmp_path, monkeypatch, labels, model):
    settings = vault_with(tmp_path, labels, model, IN_FILE)
    data = vaultgen.load(tmp_path)
    expected = make_pipeline(data.preprocessing, Boosting(max_iter=5))
    weights = np.where(data.y_train == 1, 5, 1)
    expected.fit(data.X_train, data.y_train, histgradientboostingclassifier__sample_weight=weights)
    found = vaultgen.model(tmp_path, "m")
    assert found.predict_proba(data.X_test) == pytest.approx(expected.predict_proba(data.X_test))
    assert np.array_equal(found.predict(data.X_test), expected.predict(data.X_test))
    assert_reproduced(tmp_path, settings, monkeypatch)


def test_a_model_that_takes_the_labels_comes_back_as_itself(tmp_path):
    code = "from sklearn.svm import SVC\nclass Mine(SVC): pass"
    vault_with(tmp_path, ["a", "b"], "estimator = 'mine.py:Mine'", code)
    assert type(vaultgen.model(tmp_path, "m")[-1]).__name__ == "Mine"


@pytest.mark.slow
@pytest.mark.parametrize("preprocess", ["true", "false"])
@pytest.mark.parametrize("labels", [["bad", "good"], ["bad", "fair", "good"]], ids=str)
@pytest.mark.parametrize("path", ["xgboost.XGBClassifier", "lightgbm.LGBMClassifier"])
def test_real_boosters_take_text_labels(tmp_path, monkeypatch, capfd, path, labels, preprocess):
    params = "{ n_estimators = 5, class_weight = { bad = 5 } }"
    model = f"estimator = '{path}'\nscale = false\npreprocess = {preprocess}\nparams = {params}"
    settings = vault_with(tmp_path, labels, model)
    data, found = vaultgen.load(tmp_path), vaultgen.model(tmp_path, "m")
    assert capfd.readouterr().out == ""
    assert found[-1].get_params()["n_jobs"] == 1

    library, name = path.split(".")
    plain = getattr(__import__(library), name)(n_estimators=5, n_jobs=1)
    y = np.searchsorted(labels, data.y_train)
    plain.fit(data.X_train.to_numpy(), y, sample_weight=np.where(y == 0, 5, 1))
    rows = data.X_test.to_numpy()
    assert found.predict_proba(data.X_test) == pytest.approx(plain.predict_proba(rows))
    assert np.array_equal(found.predict(data.X_test), np.array(labels)[plain.predict(rows)])
    assert_reproduced(tmp_path, settings, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["xgboost.XGBClassifier", "lightgbm.LGBMClassifier"])
def test_boosters_refuse_a_misspelt_parameter_but_take_an_unlisted_one(tmp_path, path):
    model = f"estimator = '{path}'\nparams = {{ eta = 0.5, n_estimator = 5 }}"
    vault_with(tmp_path, ["bad", "good"], model)
    with pytest.raises(vaultgen.InputError, match=r"`n_estimator`\. Did you mean `n_estimators`"):
        vaultgen.model(tmp_path, "m")


@pytest.mark.parametrize(
    "model",
    [
        "make_pipeline(PCA(whiten='yes'), SVC())",
        "GridSearchCV(SVC(C=-1), {'gamma': [1]})",
        "GridSearchCV(SVC(), {'C': [1]}, cv=-2)",
        "type('Mine', (SVC,), {'fit': lambda self, X, y: SVC.fit(self, X, y)})(C=-1)",
    ],
)
def test_a_value_that_is_never_valid_is_bad_input_at_any_depth(tmp_path, model):
    code = f"""from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
model = {model}"""
    settings = vault_with(tmp_path, ["a", "b"], "estimator = 'mine.py:model'", code)
    with pytest.raises(vaultgen.InputError, match=r"\[models.m\]: The '\w+' parameter of"):
        ask(
            lambda context: context.evaluation.result(context.evaluation.models[0]),
            tmp_path,
            "t.csv",
            settings,
        )
