from vaultgen.arrays import Array, Floats
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, INK, MUTED, REST, Figure, panels


def detector_scores(figure: Figure, scores: Floats, image: Array, white: float) -> None:
    picture, axes = panels(figure, 2.7, 2, width_ratios=[1, 5])
    mosaic(picture, image[None], 1, white)
    picture.set_title("The image")
    colours = [ACCENT if score == scores.max() else REST for score in scores]
    bars = axes.bar(range(len(scores)), scores, 0.7, color=colours)
    labels = [f"{score:z.2f}".replace("-", "−") for score in scores]
    axes.bar_label(bars, labels, size=8.5, padding=2)
    axes.axhline(0, color=INK, linewidth=1)
    axes.text(-0.4, 0.08, "above this line, a detector says yes", color=MUTED, size=8.5)
    axes.set(xlabel="Detector of the digit", ylabel="Score", xticks=range(len(scores)))
    axes.set_ylim(scores.min() - 0.25, max(0, scores.max()) + 0.35)
    axes.locator_params(axis="y", nbins=5)
