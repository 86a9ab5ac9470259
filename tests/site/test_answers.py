"""An exercise's page checks typed answers, by the published solutions alone."""

import json
import re
from html import unescape

import pytest
from support.browser import PHONE, opened, watched_page
from support.sites import export_files, write_files
from support.touch import tap

from vaultgen.course.order import READING_ORDER
from vaultgen.planning.sheets import exercises_of
from vaultgen.settings import CourseSettings
from vaultgen.site.export import export, plan_site

EXERCISES = """---
edition: paper A
---
## 1. Sums

**(a)** Find it.

**(a)** My own working.

**(b)** Prove it.

**(c)** Find all three.
"""
SOLUTIONS = """---
edition: paper A
tags: [machine_learning/solutions]
---
## 1. Sums

**(a)** So it is.

> [!success] Answers
> - (a) recall = 0.750
> - (b) see above
> - (c) 1,600; -1.500 ± 0.002; 73519
"""
FILES = {"Home.md": EXERCISES, "Solved.md": SOLUTIONS, "vaultgen.toml": ""}


def marks(html):
    return [json.loads(unescape(each)) for each in re.findall(r'data-answers="([^"]*)"', html)]


def test_every_answer_of_the_course_reaches_its_problem(default_vault):
    pages = [page.decode() for at, page in plan_site(default_vault).files.items() if ".html" in at]
    found = [part["answers"] for page in pages for part in marks(page)]
    expected = [
        [[asks, answer.value, 0] for asks, answer in part]
        for lesson in READING_ORDER
        if "findings/" not in lesson
        for exercise in exercises_of(lesson)
        for part in exercise.named_answers(exercise.problem(CourseSettings.exercise_seed)).values()
    ]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(
    ("listed", "answer"),
    [
        ('F1 of A & B ≈ <span title="0.6666">0.667</span>', ["F1 of A & B", 0.6666, 0]),
        ('corrected ≈ <span title="0.6666">0.571</span>', ["corrected", 0.571, 0.0005]),
        ("0.667 ± 0.002", ["", 0.667, 0.0005]),
    ],
)
def test_a_number_that_is_only_known_rounded_leaves_that_much_doubt(tmp_path, listed, answer):
    files = FILES | {"Solved.md": SOLUTIONS.replace("recall = 0.750", listed)}
    page = plan_site(write_files(tmp_path, files)).files["index.html"].decode()
    assert marks(page)[0]["answers"] == [answer]


@pytest.mark.parametrize(
    "change",
    [
        {"vaultgen.toml": "course.solutions = false"},
        {"Solved.md": SOLUTIONS.replace("tags:", "publish: false\ntags:")},
    ],
)
def test_no_file_holds_an_answer_whose_solution_is_withheld(tmp_path, change):
    assert export_files(tmp_path / "open", FILES).mentions("73519")
    assert export_files(tmp_path / "shut", FILES | change).mentions("73519") == []


def test_another_paper_is_not_checked_by_these_solutions(tmp_path):
    files = FILES | {"Home.md": EXERCISES.replace("paper A", "paper B")}
    assert marks(plan_site(write_files(tmp_path, files)).files["index.html"].decode()) == []


@pytest.mark.slow
def test_a_typed_answer_is_judged_however_it_is_written(browser, tmp_path):
    site = tmp_path.resolve() / "site"
    export(write_files(tmp_path / "vault", FILES), site)
    with watched_page(browser, site.as_uri(), **PHONE) as page:
        page.goto((site / "index.html").as_uri())
        one, three = page.locator("form.answers").all()

        def verdicts(form, *typed):
            for field, text in zip(form.get_by_role("textbox").all(), typed, strict=True):
                field.fill(text)
            field.press("Enter")
            return form.locator("small").all_inner_texts()

        for text in "0.75", "0,75", " .75 ", "0,750", "3 / 4", "75%", "75,0 %", "¾", "≈.75":
            assert verdicts(one, text) == ["✓ Right"], text
        for text in "75", "-0.75", "4/3", "0.75%", "7,5":
            assert verdicts(one, text) == ["✗ Not right"], text
        for text in "abc", "3/0", "0.75 0.5", "%", "1/2/3", "0x1":
            assert verdicts(one, text)[0].startswith("Type one number"), text
        assert verdicts(one, "0.754") == ["✗ Close: check your rounding"]
        assert verdicts(one, "0.8") == ["✗ Close: give more digits"]
        for typed in (
            ("1,600", "−1,5", "73 519"),
            ("1.6e3", "–3/2", "73'519"),
            ("1.600,0", "-1½", "73519.0"),
        ):
            assert verdicts(three, *typed) == ["✓ Right"] * 3, typed
        assert verdicts(three, "1.600", "73519", "") == [
            "✗ Not right",
            "✗ That belongs in another box",
            "",
        ]
        one.get_by_role("textbox", name="recall, problem 1 (a)").fill("0.75")
        assert one.locator("small").inner_text() == ""
        tap(one.get_by_role("button"))
        assert one.locator("small").inner_text() == "✓ Right"


@pytest.mark.slow
def test_no_shortcut_fires_while_a_reader_types(browser, tmp_path):
    with opened(browser, tmp_path, FILES) as page:
        box = page.get_by_role("textbox").first
        box.press_sequentially("3/4")
        assert box.input_value() == "3/4"
        box.dispatch_event("keydown", {"key": "k", "ctrlKey": True})
        assert page.locator("dialog").count() == 0
        box.blur()
        page.keyboard.press("/")
        page.wait_for_selector("dialog.search")


@pytest.mark.slow
@pytest.mark.parametrize("way", ["back", "reload"])
def test_answers_folds_and_the_place_outlast_a_visit_and_a_reload(browser, tmp_path, way):
    filler = "Filler.\n\n" * 40
    fold = "> [!tip]- Hint\n" + "> Line.\n" * 30
    home = (
        EXERCISES.replace("**(a)** Find", f"{fold}\n{filler}[[Solved]]\n\n**(a)** Find")
        + f"\n{filler}"
    )
    with opened(browser, tmp_path, FILES | {"Home.md": home}) as page:
        page.get_by_text("Hint").click()
        checked, unchecked = (page.get_by_role("textbox").nth(at) for at in (0, 1))
        checked.fill("3/4")
        checked.press("Enter")
        unchecked.fill("16")
        link = page.locator("article a", has_text="Solved")
        link.evaluate("link => link.scrollIntoView({block: 'center', behavior: 'instant'})")
        top = page.evaluate("scrollY")
        assert top > 900
        page.wait_for_function(f"() => Math.abs(history.state?.top - {top}) < 2")
        if way == "back":
            link.click()
            page.get_by_text("So it is.").wait_for()
            page.go_back()
        else:
            page.reload()
        page.wait_for_selector("article details[open]")
        page.wait_for_function(f"() => Math.abs(scrollY - {top}) < 2")
        assert (checked.input_value(), unchecked.input_value()) == ("3/4", "16")
        assert page.locator(".answers small").all_text_contents()[:2] == ["✓ Right", ""]
