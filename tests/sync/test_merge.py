import re

import pytest
from support.textbook import MODELS, NEW, NEWER, OLD, body, comparison, flashcards

from vaultgen.sync.body import merge_body
from vaultgen.sync.conflicts import CONFLICT_TITLE
from vaultgen.sync.passages import PLACE
from vaultgen.sync.words import merge_words

REVIEW = "<!--SR:!2027-01-09,4,270-->"


PARAGRAPH, NEW_PARAGRAPH = (text.split("\n")[2] for text in (OLD, NEW))
OVERTAKEN = MODELS | {"knn": ("Neighbors", 0.85)}
RANKING, NEW_RANKING = body(comparison(MODELS)), body(comparison(OVERTAKEN))


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        ("It scores ==0.93== on 450 rows.", "It scores ==0.95== on 450 rows."),
        ("It ==scores 0.93 on== 450 rows.", "It ==scores 0.95 on== 450 rows."),
        ("It gets 0.93 from 450 rows!", "It gets 0.95 from 450 rows!"),
        ("It scores 0.93 (0.93 today) on 450 rows.", "It scores 0.95 (0.93 today) on 450 rows."),
        ("It scores 0.93%%hm%% on 450 rows.", "It scores 0.95%%hm%% on 450 rows."),
        ("It scores on 450 rows.", "It scores on 450 rows."),
        ("It scores 0.95 on 450 rows.", "It scores 0.95 on 450 rows."),
        ("It scores well on 450 rows.", None),
        ("It scores 0.99 on 450 rows.", None),
        ("It scores on 450 rows a fine 0.93.", None),
    ],
)
def test_words(mine, expected):
    base, fresh = "It scores 0.93 on 450 rows.", "It scores 0.95 on 450 rows."
    assert merge_words(base, mine, fresh) == expected


def test_a_highlight_keeps_its_cell_when_numbers_shift():
    assert merge_words("| 5 | 0 | 3 |", "| 5 | ==0== | 3 |", "| 0 | 3 | 1 |") == "| 0 | ==3== | 1 |"


def test_a_highlighted_sentence_that_is_dropped_is_a_conflict():
    assert merge_words("Good. It wins.", "Good. ==It wins.==", "Good.") is None


@pytest.mark.parametrize(
    ("mine", "fresh", "expected"),
    [
        (
            "==It ties A and B==, so. Next one.",
            "It ties A, so. Next one.",
            "==It ties A==, so. Next one.",
        ),
        ("> It ties A and B, so. Next one.", "Next one.", "> Next one."),
        ("It ties A and ==B==, so. Next one.", "It ties A, so. Next one.", None),
        ("It ties A and B, so. Next one.[^1]", "It ties A and B, so.", None),
    ],
)
def test_words_dropped_beside_the_users_markup(mine, fresh, expected):
    assert merge_words("It ties A and B, so. Next one.", mine, fresh) == expected


def test_a_conflict_leaves_the_new_text_in_the_users_callout():
    merged = merge_body("It is 1.\n", "> [!tip] Exam\n> It is one.\n", "It is 2.\n")
    assert merged.text == f"> [!tip] Exam\n> It is 2.\n\n{CONFLICT_TITLE}\n> It is one.\n"


