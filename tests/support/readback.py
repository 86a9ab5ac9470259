"""A table whose every measurement is unique, and ways to read its rows back from figures."""

import re
from itertools import permutations
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pandas as pd

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_POINT = 0.025  # Positions are cut to a hundredth of a point, those of ticks too.


def distinctive_table():
    """Three classes that overlap, and a fourth of a few rows. One column is far wider."""
    random = np.random.RandomState(3)
    y = np.r_[np.arange(180) % 3, np.full(9, 3)]
    X = random.normal(size=(len(y), 3)) + np.array([[0, 0, 0], [2, 1, 1], [1, 3, 2], [4, 4, 0]])[y]
    X = (X * [11, 7, 900] + [170, 60, 8000]).round(5)
    return pd.DataFrame(X, columns=["height", "pulse", "income"]).assign(
        label=np.array(["ash", "elm", "oak", "yew"])[y]
    )


class Panel(NamedTuple):
    """In the data's units."""

    marks: np.ndarray
    vertices: np.ndarray
    corners: np.ndarray
    precision: np.ndarray


def _ticks(axes, name):
    ticks = [g for g in axes.iterfind(".//{*}g") if g.get("id", "").startswith(f"{name}tick")]
    places = [float(use.get(name)) for g in ticks for use in g.iterfind(".//{*}use")]
    words = [text.text.replace("−", "-") for g in ticks for text in g.iterfind(".//{*}text")]
    return places, [float(word) for word in words if _NUMBER.fullmatch(word or "")]


def _ruler(axes, everyone, name):
    """Slope and offset. A panel without numbers shares those of another."""
    places, own = _ticks(axes, name)
    for values in (own, *(_ticks(other, name)[1] for other in everyone)):
        if len(values) == len(places) > 1:
            return np.polyfit(places, values, 1)
    return np.array([np.nan, np.nan])


def panels(svg):
    root = ElementTree.fromstring(svg)
    everyone = [g for g in root.iterfind(".//{*}g") if g.get("id", "").startswith("axes_")]
    for axes in everyone:
        slope, offset = np.transpose([_ruler(axes, everyone, name) for name in "xy"])
        drawn = [g for g in axes if not g.get("id", "").startswith("matplotlib.axis")]
        marks = [(u.get("x", 0), u.get("y", 0)) for g in drawn for u in g.iterfind(".//{*}use")]
        paths = " ".join(p.get("d", "") for g in drawn for p in g.iterfind(".//{*}path"))
        found = marks, _NUMBER.findall(paths), _NUMBER.findall(axes.find(".//{*}path").get("d"))
        points = (np.array(each, dtype=float).reshape(-1, 2) * slope + offset for each in found)
        yield Panel(*points, _POINT * np.abs(slope))


def rows_drawn(svg, X):
    """The rows of X on which a mark or a corner of a line lies, on any two columns."""
    found = set()
    for panel in panels(svg):
        points = np.vstack([panel.marks, panel.vertices])
        for pair in permutations(range(X.shape[1]), 2):
            near = (np.abs(points[:, None] - X[:, pair]) < panel.precision).all(axis=2)
            if (panel.precision < 0.002 * X[:, pair].std(axis=0)).all():
                found |= set(np.flatnonzero(near.any(axis=0)).tolist())
    return found


def most_marks(svg):
    """Finds dots and rugs in any units, standardised or projected."""
    return max((_uneven(panel.marks) for panel in panels(svg) if len(panel.marks)), default=0)


def _uneven(marks):
    """Counts the marks, less those of one or two curves that are drawn at evenly spaced places."""
    x, counts = np.unique(marks[:, 0], return_counts=True)
    gaps = np.diff(x).round(2)
    as_the_next = np.r_[False, gaps[1:] == gaps[:-1], False][: len(x)]
    even = np.convolve(as_the_next, [1, 1, 1])[1:-1] > 0
    return counts[~(even & (counts <= 2))].sum()


def framed_by_extremes(svg, X):
    """Whether an axis is centred between a column's least and greatest value."""
    middles, spread = (X.min(axis=0) + X.max(axis=0)) / 2, X.std(axis=0)
    return any(
        (
            (np.abs((ends.min() + ends.max()) / 2 - middles) < within) & (within < 0.002 * spread)
        ).any()
        for panel in panels(svg)
        for ends, within in zip(panel.corners.T, panel.precision, strict=True)
    )


def values_written(text, X):
    """The measurements that the text gives to six digits or more."""
    plain = re.sub(r"(?<=\d)(?:,|\{,\})(?=\d{3})", "", text)
    long = {
        word
        for word in _NUMBER.findall(f"{text} {plain}")
        if len(word.strip("-0")) > 6 and "." in word
    }
    return {
        value
        for word in long
        for value in X[np.abs(X - float(word)) <= 0.51 * 10.0 ** -len(word.split(".")[1])].tolist()
    }
