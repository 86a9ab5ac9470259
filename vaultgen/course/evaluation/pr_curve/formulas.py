import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


@formula(
    "Average precision",
    r"AP = \sum_{j} (R_j - R_{j-1}) \, P_j",
    "$P_j$ and $R_j$ are the precision and the recall at the $j$-th threshold, counting from the "
    "strictest, and recall starts from $R_0 = 0$",
)
def average_precision(precision: Floats, recall: Floats) -> float:
    return float(np.diff(recall, prepend=0) @ precision)
