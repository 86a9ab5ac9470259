"""What every figure must be, as a file and in a real browser."""

from xml.etree import ElementTree

import pytest
from support.browser import chromium, committed_vault
from support.layout import text_faults

from vaultgen.plots.theme import DARK, PAPER


def test_each_figure_is_a_small_svg_with_its_own_light_and_dark_paper(default_vault):
    figures = list(default_vault.glob("Figures/*.svg"))
    assert len(figures) > 50
    for path in figures:
        svg = path.read_text(encoding="utf-8")
        assert ElementTree.fromstring(svg).tag.endswith("svg"), path
        assert f"fill: {PAPER}" in svg and f"fill:{DARK[PAPER]}" in svg, path
        assert len(svg) < 250_000, path


@pytest.mark.slow
def test_no_text_is_clipped_or_runs_into_other_text(default_vault):
    figures = [*default_vault.glob("Figures/*.svg"), *committed_vault().glob("Figures/*.svg")]
    with chromium() as browser:
        page = browser.new_page()
        faults = [f"{path}: {fault}" for path in figures for fault in text_faults(page, path)]
    assert faults == []
