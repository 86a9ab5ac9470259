"""The data behind the figures of neighbours that the site makes interactive."""

from collections.abc import Iterable
from typing import Any

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots.theme import class_colour


def points_data(kind: str, plane: Plane, query: Iterable[float], k: int) -> dict[str, Any]:
    """The JSON of such a figure. Points are in the features' units, which `scale` divides."""
    train = plane.data.train
    return {
        "kind": kind,
        "features": list(plane.names),
        "classes": list(plane.data.classes),
        "colours": [class_colour(class_id) for class_id in plane.class_ids],
        "points": train.X.tolist(),
        "labels": train.y.tolist(),
        "scale": train.X.std(axis=0).tolist(),
        "query": [float(value) for value in query],
        "k": int(k),
    }
