"""Find the rows that sum up others. It takes both a label and arithmetic to be sure of one."""

import re
from collections import Counter
from functools import partial
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from lsq._support.inputs import Floats
from lsq.app.read.rows.sheet import Ints
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import folded
from lsq.app.read.table.grid import Column
from lsq.formulas import Line
from lsq.moments import take_sums

Totals: TypeAlias = dict[int, tuple[Column, str]]

_SUM = (
    r"\b((grand |sub-? ?|sous-)?tota(l|ls|le|al|ux|les|lt)|sums?|summ?[ae]|s[ou]mm?[ae]|i alt"
    r"|(ins)?gesamt\w*|zwischensumme|razem|celkem|spolu|ukupno|osszesen|yhteensa|toplam|jumlah"
    r"|συνολο|итого|всего|разом|[合小総总][計计]|합계|المجموع)\b|^([σ∑]\w?|all|overall|world)\W*$"
)
_PART = r"sub|sous|zwischen|小|\w tota|total\W+\w"  # as in Subtotal or North total
_MEAN = (
    r"\b(means?|averages?|avg|mittel(wert)?|durchschnitt|moyenne|promedio|gemiddelde?|среднее"
    r"|平均值?)\b|^(media|overall)\W*$"
)
_STATISTIC = (
    r"\b(median|st\.? ?dev\w*|std|s\.?d|sem?|stabw|deviation|error|variance|min(imum)?|max(imum)?"
    r"|count|range|n)\b"
)
_FOOT = 10  # rows at the end in which statistics are looked for
_MOST = 10_000  # rows, under which anyone would type results
_STATISTICS: list[Any] = [len, np.min, np.max, np.median, np.ptp, np.std, partial(np.std, ddof=1)]


def labelled_totals(labels: list[Column], x: Floats, y: Floats, rows: Ints) -> Totals:
    """The `rows` that are totals, means or statistics beside them, each with its label and kind."""
    found: Totals = {}
    words, start = _labels_like(labels, rows, f"{_SUM}|{_MEAN}"), 0
    texts = {row: folded(shown(column[row])) for row, column in sorted(words.items())[-3000:]}
    counts = Counter(texts.values())
    for row, text in texts.items():
        i = int(np.searchsorted(rows, row))
        is_subtotal = re.search(_SUM, text) and (counts[text] > 1 or re.search(_PART, text))
        others = rows[start:i] if i else rows[1:]
        if (is_subtotal or not i) and (kind := _kind(words[row], row, others, x, y)):
            found[row], start = (words[row], kind), i + 1
    foot = _labels_like(labels, rows[-_FOOT:], f"{_SUM}|{_MEAN}|{_STATISTIC}") if words else {}
    for first in sorted(foot):
        above, below = np.setdiff1d(rows[rows < first], list(found)), rows[rows >= first].tolist()
        kinds = {row: _kind(words[row], row, above, x, y) for row in below if row in words}
        # Among SD and Max, a row with a label that we do not know is a statistic too.
        strangers, known = {*below} - foot.keys(), {*below} & foot.keys() - words.keys()
        if any(kinds.values()) and kinds.get(first, True) and 3 * len(strangers) <= len(known):
            return found | {row: (foot[first], kinds.get(row) or "a statistic") for row in below}
    return found


def _labels_like(labels: list[Column], rows: Ints, pattern: str) -> dict[int, Column]:
    found: dict[int, Column] = {}
    for column in labels:
        found |= dict.fromkeys(rows[column.like(pattern)[rows]].tolist(), column)
    return found


def _kind(label: Column, row: int, others: Ints, x: Floats, y: Floats) -> str:
    """What a row is, if the arithmetic bears out its label. A year or a rate has no sum."""
    word, xs, ys = folded(shown(label[row])), x[others], y[others]
    if len(others) < 2:
        return ""
    sums = [_is_about(v[row], v[others].sum(), len(others)) for v in (x, y)]
    within = [each.min() <= v[row] <= each.max() for v, each in ((x, xs), (y, ys))]
    loosely = any(sums) and all(np.logical_or(sums, within))
    exactly = np.allclose([x[row], y[row]], [xs.sum(), ys.sum()], rtol=1e-9, atol=0)
    is_plain = exactly and "tota" in word and (len(others) > 2 or word != "total")
    if is_plain or (loosely and re.search(_SUM, word) and not _is_next(x[row], xs)):
        return "a total"
    is_mean = _is_about(x[row], xs.mean(), 1) and _is_about(y[row], ys.mean(), 1)
    return "a mean" if is_mean and re.search(_MEAN, word) else ""


def _is_next(value: float, above: Floats) -> bool:
    """3 is the sum of 0, 1 and 2, and 64 nearly that of 1 to 32, but each is the next step."""
    a, b = above[-2:]
    return bool(np.isclose(value - b, b - a) or np.isclose(value * a, b * b))


def _is_about(value: float, exact: float, roundings: int) -> bool:
    rounding = 0.51 * roundings * 10.0 ** -len(shown(float(value)).partition(".")[2])
    slack = min(rounding, (0.02 if roundings == 1 else 0.005) * abs(value))
    return bool(abs(value - exact) <= slack + 1e-9 * abs(value))


def unlabelled_total(x: Floats, y: Floats) -> int:
    """How many of the last points may be a sum in both x and y, and a mean under it."""
    for count in (1, 2):
        xs, ys = x[:-count], y[:-count]
        if len(xs) < 3 or _is_next(x[-count], xs):
            continue
        is_sum = np.allclose([x[-count], y[-count]], [xs.sum(), ys.sum()], rtol=1e-9, atol=0)
        if is_sum and (count == 1 or _is_about(y[-1], ys.mean(), 1)):
            return count
    return 0


@np.errstate(all="ignore")
def results_below(labels: list[Column], x: Floats, y: Floats, rows: Ints) -> Ints:
    """The last `rows`, from one that holds the line of those above, or a labelled statistic."""
    if len(rows) > _MOST:
        return rows[:0]
    named = _labels_like(labels, rows[-_FOOT:], _STATISTIC)
    for i in range(max(len(rows) - _FOOT, 3), len(rows)):
        row, xs, ys = rows[i], x[rows[:i]], y[rows[:i]]
        results: list[Any] = []
        if x[row] and y[row] and len(rows) - i <= 5 and (sums := take_sums(xs, ys, None)).sxx:
            line = Line[float](sums)
            results += permutations([line.slope, line.intercept])
        if row in named:
            results += [(each(xs), each(ys)) for each in _STATISTICS]
        if any(_is_about(x[row], a, 1) and _is_about(y[row], b, 1) for a, b in results):
            return rows[i:]
    return rows[:0]
