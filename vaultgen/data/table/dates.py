"""Parses dates and times, and makes features of a date."""

from dataclasses import replace

import numpy as np
import pandas as pd

from vaultgen.arrays import Bools, Floats
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table.raw import Column, RawTable, matches, name_words, substitute
from vaultgen.errors import InputError

_TIME = r"((?:[ T,]+[0-9]{1,2}:[0-9]{2}.*)?)"
_YEAR_FIRST = rf"^([12][0-9]{{3}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}$"
_YEAR_LAST = rf"^([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.]([12][0-9]{{3}}|[0-9]{{2}}){_TIME}$"
_YEAR_MONTH = r"(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])"
_COMPACT = r"^((?:19|20)[0-9]{2})(0[1-9]|1[0-2])([0-3][0-9])$"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_NAMED = (
    rf"(?:[a-z]+, )?(?:(?:{_DAY}[- ]{_MONTH}|{_MONTH} {_DAY}),?[- ](?:[0-9]{{2}}){{1,2}}"
    rf"|{_MONTH}[- ][0-9]{{4}}){_TIME}"
)
_WRITTEN = "|".join((_YEAR_FIRST, _YEAR_LAST, _YEAR_MONTH, _NAMED))
_UNIX = r"1[0-9]{9}(?:[0-9]{3}|\.[0-9]+)?"  # Seconds or milliseconds.
_SERIAL = r"[1-5][0-9]{4}(?:\.[0-9]+)?"  # A spreadsheet's count of days.
_PART = r"(?:[0-9]{1,2}[A-Za-z]*|[A-Za-z]+\.?),?[-/. ]"
_SHORT_YEAR = rf"^((?:[A-Za-z]+, )?{_PART}{_PART})([0-9]{{2}}){_TIME}$"
_CLOCK = r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?"
_TIME_WORDS = {"date", "time", "timestamp", "datetime", "epoch", "created"}


def look_like_dates(column: Column) -> Bools:
    """Which distinct values are dates. A bare number is one only if the column's name says so."""
    values, words = column.values, name_words(column.name)
    if words[-1:] == ["version"]:  # 1.2.10
        return matches(values, _YEAR_FIRST)
    bare = [_UNIX] * bool(_TIME_WORDS & set(words)) + [_SERIAL, _COMPACT] * ("date" in words)
    return matches(values, "|".join([_WRITTEN, *bare]), ignore_case=True)


def look_like_times(values: pd.Series) -> Bools:
    """Which texts are times of day, such as 9:30."""
    return matches(values, _CLOCK)


def date_rule(column: Column, table: RawTable, rule: ColumnRule) -> ColumnRule:
    """The rule, with the century and the order of day and month filled in from the dates."""
    text = _dates(column)
    rule = _with_century(rule, text)
    if matches(text, _YEAR_LAST).any():
        rule = replace(rule, dotted=_are_dotted(text))
        if rule.day_first is None:
            rule = replace(rule, day_first=_day_comes_first(text, column, table, None))
    return rule


def date_rule_for_new_rows(
    column: Column, table: RawTable, trained: ColumnRule, setting: bool | None
) -> ColumnRule:
    """The training file's rule, adapted to the dates of new rows.

    An order of day and month that they show wins. Otherwise the training file's holds if the dates
    are written alike, with dots or without.
    """
    text = _dates(column)
    rule = _with_century(trained, text)
    if not matches(text, _YEAR_LAST).any():
        return rule
    dotted = _are_dotted(text)
    assumed = rule.day_first if dotted == rule.dotted else (dotted or setting)
    return replace(rule, day_first=_day_comes_first(text, column, table, assumed))


def _with_century(rule: ColumnRule, dates: pd.Series) -> ColumnRule:
    if rule.first_year is None and len(years := _field(dates, _SHORT_YEAR, 2).dropna()):
        # As in a spreadsheet, unless the years run on from the 2020s, as those of due dates do.
        recent = years.between(20, 29).any() and years.max() < 69
        return replace(rule, first_year=1969 if recent else 1930)
    return rule


def _are_dotted(dates: pd.Series) -> bool:
    """Whether those that end in the year are all written as 31.01.2024."""
    return bool(dates[matches(dates, _YEAR_LAST)].str.match(r"[0-9]+\.").all())


