"""Interactive figures on numbers that the built-in data do not give."""

import json
from itertools import pairwise

import pytest
from support.browser import PHONE, watched_page
from support.sites import SVG, write_files
from support.touch import tap
from support.widgets import corners, open_figure, position, readout

from vaultgen.site.export import export

pytestmark = pytest.mark.slow

CROWDED = [0, 1e-30, 2e-30, 0.5, 0.50001, *(1 - 0.3**power for power in range(8, 31)), 1]
COUNTS = list(range(len(CROWDED)))[::-1]
THRESHOLD = {
    "kind": "threshold", "positive": "yes", "negative": "no", "score_name": "probability",
    "positives": COUNTS[0], "negatives": 40, "thresholds": CROWDED, "tp": COUNTS,
    "fp": [40, 30, 20, 9, 2, *[0] * (len(CROWDED) - 5)], "start": 3,
    "target": {"precision": 0.9, "at": 4},
}  # fmt: skip
NEIGHBOURS = {
    "kind": "neighbours", "features": ["income", "debt"], "classes": ["a", "b"],
    "colours": ["red", "blue"], "labels": [0, 1, 1, 0], "scale": [1e6, 1e6], "k": 1,
    "points": [[11e6, 12e6], [13e6, 12e6], [12e6, 15e6], [19e6, 18e6]], "query": [12e6, 12e6],
}  # fmt: skip


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"Home.md": "![[a.svg]]\n\n![[b.svg]]", "a.svg": SVG, "b.svg": SVG}
    for name, data in ("a", THRESHOLD), ("b", NEIGHBOURS):
        files[f"{name}.json"] = json.dumps(data | {"publish": True})
    folder = tmp_path_factory.mktemp("awkward").resolve()
    assert export(write_files(folder / "vault", files), folder / "site").problems == []
    return folder / "site"


@pytest.fixture
def phone(browser, site):
    with watched_page(browser, site.as_uri(), **PHONE) as watched:
        yield watched


def test_every_threshold_reads_differently_and_the_slider_stands_still(phone, site):
    figure, _ = open_figure(phone, site, "threshold")
    slider, labels, places = figure.get_by_role("slider"), [], set()
    for step in range(len(CROWDED)):
        slider.fill(str(step))
        labels.append(readout(figure)["Threshold"])
        places.add(tuple(slider.bounding_box().values()))
        assert figure.evaluate("figure => figure.scrollWidth <= figure.clientWidth")
    assert [(a, b) for a, b in pairwise(labels) if float(a) >= float(b)] == []
    assert len(places) == 1


def test_curves_are_steps_and_the_target_is_marked(phone, site):
    figure, _ = open_figure(phone, site, "threshold")
    sweep, pr, _ = figure.locator(".plot").all()
    for line in *sweep.locator(".curve").all(), pr.locator(".curve"):
        assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(corners(line)))
    # The answers at 0.5 hold all the way from the threshold before it.
    level = {y for x, y in corners(sweep.locator(".curve.recall"))[6:8]}
    assert len(level) == 1
    assert level.pop() == pytest.approx(
        float(sweep.locator(".dot.recall").get_attribute("cy")), abs=0.1
    )
    tap(figure.get_by_role("button", name="Go to 90% precision"))
    assert readout(figure)["Threshold"] == "0.50001"
    assert position(pr, ".ring") == position(pr, ".dot")
    tap(sweep, position={"x": 60, "y": 80})
    assert float(readout(figure)["Threshold"]) < 0.5


def test_ticks_in_the_millions_are_whole_and_a_tie_in_distance_is_reported(phone, site):
    figure, _ = open_figure(phone, site, "neighbours")
    for plot in figure.locator(".plot").all():
        name = plot.locator(".axis-name").last.bounding_box()
        ticks = plot.locator(".y-tick").all()
        assert len({tick.text_content() for tick in ticks}) == len(ticks) > 1
        assert all(tick.bounding_box()["x"] >= name["x"] + name["width"] for tick in ticks)
    assert readout(figure)["Ties"] == "distance"
    assert "1 more point is just as near" in figure.locator(".verdict").inner_text()
    figure.get_by_role("slider").fill("1")
    assert readout(figure)["Ties"] == "vote"
    figure.get_by_role("slider").fill("2")
    assert (readout(figure)["Ties"], figure.locator(".verdict").inner_text()) == ("none", "")
