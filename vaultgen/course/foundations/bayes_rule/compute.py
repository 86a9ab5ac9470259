"""One yes-or-no observation about the wines, counted against one class."""

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.evaluation.metrics.scores import Counts

BAROLO, FLAVANOIDS, RICH = 0, 0, 2.5  # The class, the plane's feature, and where "rich" begins.


def clue_counts(plane: Plane) -> Counts:
    """As if the clue were a classifier for the class."""
    train = plane.data.train
    return Counts.of(train.y == BAROLO, train.X[:, FLAVANOIDS] > RICH)
