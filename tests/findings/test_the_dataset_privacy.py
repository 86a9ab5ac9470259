"""What the site shows of each class's features rests on no fewer than five rows."""

import numpy as np
from support.checked import ONE_MODEL
from support.tables import plain, save
from support.writing import ask, drafted, rendered

from vaultgen.plots.svg import draw_svg


def drawn(folder, island):
    """The vault's and the site's figures of a table whose rare class lives on this island."""
    labels = ["a", "b"] * 60 + ["rare"] * 5  # Four of them are for training.
    islands = ["north", "north", "south"] * 40 + [island] * 5
    save(folder, plain(len(labels)).assign(label=labels, island=islands))

    async def figures(context):
        notes = rendered(await drafted(["the_dataset"], context), context, folder)
        vault = {name: shown.plot for name, shown in notes["The Dataset"].figures.items()}
        return vault, {
            name: await plot.public_version() if plot.private(context.about) else plot
            for name, plot in vault.items()
        }

    return ask(figures, folder, "table.csv", f"target = 'label'\n{ONE_MODEL}")


def svg(plot):
    return draw_svg(plot.function, plot.arguments)


def test_the_site_hides_the_category_of_a_small_class(tmp_path):
    north, south = (drawn(tmp_path, island) for island in ("north", "south"))
    assert svg(north[0]["feature-levels"]) != svg(south[0]["feature-levels"])
    assert svg(north[1]["feature-levels"]) == svg(south[1]["feature-levels"])


def test_a_small_class_has_no_bar_and_its_empty_strips_say_why(tmp_path):
    from matplotlib.figure import Figure

    _, site = drawn(tmp_path, "north")
    for name, axis in ("feature-levels", 0), ("feature-distributions", 1):
        for panel in site[name].arguments[0]:
            assert np.flatnonzero(panel.counts.sum(axis=axis)).tolist() == [0, 1]
    figure, strips = Figure(), site["feature-distributions"]
    strips.function(figure, *strips.arguments)
    assert [len(axes.texts) for axes in figure.axes] == [1, 1]
