"""k-means on a plane, set beside the labels that it never saw."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.inspection.plane import Plane

STARTS = 10


class Clusters(NamedTuple):
    assigned: Ints  # Each training row's cluster.
    centres: Floats  # In the features' own units.
    table: Ints  # Rows of each class (down) in each cluster (across).
    matched: int  # Rows that agree under the best one-to-one pairing of clusters with classes.
    least_matched: int  # The same under the worst pairing.

    @property
    def agreement(self) -> float:
        return self.matched / len(self.assigned)


def k_means(plane: Plane) -> Clusters:
    """Finds as many clusters as there are classes, on the standardised features."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import StandardScaler

    train, k = plane.data.train, len(plane.class_ids)
    scaler = StandardScaler().fit(train.X)
    model = KMeans(k, n_init=STARTS, random_state=plane.data.seed).fit(scaler.transform(train.X))
    table = np.bincount(train.y * k + model.labels_, minlength=k * k).reshape(k, k)
    best, worst = (int(table[linear_sum_assignment(table, most)].sum()) for most in (True, False))
    centres = scaler.inverse_transform(model.cluster_centers_)
    return Clusters(model.labels_, centres, table, best, worst)
