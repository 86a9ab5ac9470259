"""Each kind of `show`, and each value, against plain scikit-learn."""

import html
import re
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import datasets, metrics
from sklearn.calibration import calibration_curve
from sklearn.inspection import permutation_importance
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.live_notes import block, filled, read, save, values
from support.reading import wrong_arithmetic

import vaultgen
from vaultgen.blocks.computing import formula_sections, shows

KINDS = "scores, folds, boundary, confusion, roc, pr, threshold, calibration, learning, importance"
QUOTED = ["accuracy", "cv_accuracy", "f1_macro", "fold_scores", "tp", "fp", "precision", "recall"]
CASES = {
    "two classes": ("breast_cancer", ["mean radius", "mean texture"], [0, 1], "malignant"),
    "three classes": ("iris", ["sepal length", "petal_width"], [0, 3], "versicolor"),
}


def knn(k=15, **params):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k, **params))


def split(name, columns=slice(None), seed=42, test_size=0.25):
    bunch = getattr(datasets, f"load_{name}")()
    X, y = bunch.data[:, columns], bunch.target_names[bunch.target]
    return train_test_split(X, y, test_size=test_size, stratify=bunch.target, random_state=seed)


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory):
    """A filled note, the arguments of its plots, and the same model in plain scikit-learn."""
    name, features, columns, positive = CASES[request.param]
    keys = f"data: {name}\nfeatures: {features}\nparams: {{n_neighbors: 15}}\n"
    keys += f"show: [{KINDS}, distances, Precision, Balanced accuracy, Euclidean distance]"
    plots, draw = {}, shows.marked_svg

    def recording(plot, *rest):
        plots[plot.function.__name__] = plot.arguments
        return draw(plot, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shows, "marked_svg", recording)
        quoted = [f"b.{each}" for each in (*QUOTED, "test_recall", "positive", "binary.roc_auc")]
        text = filled(tmp_path_factory.mktemp("shows"), keys, *quoted)
    X, X_test, y, y_test = split(name, columns)
    positive = values(text)["b.positive"]
    folds = list(StratifiedKFold(3).split(X, y))
    truth = y == positive
    scores = cross_val_predict(knn(), X, truth, cv=folds, method="predict_proba")[:, 1]
    model, oof = knn().fit(X, y), cross_val_predict(knn(), X, y, cv=folds)
    return SimpleNamespace(**locals())


def test_scores_and_values(case):
    tested, said = case.model.predict(case.X_test), case.scores > 0.5
    accuracies = (
        metrics.accuracy_score(case.y, case.oof),
        metrics.accuracy_score(case.y_test, tested),
    )
    assert "| Accuracy | {:.4f} | {:.4f} |".format(*accuracies) in case.text
    balanced = metrics.balanced_accuracy_score(case.y_test, tested)
    assert re.search(rf"\| Balanced accuracy \| \S+ \| {balanced:.4f} \|", case.text)
    found = knn().fit(case.X, case.truth).predict(case.X_test)
    expected = {
        "b.accuracy": f"{accuracies[1]:.4f}",
        "b.cv_accuracy": f"{accuracies[0]:.4f}",
        "b.f1_macro": f"{metrics.f1_score(case.y_test, tested, average='macro'):.4f}",
        "b.tp": str((said & case.truth).sum()),
        "b.fp": str((said & ~case.truth).sum()),
        "b.precision": f"{metrics.precision_score(case.truth, said):.4f}",
        "b.recall": f"{metrics.recall_score(case.truth, said):.4f}",
        "b.test_recall": f"{metrics.recall_score(case.y_test == case.positive, found):.4f}",
        "b.binary.roc_auc": f"{metrics.roc_auc_score(case.truth, case.scores):.4f}",
    }
    assert expected.items() <= values(case.text).items()
    worked = re.search(r"precision} = \\frac{(\d+)}{\d+ \+ (\d+)} \S+ (\S+)\$\$", case.text)
    assert worked.groups() == (expected["b.tp"], expected["b.fp"], expected["b.precision"])
    assert re.search(rf"balanced accuracy}} = .* {balanced:.4f}\$\$", case.text)


def test_the_callout_says_which_rows_the_values_are_of(case):
    assert (
        "`accuracy` and `f1_macro` are on the test set; "
        f"`fp`, `tp`, `precision` and `recall` are out of fold, for {case.positive}"
    ) in case.text
    assert "while a curve pools them" in case.text


