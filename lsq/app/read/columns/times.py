"""Read a column of dates or of elapsed times, and say whether a column of numbers is time."""

import math
import re

import numpy as np

from lsq._support.inputs import DataError, Floats
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.read.columns.quantities import Style, settle
from lsq.app.read.rows.sheet import Mask
from lsq.app.read.spelling.dates import DAY, Fields, match_date, period, unspelled_period
from lsq.app.read.spelling.durations import Duration, match_duration
from lsq.app.read.spelling.words import (
    RATE,
    calendar_word,
    names_time,
    narrow,
    time_unit,
    unit_of,
    words_of,
)
from lsq.app.read.table.grid import Column

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
_CLOCKS = {"hm": "Hours and minutes", "ms": "Minutes and seconds"}


def read_dates(column: Column, order: str | None) -> tuple[Floats, Floats, str | None]:
    """Where the period of each cell begins and ends, and the order of day and month."""
    found = [match_date(cell) if isinstance(cell, str) else None for cell in column.cells]

    def read(order: str) -> Floats:
        cells = zip(column.cells, found, strict=True)
        pairs = [
            period(fields, order) if fields else unspelled_period(cell) for cell, fields in cells
        ]
        return np.reshape(pairs, (-1, 2)).T

    periods = read(order or "dmy")
    open_ = [i for i, fields in enumerate(found) if fields and "first" in fields]
    if open_ and not order:
        other = read("mdy")
        choice, place = settle(column, periods[0], other[0])
        if choice is None and place is not None:
            raise _ask(column, place, "may have the day or the month first", ["dmy", "mdy"])
        order, periods = ("mdy", other) if choice else (None if choice is None else "dmy", periods)
        if all(len((found[i] or {})["year"]) == 2 for i in open_):
            ours, other = periods[0], read("ymd")[0]
            if np.isnan(other).sum() <= np.isnan(ours).sum() and _span(other) < _span(ours):
                raise _ask(column, open_[0], "may have the year first", list(ORDERS))
    short = [i for i, fields in enumerate(found) if fields and len(fields["year"]) == 2]
    if short and _span(periods[0][short]) > 75 * 365 * DAY:
        problem = "may be in either century. Write the years in full, as in 1945."
        raise DataError(f"{column.at_cell(short[0])} {problem}")
    if order != "ymd":
        _check_years_are_no_days(column, found, periods[0])
    return periods[0], periods[1], order


def _span(values: Floats) -> float:
    return float(np.fmax.reduce(values) - np.fmin.reduce(values))


def _ask(column: Column, place: int, problem: str, orders: list[str]) -> NeedsChoice:
    advice = f"Add {' or '.join(f'--dates {order}' for order in orders)}."
    choices = [Choice((ORDERS | _CLOCKS)[order], {"dates": order}) for order in orders]
    return NeedsChoice(f"{column.at_cell(place)} {problem}.", advice, choices)


def _check_years_are_no_days(column: Column, found: list[Fields | None], starts: Floats) -> None:
    """Mar-10 is March 2010 if its heading says so, or if the column runs on month by month."""
    open_ = {i: f for i, f in enumerate(found) if f and "or_day" in f and len(f["year"]) == 2}
    numbers = {int(fields["year"]) for fields in open_.values()}
    if len(numbers) < 2 or min(numbers) == 0 or max(numbers) > 31:
        return
    steps = np.diff(np.unique(starts[list(open_)]))
    if steps.min() > 300 * DAY or np.median(steps) > 200 * DAY or steps.max() > 3 * 366 * DAY:
        if calendar_word(column.name) in ("year", "quarter", "month"):
            return
        first = next(iter(open_))
        raise NeedsChoice(
            f"{column.at_cell(first)} may end in a year or in a day. "
            "If it is a day, add its year, as in 10 Mar 2024.",
            "If it is a year, add --dates ymd.",
            [Choice("These end in years", {"dates": "ymd"})],
        )


def read_durations(column: Column, order: str | None, *, is_x: bool) -> tuple[Floats, str | None]:
    """A column's seconds, and whether 1:30 is in hours and minutes, "hm", or else "ms"."""
    found = [match_duration(cell) or Duration(math.nan) for cell in column.cells]
    seconds = np.array([each.seconds for each in found])
    is_open = np.array([each.is_open for each in found], bool)
    if is_open.any() and order not in ("hm", "ms"):
        order = _settle_order(column, seconds, is_open, is_x)
    seconds[is_open] /= 60 if order == "ms" else 1
    return column.spread(seconds, np.nan), order


def _settle_order(column: Column, seconds: Floats, is_open: Mask, is_x: bool) -> str:
    heading = narrow(column.name)
    if re.search(r"(?i)\bh+:m|hour|\bhrs?\b|\(h\)|clock|of day|uhrzeit|heure|hora", heading):
        return "hm"
    if re.search(r"(?i)m:s|\bmin|\bsec|pace", heading):
        return "ms"
    hours, full = seconds[is_open] / 3600, seconds[~is_open & (seconds > 0)] / 3600
    if len(full) and 1 <= full.min() < hours.max() < 60:
        return "ms"  # a stopwatch goes from 59:00 to 1:00:00
    if is_x and hours.max() <= 24 and (hours.min() >= 5 or hours.max() >= 21):
        return "hm"  # times of day
    problem = "may be hours and minutes, or minutes and seconds"
    raise _ask(column, np.flatnonzero(is_open)[:2][-1], problem, list(_CLOCKS))


def holds_years(column: Column) -> bool:
    """Whether a column holds calendar years, under a heading that plainly says so."""
    loose = r"introduced|released|launched|season|decade|yyyy"
    named = calendar_word(column.name) in ("year", "date")
    if not (named or re.fullmatch(loose, "".join(words_of(column.name)))):
        return False
    return 2 * sum(1000 <= each < 2300 for each in column.numbers) > len(column.numbers)


def as_time(column: Column, style: Style) -> tuple[bool, str | None]:
    """Whether a column is the time of a series, and its unit if it is any amount of time."""
    if style.kind != "number" or holds_years(column):
        return True, "day" if style.kind in ("date", "duration") else "year"
    if unit := time_unit(style.counts.removesuffix(" name")):
        return True, unit
    words, is_time = words_of(column.name), names_time(column.name)
    unit = time_unit(written := style.unit or unit_of(column.name))
    if not written and words and not RATE & set(words):
        named = words if is_time or "in" in words else [word for word in words[:1] if len(word) > 1]
        unit = next(filter(None, map(time_unit, named)), None)
    return is_time, unit


def carried_on(values: Floats, style: Style) -> tuple[Floats, Style]:
    """After December comes month 13, after Q4 the fifth quarter, and after 23:59 the next day."""
    size = 1 if style.kind == "duration" else {"month name": 12, "Q": 4}.get(style.counts, 0)
    if not size or len(rows := np.flatnonzero(~np.isnan(values))) < 3 or values[rows].max() > size:
        return values, style
    rows = rows[::-1] if np.sign(np.diff(values[rows])).sum() < 0 else rows
    steps = np.diff(values[rows])
    onward = steps + size * (steps < 0)
    steady = onward.max() <= size / 4 or np.ptp(onward) < 1e-9
    if steps.min() >= 0 or not steady or not onward[steps < 0].all():  # out of order, or a repeat
        return values, style
    values = values.copy()
    values[rows[1:]] += size * np.cumsum(steps < 0)
    return values, style._replace(cycle=(values[rows[0]], size))
