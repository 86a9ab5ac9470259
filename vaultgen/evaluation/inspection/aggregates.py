"""Summaries of private rows that may be published: none rests on too few rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import GRID, Extent, Plane, regions

MIN_PUBLIC_ROWS = 5
MIN_GAUSSIAN_ROWS = (
    10  # A mean and a covariance are five numbers, which say too much about fewer rows.
)
_REACH = 2.8  # Standard deviations from each class's mean to the edge of the picture.
_BLUR = 2.5  # Steps of the grid.


class Gaussian(NamedTuple):
    """The mean and covariance of some points. A figure draws it in their place."""

    mean: Floats
    covariance: Floats

    @classmethod
    def of(cls, points: Floats) -> "Gaussian | None":
        if len(points) < MIN_GAUSSIAN_ROWS:
            return None
        return cls(points.mean(axis=0), np.cov(points.T, bias=True))

    @property
    def spread(self) -> Floats:
        return np.asarray(np.sqrt(np.diag(self.covariance)))

    @property
    def correlation(self) -> float:
        return float(np.clip(self.covariance[0, 1] / (self.spread.prod() or 1), -1, 1))


@dataclass(frozen=True)
class PlaneSummary:
    """A plane without its points: one Gaussian for each class."""

    names: tuple[str, str]
    classes: tuple[str, ...]
    class_ids: tuple[int, ...]
    gaussians: tuple[Gaussian | None, ...]  # Of each class.
    mean: Floats
    spread: Floats

    @property
    def extent(self) -> Extent:
        return frame_around([Gaussian(self.mean, np.diag(self.spread / 2) ** 2), *self.gaussians])


def summarise_plane(plane: Plane) -> PlaneSummary:
    X, y = plane.data.train.X, plane.data.train.y
    gaussians = class_gaussians(X, y, range(len(plane.class_ids)))
    return PlaneSummary(
        plane.names, plane.classes, plane.class_ids, gaussians, X.mean(axis=0), plane.spread
    )


def class_gaussians(points: Floats, y: Array, labels: Sequence[int]) -> tuple[Gaussian | None, ...]:
    return tuple(Gaussian.of(points[y == label]) for label in labels)


def frame_around(gaussians: Sequence[Gaussian | None]) -> Extent:
    """Axis limits that hold the Gaussians. Limits that fit the rows would reveal outliers."""
    ends = [c.mean + side * _REACH * c.spread for c in gaussians if c for side in (-1, 1)]
    low, high = np.min(ends, axis=0), np.max(ends, axis=0)
    room = np.where(high > low, 0, 1)
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return left, right, bottom, top


def reframed(plane: Plane) -> Plane:
    """The plane with the frame of its summary, so that both have the same grid."""
    return replace(plane, frame=summarise_plane(plane).extent)


def smooth_regions(plane: Plane, spec: EstimatorSpec) -> Ints:
    """A model's decision regions, without the islands and bumps that single rows cause."""
    from scipy import ndimage

    plane = reframed(plane)
    found, train = regions(plane, spec), plane.data.train
    left, right, bottom, top = plane.extent
    shares = ((train.X - [left, bottom]) / [right - left, top - bottom]).clip(0, 1)
    across, up = np.rint(shares * np.subtract(GRID, 1)).astype(int).T
    labels, lonely = np.unique(found), np.zeros(found.shape, dtype=bool)
    for label in labels:
        patches, count = ndimage.label(found == label)
        rows = np.bincount(patches[up, across][train.y == label], minlength=count + 1)
        lonely |= (patches > 0) & ((rows > 0) & (rows < MIN_PUBLIC_ROWS))[patches]
    if lonely.all():
        return np.full_like(found, np.bincount(found.ravel()).argmax())
    _, nearest = ndimage.distance_transform_edt(lonely, return_indices=True)
    found = found[tuple(nearest)]
    votes = [ndimage.gaussian_filter(1.0 * (found == label), _BLUR) for label in labels]
    return np.asarray(labels[np.argmax(votes, axis=0)])


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** np.floor(np.log10(least))
    return float(next(power * each for each in (1, 2, 5, 10) if power * each >= least))


def round_edges(values: Floats, bins: int, through: float | None = None) -> Floats:
    """The edges of at most about so many bins of a round width, over the bulk of the values."""
    low, high = _bulk(values)
    if through is not None:
        low, high = min(low, through), max(high, through)
    step, origin = round_step((high - low or values.std() or 1) / bins), through or 0.0
    if through is None and not (values % 1).any():  # Each bin holds equally many whole numbers.
        step, origin = max(step, 1), -0.5
    first, last = np.floor((low - origin) / step), np.floor((high - origin) / step) + 1
    return np.asarray(
        origin + step * np.arange(min(first, -1) if low == through else first, last + 1)
    )


def pooled_counts(values: Floats, edges: Floats) -> Floats:
    """A histogram in which bins with too few rows are joined, and share their rows evenly."""
    heights = np.zeros(len(edges) - 1)
    if len(values) < MIN_PUBLIC_ROWS or not len(heights):
        return heights
    first, last = np.searchsorted(edges[1:-1], _bulk(values), "right")
    bins = np.searchsorted(edges[1:-1], values, "right").clip(first, last) - first
    rows = np.bincount(bins, minlength=last - first + 1).tolist()
    widths = [1] * len(rows)
    while min(rows) < MIN_PUBLIC_ROWS:
        at = rows.index(min(rows))
        if at == len(rows) - 1 or (at and rows[at - 1] < rows[at + 1]):
            at -= 1
        for each in rows, widths:
            each[at : at + 2] = [each[at] + each[at + 1]]
    heights[first : last + 1] = np.repeat(np.divide(rows, widths), widths)
    return heights


def pooled_beside(values: Floats, above: Array, edges: Floats, cut: float) -> Floats:
    """`pooled_counts` on each side of the edge `cut`. `above` marks the values beyond it."""
    at = int(np.abs(edges - cut).argmin())
    sides = (values[~above], edges[: at + 1]), (values[above], edges[at:])
    return np.concatenate([pooled_counts(*side) for side in sides])


def _bulk(values: Floats) -> tuple[float, float]:
    """A range for nearly all values, which does not depend on where the outermost lie."""
    ordered, outer = np.sort(values), min(max(2, len(values) // 10), (len(values) - 1) // 2)
    low, high = ordered[outer], ordered[-1 - outer]
    low, high = low - 0.3 * (high - low), high + 0.3 * (high - low)
    return float(max(low, 0) if ordered[0] >= 0 else low), float(high)
