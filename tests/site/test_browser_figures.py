"""The threshold and the neighbours of the committed vault, held against scikit-learn."""

import math

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from support.browser import committed_vault
from support.widgets import drag, open_figure, position, readout

import vaultgen

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def truth_and_scores():
    data = vaultgen.load(committed_vault())
    truth, model = data.y_train == data.positive, SGDClassifier(random_state=42)
    # On MNIST a detector's folds are stratified by yes and no, not by digit.
    scores = cross_val_predict(model, data.X_train, truth, cv=3, method="decision_function")
    return truth, scores


def test_the_threshold_figures_counts_equal_scikit_learns(page, vault_site, truth_and_scores):
    truth, scores = truth_and_scores
    figure, data = open_figure(page, vault_site, "threshold")
    slider, (sweep, pr, roc) = figure.get_by_role("slider"), figure.locator(".plot").all()

    def check():
        step = int(slider.input_value())
        # A threshold is often one of the scores, whose last digits depend on the processor.
        threshold = data["thresholds"][step]
        called = scores >= threshold - 1e-12 * abs(threshold)
        tn, fp, fn, tp = confusion_matrix(truth, called).ravel()
        precision, recall = precision_score(truth, called), recall_score(truth, called)
        assert figure.locator(".matrix strong").all_inner_texts() == [
            f"{count:,}" for count in (tn, fp, fn, tp)
        ]
        numbers = figure.locator(".formula data").all_inner_texts()
        assert [float(text.replace(",", "")) for text in numbers] == pytest.approx(
            [tp, tp, fp, precision, tp, tp, fn, recall], abs=0.00051
        )
        assert position(pr, ".dot") == pytest.approx([recall, precision], abs=0.001)
        assert position(roc, ".dot") == pytest.approx([fp / (fp + tn), recall], abs=0.001)
        return step

    steps = [check()]
    drag(page, sweep, (0.5, 0.5), (0.3, 0.5))
    steps.append(check())
    drag(page, pr, (0.5, 0.5), (0.4, 0.1))
    steps.append(check())
    slider.press("ArrowLeft")
    steps.append(check())
    assert (steps[0], len(set(steps))) == (data["start"], 4)
    for step in range(0, len(data["thresholds"]) - 1, 25):
        slider.fill(str(step))
        check()


def check_neighbours(figure, data, k, p):
    """Reads the query off the picture, and checks the vote and the neighbours it returns."""
    points, labels = np.array(data["points"]), np.array(data["labels"])
    overview = figure.locator(".plot").first
    marks = overview.locator(".point")
    place = "marks => marks.map(m => m.transform.baseVal[0].matrix).map(m => [m.e, m.f])"
    drawn, (star,) = (
        np.array(marks.evaluate_all(place)),
        overview.locator(".query").evaluate_all(place),
    )
    query = [np.polyval(np.polyfit(drawn[:, i], points[:, i], 1), star[i]) for i in (0, 1)]
    near = np.flatnonzero(marks.evaluate_all("all => all.map(m => m.classList.contains('near'))"))

    scaled, query = points / data["scale"], np.array([query]) / data["scale"]
    distances = KNeighborsClassifier(k, p=p).fit(scaled, labels).kneighbors(query)[0][0]
    # Distances, not rows, are compared, since equally near points are equally right.
    chosen = np.sort(np.linalg.norm(scaled[near] - query, ord=p, axis=1))
    assert chosen == pytest.approx(distances, abs=1e-4)
    votes = np.bincount(labels[near], minlength=len(data["classes"]))
    assert figure.locator(".votes data").all_inner_texts() == [str(count) for count in votes]
    assert readout(figure)["Prediction"] == data["classes"][votes.argmax()]
    return tuple(near)


def test_the_neighbours_follow_the_query_and_k(page, vault_site):
    figure, data = open_figure(page, vault_site, "neighbours")
    plot = figure.locator(".plot").first
    seen = {check_neighbours(figure, data, data["k"], 2)}
    drag(page, plot, (0.5, 0.5), (0.3, 0.7))
    seen.add(check_neighbours(figure, data, data["k"], 2))
    figure.get_by_role("slider", name="k").fill("11")  # It counts from 0.
    seen.add(check_neighbours(figure, data, 12, 2))
    assert len(seen) == 3

    before = position(plot, ".query")
    figure.get_by_label("Query point").press("ArrowUp")
    assert position(plot, ".query")[1] > before[1]


def test_the_unit_ball_and_the_neighbours_follow_p(page, vault_site):
    figure, data = open_figure(page, vault_site, "minkowski")
    figure.get_by_role("slider", name="k").fill("19")
    slider, seen = figure.get_by_role("slider", name="p"), set()
    for step, p in (("0", 1), ("10", 2), ("20", 3), (slider.get_attribute("max"), math.inf)):
        slider.fill(step)
        seen.add(check_neighbours(figure, data, 20, p))
        # On the diagonal, the unit ball ends where each coordinate is 2 ** (-1 / p).
        inside = figure.locator(".ball.unit").evaluate(
            """(ball, reach) => [0.97, 1.03].map((share) => {
              const { x, y, width } = ball.getBBox(), offset = (width / 2) * (1 + share * reach);
              return ball.isPointInFill(new DOMPoint(x + offset, y + offset));
            })""",
            2 ** (-1 / p),
        )
        assert inside == [True, False]
    assert len(seen) > 1
