import asyncio

import pytest
from sklearn.datasets import load_wine
from support.reading import properties

import vaultgen


def test_load_gives_the_split_the_folds_and_the_preprocessing(default_vault):
    data = vaultgen.load(default_vault)
    assert (data.X_train.shape, data.X_test.shape) == ((1347, 64), (450, 64))
    assert (len(data.y_train), len(data.y_test), data.positive) == (1347, 450, 5)
    assert sorted(row for _, held in data.folds for row in held) == list(range(1347))


def test_load_borrows_a_built_in_set(default_vault):
    wine = vaultgen.load(default_vault, "wine")
    assert wine.feature_names == load_wine().feature_names
    assert set(wine.y_train) == set(load_wine().target_names)
    assert not hasattr(wine.preprocessing, "mean_")
    assert wine.preprocessing.fit_transform(wine.X_train).std(axis=0) == pytest.approx(1)


def test_model_is_the_one_that_its_note_scores(default_vault, default_notes):
    data = vaultgen.load(default_vault)
    score = vaultgen.model(default_vault, "logistic").score(data.X_test, data.y_test)
    note = default_notes["Models/Logistic Regression.md"]
    assert round(score, 4) == properties(note)["accuracy"]


def test_mistakes_are_input_errors(default_vault, tmp_path):
    with pytest.raises(vaultgen.InputError, match="Did you mean `knn`"):
        vaultgen.model(default_vault, "KNN")
    with pytest.raises(vaultgen.InputError, match="Did you mean `wine`"):
        vaultgen.load(default_vault, "wines")
    with pytest.raises(vaultgen.InputError, match=r"has no vaultgen\.toml"):
        vaultgen.load(tmp_path)


def test_build_works_inside_a_notebooks_event_loop(vault_copy):
    async def cell():
        return vaultgen.build(vault_copy)

    (vault_copy / "Home.md").unlink()
    assert asyncio.run(cell()).changes.written == ["Home.md"]
