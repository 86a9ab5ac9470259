import numpy as np

from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .compute import BARS, DISPLAYS, chain_bars
from .figures import displays, wiring

SCRAWL = {3: 0.4, 4: 0.3, 7: 0.3}  # The chance that it is each digit.


async def teach(context: Context) -> Draft:
    # On larger images the fourteen fits of each fold would take many seconds.
    digits = await data_or_digits(context, context.about.built_in == "digits")
    result = await context.run(chain_bars, digits.data, seconds=0.6)
    patterns = DISPLAYS[list(SCRAWL)]
    chances = np.array(list(SCRAWL.values())) @ patterns
    top = chances[0]
    values = {
        **digits._asdict(),
        "result": result,
        "bars": BARS,
        "scrawl": SCRAWL,
        "displays": DISPLAYS.astype(int).tolist(),
        "chances": chances.tolist(),
        "lit_alone": (chances > 0.5).tolist(),
        "bottom_given_top": worked(n(SCRAWL[3]) / top, 2),
    }
    shown = result.images, digits.data.max_pixel, DISPLAYS[result.digits], result.lit
    figures = {
        "chain-wiring": public_plot(wiring, BARS[:3]),
        "chain-mistakes": plot(displays, *shown).of(digits.about),
    }
    results = {
        "subset accuracy of the chain": rate(result.chain.subset_accuracy),
        "subset accuracy of independent classifiers": rate(result.independent.subset_accuracy),
    }
    return Draft(values, figures, results)


LESSON = Lesson(
    "Classifier Chain",
    "Beyond Binary",
    teach,
    card=(0, 1),
    edges_in={"Multilabel Classification": "labels inform labels"},
)
