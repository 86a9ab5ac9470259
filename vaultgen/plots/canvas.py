"""matplotlib's canvas and axes, made to measure each text once. That is a quarter of drawing."""

import io
from functools import lru_cache
from typing import Any, TextIO

from matplotlib.axes import Axes
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox

DPI = 72  # So that one pixel is one point, as in an SVG.
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_MEASURING = RendererSVG(1, 1, io.StringIO())


@lru_cache(maxsize=10_000)
def _text_size(text: str, font: FontProperties, ismath: Any) -> Any:
    return _MEASURING.get_text_width_height_descent(text, font, ismath)


class _Renderer(RendererSVG):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)


class SvgCanvas(FigureCanvasSVG):
    """An SVG canvas that remembers the sizes of texts from one figure to the next."""

    _for_layout = _Renderer(1, 1, io.StringIO())

    def get_renderer(self) -> RendererSVG:
        return self._for_layout

    def write(self, file: TextIO) -> None:
        """Draws the figure once, where `savefig` would draw it twice."""
        width, height = self.figure.get_size_inches()
        vectors = _Renderer(width * DPI, height * DPI, file, metadata=_NO_METADATA)
        renderer: Any = MixedModeRenderer(self.figure, width, height, DPI, vectors)
        self.figure.draw(renderer)
        vectors.finalize()


class MeasuredAxes(Axes):
    """Axes whose labels the layout's second pass measures again only if their ticks changed."""

    _measured: tuple[object, Any] | None = None  # The ticks' labels, and the room that all need.

    def get_tightbbox(self, renderer: Any = None, **options: Any) -> Bbox | None:
        self.apply_aspect()
        ticks = [
            axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
            for axis in (self.xaxis, self.yaxis)
        ]
        corners = self.bbox.get_points()
        if self._measured is None or self._measured[0] != ticks:
            labelled = super().get_tightbbox(renderer, **options, bbox_extra_artists=[])
            if labelled is None:
                return None
            self._measured = ticks, labelled.get_points() - corners
        # What is drawn at a place in the data moves with the panel's size.
        drawn = set(self.get_default_bbox_extra_artists()) - set(self.spines.values())
        boxes = [box for artist in drawn if (box := artist.get_tightbbox(renderer))]
        visible = (box for box in boxes if 0 < box.width + box.height < float("inf"))
        return Bbox.union([Bbox(corners + self._measured[1]), *visible])
