"""The pictures of Evaluation's pencil example."""

from typing import NamedTuple

from vaultgen.arrays import Array
from vaultgen.course.examples.ten_digits import lineup_images
from vaultgen.course.examples.weak_detector import HALF, Squinter, squint
from vaultgen.course.examples.wines import fixed_source
from vaultgen.data.source import About
from vaultgen.evaluation.core import Study


class Lineup(NamedTuple):
    images: Array  # From the highest score down, with pixels between 0 and 1.
    about: About


async def lineup(study: Study) -> Lineup:
    material = await study.own_or_digits(study.about.digits and study.about.built_in is not None)
    return Lineup(await study.run(lineup_images, material.data), material.about)


async def squinter(study: Study, pixels: int = HALF) -> Squinter:
    """The same in every vault, whose own detector may be too good to show a trade-off."""
    return await study.run(squint, (await fixed_source(study, "digits")).data, pixels)
