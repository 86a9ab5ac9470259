"""Plots that hold no single row, and take the place of others."""

from collections.abc import Sequence

from vaultgen.arrays import Ints
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.aggregates import smooth_regions, summarise_plane
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.jobs.run import Runner
from vaultgen.jobs.scheduler import Crashed
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.note import Plot, public_plot
from vaultgen.plots.boundaries import boundaries
from vaultgen.plots.placeholder import no_result

# Overwrites a figure of a fit that has failed, so that no embed of it shows old scores.
NO_RESULT = public_plot(no_result)
POOLED_BINS = 24


async def public_regions(
    run: Runner, plane: Plane, models: Sequence[tuple[str, EstimatorSpec | None]]
) -> Plot:
    """The public version of `boundaries`: smoothed regions, and Gaussians for the points.

    A model without a spec gets no regions. That is for one whose regions trace single rows.
    """
    maps = await in_order(*(_regions(run, plane, spec) for _, spec in models))
    titled = [(title, each) for (title, _), each in zip(models, maps, strict=True)]
    return public_plot(boundaries, summarise_plane(plane), titled)


async def _regions(run: Runner, plane: Plane, spec: EstimatorSpec | None) -> Ints | None:
    try:
        return await run(smooth_regions, plane, spec) if spec else None
    except (FitFailed, Crashed):  # A model may refuse the points of another frame.
        return None
