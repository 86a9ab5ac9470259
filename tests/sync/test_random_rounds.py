"""Seeded rounds of a user's edits and changes of model."""

import os
import random
import shutil
from collections import Counter

import pytest
from support.annotator import Annotator, without_comments
from support.rounds import MIXES, play, seeds
from support.textbook import CARDS, COMPARISON, build, cold, plan, snapshot, visible

from vaultgen.sync.current import is_current
from vaultgen.sync.notes import Note

SEEDS = seeds(quick=4, slow=60)
ROUNDS = 5


def change_models(rng, models):
    for key in rng.sample(["knn", "sgd", "svc", "tree"], 2):
        title = (models.get(key) or [key.title()])[0]
        if rng.random() < 0.25:
            title = rng.choice([f"{key.title()} Again", f"Plain {key.title()}"])
        gone = key != "svc" and rng.random() < 0.2
        models[key] = None if gone else (title, round(rng.uniform(0.5, 1), 3))


@pytest.mark.parametrize("seed", SEEDS)
def test_without_edits_an_incremental_vault_equals_a_cold_one(tmp_path, seed):
    rng, models, vault = random.Random(seed), {}, tmp_path / "vault"
    build(vault)
    for number in range(ROUNDS):
        change_models(rng, models)
        if rng.random() < 0.3:
            (vault / rng.choice(sorted(visible(vault)))).unlink()
        report = build(vault, **models)
        assert visible(vault) == cold(tmp_path / str(number), **models)
        assert not report.conflicts + report.notices


@pytest.mark.parametrize("seed", SEEDS)
def test_no_word_of_the_users_is_lost_or_exposed(tmp_path, seed):
    rng, models = random.Random(seed), {}
    student, lost_state = Annotator(rng), False
    build(tmp_path)
    for number in range(ROUNDS):
        notes = sorted(tmp_path.rglob("*.md"))
        for _ in range(12):
            student.annotate(rng.choice(notes))
        if rng.random() < 0.3:
            rng.choice(notes).rename(tmp_path / f"Renamed {number}.md")
        if rng.random() < 0.1:
            shutil.rmtree(tmp_path / ".vaultgen")
            lost_state = True
        change_models(rng, models)
        build(tmp_path, **models)
        texts = [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.md")]
        assert [word for word in student.words if not any(word in text for text in texts)] == []
        public = "".join(map(without_comments, texts))
        assert [word for word in student.secrets if word in public] == []
        assert lost_state or not list(tmp_path.rglob("*(your version*"))
        assert is_current(tmp_path, plan(**models).inputs)
        settled = snapshot(tmp_path)
        build(tmp_path, **models)
        assert snapshot(tmp_path) == settled


def history(rng):
    """One kind of edit or all of them, and the bodies of one note over successive builds."""
    path, models, bodies = rng.choice(["Models/Margins.md", COMPARISON, CARDS]), {}, []
    for _ in range(ROUNDS + 1):
        change_models(rng, models)
        models["svc"] = ("Margins", round(rng.uniform(0.5, 1), 3))
        bodies.append(Note.parse(plan(**models).files[path]).body)
    return rng.choice(MIXES), bodies


def test_copied_rewrapped_moved_and_highlighted_notes_get_a_clean_builds_numbers():
    tally = Counter()
    for seed in range(int(os.environ.get("VAULTGEN_ROUNDS", 300)) // ROUNDS):
        rng = random.Random(seed)
        edits, bodies = history(rng)
        tally += play(rng, bodies, edits)
    print(dict(tally))
    assert tally["guards"] <= tally["merges"] / 100
