"""Models from users' files, and parameters that name classes."""

import pytest
from sklearn.linear_model import SGDClassifier
from support.writing import ask

import vaultgen
from vaultgen.evaluation.training import final_fit
from vaultgen.settings.config import read_settings

MODEL = """from utils import DEPTH
from sklearn.tree import DecisionTreeClassifier
model = DecisionTreeClassifier(max_depth=DEPTH)
"""


def declare(vault, *names):
    tables = [f'[models.{name}]\nestimator = "{name}/model.py:model"\n' for name in names]
    (vault / "vaultgen.toml").write_text('[data]\nsource = "iris"\n' + "".join(tables))
    for name in names:
        (vault / name).mkdir()
        (vault / name / "model.py").write_text(MODEL, encoding="utf-8-sig")


def test_each_model_gets_its_own_helper_as_it_now_is(tmp_path):
    declare(tmp_path, "a", "b")
    for name, depth in (("a", 1), ("b", 7), ("a", 2), ("a", 3)):
        (tmp_path / name / "utils.py").write_text(f"DEPTH = {depth}")
        assert vaultgen.model(tmp_path, name)[-1].max_depth == depth


def test_a_models_files_include_the_packages_that_it_opens(tmp_path):
    declare(tmp_path, "a")
    files = {"utils.py": "import deep.inner", "deep/__init__.py": "", "deep/inner.py": ""}
    (tmp_path / "a/deep").mkdir()
    for name, text in (files | {"unused.py": ""}).items():
        (tmp_path / "a" / name).write_text(text)
    found = read_settings(tmp_path).model_files()
    assert found == sorted((tmp_path / "a" / name).resolve() for name in [*files, "model.py"])


def test_class_weights_go_by_label_and_reach_the_binary_question(tmp_path):
    settings = "[models.sgd]\nparams = { class_weight = { 5 = 3, 1 = 2 } }"

    async def fits(context):
        (model,) = context.evaluation.models
        fit = await final_fit(
            context.run, model.for_binary().spec, context.data, context.evaluation.positive
        )
        return model.spec, context.data, fit

    spec, data, fit = ask(fits, tmp_path, settings=settings)
    assert spec.params["class_weight"] == {5: 3, 1: 2}
    plain = SGDClassifier(class_weight={True: 3}, random_state=42)
    plain.fit(data.inputs(data.train.X), data.train.y == 5)
    assert fit.learned.weights == pytest.approx(plain.coef_)
    with pytest.raises(vaultgen.InputError, match="'five', which is not a class"):
        ask(fits, tmp_path, settings=settings.replace("5 =", "five ="))
