"""Edits that must never leave an old number standing: copying, rewrapping, moving, pasting."""

import random
import re

import pytest
from support.annotator import Annotator, numbers, without_comments
from support.textbook import KNN, NEW, NEWER, OLD, build, edit, read, write

from vaultgen.sync.body import merge_body
from vaultgen.sync.conflicts import CONFLICT_TITLE
from vaultgen.sync.passages import PLACE, split_passages

BLOCKS = {"paragraph": 1, "formula": 2, "table": 4}
LABELS = ["With k = 5 it was:\n\n", "Before\n\n", ""]
MARKS = [*"ab.?>|-*$\t \n\n\n", "1. ", "- ", "```", "```ad-note\n", "$$", "%%", "::", " ^id"]
MARKS += ["[^1]: ", "<!--SR:x-->", "> [!tip] ", "|-|\n", "<div>", "\r", "\xa0", "# "]


def block(text, kind):
    return text.split("\n\n")[BLOCKS[kind]]


def assert_follows(change):
    """The edited note gets new numbers and nothing else, there and back again."""
    mine = change(OLD)
    assert mine != OLD
    for base, fresh in (OLD, NEW), (NEW, NEWER), (NEWER, OLD), (OLD, NEW):
        mine, conflicts = merge_body(base, mine, fresh)
        assert (mine, conflicts) == (change(fresh), 0)


@pytest.mark.parametrize("kind", BLOCKS)
@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("where", ["below", "at the top", "at the end"])
def test_the_original_is_updated_and_a_copy_stays_the_users(kind, label, where):
    copy = label + block(OLD, kind).removesuffix(" ^score")

    def paste(text):
        if where == "below":
            return text.replace(block(text, kind), f"{block(text, kind)}\n\n{copy}")
        return f"{copy}\n\n{text}" if where == "at the top" else f"{text}\n{copy}\n"

    assert_follows(paste)


@pytest.mark.parametrize("kind", BLOCKS)
@pytest.mark.parametrize("label", LABELS[:2])
@pytest.mark.parametrize("edited", [False, True])
def test_a_copy_just_above(kind, label, edited):
    copy = label + block(OLD, kind).removesuffix(" ^score")
    copy = re.sub(r"(cat|reaches|accuracy)", r"\1 then", copy) if edited else copy
    assert_follows(lambda text: text.replace(block(text, kind), f"{copy}\n\n{block(text, kind)}"))


@pytest.mark.parametrize("kind", BLOCKS)
@pytest.mark.parametrize("edited", ["copy", "original"])
def test_a_copy_below_where_one_of_the_two_is_edited(kind, edited):
    def paste(text):
        both = {"original": block(text, kind), "copy": block(OLD, kind).removesuffix(" ^score")}
        both[edited] = re.sub(r"(186 \||170 \||140 \||reaches|\{accuracy)", r"\1 hm", both[edited])
        return text.replace(block(text, kind), f"\n\n{LABELS[0]}".join(both.values()))

    assert_follows(paste)


def test_a_copy_below_an_original_that_has_a_remark_above_it():
    def paste(text):
        table = block(text, "table")
        return text.replace(table, f"See this.\n\n{table}\n\n{LABELS[0]}{block(OLD, 'table')}")

    assert_follows(paste)


def test_a_copy_from_an_earlier_build_does_not_stand_in_for_a_deleted_original():
    def keep_only_the_copy(text):
        return text.replace(f"{block(text, 'formula')}\n\n", "") + f"\n{block(OLD, 'formula')}\n"

    assert merge_body(NEW, keep_only_the_copy(NEW), NEWER) == (keep_only_the_copy(NEWER), 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" = \\frac", "\n  = \\frac"),
        ("} = ", "}\n\n= "),
        ("accuracy of ", "accuracy of\n"),
        ("$1 - a = ", "$1 - a =\n"),
        ("this to get ", "this\n> to get\n> "),
        ("Try it\n> Run", "Try it Run"),
        ("story. ^score", "story.\n^score"),
        ("- It is", "* It is"),
        ("|---|---:|---:|\n| cat |", "| ----- | ----: | ----: |\n| cat   |"),
    ],
)
def test_rewrapping_is_no_edit(old, new):
    assert_follows(lambda text: text.replace(old, new))


