"""Draws a plot as an SVG that has the same bytes each time, and follows a dark theme."""

import io
import re
from collections.abc import Callable

from vaultgen.plots.bitmaps import sharpen
from vaultgen.plots.theme import DARK, STYLE, WIDTH

_FONTS = "Inter, system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif"
_DARK_RULES = "".join(
    f'[style*="{paint}: {light}"]{{{paint}:{dark}!important}}'
    for light, dark in DARK.items()
    for paint in ("fill", "stroke")
)
_STYLE_SHEET = f"text{{font-family:{_FONTS}}}@media (prefers-color-scheme:dark){{{_DARK_RULES}}}"
_GEOMETRY = re.compile(r' (?:d|x|y)="[^"]*"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
_TAG = re.compile(r"<[^>]*>")


def draw_svg(
    function: Callable[..., None], arguments: tuple[object, ...], names: object = None
) -> bytes:
    """The SVG that `function(figure, *arguments)` draws.

    `names` only keys the job: the classes' names are no part of the key of any data.
    """
    import matplotlib.style
    from matplotlib.figure import Figure

    from vaultgen.plots.canvas import DPI, SvgCanvas

    # "default" first: a user's own matplotlibrc must not change the vault.
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(WIDTH, 3.6), dpi=DPI, layout="constrained")
        canvas, text = SvgCanvas(figure), io.StringIO()
        function(figure, *arguments)
        canvas.write(text)
    svg = sharpen(text.getvalue())
    svg = _TAG.sub(_tidy, svg[svg.index("<svg") :])
    svg = re.sub(r"\n +<", "\n<", svg)
    return svg.replace("</style>", f"{_STYLE_SHEET}</style>", 1).encode()


def _tidy(tag: re.Match[str]) -> str:
    """Rounds positions to a hundredth of a point, and leaves the font to the style sheet."""
    rounded = _GEOMETRY.sub(
        lambda value: " " + " ".join(_SPARE_DIGITS.sub("", value[0]).split()), tag[0]
    )
    return rounded.replace("font-family: 'DejaVu Sans'; ", "")
