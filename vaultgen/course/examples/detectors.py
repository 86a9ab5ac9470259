"""Asks for the two examples of the Evaluation lessons: the ten digits and the weak detector."""

from typing import NamedTuple

from vaultgen.arrays import Array
from vaultgen.course.examples.ten_digits import ten_digit_images
from vaultgen.course.examples.weak_detector import HALF, WeakDetector, fit_weak_detector
from vaultgen.course.examples.wines import fixed_source
from vaultgen.data.source import About
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits


class TenDigits(NamedTuple):
    images: Array  # From the highest score down, with pixels between 0 and 1.
    about: About


async def ten_digits(context: Context) -> TenDigits:
    """Images for the ten scored digits, from built-in data."""
    digits = await data_or_digits(
        context, context.about.digits and context.about.built_in is not None
    )
    return TenDigits(await context.run(ten_digit_images, digits.data), digits.about)


async def weak_detector(context: Context, pixels: int = HALF) -> WeakDetector:
    """The weak 5-detector. It is the same in every vault, whose own model may be too good."""
    return await context.run(
        fit_weak_detector, (await fixed_source(context, "digits")).data, pixels
    )