def test_what_prettier_makes_of_a_note_is_no_edit():
    base = (
        "*It gets 3 of 5 right. Its worst class is a*b.*\n\n"
        "- Is it big?\n    - Yes: 4 rows.\n        - So it goes.\n"
    )
    fresh = (
        "*It gets 4 of 5 right. No class is worse. That is rare.*\n\n"
        "- Is it big?\n    - Yes: 6 rows.\n        - So it goes.\n    - No: 1 row.\n"
    )
    mine = (
        "_It gets 3 of\n5 right. Its worst\nclass is a\\*b._\n\n"
        "- Is it big?\n  - Yes: 4 rows.\n    - So it goes.\n"
    )
    assert merge_body(base, mine, fresh) == (
        "_It gets 4 of\n5 right. No\nclass is worse. That is rare._\n\n"
        "- Is it big?\n  - Yes: 6 rows.\n    - So it goes.\n  - No: 1 row.\n",
        0,
    )


@pytest.mark.parametrize("place", ["{}\n\n# Neighbors", "# Neighbors\n\n> [!tip]\n> Learn: {}"])
@pytest.mark.parametrize("pattern", [r"This model .*? once\. ", r"Its error .*? story\. "])
def test_a_moved_sentence_gets_new_numbers_in_its_highlight(place, pattern):
    def move(text):
        sentence = re.search(pattern, text)[0]
        marked = re.sub(r"\d\.\d+(?= )|\$.*\$", r"==\g<0>==", sentence.strip())
        return text.replace(sentence, "").replace("# Neighbors", place.format(marked))

    assert_follows(move)


def test_a_highlight_stays_on_its_number_when_the_word_before_it_changes():
    merged = merge_body(
        "We take ash 2.5 here.\n", "We take ash ==2.5== here.\n", "We take hue 6 here.\n"
    )
    assert merged == ("We take hue ==6== here.\n", 0)


def test_a_conflict_takes_no_half_of_a_highlight():
    merged = merge_body(
        "It is 1. So it goes.\n", "==It is one. So it goes.==\n", "It is 2. So it goes.\n"
    )
    assert (
        merged.text == f"It is 2. So it goes.\n\n{CONFLICT_TITLE}\n> ==It is one. So it goes.==\n"
    )


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
def test_a_pasted_log_is_left_as_it_is(between):
    log = between.join(f"step {n}: an accuracy of 0.931 on 450 test rows" for n in range(2000))
    mine, expected = (text.replace("^score\n", f"^score\n\n{log}\n") for text in (OLD, NEW))
    assert merge_body(OLD, mine, NEW) == (expected, 0)


def test_lone_carriage_returns_merge_like_the_clean_file(tmp_path):
    for name, line_end in ("clean", "\n"), ("classic", "\r"):
        build(tmp_path / name)
        edit(tmp_path / name, KNN, "of 0.931", "of ==0.931==")
        write(tmp_path / name, KNN, read(tmp_path / name, KNN).replace("\n", line_end))
        assert not build(tmp_path / name, knn=0.85).notices
    assert (tmp_path / "classic" / KNN).read_bytes() == (tmp_path / "clean" / KNN).read_bytes()


def lesson(score):
    """Without a score, only the headings and the teaching stay."""
    results = [
        f"It gets {score} right. That beats the dummy. ^scores\n\n"
        f"| Set | Score |\n|---|---|\n| Test | {score} |\n\n$$\na = {score}\n$$",
        f"![[curve.svg]]\n\n*The curve ends at {score}.*\n\n- It rises.\n- It ends at {score}.",
    ]
    if score is None:
        results = ["There are no results, since the fit failed."] * 2
    return (
        f"It lets neighbours vote.\n\n## Scores\n\n{results[0]}\n\n"
        f"## Curve\n\nA curve shows whether data help.\n\n{results[1]}\n\n## Use\n\nTry it first.\n"
    )


