"""The data that a note works on: the vault's own or, where they will not do, the digits."""

from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.data.source import About
from vaultgen.study.study import Study


class Material(NamedTuple):
    data: Dataset
    about: About
    borrowed: bool


async def own_or_digits(study: Study, suitable: bool) -> Material:
    if suitable:
        return Material(study.data, study.about, borrowed=False)
    source = await study.borrow("digits")
    return Material(source.data, source.about, borrowed=True)


def is_multiclass(data: Dataset) -> bool:
    return bool(np.count_nonzero(data.counts) > 2)
