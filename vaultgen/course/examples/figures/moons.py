"""How several models divide the two moons, drawn for the shape of the border."""

from collections.abc import Sequence

from vaultgen.arrays import Ints
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots.boundaries import scatter, shade
from vaultgen.plots.theme import INK, Figure, legend, panels


def moon_maps(figure: Figure, plane: Plane, models: Sequence[tuple[str, Ints]]) -> None:
    columns, height = (3, 2.7) if len(models) == 3 else (2, 5)
    grid = panels(figure, height, columns, len(models) // columns)
    for axes, (title, regions) in zip(grid, models, strict=True):
        shade(axes, plane, regions)
        for region in axes.patches:
            region.set(edgecolor=INK, linewidth=0.6)
        handles = scatter(axes, plane, size=2.2)
        axes.set(title=title, xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
    legend(figure, handles, plane.classes)
