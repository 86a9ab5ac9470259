from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB
from support.checked import ONE_MODEL, checked
from support.tables import gaussians

from vaultgen.course.foundations.classification_models.formulas import most_probable


def test_clusters_nearly_match_the_wines_and_the_bottle_is_in_doubt(tmp_path):
    draft = checked("classification_models", tmp_path, gaussians(1)).draft
    clusters = draft.values["clusters"]
    assert 0.8 < clusters.agreement < 1
    assert clusters.table.max(axis=0).sum() == clusters.matched
    assert draft.values["doubt"] > 0.3
    assert draft.values["example"].private, "the models are drawn on the user's own features"


def test_a_model_that_cannot_be_drawn_is_named(tmp_path):
    counting = (
        "[models.counts]\ntitle = 'Counts'\nestimator = 'sklearn.naive_bayes.MultinomialNB'\n"
    )
    note = checked("classification_models", tmp_path, "wine", counting + ONE_MODEL)
    assert [model.title for model in note.draft.values["undrawn"]] == ["Counts"]
    assert note.body.count("[[Counts]]") == 2, "once more than in the table of models"
    assert "all-boundaries" in note.figures


X, Y = load_iris(return_X_y=True)


def test_most_probable():
    model = GaussianNB().fit(X, Y)
    assert (most_probable(model.predict_proba(X)) == model.predict(X)).all()
