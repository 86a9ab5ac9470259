"""The confusion matrix of two classes, with each cell named."""

from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.theme import ACCENT, CONTRAST, Figure, panels, short

_CELLS = (
    ("True negatives (TN)", "rightly rejected"),
    ("False positives (FP)", "false alarms"),
    ("False negatives (FN)", "missed"),
    ("True positives (TP)", "found"),
)


def four_cells(figure: Figure, counts: Counts, names: tuple[str, str]) -> None:
    from matplotlib.patches import FancyBboxPatch

    (axes,) = panels(figure, 4.0)
    for at, (count, (name, meaning)) in enumerate(zip(counts, _CELLS, strict=True)):
        y, x = divmod(at, 2)
        share = count / (counts.positives if y else counts.negatives)
        tile = FancyBboxPatch(
            (x - 0.485, y - 0.475),
            0.97,
            0.95,
            "round,pad=0,rounding_size=0.03",
            mutation_aspect=1.7,
            facecolor=ACCENT if x == y else CONTRAST,
            alpha=0.06 + 0.46 * share**0.5,
            linewidth=0,
        )
        axes.add_patch(tile)
        axes.text(x, y - 0.29, name, ha="center", va="center", size=10.5)
        axes.text(x, y + 0.02, f"{count:,}", ha="center", va="center", size=25, weight="bold")
        of_row = f"{share:.1%} of the {'positives' if y else 'negatives'}"
        axes.text(x, y + 0.31, f"{meaning}: {of_row}", ha="center", va="center", size=8.5)
    axes.set_xticks([0, 1], [short(name, 30) for name in names], size=10.5)
    axes.set_yticks(
        [0, 1], [short(name, 17) for name in names], size=10.5, rotation=90, va="center"
    )
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="Predicted class", ylabel="True class")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
