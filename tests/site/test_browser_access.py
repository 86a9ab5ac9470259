"""axe-core on the committed vault."""

import os
from pathlib import Path

import pytest
from support.browser import PHONE, watched_page
from support.widgets import KINDS

pytestmark = [pytest.mark.slow, pytest.mark.chromium]

SERIOUS = """async (part) => (await axe.run(part, { resultTypes: ["violations"], preload: false }))
  .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


def serious_faults(page, part):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Path(os.environ["VAULTGEN_AXE"]).read_text(encoding="utf-8"))
    return page.evaluate(SERIOUS, part)


@pytest.mark.parametrize(("theme", "device"), [("light", {}), ("dark", {}), ("light", PHONE)])
def test_a_lesson_its_figure_and_the_search_are_accessible(browser, vault_site, theme, device):
    with watched_page(browser, vault_site.as_uri(), color_scheme=theme, **device) as page:
        page.goto(next(vault_site.rglob("roc-curve.html")).as_uri())
        page.wait_for_selector(".widget .plot")
        page.evaluate("document.querySelectorAll('main details').forEach((d) => d.open = true)")
        faults = serious_faults(page, "html")
        page.keyboard.press("/")
        faults += serious_faults(page, "dialog.search")
        page.keyboard.type("recall")
        page.wait_for_selector("[role=option] mark")
        assert faults + serious_faults(page, "dialog.search") == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_kind_of_interactive_figure_is_accessible(browser, vault_site, theme):
    pages = {
        figure.split("&quot;kind&quot;:")[1].split("&quot;")[1]: file
        for file in sorted(vault_site.rglob("*.html"))
        for figure in file.read_text(encoding="utf-8").split('data-figure="')[1:]
    }
    assert pages.keys() == {*KINDS, "cut"}
    with watched_page(browser, vault_site.as_uri(), color_scheme=theme) as page:
        for file in set(pages.values()):
            page.goto(file.as_uri())
            page.wait_for_selector(".widget :is(input, button)")
            assert serious_faults(page, ".interactive, .widget") == []
        page.goto(next(vault_site.rglob("evaluation-exercises.html")).as_uri())
        page.locator(".answers input").first.fill("-1")
        page.keyboard.press("Enter")
        assert serious_faults(page, ".answers") == []
