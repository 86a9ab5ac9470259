"""A mistake shows in its block's place, and a note can neither run code nor leave the vault."""

import psutil
import pytest
from support.live_notes import block, filled, read, save, values

import vaultgen
from vaultgen.blocks.computing import session
from vaultgen.cli import main

ROWS = "x,y,label\n" + "".join(f"{at % 17},{at % 7},{at % 2}\n" for at in range(40))
MISTAKES = {
    "modle: knn": "Did you mean `model`?",
    "n_neighbors: 3": "go in `params",
    "model: knnn": "Did you mean `knn`?",
    "model: DecisionTree": "Did you mean `DecisionTreeClassifier`?",
    "data: irs": "Did you mean `iris`?",
    "data: row.csv": "Did you mean `rows.csv`?",
    "data: rows.csv\ntarget: lable": "Did you mean `label`?",
    "data: ^nothing": "no table with the id",
    "target: species": "These data need none",
    "positive: setos": "Did you mean `setosa`?",
    "features: [petal lenght]": "Did you mean `petal length (cm)`?",
    "params: {n_neighbours: 3}": "Did you mean `n_neighbors`?",
    "params: {k: 3}": "Did you mean `n_neighbors`?",
    "model: [lda, knn]\nvary: {K: [1, 3]}": "Did you mean `n_neighbors`?",
    "params: {zzz: 3}": "`metric_params`, `n_neighbors`, `p`",
    "params: {n_neighbors:3}": "a colon and a space",
    "params: {n_neighbors: 0}": "must be an int in the range",
    "params: {n_neighbors: 500}": "could not be fitted",
    "vary: {n_neighbors: 3}": "needs a list of values",
    "show: boundry": "Did you mean `boundary`?",
    "show: [roc": "cannot be read",
    "data: digits\nshow: boundary": "needs two features",
    "model: sgd\nshow: calibration": "needs probabilities",
    "folds: 1": "from 2 to 20",
    "name: date": "Choose another",
    "name: good": "has the name `good` too",
    # What a note may not do.
    "model: collections.Counter": "There is no model",
    "model: mine.py:model": "There is no model",
    "model: LinearRegression": "There is no model",
    "model: !!python/name:len ''": "cannot be read",
    "params: {n_jobs: 64}": "Remove `n_jobs`",
    "vary: {pipe__memory: [cache]}": "Remove `pipe__memory`",
    "params: {metric: ../elsewhere}": "plain value",
    "seed: &a 1\nfolds: *a": "Write the value itself",
    "data: ../outside.csv": "no such file",
    "data: linked.csv": "leads out of the vault",
    f"vary: {{n_neighbors: {list(range(1, 14))}}}": "the limit is 12",
    "# " + "long " * 1000: "the limit",
}


@pytest.fixture(scope="module")
def mistaken(tmp_path_factory):
    top = tmp_path_factory.mktemp("mistakes")
    vault, outside = top / "vault", save(top, ROWS, "outside.csv")
    save(vault, ROWS, "rows.csv")
    (vault / "linked.csv").symlink_to(outside)
    blocks = [block("name: good"), *map(block, MISTAKES), block(f"data: {outside}")]
    note = save(vault, "\n".join(blocks) + "\n{{good.tp}}")
    return vaultgen.fill(vault).problems, read(note)


@pytest.mark.parametrize(("at", "words"), list(enumerate(MISTAKES.values())))
def test_each_mistake_is_named_with_its_remedy(mistaken, at, words):
    problems, _ = mistaken
    assert words in problems[at]


def test_the_other_blocks_go_on(mistaken):
    problems, text = mistaken
    assert text.count("> [!failure]") == len(problems) == len(MISTAKES) + 1
    assert text.count("> [!example]") == 1 and values(text)["good.tp"].isdecimal()
    assert not any("did not expect" in problem for problem in problems)


def test_a_block_as_people_type_it_gives_the_same_output(tmp_path):
    clean = "data: iris\nmodel: knn\nparams: {p: 1}\nfeatures: [petal length, petal width]"
    typed = "Data: Iris\nmodel:\xa0KNN\nparams:\n\tp: 1\nfeatures: Petal_Length, petal width (cm)"
    outputs = [filled(tmp_path, keys).partition("</span>")[2] for keys in (clean, typed)]
    assert outputs[0] == outputs[1]


def test_a_value_of_a_failed_block_is_marked_until_it_is_mended(tmp_path, capsys):
    good = filled(tmp_path, "params: {n_neighbors: 3}", "b.accuracy")
    note = save(tmp_path, good.replace("n_neighbors: 3", "n_neighbors: -3"))
    assert [main([command, str(tmp_path)]) for command in ("fill", "fill", "check")] == [1, 1, 1]
    assert "Problem: Note.md:1: " in capsys.readouterr().out
    assert values(read(note)) == {"b.accuracy": "⚠ its block failed"}
    save(tmp_path, read(note).replace("n_neighbors: -3", "n_neighbors: 3"))
    assert main(["fill", str(tmp_path)]) == 0
    assert read(note) == good


def test_a_value_has_names_indexes_and_filters_and_nothing_else(tmp_path):
    expected = {
        "b.params.n_neighbors": "5",
        'b["params"].weights': "uniform",
        "b.params.metric_params": "None",
        "b.confusion[0][0] | count('flower')": "12 flowers",
        "b.fold_scores | length": "3",
        "b.acuracy": "⚠ b has no acuracy. Did you mean accuracy?",
        "b.params.k": "⚠ b.params has no k. Did you mean n_neighbors?",
        "b.accuracy | pcnt": "⚠ there is no filter pcnt. Did you mean pct?",
        "b": "⚠ say which value, as in b.accuracy",
        "b[0].f1": "⚠ b is no list. Leave out [0]",
        "b.interval | rate(1)": "0.9 to 1.0",
        "b.title.__class__": "⚠ b.title has no __class__.",
        "b.title | pct": "⚠ the filter pct does not suit this value",
        "b.f1 | rate(999999999)": "⚠ the filter rate(999999999) does not suit this value",
        "b.f1 | rate(len(b))": "⚠ write a name and perhaps a filter, as in knn15.accuracy | pct",
        "b.tp ** 9": "⚠ write a name and perhaps a filter, as in knn15.accuracy | pct",
    }
    note = save(tmp_path, block("name: b") + "\n\n".join("{{" + e + "}}" for e in expected))
    assert len(vaultgen.fill(tmp_path).problems) == 10
    assert values(read(note)) == expected


@pytest.mark.parametrize(
    ("limit", "value", "keys", "words"),
    [
        ("MAX_SECONDS", 1, "model: forest\nparams: {n_estimators: 100000}", "than 1 seconds"),
        (
            "MAX_MEGABYTES",
            600,
            "model: MLPClassifier\nparams: {hidden_layer_sizes: [5000, 5000]}",
            "more than 600 MB",
        ),
    ],
)
def test_a_block_that_passes_a_limit_is_stopped(tmp_path, monkeypatch, limit, value, keys, words):
    filled(tmp_path, "model: lda")  # So that the next block needs no time of its own.
    monkeypatch.setattr(session, limit, value)
    note = save(tmp_path, block(keys) + block("model: lda"))
    (problem,) = vaultgen.fill(tmp_path).problems
    assert words in problem and "> [!example] Linear" in read(note)
    children = psutil.Process().children(recursive=True)
    assert not [child for child in children if child.memory_info().rss > 600e6]
