"""The sheets in a real vault: their place, a student's answers, a new seed, and the site."""

import pytest
from support.files import replace_in, snapshot
from support.reading import notes_of

import vaultgen
from vaultgen.errors import InputError

ASKS, SOLVES = "Exercises/Evaluation Exercises.md", "Exercises/Evaluation Solutions.md"
ANSWER = "I count 17 pairs, so 0.85."


def build(vault, course="", lessons='"ROC Curve"', title="Dummy"):
    model = f'[models.dummy]\ntitle = "{title}"\nestimator = "sklearn.dummy.DummyClassifier"'
    vault.mkdir(exist_ok=True)
    settings = f'[data]\nsource = "iris"\n[course]\nlessons = [{lessons}]\n{course}\n{model}\n'
    (vault / "vaultgen.toml").write_text(settings, encoding="utf-8")
    assert vaultgen.build(vault).problems == ()
    return notes_of(vault)


def published(vault):
    site = vault.parent / "site"
    assert vaultgen.export(vault, site).problems == []
    return b"".join(name.encode() + content for name, content in snapshot(site).items())


def test_a_sheet_holds_the_chosen_lessons_problems_and_follows_them(tmp_path):
    notes = build(tmp_path / "vault")
    assert sorted(path for path in notes if path.startswith("Exercises/")) == [ASKS, SOLVES]
    assert notes[ASKS].count("\n## ") == notes[ASKS].count("after [[ROC Curve]]") == 2
    assert "Previous: [[Evaluation Recap]]" in notes[ASKS]
    assert "Next: " not in notes[SOLVES]
    assert "Exercises" not in notes["Reference/Flashcards.md"].partition("Previous:")[0]
    assert not any(path.startswith("Exercises/") for path in build(tmp_path / "vault", lessons=""))


def test_answers_survive_a_rebuild_and_stay_with_their_own_paper(tmp_path):
    vault = tmp_path / "vault"
    build(vault)
    replace_in(vault / ASKS, "\n## 2.", f"\n{ANSWER}\n\n## 2.")
    replace_in(vault / ASKS, "\nedition:", "\ndue: Friday\nedition:")
    replace_in(vault / SOLVES, "\n## 2.", "\nA zebra.\n\n## 2.")
    old = build(vault, lessons='"F1 Score", "ROC Curve"')[ASKS]
    assert f"under your curve.\n\n{ANSWER}\n\n## 3." in old
    (figure,) = (vault / "Figures").glob("exercise-*.svg")

    notes = build(vault, "exercise_seed = 918273\nsolutions = false", '"F1 Score", "ROC Curve"')
    assert ANSWER not in notes[ASKS]
    assert "due: Friday" in notes[ASKS]
    kept = notes[ASKS.replace(".md", " (your version).md")]
    kept_body, old_body, new_body = (t.partition("\n---\n")[2] for t in (kept, old, notes[ASKS]))
    assert kept_body == old_body != new_body
    assert figure.exists()
    assert "A zebra." in notes[SOLVES.replace(".md", " (your version).md")]
    site = published(vault)
    assert b"zebra" not in site
    assert b"918273" not in site, "with the seed, anyone could build the solutions"


def test_the_switch_holds_without_a_rebuild_and_for_a_renamed_copy(tmp_path):
    vault = tmp_path / "vault"
    notes = build(vault, "solutions = true")
    (vault / "Key.md").write_text(notes[SOLVES], encoding="utf-8")
    signs = b"Start at the origin", b"solutions-draw-the-roc", b"When you have tried"
    assert all(sign in published(vault) for sign in signs)
    replace_in(vault / "vaultgen.toml", "solutions = true", "solutions = false")
    site = published(vault)
    assert [sign for sign in signs if sign in site] == []
    assert b"Nine scores, one staircase" in site


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"title": "Evaluation solutions"}, "Give the model another `title`"),
        ({"lessons": '"Evaluation Exercises"'}, "Name the lessons"),
    ],
)
def test_a_sheets_name_cannot_be_taken_or_listed(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        build(tmp_path / "vault", **settings)
