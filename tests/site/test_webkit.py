"""A smoke test in Safari's engine, from `file://`."""

import io
import json
from functools import partial

import pytest
from PIL import Image
from support.sites import FIGURE, POINTS, export_files
from support.waiting import until
from support.webkit import launched_webkit

pytestmark = pytest.mark.slow

LIGHT, DARK = (255, 255, 0), (0, 0, 255)
DATA = POINTS | {"points": [[0, 1], [1, 0]], "labels": [0, 0], "query": [0.5, 0.5]}
FILES = {
    "Home.md": "So $x^2$.\n\n$$\n\\frac{a}{b}\n$$\n\n![[f.svg]]",
    "Crop.md": "The **yield** is the crop.",
    "f.svg": FIGURE.replace("#fff", "#ff0").replace("#000", "#00f"),
    "f.json": json.dumps(DATA | {"publish": True, "private_rows": False}),
}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("webkit")
    with launched_webkit(folder) as browser:
        yield browser, (export_files(folder, FILES).folder / "index.html").as_uri()


@pytest.fixture
def webkit(running):
    browser, url = running
    browser.goto(url)
    return browser


def wait_for(webkit, condition):
    until(lambda: webkit.evaluate(f"Boolean({condition})"), seconds=60)


def centre(webkit, selector):
    box = webkit.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def test_formulas_are_typeset(webkit):
    drawn = "findAll('.math svg').filter((each) => each.getBoundingClientRect().width > 5)"
    wait_for(webkit, f"{drawn}.length === 2")
    assert webkit.evaluate("findAll('.math use').length") == 4


def test_a_figure_follows_the_theme(webkit):
    def colour():
        picture = Image.open(io.BytesIO(webkit.screenshot())).convert("RGB")
        return picture.getpixel(centre(webkit, "img.themed"))

    until(lambda: colour() == LIGHT, seconds=60)
    webkit.click(".theme-button")
    until(lambda: colour() == DARK, seconds=60)


def test_search_opens_the_page_at_its_match(webkit):
    webkit.click(".search-button")
    webkit.type(".search input", "what is a yeild")
    wait_for(webkit, "document.querySelector('.search p').textContent.includes('as “yield”')")
    webkit.click("[role=option]")
    wait_for(webkit, "document.querySelector('article mark')?.textContent === 'yield'")


def test_the_query_follows_a_drag(webkit):
    wait_for(webkit, "document.querySelector('.plot .handle')")
    webkit.evaluate("document.querySelector('.plot .handle').scrollIntoView({block: 'center'})")

    handle = partial(centre, webkit, ".plot .handle")
    x, y = handle()
    webkit.drag((x, y), (x + 40, y - 30))
    until(lambda: handle() == pytest.approx((x + 40, y - 30), abs=3), seconds=60)