def test_a_block_id_stays_last():
    assert merge_words("Good.", "Good. ^mine", "Good. It wins.") == "Good. It wins. ^mine"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Neighbors\n", "Above all.\n\n# Neighbors\n"),
        ("^score\n\n", "^score\n\nMy paragraph.\n\n"),
        ("^score\n\n", "^score\nTyped on the blank line.\n"),
        ("\n$$\n\n", "\n$$\n\n$$\nx = 1\n$$\n\n"),
        ("^score\n\n", "^score\n\n$$\nx = 1\n$$\n\n"),
        ("\\text{accuracy}", "\\text{my accuracy}"),
        ("| cat |", "| ==cat== |"),
        ("\n\n^classes", "\n| bird | 1 | 2 |\n\n^classes"),
        ("> > print(", "> > import this\n> > print("),
        ("for yourself.\n", "for yourself.\n> And I did.\n"),
        ("rows alone.\n", "rows alone.\n\t- My point.\n"),
        ("once. Its", "once.\n\nIts"),
        ("once. Its", "once.\n\nMy thought between.\n\nIts"),
        (", which is measured once", ""),
        ("- It is fitted on the training rows alone.\n", ""),
        ("^score\n\n", "^score\n\n%%\nPrivate.\n\nStill private.\n%%\n\n"),
        ("^score\n\n", "^score\n\n```\n%%time\n\nfit()\n```\n\n"),
        ("all models.\n", "all models.\n\n## Mine\n\nThe end.\n"),
    ],
)
def test_an_edit_stays_in_place_over_two_builds(old, new):
    first = merge_body(OLD, changed(OLD, old, new), NEW)
    assert first == (changed(NEW, old, new), 0)
    assert merge_body(NEW, first.text, NEWER) == (changed(NEWER, old, new), 0)


def test_a_moved_paragraph_is_updated_where_it_is():
    mine = changed(OLD, f"{PARAGRAPH}\n\n", "") + f"\n{PARAGRAPH}\n"
    expected = changed(NEW, f"{NEW_PARAGRAPH}\n\n", "") + f"\n{NEW_PARAGRAPH}\n"
    assert merge_body(OLD, mine, NEW) == (expected, 0)


@pytest.mark.parametrize("place", ["all models.", "all models.\n\n> [!tip] Exam\n>"])
def test_a_sentence_moved_out_of_its_paragraph_is_updated_where_it_is(place):
    def move(text):
        sentence = re.search(r"This model .*? once\.", text)[0]
        return changed(changed(text, f"{sentence} ", ""), "all models.", f"{place} {sentence}")

    assert merge_body(OLD, move(OLD), NEW) == (move(NEW), 0)


def test_a_copied_sentence_keeps_its_numbers():
    copy = "\nOnce: " + re.search(r"This model .*? once\.", OLD)[0] + "\n"
    mine, expected = (changed(text, "reaches an", "gets an") for text in (OLD, NEW))
    assert merge_body(OLD, mine + copy, NEW) == (expected + copy, 0)


def test_a_deleted_paragraph_stays_deleted():
    merged = merge_body(OLD, changed(OLD, f"{PARAGRAPH}\n\n", ""), NEW)
    assert merged == (changed(NEW, f"{NEW_PARAGRAPH}\n\n", ""), 0)


def test_a_paragraph_turned_into_a_list_is_updated_throughout():
    def sentences(score):
        return [f"The {name} model gets {score} right." for name in "abcdefgh"]

    old, new = (" ".join(sentences(score)) + "\n" for score in (0.5, 0.7))
    mine, expected = ("".join(f"- {s}\n" for s in sentences(score)) for score in (0.5, 0.7))
    assert merge_body(old, mine, new) == (expected, 0)


def test_paragraphs_run_together_are_both_updated():
    text = "The first model scores {}.{}The second one only gets {}.\n"
    merged = merge_body(
        text.format(1, "\n\n", 2), text.format(1, " ", 2), text.format(3, "\n\n", 4)
    )
    assert merged == (text.format(3, " ", 4), 0)


def test_a_conflict_follows_its_block_once_and_without_block_ids():
    first = merge_body(OLD, changed(OLD, "of 0.931 on", "of about nine tenths on"), NEW)
    version = PARAGRAPH.replace("0.931", "about nine tenths").partition(" Its error")[0]
    after = f"^score\n\n{CONFLICT_TITLE}\n> {version}\n"
    assert first == (changed(NEW, "^score\n", after), 1)
    assert merge_body(NEW, first.text, NEWER) == (changed(NEWER, "^score\n", after), 0)


