from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset, Feature
from vaultgen.loading.sources import PLANE_SOURCE
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import borrow
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from .figures import anatomy, image_as_row

_ROWS, _COLUMNS, _LISTED_CLASSES = 5, 4, 10


class ShownRow(NamedTuple):
    number: int
    cells: list[str]
    label: str


async def teach(context: Context) -> Draft:
    data, shown, about = context.data, context.data, context.about
    figures = {}
    if data.image_shape:
        borrowed = await borrow(context, PLANE_SOURCE)
        shown, about = borrowed.data, borrowed.about
        image = data.train.X[0].reshape(data.image_shape)
        figures["image-as-row"] = plot(image_as_row, image, data.max_pixel)
    names = [feature.name for feature in shown.features[:_COLUMNS]]
    more = len(shown.features) > len(names)
    figures["parts-of-a-table"] = public_plot(anatomy, names, more, about.target)
    values = {
        "shown": shown,
        "shown_about": about,
        "names": names,
        "more": more,
        "classes_listed": len(shown.classes) <= _LISTED_CLASSES,
        "examples": _examples(shown),
        "numeric": [feature.name for feature in shown.features if feature.numeric],
        "categorical": [feature.name for feature in shown.features if not feature.numeric],
        "cells": worked(n(len(data.train)) * len(data.features)),
        "first_label": data.classes[data.train.y[0]],
    }
    return Draft(values, figures)


def _examples(data: Dataset) -> list[ShownRow]:
    """The first training rows, with one of each class before any class has a second."""
    _, firsts = np.unique(data.train.y, return_index=True)
    chosen = list(dict.fromkeys([*firsts.tolist(), *range(_ROWS)]))[:_ROWS]
    part = data.train.take(np.array(sorted(chosen, key=lambda row: data.train.numbers[row])))
    return [
        ShownRow(
            int(number), list(map(_cell, data.features[:_COLUMNS], values)), data.classes[label]
        )
        for number, values, label in zip(part.numbers, part.X, part.y, strict=True)
    ]


def _cell(feature: Feature, value: float) -> str:
    if np.isnan(value):
        return "(gap)"
    return feature.in_row(int(value)) if feature.categories else f"{value:.10g}"


LESSON = Lesson(
    "Dataset Terminology",
    "Foundations",
    teach,
    card=(1, 0),
    edges_in={"Classification Models": "learn from"},
)
