"""Makes pictures of any size and colour into small grey squares."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from vaultgen.arrays import Array
from vaultgen.errors import InputError

SIDE = 28  # Pixels, as in MNIST.
MAX_INK = 255.0
MAX_PIXELS = 120_000_000  # Of one picture.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP")
_TOO_LARGE = f"it has more than the limit of {MAX_PIXELS // 10**6} million pixels. Shrink it."


def read_pictures(files: Sequence[Path]) -> Array:
    """One row of pixels for each file. As in the built-in images, white is 0 and black is ink."""
    X = np.empty((len(files), SIDE * SIDE), dtype=np.uint8)
    for row, file in zip(X, files, strict=True):
        try:
            # Pillow warns of large pictures, and of faults in the tags that cameras write.
            with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as it:
                if it.width * it.height > MAX_PIXELS:
                    raise InputError(f"{file}: {_TOO_LARGE}")
                it.draft(None, (8 * SIDE, 8 * SIDE))  # A large JPEG is then decoded at a fraction.
                row[:] = pixels_of(it)
        except Image.DecompressionBombError:
            raise InputError(f"{file}: {_TOO_LARGE}") from None
        except (OSError, ValueError, SyntaxError) as error:
            cause = getattr(error, "strerror", None) or "it is damaged, or no picture"
            raise InputError(
                f"{file} cannot be read: {cause}. Save it again as PNG or JPEG, or remove it."
            ) from None
    return X


def pixels_of(picture: Image.Image) -> Array:
    """The picture upright, grey, and fitted whole into the square."""
    grey = _grey(ImageOps.exif_transpose(picture))
    size = [max(1, round(side * SIDE / max(grey.size))) for side in grey.size]
    small = np.asarray(grey.resize((size[0], size[1]), Image.Resampling.BILINEAR))
    # The margins take the colour of the picture's edge, so that they add no outline.
    edge = np.median(np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]]))
    margins = [((SIDE - side) // 2, (SIDE - side + 1) // 2) for side in small.shape]
    return np.asarray(255 - np.pad(small, margins, constant_values=int(edge)).ravel())


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # A scanner's 16 bits, which `convert` would cut off at 255.
        return Image.fromarray((np.asarray(picture) >> 8).clip(0, 255).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("L")
    grey, opacity = picture.convert("RGBA").convert("LA").split()
    on_white, on_black = (
        Image.composite(grey, Image.new("L", grey.size, paper), opacity) for paper in (255, 0)
    )
    # A white drawing would vanish on white.
    return on_white if np.asarray(on_white).min() < 250 else on_black
