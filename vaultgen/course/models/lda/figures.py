"""Fisher's ratio by angle, and LDA beside QDA and beside PCA."""

from collections.abc import Sequence

from vaultgen.course.examples.fisher import ANGLES, Views
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import name_axes, scatter, shade
from vaultgen.plots.gaussians import contours
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, THIRD, Figure

from .compute import DIGITS, Clouds, Reduction


def ratio_by_angle(figure: Figure, views: Views) -> None:
    (axes,) = theme.panels(figure, 2.7)
    axes.plot(ANGLES, views.ratios, color=INK, linewidth=1.5)
    marks = (views.best, "o", ACCENT), (views.joining, "s", CONTRAST), (views.widest, "D", THIRD)
    handles = [
        axes.plot(axis.angle, axis.ratio, marker, color=colour, ms=8, clip_on=False)[0]
        for axis, marker, colour in marks
    ]
    axes.set(xlabel="Angle of the axis, in degrees", ylabel="Fisher's ratio J")
    axes.set(xlim=(-90, 90), xticks=range(-90, 91, 45), ylim=(0, 1.1 * views.best.ratio))
    axes.locator_params(axis="y", nbins=4)
    theme.legend(figure, handles, ["Fisher's axis", "from centre to centre", "PCA's axis"])


def beside_qda(figure: Figure, plane: Plane, models: Sequence[Clouds]) -> None:
    grid = theme.panels(figure, 3.5, 2)
    titles = "LDA: one shape for all", "QDA: a shape for each"
    for axes, title, (gaussians, regions) in zip(grid, titles, models, strict=True):
        shade(axes, plane, regions)
        for class_id, gaussian in zip(plane.class_ids, gaussians, strict=True):
            contours(axes, gaussian, theme.class_colour(class_id))
        handles = scatter(axes, plane, size=2.6)
        name_axes(axes, plane)
        axes.set_title(title)
    theme.legend(figure, handles, plane.classes)


def beside_pca(figure: Figure, reductions: Sequence[Reduction]) -> None:
    grid = theme.panels(figure, 3.5, 2)
    for axes, name, (y, points, _) in zip(grid, ("LDA", "PCA"), reductions, strict=True):
        handles = []
        for digit in DIGITS:
            colour, marker = theme.class_colour(digit), theme.class_marker(digit)
            handles += axes.plot(*points[y == digit].T, marker, color=colour, ms=5, mew=0)
        axes.set(title=name, xlabel=f"{name}'s first axis", ylabel=f"{name}'s second axis")
        axes.locator_params(nbins=4)
    theme.legend(figure, handles, [str(digit) for digit in DIGITS])