@pytest.mark.parametrize("seed", range(20))
def test_remarks_outlast_a_failed_fit_under_their_headings(seed):
    def annotate(text):
        student = Annotator(random.Random(seed))
        for _ in range(1 + seed % 6):
            text = student.remark(text)
        return text.replace("- It rises.", "- It rises.\n\t- Mine." if seed % 2 else "- It rises.")

    def remarks(text):
        return [re.findall(r"zq\d+x|Mine", section) for section in text.split("\n## ")]

    mine = annotate(lesson(0.9))
    failed = merge_body(lesson(0.9), mine, lesson(None))
    assert remarks(failed.text) == remarks(mine)
    assert not numbers(failed.text)
    assert failed.conflicts == 0
    assert merge_body(lesson(None), failed.text, lesson(0.9)) == (mine, 0)
    assert merge_body(lesson(None), failed.text, lesson(0.8)) == (annotate(lesson(0.8)), 0)


def test_a_kept_place_that_the_user_deletes_costs_only_the_exact_spot():
    mine = lesson(0.9).replace("^scores\n", "^scores\n\nMine.\n")
    failed = PLACE.sub("", merge_body(lesson(0.9), mine, lesson(None)).text)
    back = merge_body(lesson(None), failed, lesson(0.9)).text
    assert back.index("## Scores") < back.index("Mine.") < back.index("## Curve")


@pytest.mark.parametrize("seed", range(10))
def test_cutting_any_text_into_passages_loses_nothing(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = "".join(rng.choices(MARKS, k=rng.randrange(40))) + "\n\nEnd."
        assert "".join(passage.gap + passage.text for passage in split_passages(text)) == text


def test_a_moved_sentence_with_a_number_overwritten_keeps_no_other_old_number():
    text = "First of all.\n\n{}Second of all.\n\nThird of all.\n{}"
    old, new = (f"It gets {n} right and {n + 1} wrong, of all its rows.\n\n" for n in (3, 7))
    mine = text.format("", "\n" + old.replace("3", "few"))
    merged = merge_body(text.format(old, ""), mine, text.format(new, ""))
    assert merged.conflicts == 1
    assert f"Third of all.\n\n{new}{CONFLICT_TITLE}" in merged.text


def test_a_moved_table_gains_and_loses_rows_where_it_is():
    tables = [f"| Name | Score |\n|---|---|\n| a | 1 |\n| {name} | 2 |\n\n" for name in "bc"]
    text = "First of all.\n\n{}Second of all.\n\nThird of all.\n\nFourth.\n\nFifth.\n\n{}End.\n"
    old, new = (text.format(table, "") for table in tables)
    assert merge_body(old, text.format("", tables[0]), new) == (text.format("", tables[1]), 0)


def test_nothing_new_appears_in_a_section_that_the_user_deleted():
    mine = re.sub(r"## Curve.*(?=## Use)", "", lesson(0.9), flags=re.S)
    failed = merge_body(lesson(0.9), mine, lesson(None))
    assert merge_body(lesson(None), failed.text, lesson(0.9)) == (mine, 0)


def test_a_remark_that_quotes_a_number_does_not_pass_for_the_sentence_that_moved_away():
    def move(text):
        sentence = re.search(r"This model .*? once\.", text)[0]
        return text.replace(sentence, "Was 0.931, out of 450!") + f"\n{sentence}\n"

    assert merge_body(OLD, move(OLD), NEW) == (move(NEW), 0)


def test_a_review_with_no_space_before_it():
    assert_follows(lambda text: text.replace("alone.", "alone.<!--SR:!2027-01-09,4,270-->"))


@pytest.mark.parametrize("seed", range(5))
def test_a_note_mangled_at_random_still_merges_and_keeps_what_was_typed(seed):
    rng = random.Random(seed)
    for _ in range(20):
        mine, words = OLD, [f"zq{n}x" for n in range(5)]
        for word in words:
            at, (before, after) = rng.randrange(len(mine)), rng.choices(MARKS, k=2)
            mine = f"{mine[:at]}{before} {word} {after}{mine[at + rng.choice([0, 30]) :]}"
        merged = merge_body(OLD, mine, NEW).text
        assert [word for word in words if merged.count(word) < mine.count(word)] == []


def test_a_conflict_in_a_row_copies_no_hidden_part_of_its_header():
    mine = OLD.replace("| Class |", "%% Hm.\n\n| Secret %% Class |").replace("| 186 |", "| many |")
    merged = merge_body(OLD, mine, NEW)
    assert merged.conflicts == 1
    assert "Secret" not in without_comments(merged.text)
