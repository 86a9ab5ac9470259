"""Thresholds along a line of scores."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n
from vaultgen.plots.theme import REST, Figure, class_colour, panels

_TOP = 15


def _strip(figure: Figure, negatives: list[int], positives: list[int]) -> None:
    (axes,) = panels(figure, 1.8)
    axes.scatter(negatives, [0] * len(negatives), s=80, color=REST)
    axes.scatter(positives, [1] * len(positives), s=80, color=class_colour(0), marker="s")
    axes.set(xticks=range(_TOP + 1), xlim=(0, _TOP + 0.5), ylim=(-0.6, 1.6), xlabel="Score")
    axes.set_yticks([0, 1], ["Negatives", "Positives"])
    axes.grid(axis="x")


@exercise("from a figure", a="precision; recall", b="precision; recall", c="threshold; precision")
def moving_threshold(dice: Random) -> Problem | None:
    positives = sorted(dice.sample(range(5, _TOP + 1), 5))
    negatives = sorted(dice.sample([s for s in range(1, _TOP - 1) if s not in positives], 7))
    low = dice.choice(positives[1:-1])
    tp, fp = (sum(score >= low for score in scores) for scores in (positives, negatives))
    alarms = sum(score >= positives[0] for score in negatives)
    if not fp or low + 1 not in negatives + positives or positives[-1] < negatives[-1]:
        return None
    return Problem(
        {"low": low, "high": low + 1},
        {
            "a": (n(tp) / (n(tp) + fp), n(tp) / 5),
            "b": (n(tp - 1) / (n(tp - 1) + fp), n(tp - 1) / 5),
            "c": (positives[0], n(5) / (n(5) + alarms)),
        },
        {"tp": tp, "fp": fp, "alarms": alarms},
        public_plot(_strip, negatives, positives),
    )
