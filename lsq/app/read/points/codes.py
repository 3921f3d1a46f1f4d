"""Numbers that may stand for something else: a missing value, or the number of a column."""

import re
from collections.abc import Iterator

import numpy as np

from lsq._support.inputs import Floats
from lsq.app.read.rows.sheet import Ints
from lsq.app.read.spelling.kinds import is_name
from lsq.app.read.spelling.typography import shown
from lsq.app.read.table.grid import Grid
from lsq.formulas import Line
from lsq.moments import take_sums

_SURE = r"-9{3,}(\.9+)?|-9+\.99+|-99\.9|-999\.25|-(777+|888+)(\.[78]+)?|-3276[78]"
_SURE += r"|-?1e\+(20|3\d)|9\.969\d*e\+36"  # as climate data is padded
_DOUBTFUL = r"-?9{2,}(\.9+)?|-?0"


def find_codes(values: Floats, other: Floats, *, zero: bool) -> Iterator[tuple[float, bool]]:
    """Each value such as -999 that lies far from the rest, and whether it is surely a code.

    `other` is the other coordinate. Only with `zero` may 0 be one.
    """
    suspects, rest = list[float](), values
    while len(rest) > 1:
        ends = {float(rest.min()), float(rest.max())}
        ends = {end for end in ends if re.fullmatch(f"{_SURE}|{_DOUBTFUL}", shown(end))}
        if not (ends := ends if zero and not suspects else ends - {0}):
            break
        suspects += ends
        for end in ends:
            rest = rest[rest != end]
    for code in suspects:  # 99 may be a real value beside 9999
        beyond = [each for each in suspects if each < 0 or each >= code > 0 or each == code]
        here, others = values == code, ~np.isin(values, beyond)
        if len(rest := values[others]) < 2:
            continue
        gap, span = _gap(code, rest), np.ptp(rest)
        only_negative = code < 0 <= rest.min()
        is_sure = re.fullmatch(_SURE, shown(code)) and gap > span * (1 if only_negative else 3)
        is_far = gap > 5 * span > 0 and len(rest) > max(2, here.sum())
        is_odd = is_sure or only_negative or (is_far and (code or other[here].any()))  # not (0, 0)
        if is_odd and not _is_on_trend(code, other[here], other[others], rest):
            yield code, bool(is_sure)


def _gap(value: float, rest: Floats) -> float:
    return float(max(rest.min() - value, value - rest.max()))


@np.errstate(all="ignore")
def _is_on_trend(code: float, at: Floats, x: Floats, y: Floats) -> bool:
    """Whether a line through the other points, or through their logarithms, leads to a value."""
    for scale in np.asarray, np.log:
        value, rest = float(scale(code)), scale(y)
        sums = take_sums(x, rest, None)
        if sums.sxx and (abs(Line[float](sums).residuals(at, value)) < _gap(value, rest) / 2).all():
            return True
    return False


def numbers_the_columns(table: Grid, x: Floats, rows: Ints) -> tuple[bool, bool]:
    """Whether the first point may be a row such as 0, 1 or (1), (2), and whether it surely is."""
    if len(rows) < 3 or len(table.columns) > 1000:
        return False, False
    first, second = ([shown(cell) for cell in table.row(row)] for row in rows[:2])
    cells = list(filter(None, first))
    numbers = [cell.strip("()") for cell in cells]
    if numbers not in ([str(j + start) for j in range(len(cells))] for start in (0, 1)):
        return False, False
    over_names = any(a and is_name(b) for a, b in zip(first, second, strict=True))
    is_sure = cells != numbers or over_names or (first[0] == "" and second[0] == "0")
    far = _gap(x[rows[0]], x[rows[1:]]) > 10 * np.ptp(x[rows[1:]])
    return is_sure or (bool(far) and not any(table.headings)), is_sure
