from typing import Literal

from vaultgen.course.examples.bells import Bells

from .compute import SURE, Assumptions, Confidence


def evidence(bells: Bells) -> Literal["agrees", "prior decides", "disagrees"]:
    first, second = bells.likelihoods.argmax(axis=0)
    if first != second:
        return "disagrees"
    return "agrees" if first == bells.posteriors.argmax() else "prior decides"


def independence(found: Assumptions) -> Literal["false", "mildly false", "untold", "no fault"]:
    if found.beyond_chance:
        return "false" if found.echoed else "mildly false"
    return "untold" if found.echoed else "no fault"


def overconfident(answers: Confidence) -> bool:
    """More mistakes than honest probabilities would give, by three standard deviations."""
    expected = (1 - SURE) * answers.sure
    return bool(answers.sure_but_wrong > expected + 3 * expected**0.5 + 1)
