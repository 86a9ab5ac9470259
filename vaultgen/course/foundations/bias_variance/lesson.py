from collections.abc import Sequence

from vaultgen.course.examples.moons import Synthetic
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked

from . import compute
from .figures import error_parts, learning_curves, refits

# For the pencil: the true chance at one temperature, and four gardeners' estimates of it.
CHANCE, STIFF_GUESSES, JUMPY_GUESSES = 0.8, (0.5, 0.6, 0.5, 0.6), (1.0, 0.4, 1.0, 0.8)


async def teach(context: Context) -> Draft:
    found = await context.run(compute.gardens)
    values = {
        "garden": compute,
        "parts": found.parts,
        "chance": CHANCE,
        "stiff": _by_hand(STIFF_GUESSES),
        "jumpy": _by_hand(JUMPY_GUESSES),
        "irreducible": worked(n(CHANCE) * (n(1) - CHANCE), 2),
    }
    seeds = Synthetic("seeds")
    figures = {
        "refitted-many-times": public_plot(refits, found).of(seeds),
        "bias-and-variance": public_plot(error_parts, found).of(seeds),
        "stiff-and-jumpy-learning": public_plot(learning_curves, found).of(seeds),
    }
    return Draft(values, figures)


def _by_hand(guesses: Sequence[float]) -> dict[str, object]:
    mean = sum(guesses) / len(guesses)
    misses = (n(round(abs(each - mean), 2)) ** 2 for each in guesses)
    return {
        "guesses": guesses,
        "mean": mean,
        "bias": worked((n(round(mean, 2)) - CHANCE) ** 2),
        "variance": worked(total(misses) / len(guesses)),
    }


LESSON = Lesson(
    "Bias and Variance",
    "Foundations",
    teach,
    card=(3, 1),
    edges_in={"Cross-Validation": "exposes"},
)
