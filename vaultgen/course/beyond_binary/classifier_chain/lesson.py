import numpy as np

from vaultgen.evaluation.core import Study
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot, summary
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .compute import BARS, DISPLAYS, chain_bars
from .figures import displays, wiring

SCRAWL = {3: 0.4, 4: 0.3, 7: 0.3}  # The chance that it is each digit.


async def teach(study: Study) -> Draft:
    # On larger images the fourteen fits of each fold would take many seconds.
    material = await study.own_or_digits(study.about.built_in == "digits")
    result = await study.run(chain_bars, material.data, seconds=0.6)
    patterns = DISPLAYS[list(SCRAWL)]
    chances = np.array(list(SCRAWL.values())) @ patterns
    top = chances[0]
    values = {
        **material._asdict(),
        "result": result,
        "bars": BARS,
        "scrawl": SCRAWL,
        "displays": DISPLAYS.astype(int).tolist(),
        "chances": chances.tolist(),
        "lit_alone": (chances > 0.5).tolist(),
        "bottom_given_top": worked(n(SCRAWL[3]) / top, 2),
    }
    shown = result.images, material.data.white, DISPLAYS[result.digits], result.lit
    figures = {
        "chain-wiring": summary(wiring, BARS[:3]),
        "chain-mistakes": plot(displays, *shown).of(material.about),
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
