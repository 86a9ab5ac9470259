from vaultgen.arrays import Bools
from vaultgen.evaluation.metrics.metric import Metric, mean_of
from vaultgen.evaluation.uncertainty.intervals import Difference, estimates, over_blind
from vaultgen.evaluation.uncertainty.resampling import Design


def lead_over_dummy(design: Design, answers: Bools, idle: Bools) -> Difference:
    """In accuracy."""
    right = [mean_of(each == design.truth) for each in (answers, idle)]
    own, dummy = estimates(design, Metric("accuracy"), right)
    return over_blind(own, dummy)