def test_with_repeated_folds_the_scores_of_a_column_fit_together(tmp_path):
    dice = np.random.default_rng(0)
    rows = (f"{dice.normal(at % 2):.3f},{dice.normal():.3f},{at % 2}\n" for at in range(80))
    save(tmp_path, "x,y,passed\n" + "".join(rows), "rows.csv")
    text = filled(tmp_path, "data: rows.csv\ntarget: passed\nshow: [scores, Confusion matrix]")
    accuracy, precision, recall = (
        float(re.search(rf"\| {name}[^|]*\| (\S+)", text)[1])
        for name in ("Accuracy", "Precision", "Recall")
    )
    false_alarms = recall / precision - recall  # The classes are of one size.
    assert accuracy == pytest.approx((recall + 1 - false_alarms) / 2, abs=0.001)
    assert "The folds were drawn" in text and "predicts `passed` from" in text
    assert "![Confusion matrix]" in text


def test_folds(case):
    scores = [f"{each:.4f}" for each in cross_val_score(knn(), case.X, case.y, cv=3)]
    assert re.findall(r"\| Fold \d \| (\S+)", case.text) == scores
    assert values(case.text)["b.fold_scores"] == "{}, {} and {}".format(*scores)


def test_boundary_is_that_of_the_very_model(case):
    plane, [(_, regions)] = case.plots["boundaries"]
    assert (np.array(plane.classes)[regions.ravel()] == case.model.predict(plane.grid())).all()


def test_confusion(case):
    if "four_cells" in case.plots:
        expected = metrics.confusion_matrix(case.truth, case.scores > 0.5).ravel().tolist()
        assert list(case.plots["four_cells"][0]) == expected
    else:
        expected = metrics.confusion_matrix(case.y_test, case.model.predict(case.X_test))
        assert (case.plots["confusion"][0] == expected).all()


def test_curves(case):
    roc, pr = case.plots["roc"][0][0].curve, case.plots["precision_recall"][0]
    fpr, tpr, _ = metrics.roc_curve(case.truth, case.scores, drop_intermediate=False)
    assert np.allclose([roc.false_positive_rate, roc.recall], [fpr[1:], tpr[1:]])
    precision, recall, _ = metrics.precision_recall_curve(case.truth, case.scores)
    assert np.allclose([pr.precision, pr.recall], [precision[-2::-1], recall[-2::-1]])
    assert f"curve is {metrics.roc_auc_score(case.truth, case.scores):.4f}" in case.text
    assert f"is {metrics.average_precision_score(case.truth, case.scores):.4f}" in case.text


def test_threshold(case):
    steps = case.plots["tradeoff"][0]
    assert steps.tp.tolist() == [(case.scores[case.truth] >= t).sum() for t in steps.thresholds]
    precision, recall, _ = metrics.precision_recall_curve(case.truth, case.scores)
    assert f"recall is then {recall[precision >= 0.9].max():.4f}" in case.text


def test_calibration(case):
    [(_, curve)] = case.plots["reliability_curves"][0]
    expected = calibration_curve(case.truth, case.scores, n_bins=10)
    assert np.allclose([curve.observed, curve.promised], expected)
    assert f"score is {metrics.brier_score_loss(case.truth, case.scores):.4f}" in case.text


def test_learning_curve_ends_at_the_out_of_fold_score(case):
    [(_, points)], metric = case.plots["learning_curves"]
    scoring = "roc_auc" if metric == "ROC AUC" else "balanced_accuracy"
    expected = cross_val_score(knn(), case.X, case.y, cv=case.folds[-3:], scoring=scoring)
    assert points[-1].held == pytest.approx(expected.mean())


def test_importance(case):
    [(_, found)], _ = case.plots["importances"]
    options = {"scoring": found.metric.name, "n_repeats": 10, "random_state": 0}
    falls = [
        permutation_importance(knn().fit(case.X[a], case.y[a]), case.X[b], case.y[b], **options)
        for a, b in case.folds
    ]
    ours = [each.fall for each in sorted(found.columns, key=lambda each: each.column)]
    assert ours == pytest.approx(np.mean([f.importances_mean for f in falls], axis=0), abs=0.04)


def test_distances(case):
    plane, ends, gaps = case.plots["paths"]
    scaled = StandardScaler().fit(plane.data.train.X).transform(ends)
    assert gaps == pytest.approx(np.abs(scaled[0] - scaled[1]), abs=0.005)
    shown = float(re.search(r"D_2 = .* (\S+)\$\$", case.text)[1])
    assert shown == pytest.approx(metrics.pairwise_distances(scaled)[0, 1], abs=0.015)


