"""Writes a JSON Canvas 1.0 whose cards sit on a grid, so that none can overlap."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

Cell = tuple[int, float]  # Column and row.

_CARD = 400, 260
_PITCH = 660, 460  # The gaps leave room for edges' labels and groups' borders.
_PADDING = 50


class Canvas:
    """A Canvas that is being built from groups of cards, and edges between them."""

    def __init__(self) -> None:
        self._nodes: dict[str, dict[str, Any]] = {}  # By a group's label or a card's path.
        self._edges: list[dict[str, str]] = []

    def add_group(self, label: str, cards: Mapping[Cell, str], subpath: str, colour: str) -> None:
        """A group around cards that each show part of a note or, without a subpath, all of it."""
        if not cards:
            return
        columns, rows = zip(*cards, strict=True)
        corners = (min(columns), min(rows)), (max(columns), max(rows))
        self._add(label, *corners, _PADDING, type="group", label=label, color=colour)
        part = {"subpath": subpath} if subpath else {}
        for cell, path in cards.items():
            self._add(path, cell, cell, 0, type="file", file=path, **part, color=colour)

    def add_edge(self, start: str, label: str, end: str) -> None:
        first, second = self._nodes[start], self._nodes[end]
        others = (
            n for n in self._nodes.values() if n["type"] == "file" and n not in (first, second)
        )
        if first["type"] == "file" and any(_between(node, first, second) for node in others):
            return  # It would seem to start at the card that it passes behind.
        if first["y"] == second["y"]:
            sides = ("right", "left") if first["x"] < second["x"] else ("left", "right")
        else:
            sides = ("bottom", "top") if first["y"] < second["y"] else ("top", "bottom")
        ends = {
            "fromNode": first["id"],
            "fromSide": sides[0],
            "toNode": second["id"],
            "toSide": sides[1],
        }
        self._edges.append({"id": _id(f"{start}\n{end}"), **ends, "label": label})

    def to_bytes(self) -> bytes:
        whole = {"nodes": list(self._nodes.values()), "edges": self._edges}
        return (json.dumps(whole, indent="\t", ensure_ascii=False) + "\n").encode()

    def _add(self, name: str, first: Cell, last: Cell, padding: int, **fields: str) -> None:
        x, y = (round(first[axis] * _PITCH[axis]) - padding for axis in (0, 1))
        width, height = (
            round((last[axis] - first[axis]) * _PITCH[axis]) + _CARD[axis] + 2 * padding
            for axis in (0, 1)
        )
        self._nodes[name] = {
            "id": _id(name),
            **fields,
            "x": x,
            "y": y,
            "width": width,
            "height": height,
        }


def _between(node: Mapping[str, int], one: Mapping[str, int], other: Mapping[str, int]) -> bool:
    (x, y), (a, b), (c, d) = ((each["x"], each["y"]) for each in (node, one, other))
    return (x - a) * (d - b) == (y - b) * (c - a) and min((a, b), (c, d)) < (x, y) < max(
        (a, b), (c, d)
    )


def _id(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]
