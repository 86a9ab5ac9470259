from collections.abc import Sequence

from vaultgen.evaluation.metrics.scores import Curve
from vaultgen.plots.curves import pr_frame, pr_line, roc_frame, roc_line
from vaultgen.plots.theme import Figure, legend, panels, series_style


def rarer(figure: Figure, curves: Sequence[Curve], one_in: Sequence[int]) -> None:
    left, right = panels(figure, 3.8, 2)
    handles = []
    for at, curve in enumerate(curves):
        colour = series_style(at)["color"]
        # The ROC curves coincide, so each is drawn thinner than the one beneath it.
        roc_line(left, curve, color=colour, linewidth=1.2 + 2.2 * (len(curves) - 1 - at))
        handles.append(pr_line(right, curve, **series_style(at)))
    roc_frame(left)
    pr_frame(right, None)
    left.set_title("ROC")
    right.set_title("Precision-recall")
    legend(figure, handles, [f"1 positive in {each:,}" for each in one_in])
