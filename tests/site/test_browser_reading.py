"""What the scripts do for a reader, on small vaults written for the purpose."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.browser import opened, watched_page
from support.sites import FIGURE, POINTS, SVG, export_files

from vaultgen.site.assets import source

pytestmark = pytest.mark.slow

FILLER = "Filler.\n\n" * 60
NOTES = {
    "Home.md": f"[[Deep#Far]] [[Deep#^hidden|block]]\n\n{FILLER}",
    "A b/Deep.md": f"{FILLER}## Far\nA café and $x^2$. %%zebra%% [[Home]]\n\n{FILLER}"
    "> [!tip]- Folded\n> Inside. ^hidden\n>\n> More.",
}


def test_a_preview_shows_the_linked_section_with_its_math(browser, tmp_path):
    with opened(browser, tmp_path, NOTES) as page:
        page.hover("article a")
        preview = page.wait_for_selector(".peek").content_frame()
        preview.wait_for_selector(".math svg")
        preview.wait_for_function("() => window.far.getBoundingClientRect().y < 40")
        assert "zebra" not in preview.content()
        assert page.evaluate("scrollY") == 0
        page.keyboard.press("Escape")
        assert page.locator(".peek").count() == 0


@pytest.mark.chromium
def test_links_and_printing_unfold_callouts(browser, tmp_path):
    with opened(browser, tmp_path, NOTES) as page:
        page.click("text=block")
        page.get_by_text("Inside.").wait_for()
        page.click("text=Folded")
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.is_visible("text=Inside.")
        assert not any(page.is_visible(part) for part in (".bar", ".sidebar", ".rail"))


def test_the_theme_follows_the_system_until_it_is_chosen(browser, tmp_path):
    scheme = "getComputedStyle(document.querySelector('article')).colorScheme"
    with opened(browser, tmp_path, NOTES, color_scheme="dark") as page:
        assert page.evaluate(scheme) == "dark"
        page.click(".theme-button")
        page.click("article a")
        page.wait_for_selector("article #far")
        assert page.evaluate(scheme) == "light"
        assert page.evaluate("location.href").endswith("deep.html#far")


def test_users_text_stays_text_in_search_graph_and_figures(browser, tmp_path):
    text = "<img src=x onerror=alert(1)>"
    data = {"kind": "neighbours", "publish": True, "features": [text, text], "classes": [text]}
    data |= {"colours": ["#000"], "points": [[0, 0]], "labels": [0], "scale": [1, 1]}
    data |= {"query": [0, 0], "k": 5}
    formula = r"$\href{javascript:alert(1)}{x}$"
    home = f"---\ntitle: {text}\n---\n`{text}` [[A]] {formula} ![[f.svg]]"
    files = {"Home.md": home, "A.md": "", "f.svg": SVG, "f.json": json.dumps(data)}
    with opened(browser, tmp_path, files) as page:
        page.keyboard.press("/")
        page.keyboard.type("onerror")
        for part in ("[role=option] b", ".sidebar a", ".graph .here", ".class-key", ".axis-name"):
            assert page.locator(part).first.text_content() == text
        assert page.locator("img[onerror], .math a").count() == 0


def test_the_site_works_under_a_sub_path(browser, tmp_path):
    shutil.copytree(export_files(tmp_path, NOTES).folder, tmp_path / "www" / "user" / "repo")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/user/repo/"
        with watched_page(browser, url) as page:
            page.goto(url)
            page.keyboard.press("/")
            page.keyboard.type("CAFE")
            page.click("[role=option]")
            page.wait_for_url(url + "a-b/deep.html#far")
            page.wait_for_selector(".math svg")
        server.shutdown()


def test_empty_tasks_right_to_left_text_and_excerpts_look_right(browser, tmp_path):
    home = "- [ ] \n- a\n\nمرحبا بالعالم\n\n" + "abcdefghijk " * 40
    text_box = """element => { const range = new Range(); range.selectNodeContents(element);
        return range.getBoundingClientRect().toJSON(); }"""
    with opened(browser, tmp_path, {"Home.md": home}) as page:
        box, below = (page.locator(part).bounding_box() for part in (".task input", "article li p"))
        assert box["y"] + box["height"] <= below["y"]
        arabic = page.get_by_text("مرحبا")
        assert arabic.evaluate(text_box)["x"] > arabic.bounding_box()["x"] + 300
        page.keyboard.press("/")
        page.keyboard.type("abc")
        assert page.inner_text("[role=option] small").endswith(" abcdefghijk…")


def test_a_close_up_draws_no_point_over_its_axes(browser, tmp_path):
    points = [[x / 20, 0] for x in range(-200, 201)]
    data = {"kind": "neighbours", "publish": True, "features": ["x", "y"], "classes": ["a"]}
    data |= {"colours": ["#000"], "points": points, "labels": [0] * len(points), "scale": [1, 1]}
    data |= {"query": [0, 0], "k": 25}
    files = {"Home.md": "![[f.svg]]", "f.svg": SVG, "f.json": json.dumps(data)}
    with opened(browser, tmp_path, files) as page:
        plot = page.locator(".plot").nth(1)
        axes = plot.locator(".grid").bounding_box()
        centres = plot.locator(".point:visible").evaluate_all(
            "marks => marks.map(m => m.getBoundingClientRect()).map(b => b.x + b.width / 2)"
        )
        assert axes["x"] <= min(centres) < max(centres) <= axes["x"] + axes["width"]


def test_paper_keeps_a_formula_with_its_name_and_its_explanation(browser, tmp_path):
    """Columns break as pages do, and a script can see where."""
    entry = "**Name**, from a lesson:\n\n$$\n\\frac{a}{b}\n$$\n\nwhere it is.\n\n"
    home = "".join("Text.\n\n" * (n % 7) + entry for n in range(40))
    parted = """() => [...document.querySelectorAll("p:has(.math)")].filter((formula) =>
        formula.previousElementSibling.offsetLeft < formula.nextElementSibling.offsetLeft).length"""
    with opened(browser, tmp_path, {"Home.md": home}) as page:
        page.wait_for_selector(".math svg")
        page.add_style_tag(content="article { columns: 20rem; column-fill: auto; height: 400px }")
        assert page.evaluate(parted) > 0
        page.add_style_tag(content=source("print.css").decode().replace("@media print", "@media"))
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.evaluate(parted) == 0
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert page.locator("article > p:has(.math)").count() == 40


def test_arabic_lists_tables_and_quotes_run_from_the_right(browser, tmp_path):
    arabic = "- بند\n\n1. بند\n\n> قول\n\n| الاسم | العدد |\n|---|---|\n| تفاح | ٣ |"
    directions = "all => all.map(each => getComputedStyle(each).direction)"
    with opened(browser, tmp_path, {"Home.md": f"{arabic}\n\n- English"}) as page:
        blocks = page.locator("article :is(li, blockquote, table)")
        assert blocks.evaluate_all(directions) == ["rtl"] * 4 + ["ltr"]
        first, second = (cell.bounding_box()["x"] for cell in page.locator("td").all())
        assert first > second


@pytest.mark.chromium
def test_an_interactive_figure_leaves_the_still_one_in_sight(browser, tmp_path):
    data = json.dumps(POINTS | {"publish": True, "private_rows": False})
    files = {"Home.md": "![[f.svg]]\n\n*Count them.*", "f.svg": FIGURE, "f.json": data}
    with opened(browser, tmp_path, files) as page:
        page.wait_for_selector("figure + .widget .plot")
        assert page.is_visible("figure img")
