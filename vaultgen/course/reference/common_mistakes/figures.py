"""Features that are independent in each class, and correlated over all."""

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots.boundaries import name_axes, scatter
from vaultgen.plots.gaussians import ellipse
from vaultgen.plots.theme import INK, Figure, class_colour, legend, panels


def upright_and_tilted(figure: Figure, plane: Plane, correlation: float) -> None:
    """The ellipse that naive Bayes fits to each class, and that of all its classes together."""
    (axes,) = panels(figure, 3.7)
    X, y = plane.data.train.X, plane.data.train.y
    handles, centre = scatter(axes, plane, size=4.5, alpha=0.55), X.mean(axis=0)
    for at, class_id in enumerate(plane.class_ids):
        own, colour = X[y == at], class_colour(class_id)
        outline = ellipse(own.mean(axis=0), 2 * own.std(axis=0), 0)
        axes.fill(*outline, facecolor=colour, edgecolor="none", alpha=0.1)
        axes.plot(*outline, color=colour, linewidth=1.6)
    handles += axes.plot(
        *ellipse(centre, 2 * plane.spread, correlation), "--", color=INK, linewidth=1.4
    )
    axes.autoscale()
    name_axes(axes, plane)
    axes.locator_params(nbins=5)
    legend(figure, handles, [*plane.classes, "all classes"])
