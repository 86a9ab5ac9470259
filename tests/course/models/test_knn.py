import pytest
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier
from support.glossary import early_uses, undefined
from support.model_lessons import APART, KNN, NOISE, declare, lesson, table
from support.writing import ask

from vaultgen.course.examples.formulas import vote
from vaultgen.course.models.knn import lesson as knn


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    vault = tmp_path_factory.mktemp("knn")
    return lesson(vault, table(vault, NOISE), KNN, "n_neighbors = 2, p = 1", reproduce=True)


def test_the_validation_curve_is_a_u_with_the_chosen_k_on_its_floor(note):
    sweep, floor = note.draft.values["sweep"], note.draft.verdicts["as_good"]
    few, sound, many = knn.DRAWN
    assert min(sweep.fresh[few], sweep.fresh[many]) > 1.3 * sweep.fresh[sound]
    assert few < floor[0] < sound < floor[-1] < many
    assert floor == [k for k in sweep.fresh if floor[0] <= k <= floor[-1]]


def test_the_training_error_misleads_and_a_gap_is_no_fault(note):
    sweep = note.draft.values["sweep"]
    few, sound, many = knn.DRAWN
    assert 0 == sweep.training[few] < sweep.training[sound] < sweep.fresh[sound]
    assert sweep.training[many] > sweep.fresh[sound]


def test_its_terms_come_in_order(note):
    notes = {knn.LESSON.title: note}
    assert early_uses(notes) + undefined(notes) == []


def test_knn_scores_both_rules_for_a_tied_vote(note):
    said, ties = note.draft.verdicts, note.draft.values["ties"]
    assert said["ties"] == "rules differ"
    assert f"**{ties.rows}**" in note.body
    assert f"| {ties.closest.accuracy:.4f} |" in note.body
    assert "`p=1`" in note.body


@pytest.mark.slow
def test_knn_finds_no_tie_with_an_odd_k_and_keeps_real_rows_out(tmp_path):
    note = lesson(tmp_path, table(tmp_path, APART), KNN)
    assert note.draft.verdicts["ties"] == "none"
    assert "![[It - Neighbours]]" in note.body
    for _, point, _ in note.draft.values["neighbours"]:
        assert f"| {point[0]:g} |" in note.rows["It - Neighbours"]
        assert f"| {point[0]:g} |" not in note.body


def test_knn_declares_its_points_private(tmp_path):
    async def figure(context):
        return (
            await knn.teach(context, await context.evaluation.result(context.evaluation.models[0]))
        ).figures["query"]

    plot = ask(figure, tmp_path, table(tmp_path, APART), f"target = 'label'\n{declare(KNN)}")
    assert (plot.interactive["kind"], len(plot.interactive["points"])) == ("neighbours", 120)
    assert plot.private(plot.about)


def test_vote():
    X, y = load_wine(return_X_y=True)
    model = KNeighborsClassifier(4).fit(X[::2], y[::2])
    shares = vote(y[::2][model.kneighbors(X[1::2], return_distance=False)], 3)
    assert shares == pytest.approx(model.predict_proba(X[1::2]))
    assert (shares.argmax(axis=1) == model.predict(X[1::2])).all()
