"""Links keep their targets: a block id stays last in its block, and links follow a heading."""

import re

import pytest
from support.textbook import COMPARISON, KNN, build, edit, faults, plan, read, with_files, write

from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current
from vaultgen.sync.notes import Note, merge_note


@pytest.mark.parametrize(
    ("base", "mine", "fresh", "expected"),
    [
        (  # The generator reorders the sentences around the user's.
            "It gets 9 of the rows right. The folds give it 0.8 in all. See below. ^scores",
            "It gets 9 of the rows right. Good. The folds give it 0.8 in all. See below. ^scores",
            "The folds give it 0.7 in all. It gets 8 of the rows right. ^scores",
            "The folds give it 0.7 in all. It gets 8 of the rows right. Good. ^scores",
        ),
        ("It is 1. ^a", "It is 1. ^a Good.", "It is 2. ^a", "It is 2. Good. ^a"),
        ("It is 1. ^a", "It is 1. ^a\nGood.", "It is 2. ^a", "It is 2.\nGood. ^a"),
        ("It is 1. ^a", "It is 1. ^a Ok. %%x%%", "It is 2. ^a", "It is 2. Ok. ^a %%x%%"),
        ("> It is 1. ^a", "> It is 1. ^a\n> Ok. ^b", "> It is 2. ^a", "> It is 2. ^a\n>\n> Ok. ^b"),
        ("- It is 1. ^a", "- It is 1. ^a Ok. ^b", "- It is 2. ^a", "- It is 2. ^a\n\n  Ok. ^b"),
        ("- One 1\n\n^a", "- One 1\n\n^a Ok.", "- One 2\n\n^a", "- One 2\n\n^a\n\nOk."),
        ("It is 1.", "It is 1. ^mine", "It is 2. So there.", "It is 2. So there. ^mine"),
        ("It is 1. ^a", "It is 1. %%x ^a y%%", "It is 2. ^a", "It is 2. %%x ^a y%%"),
    ],
)  # fmt: skip
def test_a_block_id_stays_last_in_its_block(base, mine, fresh, expected):
    notes = (Note("", f"{body}\n") for body in (base, mine, fresh))
    assert merge_note(*notes, {}) == (Note("", f"{expected}\n"), 0)


@pytest.mark.parametrize(
    ("heading", "linked"),
    [
        ("## 1. Ranking", "1. Ranking"),
        ("## Bestenliste", "Bestenliste"),
        ("### 2: Who wins?\n\nMy remark, which is long.", "2 Who wins?"),
        ("## Mine\n\nText.\n\n## 2.1 Ranking", "2.1 Ranking"),
    ],
)
def test_links_follow_a_renamed_heading_there_and_back(vault, heading, linked):
    before = read(vault, KNN)
    edit(vault, COMPARISON, "## Ranking", heading)
    assert not is_current(vault, plan().inputs)
    report = build(vault)
    assert report.conflicts + report.notices + faults(vault) == []
    assert f"[[Model Comparison#{linked}]]" in read(vault, KNN)
    assert is_current(vault, plan().inputs)
    edit(vault, COMPARISON, heading, "## Ranking")
    assert not is_current(vault, plan().inputs)
    build(vault)
    assert read(vault, KNN) == before


def test_a_link_that_obsidian_has_updated_already_is_no_conflict(vault):
    edit(vault, COMPARISON, "## Ranking", "## Order")
    edit(vault, KNN, "#Ranking]] of", "#Order]] of nearly")
    assert not build(vault, knn=0.85).conflicts
    assert "[[Model Comparison#Order]] of nearly" in read(vault, KNN)


def test_links_of_every_form_follow_a_numbered_heading_that_the_build_changes_too(vault):
    def planned(k, number=""):
        name = f"{number}The best {k} rows"
        url = name.replace(" ", "%20")
        text = (
            f"## {name}\n\n[[#{name}]], [it](Rows.md#{url}) and [[Rows#{name}#{number}Why]].\n\n"
            f"### {number}Why\n\n| A |\n|---|\n| [[Rows#{number}Why\\|why]] |\n"
        )
        return with_files(plan(), {"Rows.md": text.encode()}), text

    apply(vault, planned(5)[0])
    write(vault, "Rows.md", re.sub(r"(?m)^#+ ", r"\g<0>A. ", read(vault, "Rows.md")))
    assert not apply(vault, planned(7)[0]).conflicts
    assert read(vault, "Rows.md").endswith(planned(7, "A. ")[1])
    assert faults(vault) == []
