"""From a ranking to its ROC curve, and back."""

from itertools import accumulate
from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n, total
from vaultgen.plots.theme import ACCENT, MUTED, Figure, panels


def _staircase(figure: Figure, ranked: list[int]) -> None:
    (axes,) = panels(figure, 3.6)
    up, across = sum(ranked), len(ranked) - sum(ranked)
    x = [0, *(steps / across for steps in accumulate(1 - label for label in ranked))]
    y = [0, *(steps / up for steps in accumulate(ranked))]
    axes.plot([0, 1], [0, 1], color=MUTED, linestyle=":", linewidth=1)
    axes.plot(x, y, color=ACCENT, marker="o", clip_on=False)
    axes.set(xticks=sorted(set(x)), yticks=sorted(set(y)), aspect="equal")
    axes.set(xlabel="False positive rate", ylabel="True positive rate")
    axes.grid()


def _above_each_negative(ranked: list[int]) -> list[int]:
    return [sum(ranked[:at]) for at, label in enumerate(ranked) if not label]


@exercise("by hand", a="TPR; FPR", c="share of pairs")
def draw_the_roc(dice: Random) -> Problem | None:
    ranked = dice.sample([1] * 4 + [0] * 5, 9)
    scores = [each / 20 for each in sorted(dice.sample(range(1, 20), 9), reverse=True)]
    above, called = _above_each_negative(ranked), dice.randint(4, 6)
    tp = sum(ranked[:called])
    if not 13 <= sum(above) <= 18 or tp in (called, 4):
        return None
    return Problem(
        {"scores": scores, "ranked": ranked, "threshold": scores[called - 1]},
        {"a": (n(tp) / 4, n(called - tp) / 5), "c": total(above) / (n(4) * 5)},
        {"tp": tp, "fp": called - tp, "above": above},
        solved_figure=public_plot(_staircase, ranked),
    )


@exercise("from a figure", a="recall", b="area", c="precision")
def read_the_roc(dice: Random) -> Problem | None:
    ranked = dice.sample([1] * 5 + [0] * 5, 10)
    above, allowed = _above_each_negative(ranked), dice.choice([1, 2])
    found = above[allowed]
    if not 16 <= sum(above) <= 21 or found in (5, above[allowed - 1]):
        return None
    positives, negatives = dice.choice([20, 40, 50]), dice.choice([300, 400, 500])
    tp, fp = positives * found // 5, negatives * allowed // 5
    return Problem(
        {"allowed": allowed / 5, "positives": positives, "negatives": negatives},
        {
            "a": found / 5,
            "b": n(0.2) * total(each / 5 for each in above),
            "c": n(tp) / (n(tp) + fp),
        },
        {"tp": n(found / 5) * positives, "fp": n(allowed / 5) * negatives},
        public_plot(_staircase, ranked),
    )
