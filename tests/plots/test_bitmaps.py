import base64
import io
import re

import numpy as np
from matplotlib.image import imread

from vaultgen.plots.confusion import heatmap
from vaultgen.plots.images import mosaic
from vaultgen.plots.svg import draw_svg
from vaultgen.plots.weights import weight_images


def drawn(function, *arguments):
    return draw_svg(lambda figure: function(figure.subplots(), *arguments), ()).decode()


def test_a_heatmap_is_vector_cells_each_with_its_own_tint():
    strength = np.random.RandomState(0).rand(7, 9).round(1)
    svg, tints = drawn(heatmap, strength), np.zeros_like(strength)
    for opacity, runs in re.findall(r'stroke-opacity="(\S+)" d="([^"]*)"', svg):
        for x, y, length in np.array(re.findall(r"M(\d+) (\d+)l(\d+) 0", runs), dtype=int):
            tints[y, x : x + length] += float(opacity)
    assert "<image" not in svg
    assert np.allclose(tints, 0.04 + 0.72 * strength, atol=0.02)


def test_ten_images_of_weights_stay_small():
    weights = np.random.RandomState(0).normal(size=(10, 28, 28))
    means = np.pad(np.ones((10, 14, 14)), [(0, 0), (7, 7), (7, 7)])
    assert len(draw_svg(weight_images, (weights, means, list("0123456789")))) < 110_000


def test_a_small_picture_is_enlarged_so_that_smoothing_cannot_blur_it():
    svg = drawn(mosaic, np.eye(8)[None], 1, 1)
    picture = imread(io.BytesIO(base64.b64decode(re.search(r'base64,([^"]*)', svg)[1])))
    times = len(picture) // 9  # With the gap between tiles.
    assert times > 20
    assert np.array_equal(picture, picture[::times, ::times].repeat(times, 0).repeat(times, 1))
    assert np.array_equal(picture[::times, ::times, 0][:8, :8] < 0.5, np.eye(8))
