"""Notice when a long table holds several series, which one line would only blur."""

from functools import reduce
from typing import Any

import numpy as np

from lsq._support.grouping import group_rows
from lsq._support.inputs import Floats
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.read.columns.axes import Axes
from lsq.app.read.columns.conditions import as_groups
from lsq.app.read.rows.sheet import Ints, Mask
from lsq.app.read.table.grid import Column, Grid
from lsq.groups import sums_of_groups


def check_one_series(axes: Axes, ys: Floats, points: Mask) -> None:
    """Ask which series to fit, if the same x come under different labels, and the lines differ."""
    chosen = {each.column for each in axes.conditions if each.operator == "="}
    columns = {j: axes.table.columns[j] for j in axes.roles.free[:100] if j not in chosen}
    columns = {j: column for j, column in columns.items() if _may_label(column)}
    if not columns or len(rows := np.flatnonzero(points)) < 4:
        return
    x, y = axes.x.values[rows], ys[rows]
    if _count(when := _codes(x)) == len(x):
        return
    base = _codes(axes.by.labels[1][rows]) if axes.by else np.zeros(len(x), int)
    groups = {j: _crossed(base, as_groups(each).labels[1][rows]) for j, each in columns.items()}
    groups = {j: each for j, each in groups.items() if _count(base) < _count(each) <= len(x) / 2}
    words = [j for j in groups if not columns[j].is_numeric]

    def differ(codes: Ints) -> bool:
        return _share_xs(when, base, codes, axes.x_is_time) and _lines_differ(x, y, base, codes)

    found = [j for j in groups if differ(groups[j])]
    if len(words) > 1 and not set(found) & set(words):  # as with each country's men and women
        found = words if differ(reduce(_crossed, (groups[j] for j in words))) else found
    if found:
        ranks = {j: (j in words, "" not in columns[j].cells, _count(groups[j])) for j in found}
        raise _ask(axes.table, max(found, key=ranks.__getitem__), rows, can_group=not axes.by)


def _may_label(column: Column) -> bool:
    """Words may, and so may a few whole numbers."""
    few = len(set(column.sample)) <= len(column.sample) / 3 + 1
    return not column.is_numeric or (few and all(each.is_integer() for each in column.numbers))


def _share_xs(when: Ints, base: Ints, groups: Ints, is_time: bool) -> bool:
    """Whether groups run side by side. Chips by maker, or penguins by species, are one cloud."""
    sizes = np.bincount(groups)
    places, shared = _count(_crossed(groups, when)), _count(_crossed(base, when))
    same_xs = places * _count(base) >= 0.7 * len(sizes) * shared
    once_each = places >= 1.3 * shared and places >= 0.95 * len(when)
    return bool(sizes[sizes > 1].sum() >= 0.8 * len(when)) and (same_xs or (is_time and once_each))


@np.errstate(all="ignore")
def _lines_differ(x: Floats, y: Floats, base: Ints, groups: Ints) -> bool:
    """Whether a line for each group explains much that one does not, for y or for its logarithm."""
    extra, dof = 2 * (_count(groups) - _count(base)), len(x) - 2 * _count(groups)
    groupings = group_rows(base), group_rows(groups)
    for values in [y, np.log(y)] if y.min() > 0 else [y]:
        one, many = (sums_of_groups(x, values, each) for each in groupings)
        syy, pooled, apart = one.syy.sum(), one.sse.sum(), many.sse.sum()
        of_all, of_rest = (pooled - apart) / syy, 1 - apart / pooled
        # Luck gives an F statistic this large about once in a thousand times, or less.
        beyond_luck = dof > 0 and (pooled - apart) / extra > (5 + 100 / dof) * apart / dof
        glaring = of_rest > (0.9 if of_all > 0.7 else 0.97) and of_all > 0.2  # even in short series
        if glaring or (beyond_luck and of_rest > 0.3 and of_all > 0.02):
            return True
    return False


def _codes(values: Any) -> Ints:
    return np.unique(values, return_inverse=True)[1]


def _count(codes: Ints) -> int:
    return int(codes.max()) + 1


def _crossed(a: Ints, b: Ints) -> Ints:
    return _codes(a.astype(np.int64) * _count(b) + b)


def _ask(table: Grid, column: int, rows: Ints, *, can_group: bool) -> NeedsChoice:
    texts, codes = as_groups(table.columns[column]).labels
    labels = [texts[code] for code in dict.fromkeys(codes[rows].tolist())]
    name, handle = table.columns[column].name, table.handles[column]
    listed = ", ".join(f'"{label[:30]}"' for label in labels[:3]) + (", …" if labels[3:] else ".")
    each = f'Fit each with --by "{handle}", choose' if can_group else "Choose"
    return NeedsChoice(
        f'the column "{name}" divides it into {len(labels):,} different series: {listed}',
        f'{each} one with --where "{handle}={labels[0] or labels[1]}", '
        "or fit all as one with --pool.",
        [
            *[Choice(f"Each {name} apart", {"by": handle})] * can_group,
            Choice("All as one", {"pool": True}),
            *(Choice(label or "(empty)", {"where": {handle: label}}) for label in labels[:300]),
        ],
    )
