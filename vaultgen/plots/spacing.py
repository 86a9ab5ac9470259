"""Places panels by hand. For figures that every model has, automatic layout doubles the cost."""

from vaultgen.plots.theme import Figure

# Inches.
_TITLE, _BELOW, _RIGHT = 0.3, 0.5, 0.2


def space_two_columns(figure: Figure, left: float, between: float) -> None:
    """Leaves so many inches for each column's labels, and room for titles and a legend."""
    figure.set_layout_engine(None)
    (width, height), rows = figure.get_size_inches(), len(figure.axes) // 2
    legends = (box.get_window_extent().height / figure.dpi + 0.06 for box in figure.legends)
    above = _TITLE + sum(legends)
    panel_width = (width - left - between - _RIGHT) / 2
    panel_height = (height - above + _TITLE) / rows - _TITLE - _BELOW
    figure.subplots_adjust(
        left=left / width,
        right=1 - _RIGHT / width,
        bottom=_BELOW / height,
        top=1 - above / height,
        wspace=between / panel_width,
        hspace=(_TITLE + _BELOW) / panel_height,
    )
