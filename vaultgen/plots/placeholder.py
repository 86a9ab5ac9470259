"""The figure that says why there is nothing to draw."""

from vaultgen.plots.theme import MUTED, WIDTH, Figure


def no_result(figure: Figure, message: str = "No result: the fit failed") -> None:
    figure.set_size_inches(WIDTH, 0.45)
    figure.text(0.5, 0.5, message, ha="center", va="center", color=MUTED)
