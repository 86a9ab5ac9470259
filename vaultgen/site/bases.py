"""Shows a Base as sortable tables of published notes, and says what it cannot show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml
from markupsafe import Markup

from vaultgen.site.base_files import Files
from vaultgen.site.catalog import Page, is_number, natural_key
from vaultgen.site.expressions import Row, UnsupportedError
from vaultgen.site.templating import render, show_value

_PLAIN_NUMBER = re.compile(r"(-?(0|[1-9]\d*)(\.\d+)?)?")


@dataclass(frozen=True, slots=True)
class BaseColumn:
    title: str
    numeric: bool
    cells: list[Markup]
    direction: str | None  # "ascending" or "descending" if the rows are sorted by it


@dataclass(slots=True)
class BaseView:
    name: str
    columns: list[BaseColumn] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_views(text: str, name: str, this: Page | None, files: Files) -> list[BaseView]:
    """Evaluates a Base's views, or the one with this `name`. Raises ValueError if it is no Base."""
    try:
        base = yaml.safe_load(text) or {}
        rows = [Row(page, base.get("formulas") or {}, files, this) for page in files.notes]
        specs = base.get("views") or [{}]
        return [
            _view(base, each, rows) for each in specs if name.lower() in ("", _name(each).lower())
        ]
    except (yaml.YAMLError, AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("it is not a valid base") from error


def render_views(views: list[BaseView]) -> str:
    return render("base.html", views=views)


def _name(spec: Mapping[str, Any]) -> str:
    return str(spec.get("name", "Table"))


def _view(base: Mapping[str, Any], spec: Mapping[str, Any], rows: list[Row]) -> BaseView:
    view = BaseView(_name(spec))
    if spec.get("type", "table") != "table":
        view.notices.append(f"The {spec['type']} layout is shown as a table.")
    view.notices += [f"{key} is not shown." for key in ("groupBy", "summaries") if spec.get(key)]
    order = [
        (str(rule.get("property") or rule["column"]), rule.get("direction") == "DESC")
        for rule in spec.get("sort") or []
    ]
    rows, undecided = _filtered(rows, {"and": [base.get("filters"), spec.get("filters")]})
    limit = spec.get("limit") or None
    for name, descending in reversed(order):
        try:
            rows = _sorted(rows, name, descending)
        except UnsupportedError as error:
            view.notices.append(f"The order needs Obsidian: the site cannot evaluate {error}.")
            limit = None  # In another order, it would keep the wrong rows.
    # Undecided rows count towards the limit, so that no row is shown which it might cut off.
    causes = [undecided[row.page] for row in rows[:limit] if row.page in undecided]
    rows = [row for row in rows[:limit] if row.page not in undecided]
    if causes and not rows:
        view.notices = [f"This view needs Obsidian: the site cannot evaluate {causes[0]}."]
        return view
    if causes:
        view.notices.append(f"Rows may be missing: the site cannot evaluate {causes[0]}.")
    for name in map(str, spec.get("order") or ["file.name"]):
        try:
            view.columns.append(_column(base, name, rows, order))
        except UnsupportedError as error:
            view.notices.append(f"A column needs Obsidian: the site cannot evaluate {error}.")
    return view


def _filtered(rows: list[Row], rule: object) -> tuple[list[Row], dict[Page, str]]:
    """The rows that a filter may keep and, of those that it cannot decide, the syntax at fault."""
    kept, undecided = [], {}
    for row in rows:
        try:
            if row.passes(rule):
                kept.append(row)
        except UnsupportedError as error:
            kept.append(row)
            undecided[row.page] = str(error)
    return kept, undecided


def _sorted(rows: list[Row], name: str, descending: bool) -> list[Row]:
    """The rows sorted by one column. Empty values come last in both directions."""

    def key(row: Row) -> tuple[bool, float, list[tuple[int, str]]]:
        value = row.column(name)
        last = (value is None) != descending
        return (last, value, []) if is_number(value) else (last, 0, natural_key(str(value)))

    return sorted(rows, key=key, reverse=descending)


def _column(
    base: Mapping[str, Any], name: str, rows: list[Row], order: list[tuple[str, bool]]
) -> BaseColumn:
    values = [row.column(name) for row in rows]
    bare = name.removeprefix("note.")
    labels = base.get("properties") or {}
    label = labels.get(bare) or labels.get(f"note.{bare}") or {}
    title = "Name" if name == "file.name" else bare.removeprefix("formula.")
    direction = None
    if order and order[0][0].removeprefix("note.") == bare:
        direction = "descending" if order[0][1] else "ascending"
    numeric = any(map(is_number, values)) and all(is_number(v) or v is None for v in values)
    cells = [show_value(value, row.page.path) for value, row in zip(values, rows, strict=True)]
    return BaseColumn(
        str(label.get("displayName", title)),
        numeric,
        _align_decimals(cells) if numeric else cells,
        direction,
    )


def _align_decimals(cells: list[Markup]) -> list[Markup]:
    """Pads numbers to the same number of decimals, since YAML drops trailing zeros."""
    places = max(len(cell.partition(".")[2]) for cell in cells)
    if not 0 < places <= 6 or not all(map(_PLAIN_NUMBER.fullmatch, cells)):
        return cells
    return [Markup(f"{float(cell):.{places}f}") if cell else cell for cell in cells]
