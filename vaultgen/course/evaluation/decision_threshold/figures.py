"""A classifier's scores, and what a threshold makes of them."""

from vaultgen.course.examples.figures.tradeoff import score_axis
from vaultgen.evaluation.thresholds.sweep import Point, ScoreSpread
from vaultgen.plots import theme
from vaultgen.plots.theme import MUTED, Figure


def distributions(
    figure: Figure,
    spread: ScoreSpread,
    own: Point,
    names: tuple[str, str],
    colours: tuple[str, str],
    score_name: str,
    own_name: str,
) -> None:
    """Positives above the axis and negatives below, so the threshold cuts out the four cells."""
    (axes,) = theme.panels(figure, 3.7)
    below = axes.stairs(-spread.negatives, spread.edges, fill=True, color=colours[0], alpha=0.85)
    above = axes.stairs(spread.positives, spread.edges, fill=True, color=colours[1], alpha=0.85)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    line = score_axis(axes, spread.edges, own, score_name.capitalize())
    room = 0.16 * (spread.positives.max() + spread.negatives.max()) or 1
    axes.set_ylim(-spread.negatives.max() - room, spread.positives.max() + room)
    corners = (("TN", 0, 0), ("FP", 1, 0), ("FN", 0, 1), ("TP", 1, 1))
    for count, (cell, yes, top) in zip(own.counts, corners, strict=True):
        axes.annotate(
            f"{cell} {count:,}",
            (own.threshold, 0.95 if top else 0.05),
            (8 if yes else -8, 0),
            xycoords=axes.get_xaxis_transform(),
            textcoords="offset points",
            ha="left" if yes else "right",
            va="center",
            weight="bold",
        )
    axes.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    axes.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    axes.set_ylabel("Share of its own class")
    labels = [f"really {names[1]}", f"really {names[0]}", f"{own_name} threshold"]
    theme.legend(figure, [above, below, line], labels)
