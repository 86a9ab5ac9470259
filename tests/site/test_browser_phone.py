"""Formulas, tables, figures and maps at a phone's width, and figures in each theme."""

import io
import json
import re
from functools import partial
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

import pytest
from PIL import Image
from support.browser import PHONE, opened
from support.sites import FIGURE
from support.touch import swipe, tap
from support.waiting import until

pytestmark = pytest.mark.slow

LIGHT, DARK = (255, 255, 0), (0, 0, 255)  # Unlike white and black, neither is the page's own.
COLOURED = FIGURE.replace("#fff", "#ff0").replace("#000", "#00f")
CAPTIONED = {"Home.md": "![[f.svg|A square]]\n\n*Its caption.*", "f.svg": COLOURED}
SHRINKAGE = "all => all.map(svg => svg.getBoundingClientRect().width / svg.width.baseVal.value)"
PICTURES = "article mjx-container > svg"


def shows(image, colour):
    picture = Image.open(io.BytesIO(image.screenshot())).convert("RGB")
    return picture.getpixel((picture.width // 4, picture.height // 2)) == colour


def test_a_wide_formula_breaks_into_lines_and_loses_nothing(browser, tmp_path):
    steps = r"p = \frac{1}{0.605 \times \sqrt{2 \times \pi}} = 0.6597 \times 0.5405 \approx 0.3566"
    home = f"$${steps}, \\qquad q = 1 - p$$\n\n$${steps} \\tag{{1}}$$"
    with opened(browser, tmp_path, {"Home.md": home}, **PHONE) as page:
        formula = page.locator(".math.display").first
        pictures = formula.locator("mjx-container > svg")
        boxes = [picture.bounding_box() for picture in pictures.all()]
        assert all(0 <= box["x"] < box["x"] + box["width"] <= 375 for box in boxes)
        assert boxes[-1]["y"] > boxes[0]["y"] + 20
        assert min(pictures.evaluate_all(SHRINKAGE)) > 0.99
        glyphs = pictures.locator("use").evaluate_all("all => all.map(use => use.dataset.c)")
        digits = "".join(filter(str.isdigit, (chr(int(code, 16)) for code in glyphs)))
        assert digits == "".join(filter(str.isdigit, steps)) + "1"

        page.set_viewport_size({"width": 1400, "height": 900})
        assert len({picture.bounding_box()["y"] for picture in pictures.all()}) == 1


def test_a_wide_table_keeps_its_formulas_whole_and_says_that_it_scrolls(browser, tmp_path):
    row = "| Grignolino " + r"| $8.286 \times 10^{-9}$ " * 5 + "|\n"
    home = f"{row}{'|---' * 6}|\n{row}\n| a |\n|---|\n| b |"
    hint = "box => getComputedStyle(box, '::after').content"
    with opened(browser, tmp_path, {"Home.md": home}, **PHONE) as page:
        wide, narrow = page.locator(".table").all()
        page.wait_for_selector(".table.more-after")
        assert min(page.locator(PICTURES).evaluate_all(SHRINKAGE)) > 0.99
        assert "Scroll" in wide.evaluate(hint)
        assert "Scroll" not in narrow.evaluate(hint)
        wide.press("ArrowRight")
        page.wait_for_selector(".table.more-before")


def test_the_names_in_a_table_stay_while_its_numbers_scroll(browser, tmp_path):
    row = "| Support Vector Classifier " + "| 0.123456 " * 9 + "|\n"
    with opened(browser, tmp_path, {"Home.md": f"{row}{'|---' * 10}|\n{row}"}, **PHONE) as page:
        name, last = page.locator("td").first, page.locator("td").last
        page.wait_for_selector(".table.scrolls")
        before = name.bounding_box()["x"]
        page.locator(".table").evaluate("table => table.scrollBy(9999, 0)")
        page.wait_for_selector(".table.more-before")
        assert name.bounding_box()["x"] == pytest.approx(before, abs=1)
        assert before + name.bounding_box()["width"] < last.bounding_box()["x"] < 375


@pytest.mark.chromium
def test_no_text_in_a_lessons_figure_is_smaller_than_nine_pixels(phone, vault_site):
    for lesson in ("evaluation/roc-curve", "models/k-nearest-neighbors"):
        phone.goto((vault_site / f"{lesson}.html").as_uri())
        shown = phone.locator("img.themed").evaluate_all("all => all.map(i => [i.src, i.width])")
        assert len(shown) > 3
        for url, width in shown:
            svg = ElementTree.parse(url2pathname(urlsplit(url).path)).getroot()
            styles = " ".join(each.get("style", "") for each in svg.iter())
            smallest = min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", styles)))
            assert smallest * width / float(svg.get("viewBox").split()[2]) >= 9, url
        assert phone.evaluate("document.documentElement.scrollWidth") <= 375
    phone.get_by_role("button", name="Show whole").first.click()
    assert phone.locator("img.themed").first.bounding_box()["width"] <= 375


def test_back_closes_an_enlarged_figure_and_only_then_leaves_the_page(browser, tmp_path):
    files = {"Home.md": "[[Page]]", "Page.md": CAPTIONED["Home.md"], "f.svg": COLOURED}
    with opened(browser, tmp_path, files, **PHONE) as page:
        page.locator("article a").click()
        for close in ("history.back()", "document.querySelector('.zoom button').click()"):
            page.get_by_role("button", name="Enlarge").click()
            page.wait_for_selector(".zoom")
            page.evaluate(close)
            page.wait_for_selector(".zoom", state="detached")
            assert page.inner_text("h1") == "Page"
        page.evaluate("history.back()")
        page.locator("h1", has_text="Home").wait_for()


def test_a_figure_offers_to_enlarge_and_closes_again(browser, tmp_path):
    with opened(browser, tmp_path, CAPTIONED, **PHONE) as page:
        offer = page.get_by_role("button", name="Enlarge")
        assert offer.evaluate("button => getComputedStyle(button).opacity") == "1"
        for opener in (offer, page.locator("figure > img")):
            tap(opener)
            assert page.locator(".zoom img").bounding_box()["width"] > 700
            page.locator(".zoom > div").evaluate("view => view.scrollBy(300, 0)")
            close = page.get_by_role("button", name="Close")
            assert 0 < close.bounding_box()["x"] < 375 - 44
            tap(close)
            page.wait_for_selector(".zoom", state="detached")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_figures_follow_the_button_though_they_are_told_the_systems_theme(
    browser, tmp_path, system
):
    with opened(browser, tmp_path, CAPTIONED, color_scheme=system) as page:
        page.add_style_tag(content=f"img {{ color-scheme: only {system} }}")  # as in Safari
        for dark in (system == "dark", system != "dark"):
            colour = DARK if dark else LIGHT
            until(partial(shows, page.locator("figure > img"), colour), seconds=30)
            page.click("figure > img")
            until(partial(shows, page.locator(".zoom img"), colour), seconds=30)
            page.keyboard.press("Escape")
            page.click(".theme-button")


@pytest.mark.chromium
def test_figures_print_light(browser, tmp_path):
    with opened(browser, tmp_path, CAPTIONED, color_scheme="dark") as page:
        page.emulate_media(media="print")
        assert shows(page.locator("figure > img"), LIGHT)
        assert not page.is_visible(".enlarge")


def test_a_map_follows_a_finger_that_starts_on_a_card(browser, tmp_path):
    card = {"type": "file", "file": "A.md", "subpath": "#^idea", "width": 300, "height": 260}
    nodes = [card | {"id": "a", "x": 0, "y": 0}]
    files = {"Home.md": "", "A.md": "Word " * 200 + "^idea"}
    files["Map.canvas"] = json.dumps({"nodes": nodes})
    with opened(browser, tmp_path, files, "map.html", **PHONE) as page:
        tap(page.get_by_label("Zoom in"))
        before = page.locator(".card").bounding_box()
        x, y = before["x"] + 200, before["y"] + 180
        swipe(page, (x, y), (x - 120, y - 100))
        after = page.locator(".card").bounding_box()
        moved = before["x"] - after["x"], before["y"] - after["y"]
        assert moved == pytest.approx((120, 100), abs=2)
        tap(page.get_by_label("Zoom out"))  # The first tap after a drag counts.
        until(lambda: page.locator(".card").bounding_box()["width"] < after["width"], seconds=20)
