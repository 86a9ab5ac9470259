"""Precision-recall and ROC curves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from vaultgen.figures.theme import MUTED
from vaultgen.training.scores import Curve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

_UNIT = (-0.02, 1.02)


@dataclass(frozen=True)
class NamedCurve:
    name: str
    curve: Curve
    style: dict[str, Any]  # From `series_style`, or a class's colour.


def pr_line(axes: Axes, curve: Curve, **style: Any) -> Line2D:
    # Steps, as average precision counts them: a straight line between points would flatter.
    recall, precision = np.r_[0, curve.recall], np.r_[curve.precision[0], curve.precision]
    return axes.plot(recall, precision, drawstyle="steps-pre", **style)[0]


def roc_line(axes: Axes, curve: Curve, **style: Any) -> Line2D:
    return axes.plot(np.r_[0, curve.false_positive_rate], np.r_[0, curve.recall], **style)[0]


def pr_frame(axes: Axes, prevalence: float | None) -> None:
    """Labels the axes, and marks what guessing gives."""
    if prevalence is not None:
        axes.axhline(prevalence, color=MUTED, linewidth=1, linestyle=":")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=_UNIT, ylim=_UNIT)
    axes.grid()


def roc_frame(axes: Axes) -> Line2D:
    """Labels the axes, and marks what guessing gives."""
    axes.set(
        xlabel="False positive rate", ylabel="True positive rate (recall)", xlim=_UNIT, ylim=_UNIT
    )
    axes.grid()
    return axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle=":")[0]
