from vaultgen.arrays import Bools
from vaultgen.evaluation.metrics.metric import Metric, mean_of
from vaultgen.evaluation.uncertainty.intervals import Difference, contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def lead_over_dummy(design: SamplingDesign, answers: Bools, idle: Bools) -> Difference:
    """In accuracy."""
    right = [mean_of(each == design.truth) for each in (answers, idle)]
    own, dummy = estimates(design, Metric("accuracy"), right)
    return contrast(own, dummy)
