"""An exercise's page checks typed answers, by the published solutions alone."""

import json
import re
from html import unescape

import pytest
from support.browser import PHONE, watched_page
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
> - (a) 0.750 ± 0.002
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
        [[round(value, 3), tolerance] for value, tolerance in part]
        for lesson in READING_ORDER
        if "findings/" not in lesson
        for exercise in exercises_of(lesson)
        for part in exercise.problem(CourseSettings.exercise_seed).answers.values()
    ]
    assert sorted(found) == sorted(expected)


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

        for text in (
            "0.75",
            "0,75",
            " .751 ",
            "0,750",
            "3/4",
            "3 / 4",
            "75%",
            "75,1 %",
            "¾",
            "≈.748",
        ):
            assert verdicts(one, text) == ["✓ Right"], text
        for text in "75", "-0.75", "4/3", "0.75%", "7,5":
            assert verdicts(one, text) == ["✗ Not right"], text
        for text in "abc", "3/0", "0.75 0.5", "%", "1/2/3", "0x1":
            assert verdicts(one, text)[0].startswith("Type one number"), text
        assert verdicts(one, "0.754") == ["✗ Close: keep three decimals"]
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
        one.get_by_role("textbox", name="problem 1 (a)").fill("0.75")
        assert one.locator("small").inner_text() == ""
        tap(one.get_by_role("button"))
        assert one.locator("small").inner_text() == "✓ Right"
