"""`predict` and `vaultgen.model` take what training takes."""

import numpy as np
import pytest
from support.predicting import predicted, vault_on
from support.samples import messages, save_pictures, save_texts
from support.tables import csv, save

import vaultgen

LOGISTIC = "[models.logistic]\n"


def vault_on_folder(folder):
    (vault := folder.parent / "vault").mkdir()
    save(vault, f"[data]\nsource = '../{folder.name}'\n{LOGISTIC}", "vaultgen.toml")
    return vault


def test_pictures_are_predicted_alone_or_by_the_folder(tmp_path):
    vault = vault_on_folder(save_pictures(tmp_path / "shapes"))
    new = save_pictures(tmp_path / "new", 3, seed=1)
    (new / "notes.pdf").write_text("x")
    found, result = predicted(vault, new)
    assert list(found) == ["file", "prediction", "probability"]
    assert found["prediction"].tolist() == [name.split("/")[0] for name in found["file"]]
    assert result.summary.endswith("accuracy 1.0000.")
    assert any("1 file was left out" in notice for notice in result.notices)

    files = [new / name for name in found["file"]]
    alone = predicted(vault, files[4])[0]
    assert alone.iloc[0, :2].tolist() == [files[4].name, "ring"]
    model, data = vaultgen.model(vault), vaultgen.load(vault)
    own = model.predict_proba(files)[:, list(model.classes_).index(data.positive)]
    np.testing.assert_allclose(found["probability"], own, rtol=1e-6)
    assert model.score(data.X_test, data.y_test) == 1
    with pytest.raises(vaultgen.InputError, match=r"new\.csv cannot be read.*no picture"):
        predicted(vault, messages())


@pytest.mark.parametrize("training", ["table", "no header", "folder"])
def test_texts_give_the_same_answers_in_every_form(tmp_path, training):
    if training == "folder":
        vault, name = vault_on_folder(save_texts(tmp_path / "mail", messages())), "text"
    elif training == "table":
        vault, name = vault_on(tmp_path, messages(), models=LOGISTIC), "message"
    else:
        save(tmp_path, csv(messages(), header=False, sep="\t"))
        data = "[data]\nsource = 'table.csv'\ntarget = 2\nheader = false\n"
        vault, name = save(tmp_path, data + LOGISTIC, "vaultgen.toml").parent, "column 1"
    new = messages(6, seed=1).sort_values("label")
    new["message"] = ("Well, a message, a text: " + new["message"]).tolist()
    expected = vaultgen.model(vault).predict_proba(new["message"].tolist())[:, 1]
    named = new.rename(columns={"message": name})
    forms = [named, named[[name]], "\n".join(new["message"]), save_texts(tmp_path / "new", new)]
    if training == "no header":
        forms += [csv(new, header=False, sep="\t"), csv(new[["message"]], header=False)]
    for form in forms:
        found, result = predicted(vault, form)
        np.testing.assert_allclose(found["probability"], expected, rtol=1e-6)
        assert len(result.notices) == 1, result.notices  # The vault has not been built.
    if training == "folder":
        found = predicted(vault, save(tmp_path, "Claim your\nfree prize", "one.txt"))[0]
        assert found["file"].tolist() == ["one.txt"]
