"""Getting about: the Nearby graph, history, previews, the keyboard, and paper."""

import json
from itertools import combinations

import pytest
from support.browser import PHONE, SETTLED, opened
from support.sites import FIGURE, overlap
from support.touch import tap

pytestmark = pytest.mark.slow

FILLER = "Filler.\n\n" * 60
LONG = {
    "Home.md": f"[[Other#Far]] and [out](https://example.org)\n\n## One\n{FILLER}## Two\n{FILLER}",
    "Other.md": f"{FILLER}## Far\n{FILLER}",
}


def within(inner, outer):
    return all(
        outer[start] <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_nearby_names_the_closest_notes_and_a_name_is_a_link(browser, tmp_path):
    files = {f"Far/Acquaintance number {n}.md": "[[Home]]" for n in range(25)}
    files |= {"Home.md": "[[Sister]] [[Twin]]", "Sister.md": "[[Home]]", "Z/Twin.md": "[[Home]]"}
    with opened(browser, tmp_path, files, **PHONE) as page:
        names = page.locator(".nearby text:visible")
        assert names.count() == page.locator(".nearby circle").count() == 11
        assert {"Home", "Sister", "Twin"} <= set(names.all_text_contents())
        assert "10 of 27" in page.inner_text(".nearby p")
        boxes = [name.bounding_box() for name in names.all()]
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
        assert all(within(box, page.locator(".nearby .graph").bounding_box()) for box in boxes)
        tap(names.get_by_text("Twin"))
        page.wait_for_url("**/twin.html")

        page.goto(page.url.replace("z/twin", "graph"))
        assert not overlap(*(page.locator(s).bounding_box() for s in (".zoom-buttons", ".graph")))


def test_back_after_a_contents_link_returns_to_the_place(browser, tmp_path):
    with opened(browser, tmp_path, LONG) as page:
        page.click(".contents >> text=One")
        page.evaluate("scrollTo(0, 900)")
        page.evaluate(SETTLED)
        page.locator(".contents >> text=Two").evaluate("link => link.click()")  # without scrolling
        page.wait_for_function("() => scrollY > 2000")
        assert (
            page.locator("#two").bounding_box()["y"] > page.locator(".bar").bounding_box()["height"]
        )
        page.evaluate("history.back()")
        page.wait_for_function("() => location.hash === '#one'")
        page.evaluate(SETTLED)
        assert page.evaluate("scrollY") == 900


def test_back_from_another_page_finds_the_callouts_as_they_were(browser, tmp_path):
    answer = "> [!question]- Why?\n" + "> Because.\n>\n" * 40 + "> See [[Other]].\n\n"
    with opened(browser, tmp_path, LONG | {"Home.md": FILLER + answer + FILLER}, **PHONE) as page:
        tap(page.get_by_text("Why?"))
        link = page.locator("article a")
        link.scroll_into_view_if_needed()
        place = link.bounding_box()["y"]
        tap(link)
        page.wait_for_url("**/other.html")
        page.evaluate("history.back()")
        link.wait_for()
        page.evaluate(SETTLED)
        assert link.bounding_box()["y"] == pytest.approx(place, abs=1)


def test_a_link_in_a_preview_opens_the_whole_page(browser, tmp_path):
    with opened(browser, tmp_path, LONG) as page:
        page.hover("article a")
        preview = page.wait_for_selector(".peek").content_frame()
        preview.wait_for_function("() => window.far?.getBoundingClientRect().y < 40")
        address = preview.url
        preview.click("#far .permalink")
        page.wait_for_url("**/other.html#far")
        page.goto(address)
        assert page.is_visible(".bar")


def test_tabbing_through_the_bar_leaves_the_article_where_it_is(browser, tmp_path):
    with opened(browser, tmp_path, LONG) as page:
        page.evaluate("scrollTo(0, 900)")
        page.focus(".skip")
        for _ in range(5):
            page.keyboard.press("Tab")
        page.evaluate(SETTLED)
        assert page.evaluate("[document.activeElement.className, scrollY]") == ["theme-button", 900]


@pytest.mark.parametrize("key", ["Tab", "PageDown"])
def test_a_preview_goes_with_its_link(browser, tmp_path, key):
    with opened(browser, tmp_path, LONG) as page:
        page.focus("article a.external")
        page.keyboard.press("Shift+Tab")
        page.wait_for_selector(".peek")
        page.keyboard.press(key)
        page.wait_for_selector(".peek", state="detached")


def test_a_focused_card_comes_into_the_frame(browser, tmp_path):
    card = {"type": "file", "file": "Home.md", "width": 400, "height": 260}
    spots = [(0, 0), (9000, 7000), (0, 7000), (9000, 0)]
    nodes = [card | {"id": f"{x} {y}", "x": x, "y": y} for x, y in spots]
    files = {"Home.md": "", "Map.canvas": json.dumps({"nodes": nodes})}
    with opened(browser, tmp_path, files, "map.html") as page:
        page.focus("text=Fit")
        for card in page.locator(".card").all():
            page.keyboard.press("Tab")
            page.evaluate(SETTLED)
            assert card.evaluate("card => card.contains(document.activeElement)")
            assert within(card.bounding_box(), page.locator(".map").bounding_box())
            assert within(card.bounding_box(), {"x": 0, "y": 56, "width": 1400, "height": 844})


def test_a_figure_enlarges_from_the_keyboard(browser, tmp_path):
    with opened(browser, tmp_path, {"Home.md": "[[Home]]\n\n![[f.svg]]", "f.svg": FIGURE}) as page:
        page.focus("article a")
        for key in ("Tab", "Enter"):
            page.keyboard.press(key)
        assert page.is_visible(".zoom img")
        page.keyboard.press("Enter")
        page.wait_for_selector(".zoom", state="detached")
        assert page.evaluate("document.activeElement.className") == "enlarge"
