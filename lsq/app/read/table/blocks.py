"""Where, on one sheet, the rows stop carrying on and another table may begin."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np

from lsq.app.read.rows.sheet import Chunk, Row
from lsq.app.read.spelling.dates import match_date, period
from lsq.app.read.spelling.durations import match_duration
from lsq.app.read.spelling.kinds import is_month, is_name, is_time, is_value
from lsq.app.read.spelling.numbers import match_number
from lsq.app.read.spelling.typography import Cell, shown

_NEAR = 12  # rows that are looked at on each side of a gap


def find_blocks(parts: list[Any], breaks: set[int], delimiter: str) -> dict[int, bool]:
    """Which of the rows begin a block, and whether it has a header of its own."""

    def data(start: int, stop: int) -> Iterator[int]:
        rows = range(max(start, 0), min(stop, len(parts)))
        return (i for i in rows if _is_data(parts[i], spaced=delimiter.startswith(" ")))

    starts, begin, top, passed = {0: True}, 0, 0, 0
    for gap, part in enumerate(parts):
        apart = part.line in breaks
        if gap <= passed or not (apart or _is_words(part)):
            continue
        after = list(islice(data(gap, gap + _NEAR), 3))
        after[1:] = takewhile(lambda i: parts[i].line not in breaks, after[1:])
        passed = after[0] if after else gap + _NEAR
        double_spaced = passed == gap > 1 and {parts[gap - 1].line, parts[gap - 2].line} <= breaks
        if not after or double_spaced:
            continue
        above = [parts[i].cells for i in data(max(begin, gap - _NEAR), gap)]
        if len(above) < 2:
            continue
        below, first = [parts[i].cells for i in after], next(data(begin, gap))
        header = [each[1] for each in parts[top : next(data(top, gap))] if isinstance(each, Row)]
        titles = [each.cells for each in parts[gap : after[0]] if isinstance(each, Row)]
        new = [row for row in titles if _has_times(row) or _heads(row, below[0], header)]
        again = _key(below[0]) == _key(parts[first].cells) and _in_order(above, 2)
        alike = [row for row in above if len(row) == len(above[-1])]
        if len(alike) < 3 and delimiter.startswith(" ") and not again:  # a few figures in prose
            continue
        if new and (apart or again or any(new[-1][0] == row[0] for row in header)):
            starts[begin := gap], top = True, gap
        elif again or (apart and _differ(above, below)):
            starts[begin := gap] = False
    return starts


def _is_words(part: Row | Chunk) -> bool:
    """A quick test for a title or a header."""
    if isinstance(part, Chunk) or not isinstance(part.cells[-1], str):
        return False
    return not part.cells[-1][:1].isdigit() and not any(map(is_value, part.cells))


def _is_data(part: Row | Chunk, *, spaced: bool) -> bool:
    if isinstance(part, Chunk):
        return False
    count = sum(is_value(cell) or is_month(cell) for cell in part.cells[:100])
    is_prose = spaced and 2 * count <= len(part.cells[:100])
    return count > 1 and not is_prose and not _has_times(part.cells)


def _has_times(cells: list[Cell]) -> bool:
    """Whether a row is like "Country, 2019, 2020, 2021"."""
    return len(cells) > 3 and not is_value(cells[0]) and all(map(is_time, cells[1:4]))


def _heads(row: list[Cell], below: list[Cell], earlier: list[list[Cell]]) -> bool:
    """Whether a row is a new header, and not one that is printed again on each page."""
    over = {a for a, b in zip(row, below, strict=False) if is_value(b) or is_month(b)}
    return sum(map(is_name, over)) > 1 and row not in earlier


def _key(cells: list[Cell]) -> float:
    """The first value of a row, which is most often its x."""
    cell = next(cell for cell in cells if is_value(cell) or is_month(cell))
    if number := match_number(cell):
        return float(np.fmin(number.point, number.comma))
    date = match_date(shown(cell))
    return period(date, "dmy")[0] if date else (match_duration(cell) or [np.nan])[0]


def _in_order(rows: list[list[Cell]], least: int) -> bool:
    keys = list(map(_key, rows))
    steps = np.diff(keys)
    return len(set(keys)) >= least and bool((steps >= 0).all() or (steps <= 0).all())


def _differ(above: list[list[Cell]], below: list[list[Cell]]) -> bool:
    """Whether the rows under an empty one hold other kinds of cell, or break a plain order."""
    more_decimals, unnamed = 0, False
    for cell, *column in zip(below[0], *above, strict=False):
        if all(map(is_value, column)):
            if is_name(cell):
                return True
            more_decimals += max(_decimals(cell) - max(map(_decimals, column)), 0)
        elif cell == "" and all(map(is_name, column)) and len(set(column)) == len(column):
            unnamed = True
    if _in_order(above + below, 3):
        return False
    return unnamed or more_decimals > 1 or _in_order(above, 3)


def _decimals(cell: Cell) -> int:
    """A result has more of them than the readings that it was worked out from."""
    found = re.fullmatch(r"-?\d+[.,](\d+)", shown(cell))
    return len(found[1]) if found else 0