def read_dates(column: Column, rule: ColumnRule) -> Floats:
    """Each distinct value in seconds since 1970, or as NaN."""
    text = _dates(column)
    if first := rule.first_year:
        text = text.str.replace(
            _SHORT_YEAR, lambda m: f"{m[1]}{first + (int(m[2]) - first) % 100}{m[3]}", regex=True
        )
    text = substitute(text, _YEAR_LAST, r"\3-\2-\1\4" if rule.day_first else r"\3-\1-\2\4")
    text = substitute(text, _YEAR_FIRST, r"\1-\2-\3\4")
    times = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    # The lenient parser is slow, and would swap an impossible month with the day.
    rest = times.isna() & (text != "") & ~text.str.match("[0-9]{4}-(?:1[3-9]|[2-9][0-9])")
    seconds = _seconds(times)
    seconds[rest.to_numpy()] = _seconds(
        pd.to_datetime(text[rest], format="mixed", errors="coerce", utc=True)
    )
    return seconds


def clock_hours(values: pd.Series) -> Floats:
    """Times of day, such as 9:30 or 9.5, in hours. NaN for anything else."""
    hours, clock = np.full(len(values), np.nan), look_like_times(values)
    numbers = matches(values, r"(?:1?[0-9]|2[0-3])(?:\.[0-9]+)?")
    hours[numbers] = [float(text) for text in values[numbers]]
    if clock.any():
        times = pd.to_datetime("1970-01-01 " + values[clock], format="mixed", errors="coerce")
        hours[clock] = _seconds(times) / 3600
    return hours


def date_parts(seconds: Floats) -> dict[str, Floats]:
    """The year with a fraction, the month, the weekday and the hour. Monday is weekday 1."""
    times = pd.to_datetime(pd.Series(np.floor(seconds)), unit="s").dt
    cycles = {"month": times.month, "weekday": times.day_of_week + 1, "hour": times.hour}
    days = times.day_of_year - 1 + seconds % 86_400 / 86_400
    parts = {"year": times.year + days / (365 + times.is_leap_year)} | cycles
    return {name: part.to_numpy(dtype=float) for name, part in parts.items()}


def _seconds(times: pd.Series) -> Floats:
    since = times.dt.tz_localize(None).to_numpy().astype("datetime64[us]") - np.datetime64(0, "us")
    return np.asarray(since / np.timedelta64(1, "s"))


def _dates(column: Column) -> pd.Series:
    """The distinct values as date text: 45322 and the like written out, and other text blank."""
    values = column.values
    unix, serial = matches(values, _UNIX), matches(values, _SERIAL)
    times = pd.to_datetime(values[unix].str[:10].astype(int), unit="s")
    days = pd.to_datetime(values[serial].astype(float), unit="D", origin="1899-12-30").dt.round("s")
    values = values.mask(unix, times.astype("str")).mask(serial, days.astype("str"))
    values = substitute(values, _COMPACT, r"\1-\2-\3")
    return values.where(matches(values, _WRITTEN, ignore_case=True), "")


def _field(dates: pd.Series, shape: str, group: int) -> pd.Series:
    """One group of a pattern as a number, and NaN for dates of another shape."""
    return substitute(dates, shape, rf"\{group}").where(matches(dates, shape)).astype(float)


def _day_comes_first(dates: pd.Series, column: Column, table: RawTable, known: bool | None) -> bool:
    """The order that the dates show, or else the `known` one. Refuses dates that leave it open."""
    first, second = (_field(dates, _YEAR_LAST, group).to_numpy() for group in (1, 2))
    days, months = (first > 12) & (second <= 12), (second > 12) & (first <= 12)
    if days.any() != months.any():
        return bool(days.any())
    if known is not None:
        return known
    if days.any():
        raise InputError(
            f"`{column.name}` mixes two orders of day and month: {table.cite(column, days)}, and "
            f"{table.cite(column, months)}. Write its dates in one way, best as 2024-01-31."
        )
    differ = abs(first - second) > 0
    if not differ.any() or _are_dotted(dates):
        return True
    raise InputError(
        f"{table.cite(column, differ)} in `{column.name}`, and no date there shows whether the day "
        "or the month comes first. Write the dates as 2024-01-31, or set `day_first = true` or "
        "`day_first = false` under [data] in vaultgen.toml."
    )
