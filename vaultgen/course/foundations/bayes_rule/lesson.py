from vaultgen.course.examples.wines import wines
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.theme import REST, class_colour

from .compute import BAROLO, RICH, clue_counts
from .figures import by_prior, clue_areas

RARE = 0.01


async def teach(context: Context) -> Draft:
    example = await wines(context)
    counts = await context.run(clue_counts, example.plane)
    rich = counts.tp + counts.fp
    prior, likelihood = n(counts.positives) / counts.rows, n(counts.tp) / counts.positives
    otherwise = n(counts.fp) / counts.negatives
    evidence = likelihood * prior + otherwise * (n(counts.negatives) / counts.rows)
    joint = likelihood * RARE
    rare = joint / (joint + otherwise * (1 - RARE))
    terms = {
        "prior": prior,
        "likelihood": likelihood,
        "otherwise": otherwise,
        "evidence": evidence,
        "posterior": likelihood * prior / (n(rich) / counts.rows),
        "counted": n(counts.tp) / rich,
        "rare": rare,
    }
    values = {
        "cut": RICH,
        "counts": counts,
        "rich": rich,
        "poor": counts.tn + counts.fn,
        "rare_prior": RARE,
        "sums": {name: worked(term, 2) for name, term in terms.items()},
        "shares": {name: term.value for name, term in terms.items()},
    }
    live = {
        "kind": "prior",
        "classes": [example.plane.classes[BAROLO], "other wines"],
        "colours": [class_colour(BAROLO), REST],
        "likelihoods": [likelihood.value, otherwise.value],
        "priors": {"Our cellar": prior.value, "The supermarket": RARE},
    }
    figures = {
        "bayes-areas": plot(clue_areas, example.plane, counts).of(example.about),
        "posterior-by-prior": public_plot(by_prior, counts, interactive=live),
    }
    return Draft(values, figures)


LESSON = Lesson(
    "Bayes Rule", "Foundations", teach, card=(2, 2), edges_in={"The Dataset": "gives counts to"}
)