def test_a_paragraph_rewritten_from_scratch_conflicts():
    merged = merge_body(OLD, changed(OLD, PARAGRAPH, "Simply splendid."), NEW)
    assert merged.text == changed(
        NEW, "^score\n", f"^score\n\n{CONFLICT_TITLE}\n> Simply splendid.\n"
    )


def test_a_conflict_keeps_the_block_id_that_the_user_links_to():
    merged = merge_body("It is 1.\n", "It is one. ^a1\n", "It is 2.\n")
    assert merged.text == f"It is 2. ^a1\n\n{CONFLICT_TITLE}\n> It is one.\n"


@pytest.mark.parametrize(
    ("old", "new", "end", "version"),
    [
        (
            "| cat | 186 |",
            "| cat | many |",
            "^classes\n",
            "| Class | Right | Wrong |\n|---|---:|---:|\n| cat | many | 14 |",
        ),
        ("{419}", "{lots}", "\n$$\n\n", "$$\n\\text{accuracy} = \\frac{lots}{450} = 0.931\n$$"),
        (
            "# 0.931",
            "# high",
            "> > ```\n",
            '```python\nmodel = vaultgen.model(".", "knn")\n\n'
            "print(model.score(X, y))  # high\n```",
        ),
    ],
)
def test_a_conflict_breaks_no_table_formula_or_callout(old, new, end, version):
    quoted = "\n".join(f"> {line}".rstrip() for line in version.split("\n"))
    end = end.rstrip("\n") + "\n\n"
    expected = changed(NEW, end, f"{end}{CONFLICT_TITLE}\n{quoted}\n\n")
    assert merge_body(OLD, changed(OLD, old, new), NEW) == (expected, 1)


def test_a_remark_follows_its_row_and_a_paragraph_the_table():
    def annotate(text):
        text = changed(text, "| [[Descent]] |", "| [[Descent]] (quick) |")
        return changed(text, "\nA small", "\nBelow the table.\n\nA small")

    assert merge_body(RANKING, annotate(RANKING), NEW_RANKING) == (annotate(NEW_RANKING), 0)


def test_a_moved_table_is_ranked_afresh():
    def move(text):
        heading, lead, table, *rest = text.rstrip().split("\n\n")
        return "\n\n".join([heading, lead, *rest, "One.", "Two.", "Three.", "Four.", table]) + "\n"

    old, new = (text + "\nOne.\n\nTwo.\n\nThree.\n\nFour.\n" for text in (RANKING, NEW_RANKING))
    assert merge_body(old, move(RANKING), new) == (move(NEW_RANKING), 0)


def test_a_remark_on_a_row_that_goes_does_not_pass_to_another():
    fresh = body(comparison({"knn": MODELS["knn"], "svc": MODELS["svc"], "x": ("Trees", 0.874)}))
    merged = merge_body(RANKING, changed(RANKING, "[[Descent]] |", "[[Descent]] (quick) |"), fresh)
    assert "\n| [[Trees]] | 0.874 |" in merged.text
    assert "\n> | [[Descent]] (quick) | 0.874 |" in merged.text


def test_padding_by_the_table_editor_is_no_conflict():
    mine = changed(
        OLD, "|---|---:|---:|\n| cat | 186 |", "| ----- | ----: | --: |\n| cat   |   186 |"
    )
    merged = merge_body(OLD, mine, NEW)
    assert merged.conflicts == 0
    assert "| cat   |   170 | 30 |" in merged.text


def test_an_added_column_stays():
    table = "| Class | Right |{}\n|---|---|{}\n| cat | {} |{}\n"
    mine = table.format(" Mine |", "---|", 5, " ok |")
    merged = merge_body(table.format("", "", 5, ""), mine, table.format("", "", 7, ""))
    assert merged == (table.format(" Mine |", "---|", 7, " ok |"), 0)


