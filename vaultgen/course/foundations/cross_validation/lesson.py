import numpy as np

from vaultgen.course.examples.wines import fixed_source, wines
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked
from vaultgen.plots.boundaries import boundaries

from . import compute
from .figures import each_round, lottery, seen_and_held, turns, ways_to_deal
from .formulas import pooled_accuracy

PAIR = ("alcohol", "malic acid")  # The classes overlap, so a deep tree has accidents to learn.
HEALTHY, ILL = (88, 90), (3, 10)  # For the pencil: so many right, of so many.
UNEQUAL = (81, 90), (5, 10)  # Likewise, in a large fold and a small one.


async def teach(context: Context) -> Draft:
    leaking, example = context.run(compute.leakage), await wines(context, PAIR)
    plane = example.plane
    fitting, dealing = context.run(compute.whole_fits, plane), context.run(compute.rounds, plane)
    growing, shuffling = (
        context.run(compute.depth_curve, plane),
        context.run(compute.reshuffles, plane),
    )
    trees, rounds, curve, shuffles = await fitting, await dealing, await growing, await shuffling

    digits, best = await fixed_source(context, "digits"), compute.DEPTHS[curve.held.argmax()]
    writers = await context.run(compute.known_and_new_writers, digits.data)
    tested, examined = await context.run(compute.right_in_test, plane, best), len(digits.data.train)
    runner_up, top = np.sort(curve.held)[-2:]

    right, held = [each.right for each in rounds], [len(each.held) for each in rounds]
    values = {
        "example": example,
        "setup": compute,
        "trees": trees,
        "rounds": rounds,
        "accuracy": pooled_accuracy(right, held),
        "pooled": worked(total(right) / total(held)),
        "mean": worked(total(n(r) / h for r, h in zip(right, held, strict=True)) / len(held)),
        "unequal": UNEQUAL,
        "unequal_pooled": worked(total(r for r, _ in UNEQUAL) / total(h for _, h in UNEQUAL), 2),
        "unequal_mean": worked(total(n(r) / h for r, h in UNEQUAL) / len(UNEQUAL), 2),
        "curve": curve,
        "best_depth": best,
        "lead": round((top - runner_up) * sum(held)),
        "tested": tested,
        "test_accuracy": tested / len(plane.data.test),
        "digits": digits,
        "writers": [(wrong, 1 - wrong / examined) for wrong in writers],
        "shuffles": shuffles,
        "leak": await leaking,
        "healthy": HEALTHY,
        "ill": ILL,
        "plain": worked((n(HEALTHY[0]) + ILL[0]) / (HEALTHY[1] + ILL[1]), 2),
        "balanced": worked((n(HEALTHY[0]) / HEALTHY[1] + n(ILL[0]) / ILL[1]) / 2, 2),
    }
    titled = [
        (f"Depth {depth}: {tree.accuracy:.0%} right", tree.regions)
        for depth, tree in zip(compute.DRAWN_DEPTHS, trees, strict=True)
    ]
    figures = {
        "underfit-and-overfit": plot(boundaries, plane, titled).of(example.about),
        "fold-rounds": public_plot(turns, np.array(held), len(plane.data.test)),
        "each-round": plot(each_round, plane, rounds).of(example.about),
        "one-split-or-five": public_plot(lottery, shuffles),
        "seen-and-held-out": public_plot(seen_and_held, compute.DEPTHS, curve),
        "ways-to-deal-folds": public_plot(ways_to_deal),
    }
    verdicts = {"folds": context.about.split, "few_folds": len(context.data.folds) < compute.FOLDS}
    return Draft(values, figures, verdicts=verdicts)


LESSON = Lesson(
    "Cross-Validation", "Foundations", teach, card=(3, 0), edges_in={"The Dataset": "is split by"}
)
