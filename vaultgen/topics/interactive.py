"""The data behind the figures of neighbours that the site makes interactive."""

from collections.abc import Iterable
from typing import Any

from vaultgen.figures.theme import class_colour
from vaultgen.study.results import Lesson
from vaultgen.study.study import Study


def points_data(
    kind: str, study: Study, lesson: Lesson, query: Iterable[float], k: int
) -> dict[str, Any]:
    """Points are in the features' own units; distances divide each difference by `scale`."""
    plane = lesson.plane
    train = plane.data.train
    return {
        "kind": kind,
        "publish": not lesson.private or study.settings.data.publish_rows,
        "features": list(plane.names),
        "classes": list(plane.data.classes),
        "colours": [class_colour(class_id) for class_id in plane.class_ids],
        "points": train.X.tolist(),
        "labels": train.y.tolist(),
        "scale": train.X.std(axis=0).tolist(),
        "query": [float(value) for value in query],
        "k": int(k),
    }
