"""Finding, moving and reading the site's interactive figures."""

import json

KINDS = ("threshold", "neighbours", "minkowski", "fisher", "sigmoid", "rarity", "prior")


def open_figure(page, site, kind):
    mark = f"&quot;kind&quot;:&quot;{kind}&quot;".encode()
    file = next(file for file in sorted(site.rglob("*.html")) if mark in file.read_bytes())
    page.goto(file.as_uri())
    host = page.locator(f""".interactive[data-figure*='"kind":"{kind}"']""").first
    figure = page.locator(f'.widget[data-kind="{kind}"]').first
    return figure, json.loads(host.get_attribute("data-figure"))


def readout(figure):
    names, values = (figure.locator(f".readout {tag}").all_inner_texts() for tag in ("small", "b"))
    return {name: value.replace("−", "-") for name, value in zip(names, values, strict=True)}


def spot(element, across=0.5, down=0.5):
    """A place on the screen, given as shares of the element's box."""
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def centre(element):
    element.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")


def drag(page, plot, start, end):
    centre(plot)
    for shares, act in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(*spot(plot, *shares), steps=3)
        act()


def position(plot, mark):
    """Where a mark is drawn, as shares of the axes."""
    return plot.evaluate(
        """(plot, mark) => {
          const axes = plot.querySelector(".grid").getBBox(), element = plot.querySelector(mark);
          const { e, f } = element.transform.baseVal[0]?.matrix
            ?? { e: +element.getAttribute("cx"), f: +element.getAttribute("cy") };
          return [(e - axes.x) / axes.width, 1 - (f - axes.y) / axes.height];
        }""",
        mark,
    )


def corners(path):
    """Of a line, in pixels."""
    return [tuple(map(float, pair.split(","))) for pair in path.get_attribute("d")[1:].split("L")]
