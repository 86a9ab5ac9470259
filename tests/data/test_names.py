"""Classes are shown by their names, and known to models by their labels."""

import pytest
from support.checked import ONE_MODEL, checked
from support.tables import plain, save
from support.writing import ask

import vaultgen
from vaultgen.evaluation.fitting.fits import fit_final
from vaultgen.jobs.keys import key_of
from vaultgen.notes.example_data import two_features

NAMES = 'names = { 1 = "good", 2 = "bad" }'


async def itself(context):
    return context


def study_of(folder, settings):
    save(folder, plain(80, labels=("1", "2")))
    return ask(itself, folder, "table.csv", f"target = 'label'\n{settings}")


@pytest.mark.parametrize("positive", ["'bad'", "'Bad'", "'2'", "2"])
def test_the_positive_class_is_known_by_label_or_name(tmp_path, positive):
    context = study_of(tmp_path, f"{NAMES}\npositive = {positive}\n{ONE_MODEL}")
    assert (
        context.evaluation.positive,
        context.evaluation.positive_name,
        context.evaluation.negative_name,
    ) == (1, "bad", "good")
    assert context.data.labels.tolist() == [1, 2]


def test_a_name_that_moves_takes_the_positive_class_along(tmp_path):
    for names, label in (NAMES, 2), ('names = { 1 = "bad" }', 1):
        context = study_of(tmp_path, f"{names}\npositive = 'bad'\n{ONE_MODEL}")
        assert context.data.labels[context.evaluation.positive] == label


def test_a_new_name_reaches_the_scene_and_changes_the_key_of_no_fit(tmp_path):
    async def seen(context):
        key = key_of(fit_final, (context.data, context.evaluation.models[0].spec)).name
        return key, context.evaluation.positive, (await two_features(context)).plane.classes

    save(tmp_path, plain(80, labels=("1", "2")))
    model = "[models.logistic]\nparams = { class_weight = { KEY = 5 } }"
    bare, named = (
        ask(seen, tmp_path, "table.csv", f"target = 'label'\n{names}\n{model.replace('KEY', key)}")
        for names, key in (("", "2"), ('names = { 2 = "yes" }', "yes"))
    )
    assert bare[:2] == named[:2]
    assert (bare[2], named[2]) == (("1", "2"), ("1", "yes"))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('names = { 3 = "ugly" }', "a name for '3', which is not a class.*`1`, `2`"),
        ('names = { 1 = "risk", 2 = "Risk" }', "calls both '1' and '2' 'risk'"),
        ('names = { 1 = "2" }', "the label of another class"),
        ('names = { 1 = " " }', "names"),
        (f"{NAMES}\npositive = 'badd'", "Did you mean `bad`"),
        (f"{NAMES}\n[models.svc]\nparams.class_weight = {{ 2 = 5, bad = 4 }}", "one class twice"),
    ],
)
def test_a_name_that_is_in_doubt_is_refused(tmp_path, settings, said):
    with pytest.raises(vaultgen.InputError, match=said):
        study_of(tmp_path, settings)


def test_a_built_in_set_takes_names_too(tmp_path):
    context = ask(itself, tmp_path, "digits", f'names = {{ 5 = "five" }}\n{ONE_MODEL}')
    assert (context.evaluation.positive_name, context.data.classes[4]) == ("five", "4")


def test_a_name_stays_text_and_its_label_is_told(tmp_path):
    table = plain(43, labels=["1", "2"] * 19 + ["3"] * 5)
    note = checked("the_dataset", tmp_path, table, f'names = {{ 3 = "[[x]] | $y$" }}\n{ONE_MODEL}')
    assert "[[x]]" not in note.body and "$y$" not in note.body
    assert "“[[x]] | $y$” (5 rows" in note.draft.values["audit"].warnings[0]
    assert "is the label 3" in note.body


@pytest.mark.slow
def test_renaming_redraws_every_figure_that_shows_a_class(tmp_path):
    from support.soundness import faults

    save(tmp_path, plain(80, labels=("1", "2")))
    for name in ("Quokka", "Wombat $|*"):
        (tmp_path / "vaultgen.toml").write_text(
            f"[data]\nsource = 'table.csv'\nnames = {{ 1 = '{name}' }}\n"
            "[course]\nlessons = ['Confusion Matrix', 'Bayes Rule']\n[models.logistic]"
        )
        assert vaultgen.build(tmp_path).problems == ()
    texts = {
        p.name: p.read_text("utf-8") for p in tmp_path.glob("*/*") if p.suffix in (".md", ".svg")
    }
    assert [name for name, text in texts.items() if "Quokka" in text] in ([], ["What Changed.md"])
    assert "Wombat" in texts["model-logistic-boundary.svg"]
    assert set(vaultgen.model(tmp_path, "logistic").classes_) == {1, 2}
    assert faults(tmp_path) == []
