"""A recap as slides and as a handout, and the threshold that Precision and Recall lets one move."""

import re

import pytest
from support.browser import PHONE, opened, watched_page
from support.curriculum import EXERCISED
from support.touch import swipe

from vaultgen.site.export import export

pytestmark = pytest.mark.slow

SCREEN = {"viewport": {"width": 1280, "height": 720}}
DECK = {"Home.md": "---\ncssclasses: [slides]\n---\nOne\n\n---\n\n## Two\n\n---\n\n## Three\n"}
LOADED = "() => [...document.querySelectorAll('.screen img')].every((i) => i.complete)"
OVERFLOWING = """() => [...document.querySelectorAll('.screen, .screen .math.display')]
  .filter((e) => e.scrollWidth > e.clientWidth + 1
    || (e.matches('.screen') && e.scrollHeight > e.clientHeight))
  .map((e) => e.className)"""


@pytest.fixture(scope="module")
def site(default_vault, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides").resolve() / "site"
    assert export(default_vault, folder).problems == []
    return folder


def present(page):
    page.get_by_role("button", name="Present").click()
    page.locator("dialog.presentation[open]").wait_for()


def shown(page):
    return page.locator(".screen .slide:visible").inner_text().split()[-1]


def recap(site, chapter):
    return (site / f"recaps/{chapter.lower().replace(' ', '-')}-recap.html").as_uri()


def test_keys_and_buttons_move_through_the_slides_and_escape_puts_them_back(browser, tmp_path):
    with opened(browser, tmp_path, DECK) as page:
        before = page.inner_text("article")
        present(page)
        seen = [shown(page)]
        for key in "ArrowRight", " ", "ArrowRight", "PageUp", "Home", "End":
            page.keyboard.press(key)
            seen.append(shown(page))
        assert seen == ["One", "Two", "Three", "Three", "Two", "One", "Three"]
        page.get_by_role("button", name="Previous slide").click()
        assert page.inner_text(".presentation [role=status]") == "2 / 3"
        page.keyboard.press("Escape")
        page.locator("dialog.presentation").wait_for(state="detached")
        assert page.inner_text("article") == before


@pytest.mark.chromium
def test_a_swipe_turns_the_slide(browser, tmp_path):
    with opened(browser, tmp_path, DECK, **PHONE) as page:
        present(page)
        swipe(page, (300, 300), (80, 310))
        assert shown(page) == "Two"
        swipe(page, (80, 300), (300, 310))
        assert shown(page) == "One"


@pytest.mark.chromium
@pytest.mark.parametrize("chapter", EXERCISED)
def test_no_slide_overflows_and_the_handout_has_several_to_a_page(browser, site, chapter):
    with watched_page(browser, site.as_uri(), **SCREEN) as page:
        page.goto(recap(site, chapter))
        page.locator("mjx-container").first.wait_for()
        slides = page.locator(".slide").count()
        pages = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
        assert 2 <= pages <= slides // 2
        present(page)
        faults = []
        for number in range(slides):
            page.wait_for_function(LOADED)
            faults += [(number, each) for each in page.evaluate(OVERFLOWING)]
            page.keyboard.press("ArrowRight")
        assert faults == []


@pytest.mark.chromium
def test_the_reader_moves_the_threshold_in_precision_and_recall(browser, site):
    with watched_page(browser, site.as_uri()) as page:
        page.goto((site / "evaluation/precision-and-recall.html").as_uri())
        results = page.locator("[data-kind=cut] .formula > b:last-child")
        assert results.all_inner_texts() == ["0.75", "0.60"]
        page.get_by_role("slider", name="Threshold").press("ArrowLeft")
        assert results.all_inner_texts() == ["0.80", "0.80"]
        page.locator(".cut-line button").first.click()
        assert results.all_inner_texts() == ["0.50", "1.00"]
