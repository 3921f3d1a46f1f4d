"""Settle how a column is written, from its cells and its heading, and read it."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lsq._support.inputs import DataError, Floats
from lsq.app.asking import NeedsChoice
from lsq.app.read.columns.periods import respelled
from lsq.app.read.columns.quantities import Style, read_numbers
from lsq.app.read.columns.times import ORDERS, holds_years, read_dates, read_durations
from lsq.app.read.rows.sheet import Mask
from lsq.app.read.spelling.dates import DAY
from lsq.app.read.spelling.kinds import kind_of
from lsq.app.read.spelling.numbers import split_error_bar
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import unit_of
from lsq.app.read.table.grid import Column

_PLUS_MINUS = r"^(±|\+/?-) ?"


class Parsed(NamedTuple):
    """A column's values, with NaN for each row that gave none.

    Dates are in microseconds. Durations are in days as x, and otherwise in seconds.
    """

    column: Column
    values: Floats
    style: Style
    odd_periods: Mask | None = None  # such as years among quarters, or a quarter among years
    doubt: NeedsChoice | None = None  # whether every value is 1000 times too large or too small
    bars: Floats | None = None  # from cells such as 0.125 ± 0.003

    @property
    def unit(self) -> str:
        return self.style.unit or unit_of(self.column.name)


def parse_column(column: Column, style: Style, *, is_x: bool = False) -> Parsed:
    """Settle how a column is written, and read it."""
    if 2 * sum(map(bool, map(split_error_bar, column.sample))) >= len(column.sample) > 0:
        return _with_bars(column, style)
    if any(re.match(_PLUS_MINUS, shown(cell)) for cell in column.sample):
        cells = [re.sub(_PLUS_MINUS, "", c) if isinstance(c, str) else c for c in column.cells]
        column = replace(column, cells=cells)  # a column of error bars
    plain, word = respelled(column) if is_x else (column, "")
    style = style._replace(counts=word, kind="year" if word == "year" else "number")
    if plain.kind == "duration":
        seconds, order = read_durations(plain, style.order, is_x=is_x)
        style = style._replace(kind="duration", order=order, unit="" if is_x else "s")
        return Parsed(column, seconds / 86400 if is_x else seconds, style)
    among_years = is_x and holds_years(plain) and "date" in map(kind_of, plain.cells[:5000])
    if plain.kind == "date" or among_years:
        return _read_dates(plain, style)._replace(column=column)
    values, style, doubt = read_numbers(plain, style)
    return Parsed(column, values, style, doubt=doubt)


def _with_bars(column: Column, style: Style) -> Parsed:
    halves = zip(*(split_error_bar(cell) or (cell, "") for cell in column.cells), strict=True)
    read = [read_numbers(replace(column, cells=each), style) for each in halves]
    values, bars = (Parsed(column, each, own, doubt=doubt) for each, own, doubt in read)
    if bars.style.unit == "%" and "%" not in values.unit + column.name:
        raise DataError(
            f"{column.at(np.isfinite(bars.values).argmax())} has an error bar that may be a share "
            "of it, or in percentage points. Write it like 45 ± 1.35, or like 45% ± 3%."
        )
    return values._replace(
        bars=bars_of(values, bars.values, bars.unit), doubt=values.doubt or bars.doubt
    )


def bars_of(measured: Parsed, bars: Floats, unit: str) -> Floats:
    """Error bars in the unit of what they belong to."""
    ours, theirs, name = unit.lstrip("± "), measured.unit, measured.column.name
    if ours == "%" and "%" not in theirs + name:
        return abs(measured.values) * bars / 100
    if ours and theirs and ours != theirs:
        raise DataError(f"{name} is in {theirs}, but its error bars are in {ours}. Use one unit.")
    return bars


def _read_dates(column: Column, style: Style) -> Parsed:
    starts, ends, order = read_dates(column, style.order if style.order in ORDERS else None)
    days, too_long = (ends - starts) / DAY, np.zeros(len(starts), bool)
    for least in 360, 180, 88, 28:  # years among quarters, quarters among months, and so on
        coarse, fine = (days >= least) & (days < least + 7), days < least
        if coarse.any() and fine.any() and _overlap(column, starts, ends, coarse, fine):
            too_long |= coarse
    stored = column.stored.astype(float) if column.stored.dtype.kind == "M" else np.nan
    values, style = column.spread(starts, stored), style._replace(kind="date", order=order)
    if (years := (days >= 360) & ~too_long).any():
        dated = year_of(values[~column.spread(years, False) & ~np.isnan(values)])
        if len(dated) <= 4 * max(column.counts[years].sum(), len(np.unique(dated))):
            values, parts = year_of(values), column.spread((days > 80) & (days < 190), False)
            is_yearly = len(np.unique(values, equal_nan=False)) == len(values)  # not events
            return Parsed(column, values, style._replace(kind="year"), parts & is_yearly)
        too_long |= years  # strays in a monthly or daily series
    return Parsed(column, values, style, column.spread(too_long, False))


def _overlap(column: Column, starts: Floats, ends: Floats, coarse: Mask, fine: Mask) -> bool:
    """Whether the longer periods sum up the shorter ones, and are not just less exact dates."""
    order = np.argsort(starts[fine])
    before = np.cumsum([0, *column.counts[fine][order]])
    first, last = (np.searchsorted(starts[fine][order], each[coarse]) for each in (starts, ends))
    filled = (last - first > 1) & (before[last] - before[first] >= 2 * column.counts[coarse])
    return bool(2 * filled.sum() > (last > first).sum())


def year_of(moments: Floats) -> Floats:
    years = moments.astype("datetime64[us]").astype("datetime64[Y]").astype(float) + 1970
    return np.where(np.isnan(moments), np.nan, years)
