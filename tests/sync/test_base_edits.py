"""A Base that the user sorted, resized or extended follows the metric, and keeps their changes."""

import pytest
import yaml
from support.textbook import BASE, faults, plan, read, with_files, write

from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current


def build(vault, metric, **models):
    loss = metric == "Log loss"
    labels = {"cv_score": f"{metric} (folds)", "test_score": f"{metric} (test)", "rows": "Rows"}
    labels |= {"accuracy": "Accuracy"} if loss else {}
    sort = [{"property": "cv_score", "direction": "ASC" if loss else "DESC"}]
    base = {
        "filters": {"and": ["rows > 0", *["cv_score != null"] * loss]},
        "properties": {name: {"displayName": label} for name, label in labels.items()},
        "views": [{"type": "table", "name": "Ranking", "order": [*labels], "sort": sort}],
    }
    return apply(vault, with_files(plan(**models), {BASE: yaml.safe_dump(base).encode()}))


def save_as_obsidian(vault, sorted_by="cv_score", direction="DESC"):
    """Obsidian drops the stamp, which is a comment, and may spell a property with `note.`."""
    base = yaml.safe_load(read(vault, BASE))
    base["properties"] = {f"note.{name}": each for name, each in base["properties"].items()}
    base["properties"]["note.rows"]["displayName"] = "My rows"
    base["filters"]["and"][0]["and"].append("rows < 99")
    [view] = base["views"]
    view |= {"columnSize": {"note.cv_score": 210}, "order": ["test_score", "cv_score"]}
    view["sort"] = [{"property": sorted_by, "direction": direction}]
    own_sort = [{"property": "note.test_score", "direction": "DESC"}]
    base["views"].append({"type": "cards", "name": "Mine", "sort": own_sort})
    write(vault, BASE, "# My comment\n" + yaml.safe_dump(base))


def assert_follows_log_loss(vault):
    base = yaml.safe_load(read(vault, BASE))
    assert "ROC AUC" not in read(vault, BASE)
    assert base["properties"]["cv_score"] == {"displayName": "Log loss (folds)"}
    assert base["properties"]["rows"] == {"displayName": "My rows"}
    ranking, mine = base["views"]
    assert ranking["columnSize"] == {"note.cv_score": 210}
    assert ranking["order"] == ["test_score", "cv_score", "accuracy"]
    assert (mine["name"], mine["sort"][0]["direction"]) == ("Mine", "ASC")
    assert base["filters"]["and"][0] == {"and": ["rows > 0", "rows < 99", "cv_score != null"]}
    assert read(vault, BASE).count("# My comment\n") == 1
    assert is_current(vault, plan().inputs)
    return ranking["sort"]


@pytest.mark.parametrize(
    ("column", "chosen", "expected"),
    [
        ("cv_score", "DESC", "ASC"),
        ("cv_score", "ASC", "ASC"),
        ("test_score", "DESC", "ASC"),
        ("rows", "DESC", "DESC"),
    ],
)
def test_labels_and_order_follow_the_metric(tmp_path, column, chosen, expected):
    build(tmp_path, "ROC AUC")
    save_as_obsidian(tmp_path, column, chosen)
    assert is_current(tmp_path, plan().inputs)
    assert build(tmp_path, "ROC AUC").written == []
    build(tmp_path, "ROC AUC", tree=0.5)
    assert yaml.safe_load(read(tmp_path, BASE))["views"][0]["sort"][0]["direction"] == chosen
    assert build(tmp_path, "Log loss").notices == []
    assert assert_follows_log_loss(tmp_path) == [{"property": column, "direction": expected}]
    assert build(tmp_path, "Log loss").written == []


def test_one_that_arrives_late_is_stale_and_is_merged(tmp_path):
    build(tmp_path, "ROC AUC")
    save_as_obsidian(tmp_path)
    late = read(tmp_path, BASE)
    build(tmp_path, "Log loss")
    write(tmp_path, BASE, late)
    assert [problem.partition(":")[0] for problem in faults(tmp_path)] == [BASE]
    assert not is_current(tmp_path, plan().inputs)
    build(tmp_path, "Log loss")
    assert_follows_log_loss(tmp_path)


def test_it_follows_the_metric_without_the_history(tmp_path):
    build(tmp_path, "ROC AUC")
    save_as_obsidian(tmp_path)
    (tmp_path / ".vaultgen/history.jsonl").unlink()
    build(tmp_path, "Log loss")
    assert "ROC AUC" not in read(tmp_path, BASE)
    assert "DESC" not in read(tmp_path, BASE)
    assert "210" in read(tmp_path, BASE)


def test_one_that_does_not_parse_is_backed_up(tmp_path):
    build(tmp_path, "ROC AUC")
    write(tmp_path, BASE, read(tmp_path, BASE) + "mine: a: b\n")
    build(tmp_path, "Log loss")
    assert "mine: a: b" in read(tmp_path, "Models (your version).base")
    assert "Log loss" in read(tmp_path, BASE)
