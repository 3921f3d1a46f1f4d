"""Gather the points of each y into the result."""

from dataclasses import replace
from typing import Any

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.read.columns.axes import Axes, quantity_and_unit
from lsq.app.read.columns.conditions import Condition
from lsq.app.read.columns.terms import Term
from lsq.app.read.points.result import Columns, Origin
from lsq.app.read.points.sifting import LeftOut, sift
from lsq.app.read.request import Request
from lsq.app.read.rows.sheet import Mask
from lsq.app.read.spelling.kinds import is_name
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import is_error_bar, words_of
from lsq.app.read.table.grid import Column, Grid, places_of
from lsq.app.read.table.turning import name_of_values

OUTSIDE = "outside the table"


@np.errstate(invalid="ignore")  # a row with no date
def gather(axes: Axes, request: Request, whole: Grid) -> Columns:
    """The points of one y after those of another. `whole` is the table before any condition."""
    table, x, ys = axes.table, axes.x, axes.ys
    sieves = [sift(axes, y, request) for y in ys]
    passing = _joined([each.passing for each in sieves])
    y_name, y_quantity, y_unit = _name_of_ys(axes, sieves[0].passing, pool=request.pool)
    groups, by_name = _groups(axes, pool=request.pool)
    left_out = dict.fromkeys(item for each in sieves for item in each.left_out.items())
    aside = [
        LeftOut(i, table.columns[0].name, shown(cells[0]), OUTSIDE) for i, cells in table.aside
    ]
    spare = {} if axes.weights else _unused_bars(axes)
    xs = _joined([x.values] * len(ys))
    every_row = Columns(
        x=xs.astype("datetime64[us]") if x.style.kind == "date" else xs,
        y=_joined([y.values for y in ys]),
        x_name=x.name,
        y_name=y_name,
        weights=_joined([axes.weights and axes.weights.values] * len(ys)),
        sigma=_joined([y.bars for y in ys]),
        x_sigma=_joined([x.bars] * len(ys)),
        by=_joined(groups),
        lines=_joined([each.y.column.lines for each in sieves]),
        left_out=tuple(sorted([*aside, *(row for _, row in left_out)], key=lambda row: row.line)),
        x_is_time=axes.x_is_time,
        time_unit=axes.time_unit,
        x_quantity=x.quantity,
        y_quantity=y_quantity,
        x_unit=x.unit,
        y_unit=y_unit,
        by_name=by_name,
        chosen=tuple(_as_spelled(table, each) for each in axes.conditions),
        kept=frozenset(_joined([each.y.column.lines[each.kept] for each in sieves]).tolist()),
        unused_error_bars=spare.get("y") if ys[0].bars is None else None,
        unused_x_bars=spare.get("x") if x.bars is None else None,
        scale_doubt=ys[0].sources[0].doubt,
        x_style=x.style,
        y_style=ys[0].style,
        origin=Origin(whole, axes, sieves[0]),
        rows=_joined([np.arange(len(x.values), dtype=np.int32)] * len(ys)),
        places=_joined([each.y.column.places for each in sieves]),
        names=_names(axes),
    )
    hollow = _joined([each.dropped & each.readable & each.wanted for each in sieves])
    dropped = every_row.take(hollow) if hollow.any() else None
    return replace(every_row.take(passing), dropped=dropped)


def _joined(arrays: list[Any]) -> Any:
    return arrays[0] if len(arrays) == 1 or arrays[0] is None else np.concatenate(arrays)


def _names(axes: Axes) -> Column | None:
    """The first spare column that gives most rows a name of their own."""
    for column in (axes.table.columns[j] for j in axes.roles.free[:100]):
        if 2 * len(set(filter(is_name, column.sample))) > min(len(column.index), 100):
            return column
    return None


def _as_spelled(table: Grid, condition: Condition) -> tuple[str, str, str]:
    column, (_, operator, value) = table.columns[condition.column], condition
    labels = column.labels[0] if operator == "=" else []
    return column.name, operator, next((labels[i] for i in places_of(labels, value)), value)


def _name_of_ys(axes: Axes, points: Mask, *, pool: bool) -> tuple[str, str, str]:
    """Their name, the same without the unit, and the unit that they share."""
    y, *more = axes.ys
    values = Term([len(axes.table.columns) - 1])
    if axes.table.across and axes.roles.ys == [values] and points.any():
        chosen = [each.column for each in axes.conditions if each.operator == "="]
        name = name_of_values(axes.table, np.flatnonzero(points), chosen)
        return name, *quantity_and_unit(name, y.style)
    if not more:
        return y.name, y.quantity, y.unit
    quantity = f"{', '.join(each.quantity for each in axes.ys[:-1])} and {more[-1].quantity}"
    if any((each.bars is None) != (y.bars is None) for each in more):
        raise DataError(f"only some of {quantity} have error bars. Fit them one at a time.")
    units = {each.unit for each in axes.ys}
    if pool and len(units - {""}) > 1:
        raise DataError(f"{quantity} are in different units, so they cannot be pooled.")
    unit = y.unit if len(units) == 1 else ""
    name = f"{quantity} ({unit})" if unit else quantity
    return name, f"y ({quantity})" if pool else quantity, unit


def _unused_bars(axes: Axes) -> dict[str, str]:
    """The heading of a column of error bars that plays no part, for "x" and for "y"."""
    headings, found = axes.table.headings, dict[str, str]()
    own = {"x": axes.roles.x.columns[0], "y": axes.roles.ys[0].columns[0]}
    names = {role: "".join(words_of(headings[j])) for role, j in own.items()}
    for j in axes.roles.free:
        words = words_of(headings[j])
        for role, name in names.items():
            marked = {f"{mark}{each}" for mark in "dδσ" for each in (role, name)} | {f"{role}err"}
            is_named = is_error_bar(headings[j]) and {role, name} & {*words}
            if is_named or "".join(words) in marked:
                found.setdefault(role, axes.table.handles[j])
                break
        else:
            if is_error_bar(headings[j]):
                found.setdefault(
                    "x" if j == own["x"] + 1 < own["y"] else "y", axes.table.handles[j]
                )
    return found


def _groups(axes: Axes, *, pool: bool) -> tuple[list[Any], str | None]:
    """For each y, the group of each row; and what the groups are called."""
    by, count = axes.by, len(axes.wanted)
    labels: Any = by and np.array(by.labels[0], object)[by.labels[1]]
    if pool or len(axes.ys) == 1:
        return [labels] * len(axes.ys), by.name if by else None
    if by:
        return [labels + f", {y.name}" for y in axes.ys], f"{by.name} and column"
    return [np.full(count, y.name, object) for y in axes.ys], "column"
