"""Keeps the cells of an SVG's bitmaps sharp in viewers that ignore `image-rendering`."""

import base64
import io
import re
from collections import defaultdict
from itertools import groupby

import numpy as np

from vaultgen.arrays import Array

CELLS = "cells"  # The `gid` of an image that is to become vector cells.
_IMAGE = re.compile(r"<image [^>]*image-rendering[^>]*>")  # As `interpolation="none"` writes it.
_PNG = re.compile(r'(?<=base64,)[^"]*')
_TRANSFORM = re.compile(r'transform="([^"]*)"')
_LONGEST_SIDE, _MOST_ENLARGED = 1400, 24


def sharpen(svg: str) -> str:
    """The SVG with its heatmaps as vector cells, and its other bitmaps enlarged."""
    return _IMAGE.sub(lambda image: _sharp(image[0]), svg)


def _sharp(image: str) -> str:
    from matplotlib.image import imread, imsave

    png, placed = _PNG.search(image), _TRANSFORM.search(image)
    if not png or not placed:
        return image
    pixels = (255 * imread(io.BytesIO(base64.b64decode(png[0])))).round().astype(np.uint8)
    if f'id="{CELLS}"' in image:
        return _traced(pixels, placed[1])
    times = min(_MOST_ENLARGED, _LONGEST_SIDE // max(pixels.shape[:2]))
    if times < 2:
        return image
    file = io.BytesIO()
    enlarged = pixels.repeat(times, axis=0).repeat(times, axis=1)
    imsave(file, enlarged, format="png", metadata={"Software": None})  # type: ignore[dict-item]
    return image.replace(png[0], base64.b64encode(file.getvalue()).decode())


def _traced(pixels: Array, transform: str) -> str:
    """One path for each colour, in which a run of cells is a stroke as wide as its row."""
    strokes: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for y, row in enumerate(pixels.tolist()):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            strokes[tuple(colour)].append(f"M{x} {y}l{length} 0")
            x += length
    paths = "".join(
        f'<path stroke="#{bytes(rgb).hex()}" stroke-opacity="{alpha / 255:.3f}" '
        f'd="{"".join(runs)}"/>'
        for (*rgb, alpha), runs in strokes.items()
        if alpha
    )
    placed = f'transform="{transform} translate(0 .5)"'
    return f'<g class="{CELLS}" {placed} fill="none" shape-rendering="crispEdges">{paths}</g>'