def test_no_number_lands_under_the_wrong_heading():
    table = "| Class | A | B |\n|---|---|---|\n| cat | {} | {} |\n"
    mine = "| Class | B |\n|---|---|\n| cat | 1 |\n"
    merged = merge_body(table.format(1, 1), mine, table.format(2, 3))
    quoted = "".join(f"> {row}\n" for row in mine.splitlines())
    assert merged.text == f"{table.format(2, 3)}\n{CONFLICT_TITLE}\n{quoted}"


@pytest.mark.parametrize(
    "models",
    [
        OVERTAKEN,
        {"new": ("Trees", 0.931)} | OVERTAKEN,
        dict(reversed(OVERTAKEN.items())),
        {"knn": ("Neighbors", 0.874), "sgd": ("Descent", 0.931), "svc": ("Margins", 0.931)},
    ],
)
def test_reviews_stay_under_their_cards(models):
    def review(text):
        cards = text.split("\n\n")
        return "\n\n".join(f"{card}\n{REVIEW}" if "Neighbors" in card else card for card in cards)

    old, new = body(flashcards(MODELS)), body(flashcards(models))
    assert merge_body(old, review(old), new) == (review(new), 0)


def test_the_review_of_a_card_that_goes_joins_no_other_card():
    old = "One?::1\nWhat about two?::2\nThree?::3\n"
    merged = merge_body(old, changed(old, "::2\n", f"::2\n{REVIEW}\n"), "One?::4\nThree?::5\n")
    assert PLACE.sub("…", merged.text) == f"One?::4\n\n…\n{REVIEW}\nThree?::5\n"
    back = merge_body("One?::4\nThree?::5\n", merged.text, old)
    assert back.text == changed(old, "::2\n", f"::2\n{REVIEW}\n")


@pytest.mark.parametrize("heading", ["", "## {}\n\n"])
def test_the_review_of_a_replaced_card_does_not_pass_to_its_successor(heading):
    deck = "Start here.\n\n" + heading + "{}\n?\n{}\n\nEnd here.\n"
    old, new = (
        deck.format(*parts[not heading :])
        for parts in (
            ("Axes", "How many axes does the model find?", "It finds at most three."),
            ("Odds", "What does the model assume?", "It assumes independence."),
        )
    )
    merged = merge_body(old, changed(old, "three.\n", f"three.\n{REVIEW}\n"), new)
    assert PLACE.sub("…", merged.text) == changed(new, "End here.", f"…\n{REVIEW}\n\nEnd here.")
    assert merge_body(new, merged.text, old) == (changed(old, "three.\n", f"three.\n{REVIEW}\n"), 0)


def test_a_remark_on_a_formula_does_not_pass_to_the_section_that_replaces_it():
    sheet = "Start here.\n\n## {}\n\n$$\n{}\n$$\n\nEnd here.\n"
    old, new = sheet.format("Fisher", "J = a / b"), sheet.format("Bayes", "P = q r")
    merged = merge_body(old, changed(old, "a / b", "a / b \\tag{exam}"), new)
    assert "## Bayes\n\n$$\nP = q r\n$$\n\n" in merged.text
    assert "> $$\n> J = a / b \\tag{exam}\n> $$\n" in merged.text


def test_a_review_on_the_cards_line_survives_a_conflict():
    merged = merge_body("How many?::3\n", f"How many?::three {REVIEW}\n", "How many?::4\n")
    assert merged.text == f"How many?::4 {REVIEW}\n\n{CONFLICT_TITLE}\n> How many?::three\n"


def test_commented_out_text_stays_hidden_and_fresh():
    def hide(text):
        return changed(
            changed(text, "This model", "%%\nThis model"), "^classes\n", "^classes\n%%\n"
        )

    assert merge_body(OLD, hide(OLD), NEW) == (hide(NEW), 0)


def test_an_unclosed_comment_keeps_hiding():
    mine = changed(OLD, "of 0.931 on", "of %% secret on")
    text = merge_body(OLD, mine, NEW).text
    assert text.count("%%") == 1
    assert text.index("%%") < text.index("secret") < text.index("all models")
