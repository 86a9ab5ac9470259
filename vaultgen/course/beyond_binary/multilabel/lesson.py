import asyncio

import numpy as np

from vaultgen.course.examples.neighbour_search import search_seconds
from vaultgen.data.dataset import Dataset
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked
from vaultgen.plots.images import strips, table

from .compute import K, Tagging, tag_digits
from .searches import fold_pairs, search_pair
from .tags import TAGS, tags_of

_COMBINATIONS = ("no tag", "odd", "large", "large and odd")
# The worked example: who is in each of four photos, and who a classifier says is.
PHOTOS = np.array([[1, 0, 1], [0, 1, 0], [1, 1, 1], [0, 0, 0]])
ANSWERS = np.array([[1, 0, 1], [0, 1, 1], [1, 0, 0], [0, 0, 0]])


async def teach(context: Context) -> Draft:
    digits = await data_or_digits(context, context.about.digits)
    data = digits.data
    result = await _experiment(context, data)
    scores, tags = result.scores, tags_of(result.digits)
    votes = tags[1:].sum(axis=0)
    wrong = (PHOTOS != ANSWERS).sum(axis=1)
    values = {
        **digits._asdict(),
        "result": result,
        "k": K,
        "names": TAGS,
        "digit_tags": tags_of(np.arange(10)).astype(int).T.tolist(),
        "votes": votes.tolist(),
        "given": (votes > K / 2).tolist(),
        "macro": worked(total(scores.f1) / len(TAGS)),
        "photos": list(zip(PHOTOS.tolist(), ANSWERS.tolist(), wrong.tolist(), strict=True)),
        "hamming": worked(total(wrong) / (n(len(PHOTOS)) * PHOTOS.shape[1]), 2),
        "subset": worked(n((wrong == 0).sum()) / len(PHOTOS), 2),
    }
    kinds = [" and ".join(np.compress(row, TAGS)) or "no tag" for row in tags]
    labels = [f"{digit}\n{kind}" for digit, kind in zip(result.digits, kinds, strict=True)]
    labels[0] = f"{result.digits[0]}\nto be tagged"
    figures = {
        "digit-tags": plot(table, result.gallery, _COMBINATIONS, data.max_pixel).of(digits.about),
        "tag-votes": plot(strips, [result.images], [labels], [""], data.max_pixel).of(digits.about),
    }
    results = {"macro F1": rate(scores.f1_macro)}
    return Draft(values, figures, results)


async def _experiment(context: Context, data: Dataset) -> Tagging:
    held = len(data.train) // len(data.folds)
    seconds = search_seconds(data, held, held)
    searches = await asyncio.gather(
        *(context.run(search_pair, data, pair, K, seconds=seconds) for pair in fold_pairs(data))
    )
    return await context.run(tag_digits, data, searches)


LESSON = Lesson(
    "Multilabel Classification",
    "Beyond Binary",
    teach,
    card=(1, 1),
    edges_in={"Multiclass Classification": "several labels at once"},
)
