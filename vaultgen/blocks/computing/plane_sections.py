"""What is drawn on two of a block's features: decision boundaries and distances."""

from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.blocks.computing.subject import Picture, Section
from vaultgen.blocks.computing.trained import Trained
from vaultgen.course.examples import distances as metrics
from vaultgen.course.examples.figures.distances import neighbour_balls, paths
from vaultgen.errors import InputError
from vaultgen.evaluation.inspection.plane import PLANE_ROWS, Plane, choose_plane, regions
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.formats import num, series, show
from vaultgen.notes.note import plot
from vaultgen.notes.public_plots import public_regions
from vaultgen.plots.boundaries import boundaries

_MOST_CLASSES = 12
_FEWEST_POINTS = 6  # A query needs five neighbours, and one more that is not.


async def boundary(trained: Trained) -> Section:
    whole, shown = await planes(trained, "boundary")
    specs = [result.model.spec for result in await trained.results()]
    titles = trained.titles if len(specs) > 1 else [""]
    maps = await in_order(*(trained.run(regions, whole, spec) for spec in specs))
    figure = plot(boundaries, shown, list(zip(titles, maps, strict=True))).if_private(
        public_regions, trained.run, shown, list(zip(titles, specs, strict=True))
    )
    points, rows = len(shown.data.train), len(whole.data.train)
    caption = (
        "Each colour is where the model answers with that class. The marks are "
        f"{f'{points:,} of ' * (points < rows)}the {trained.rows(rows, 'training')}."
    )
    if len(trained.data.features) > 2:
        caption += f" For this picture it learned from {series(shown.names)} alone."
    return [Picture("boundary", figure, "Decision boundary", caption)]


async def distances(trained: Trained) -> Section:
    plane, ends, gaps = await two_points(trained)
    around = await trained.run(metrics.contested, plane)
    apart = (
        f"They lie {num(gaps[0])} standard deviations apart in {show(plane.names[0])}, and "
        f"{num(gaps[1])} in {show(plane.names[1])}. "
    )
    routes = (
        f"Two of the {trained.about.sample}s, a and b. {apart * (not trained.private)}"
        "Manhattan adds the two gaps, Euclidean takes the straight line, and Chebyshev keeps only "
        "the wider gap."
    )
    near = (
        f"The {len(around.balls[0].rows)} nearest neighbours of one new point, by each distance, "
        "and their vote. Each outline joins the places that are equally far from the star."
    )
    return [
        Picture("distances", plot(paths, plane, ends, gaps), "Three distances", routes),
        Picture("neighbours", plot(neighbour_balls, plane, around), "Nearest neighbours", near),
    ]


async def two_points(trained: Trained) -> tuple[Plane, Floats, Floats]:
    """Two rows of the plane, and their gap along each feature in standard deviations."""
    _, plane = await planes(trained, "distances")
    ends = await trained.run(metrics.pair, plane)
    return plane, ends, (np.abs(ends[0] - ends[1]) / plane.spread).round(2)


async def planes(trained: Trained, kind: str) -> tuple[Plane, Plane]:
    """All training rows on two features, to fit on, and a sample of them without gaps, to draw."""
    data = trained.data
    pair = data if len(data.features) == 2 else data.select(await _two_columns(trained, kind))
    complete = pair.keep(np.flatnonzero(~np.isnan(pair.train.X).any(axis=1))).sample(PLANE_ROWS)
    for feature, values in zip(pair.features, complete.train.X.T, strict=True):
        if not feature.numeric or len(values) < _FEWEST_POINTS or not np.ptp(values):
            raise InputError(
                f"`{kind}` draws two features as axes, so each must be a number that varies, "
                f"which `{feature.name}` is not. Name two others in `features`."
            )
    if len(data.labels) > _MOST_CLASSES:
        raise InputError(
            f"`{kind}` can tell {_MOST_CLASSES} classes apart. Name one in `positive`."
        )
    shown = Plane(complete, tuple(range(len(data.labels))), len(data.train), len(data.labels))
    return replace(shown, data=pair, frame=shown.extent), shown


async def _two_columns(trained: Trained, kind: str) -> list[int]:
    """The pair that the course would draw or, of a small table, the first two numbers."""
    features = trained.data.features
    columns = [at for at, feature in enumerate(features) if feature.numeric]
    if trained.data.images or len(columns) < 2:
        raise InputError(
            f"`{kind}` needs two features that are numbers. Name them in `features`, or try "
            "`data: iris` or `data: moons`."
        )
    chosen = await trained.run(choose_plane, trained.data)
    return [features.index(each) for each in chosen.data.features] if chosen else columns[:2]
