"""A dozen models stay distinguishable in a figure: in both themes, and to colour-blind readers."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from support.readback import most_marks

from vaultgen.evaluation.metrics.scores import curve
from vaultgen.plots.curves import NamedCurve, overlaid
from vaultgen.plots.svg import draw_svg
from vaultgen.plots.theme import DARK, GRID, MUTED, PAPER, series_style

STYLES = [series_style(number) for number in range(12)]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "no red": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "no green": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "no blue": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, sight, theme):
    """In CIELAB, where colours 2 apart can just be told from each other side by side."""
    rgb = np.array(to_rgb(theme.get(colour, colour)))
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = TO_XYZ @ np.clip(SIGHTS[sight] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", [{}, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("sight", SIGHTS)
def test_any_two_lines_differ_in_two_of_colour_dashes_and_marker(sight, theme):
    for one, other in combinations(STYLES, 2):
        apart = seen(one["color"], sight, theme) - seen(other["color"], sight, theme)
        cues = [one.get(cue) != other.get(cue) for cue in ("linestyle", "marker")]
        assert sum(cues) + (np.linalg.norm(apart) > 20) >= 2, (one, other)
    for style in STYLES:
        lightness = seen(style["color"], sight, theme)[0] - seen(PAPER, sight, theme)[0]
        assert abs(lightness) > 20, style


@pytest.mark.parametrize("zoom", [None, 0.4])
def test_overlaid_curves_are_named_at_most_four_to_a_row(zoom):
    truth, random = np.arange(200) % 2 == 0, np.random.default_rng(0)
    curves = [
        NamedCurve(f"Model {at}", curve(truth, truth + random.normal(size=200)), style)
        for at, style in enumerate(STYLES)
    ]
    figure, named = Figure(layout="constrained"), []
    overlaid(figure, curves, zoom)
    for row in figure.subfigs[bool(zoom) :]:
        (box,) = row.legends
        assert len({line.get_color() for line in box.legend_handles}) == 4
        named += [text.get_text() for text in box.get_texts()]
        for axes in row.axes:
            drawn = [line for line in axes.lines if line.get_color() not in (GRID, MUTED)]
            assert list(map(look, drawn)) == list(map(look, box.legend_handles))
    assert named == [each.name for each in curves]


def test_an_enlarged_corner_holds_no_marks_beyond_its_edges():
    truth, noise = np.arange(600) % 3 == 0, np.random.default_rng(0).normal(size=600)
    curves = [
        NamedCurve(str(at), curve(truth, truth * (6 - at / 2) + noise), style)
        for at, style in enumerate(STYLES)
    ]
    assert 0 < most_marks(draw_svg(overlaid, (curves, 0.05))) <= 30


def look(line):
    return line.get_color(), line.get_marker()
