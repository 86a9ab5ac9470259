"""Shows a Canvas as a map of linked cards."""

import json
import math
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from vaultgen.obsidian.parse import parse
from vaultgen.site.catalog import Page
from vaultgen.site.dialect.convert import Converter
from vaultgen.site.privacy import misplaced_switch
from vaultgen.site.templating import render, show_value, vault_href
from vaultgen.site.vault import MEDIA, Vault, suffix

Json = Mapping[str, Any]
Point = tuple[float, float]

_MARGIN = 100
_NORMALS = {"top": (0, -1), "right": (1, 0), "bottom": (0, 1), "left": (-1, 0)}
_PRESETS = {"1": "red", "2": "orange", "3": "yellow", "4": "green", "5": "cyan", "6": "purple"}


@dataclass(frozen=True, slots=True)
class Card:
    """A node of a Canvas, in the page's coordinates."""

    kind: str
    x: int
    y: int
    width: int
    height: int
    colour: str
    html: Markup

    def port(self, side: str) -> Point:
        dx, dy = _NORMALS[side]
        return self.x + self.width * (1 + dx) / 2, self.y + self.height * (1 + dy) / 2

    def side_facing(self, other: "Card") -> str:
        centre = other.x + other.width / 2, other.y + other.height / 2
        return min(_NORMALS, key=lambda side: math.dist(self.port(side), centre))


@dataclass(frozen=True, slots=True)
class Edge:
    """An edge of a Canvas, as SVG paths."""

    curve: str
    arrows: str
    colour: str
    label: str
    middle: Point


@dataclass(frozen=True, slots=True)
class CanvasReader:
    """Renders a vault's Canvases, without the cards of unpublished files."""

    vault: Vault
    pages: Mapping[str, Page]
    converter: Converter

    def render(self, path: str) -> str:
        """HTML whose links still name vault files. Raises ValueError if it is not a canvas."""
        try:
            canvas = json.loads(self.vault.boards[path].strip() or "{}")
            nodes = [node for node in canvas.get("nodes", []) if not self._is_private(node, path)]
            left = min((int(node["x"]) for node in nodes), default=0) - _MARGIN
            top = min((int(node["y"]) for node in nodes), default=0) - _MARGIN
            cards = {node["id"]: self._card(node, left, top, path) for node in nodes}
            edges = [
                _edge(edge, cards[edge["fromNode"]], cards[edge["toNode"]])
                for edge in canvas.get("edges", [])
                if edge["fromNode"] in cards and edge["toNode"] in cards
            ]
        except (ValueError, AttributeError, LookupError, TypeError, OverflowError) as error:
            raise ValueError("it is not a valid canvas") from error
        width = max((card.x + card.width for card in cards.values()), default=0) + _MARGIN
        height = max((card.y + card.height for card in cards.values()), default=0) + _MARGIN
        return render("canvas.html", cards=cards.values(), edges=edges, width=width, height=height)

    def _is_private(self, node: Json, path: str) -> bool:
        if node["type"] == "text":
            return misplaced_switch(node["text"]) is not None
        file = self.vault.resolve(node["file"], path) if node["type"] == "file" else None
        return file is not None and file not in self.pages and suffix(file) not in MEDIA

    def _card(self, node: Json, left: int, top: int, path: str) -> Card:
        contents: dict[str, Callable[[], Markup]] = {
            "text": lambda: Markup(self.converter.convert(node["text"]).html),
            "file": lambda: self._file(node, path),
            "link": lambda: show_value(str(node["url"]), path),
            "group": lambda: Markup("<b>{}</b>").format(_label(node)),
        }
        x, y, width, height = (int(node[key]) for key in ("x", "y", "width", "height"))
        html = contents.get(node["type"], Markup)()
        return Card(node["type"], x - left, y - top, width, height, _colour(node), html)

    def _file(self, node: Json, path: str) -> Markup:
        file = self.vault.resolve(node["file"], path) or node["file"]
        subpath = node.get("subpath", "").removeprefix("#")
        if suffix(file) in MEDIA:
            return Markup('<img src="{}">').format(vault_href(file, subpath))
        page = self.pages.get(file)
        title = page.title if page else posixpath.basename(file)
        section = "" if subpath.startswith("^") else subpath  # a block has no title to arrive at
        heading = Markup('<a href="{}"><b>{}</b></a>').format(vault_href(file, section), title)
        if page and page.kind == "note" and subpath:
            # The linker embeds that part.
            return heading + Markup('<img src="{}">').format(vault_href(file, subpath))
        return heading + Markup("<p>{}</p>").format(page.description if page else "")


def _label(item: Json) -> str:
    return parse(str(item.get("label", ""))).text


def _colour(item: Json) -> str:
    colour = str(item.get("color", ""))
    if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", colour):
        return colour
    return f"var(--{_PRESETS.get(colour, 'faint')})"


def _edge(edge: Json, source: Card, target: Card) -> Edge:
    """A cubic curve that leaves and meets the cards at right angles."""
    sides = (
        edge.get("fromSide") or source.side_facing(target),
        edge.get("toSide") or target.side_facing(source),
    )
    start, end = source.port(sides[0]), target.port(sides[1])
    reach = min(max(math.dist(start, end) / 2.5, 20), 150)
    first, second = _out(start, sides[0], reach), _out(end, sides[1], reach)
    arrows = [
        _arrow(tip, side)
        for tip, side, shape in (
            (start, sides[0], edge.get("fromEnd", "none")),
            (end, sides[1], edge.get("toEnd", "arrow")),
        )
        if shape == "arrow"
    ]
    x, y = ((start[i] + 3 * first[i] + 3 * second[i] + end[i]) / 8 for i in (0, 1))
    curve = f"M{_points(start)}C{_points(first, second, end)}"
    return Edge(curve, "".join(arrows), _colour(edge), _label(edge), (x, y))


def _out(point: Point, side: str, distance: float) -> Point:
    dx, dy = _NORMALS[side]
    return point[0] + dx * distance, point[1] + dy * distance


def _arrow(tip: Point, side: str) -> str:
    (x, y), (dx, dy) = _out(tip, side, 16), _NORMALS[side]
    return f"M{_points(tip, (x + 8 * dy, y + 8 * dx), (x - 8 * dy, y - 8 * dx))}z"


def _points(*points: Point) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
