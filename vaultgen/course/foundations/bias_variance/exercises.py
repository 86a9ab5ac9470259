"""Reading learning curves, and what averaging cures."""

from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n
from vaultgen.plots.theme import ACCENT, CONTRAST, Figure, legend, panels

_SIZES = [100, 200, 400, 800, 1600]
_Curves = tuple[list[int], list[int]]  # Accuracy in percent: on training samples, and on new ones.


def _learning(figure: Figure, models: list[_Curves]) -> None:
    both = panels(figure, 3.3, columns=2, sharey=True)
    for axes, name, (training, new) in zip(both, "AB", models, strict=True):
        lines = axes.plot(training, color=CONTRAST, marker="s", linestyle="--")
        lines += axes.plot(new, color=ACCENT, marker="o")
        axes.set_xticks(range(len(_SIZES)), [f"{size:,}" for size in _SIZES])
        axes.set(title=f"Model {name}", xlabel="Training samples", ylim=(43, 102))
        axes.set_yticks(range(45, 101, 5), [f"{tick / 100:.2f}" for tick in range(45, 101, 5)])
        axes.tick_params(labelleft=True)
        axes.grid()
    both[0].set_ylabel("Accuracy")
    legend(figure, lines, ["On its training samples", "On new samples"])


@exercise("from a figure", a="gap of A; gap of B", c="samples")
def two_learning_curves(dice: Random) -> Problem | None:
    level = dice.choice([65, 70, 75])
    stiff = (
        [level + 10, level + 5, level, level, level],
        [level - 5, level - 5, level, level, level],
    )
    rising = sorted(dice.sample(range(50, 91, 5), 5))
    jumpy = [100, 100, 100, 100, dice.choice([95, 100])], rising
    ahead = [new > old for new, old in zip(rising, stiff[1], strict=True)]
    if not distinct(rising[0], stiff[1][0]) or ahead[0] or ahead != sorted(ahead) or not ahead[-1]:
        return None
    names = dice.sample("AB", 2)
    models = [stiff, jumpy] if names[0] == "A" else [jumpy, stiff]
    at = ahead.index(True)
    return Problem(
        {},
        {
            "a": tuple(n(training[-1] / 100) - new[-1] / 100 for training, new in models),
            "c": _SIZES[at],
        },
        {"stiff": names[0], "jumpy": names[1], "scores": [rising[at] / 100, stiff[1][at] / 100]},
        public_plot(_learning, models),
    )


@exercise("to prove", c="error of one fit; error of the average", d="limit")
def averaging_fits(dice: Random) -> Problem | None:
    chance, off = dice.randint(3, 7) / 10, dice.choice([-0.1, 0.1, 0.2])
    variance, models = dice.choice([0.04, 0.05, 0.06, 0.08]), dice.choice([4, 5, 10])
    mean = round(chance + off, 1)
    if not 0.3 <= mean <= 0.7:
        return None
    bias, irreducible = (n(mean) - chance) ** 2, n(chance) * (n(1) - chance)
    return Problem(
        {"chance": chance, "mean": mean, "variance": variance, "models": models},
        {
            "c": (
                n(bias.value) + variance + irreducible.value,
                n(bias.value) + n(variance) / models + irreducible.value,
            ),
            "d": n(bias.value) + irreducible.value,
        },
        {"bias": bias, "irreducible": irreducible},
    )
