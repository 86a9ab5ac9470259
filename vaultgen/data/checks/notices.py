"""Words the notices on columns that were left out or may be ids. None quotes a cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vaultgen.data.audit import NOT_AS_DATES, SEVERAL_UNITS, ColumnReport, Doubt, Role


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def left_out(columns: Sequence[ColumnReport]) -> Iterator[str]:
    """Names every column that is no feature, in one sentence for each reason."""
    names = defaultdict(list)
    for column in columns:
        if not column.role.feature and column.role is not Role.TARGET:
            names[column.reason].append(column.name)
    for reason, found in names.items():
        yield f"No model sees {quoted(found)} ({reason})."
    if any(column.role in (Role.ID, Role.TEXT) for column in columns):
        yield "To keep such a column, list it in `numeric`, `categorical` or `text` under [data]."


def doubts(columns: Sequence[ColumnReport]) -> Iterator[str]:
    """Notices on features that may be ids or groups, or may be read in the wrong way."""
    for column in columns:
        name = f"The column “{column.name}”"
        if column.doubt is Doubt.ID:
            yield f"{name} was kept as a number. If it is an id, list it in `drop`."
        elif column.doubt is Doubt.GROUP:
            yield (
                f"{name} was kept as a category, with {column.distinct:,} values that the notes "
                "do not show. If rows that share a value belong together, name it as `group`."
            )
        for reading in (NOT_AS_DATES, SEVERAL_UNITS):
            if column.reading.startswith(reading):
                yield f"{name} was {reading}."
    if bounds := [f"in {counted(c.bounds, 'cell')} of “{c.name}”" for c in columns if c.bounds]:
        yield f"A bound, with < or >, was read at its limit {', '.join(bounds)}."