def test_vary_and_the_keys_of_the_split(tmp_path):
    keys = "data: wine\nvary: {metric: [manhattan, chebyshev], scale: [true, false]}\n"
    keys += "seed: 7\nfolds: 4\ntest_size: 0.4\nshow: [scores, confusion]"
    text = filled(tmp_path, keys, *(f"b[{at}].cv_accuracy" for at in range(4)))
    X, _, y, _ = split("wine", seed=7, test_size=0.4)
    models = [knn(5, metric=m)[first:] for m in ("manhattan", "chebyshev") for first in (0, 1)]
    expected = [f"{cross_val_score(each, X, y, cv=4).mean():.4f}" for each in models]
    assert list(values(text).values()) == expected
    assert "| metric = chebyshev, scale = False |" in text


def test_each_of_several_models_takes_the_parameters_that_it_has(tmp_path):
    keys = "model: [knn, DecisionTreeClassifier]\nparams: {n_neighbors: 3, max_depth: 1}"
    text = filled(tmp_path, keys, "b[0].params.n_neighbors", "b[1].params.max_depth")
    assert list(values(text).values()) == ["3", "1"]


def test_positive_sets_one_class_against_the_rest(tmp_path):
    keys = "data: digits\npositive: 5\nmodel: sgd\nshow: confusion"
    quoted = "b.fold_scores | rate(5)", "b.binary.roc_auc", "b.tn", "b.accuracy"
    text = filled(tmp_path, keys, *quoted)
    X, X_test, y, y_test = split("digits")
    folds, model = list(StratifiedKFold(3).split(X, y)), SGDClassifier(random_state=42)
    scores = cross_val_predict(model, X, y == 5, cv=folds, method="decision_function")
    assert list(values(text).values()) == [
        "{:.5f}, {:.5f} and {:.5f}".format(*cross_val_score(model, X, y == 5, cv=folds)),
        f"{metrics.roc_auc_score(y == 5, scores):.4f}",
        f"{((scores <= 0) & (y != 5)).sum():,}",
        f"{model.fit(X, y == 5).score(X_test, y_test == 5):.4f}",
    ]


def test_every_worked_formula_is_one_of_the_course(tmp_path):
    tables = ("_OF_COUNTS", "_OF_MATRIX", "_OF_CURVE", "_OF_GAPS", "OF_MODELS")
    titles = [title for name in tables for title in getattr(formula_sections, name)]
    for some in titles[:10], [*titles[10:], "Cross-validated accuracy"]:
        text = filled(tmp_path, f"data: wine\nshow: {[*some, 'Softmax']}")
        assert text.count("> $$") == 2 * len(some) + 1
        assert wrong_arithmetic(text) == []


def test_a_block_says_that_it_left_out_a_row_with_a_stray_label(tmp_path):
    kinds = ["fern", "moss"] * 8 + ["mos"]
    rows = "".join(f"| {at * 7 % 17}.5 | {kind} |\n" for at, kind in enumerate(kinds))
    table = f"| size | kind |\n| --- | --- |\n{rows}\n^plants\n\n"
    note = save(tmp_path, table + block("data: ^plants\ntarget: kind"))
    assert vaultgen.fill(tmp_path).problems == ()
    assert "1 row with a label that fewer than 5 rows have was left out." in read(note)


def test_a_table_in_the_note_is_data_and_its_text_stays_text(tmp_path):
    names = ["<b>$a$</b>", "[[x]] #y"]
    rows = "".join(f"| {at + 20 * (at % 2)} | {at % 5} | {names[at % 2]} |\n" for at in range(16))
    table = f"| *size* | weight | kind |\n| --- | --- | --- |\n{rows}\n^plants\n\n"
    keys = (
        "name: b\ndata: ^plants\ntarget: kind\nparams: {n_neighbors: 1}\nshow: [scores, boundary]"
    )
    note = save(tmp_path, table + block(keys) + "\n{{b.training_rows}} {{b.positive}}\n")
    assert vaultgen.fill(tmp_path).problems == ()
    output = read(note).partition("[!example]")[2]
    assert values(output)["b.training_rows"] == "12"
    assert values(output)["b.positive"] in names
    assert not re.search(r"<b>|\[\[|(?<!\\)\$|(?<![\\&])#", output)
    (figure,) = tmp_path.rglob("*.svg")
    assert html.escape(names[0]) in read(figure) and "no private rows" in read(figure)

    note.write_bytes(read(note).replace("\n\n^plants", f"\n{rows}\n^plants", 1).encode())
    assert vaultgen.fill(tmp_path).written == ["Note.md"]
    assert values(read(note))["b.training_rows"] == "24"
