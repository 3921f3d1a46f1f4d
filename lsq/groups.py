"""One fit for each group of rows (lesson 8)."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lsq._support.grouping import Groups, group_rows
from lsq._support.inputs import (
    DataError,
    Floats,
    Points,
    Values,
    as_points,
    not_finite,
    require_paired,
    require_same_index,
)
from lsq._support.queries import write_x
from lsq.formulas import Line
from lsq.growth import fit_growth
from lsq.line import fit_points
from lsq.moments import Moments, fits_floats, needs_longer_floats, take_sums

if TYPE_CHECKING:
    import pandas as pd

_SUMS = "weight", "x0", "y0", "dx", "dy", "sxx", "sxy", "sse"
_LINE = "slope", "intercept", "r", "r_squared", "dof", "residual_sd", "slope_se", "intercept_se"
_LINE_NUMBERS = (*_LINE, "p_value")
_GROWTH_NUMBERS = "rate", "doubling_time", "halving_time", "r_squared"
_GROWTH_INTERVALS = "rate", "doubling", "halving"


@np.errstate(all="ignore")
def fit_groups(x: Values, y: Values, by: Values, *, growth: bool = False) -> "pd.DataFrame":
    """Fit a separate line, or a separate rate of growth, to each group of rows.

    Parameters
    ----------
    x, y
        As for :func:`fit_line`.
    by
        Each row's group. Rows whose label is missing form a group of their own.
    growth
        Fit each group as :func:`fit_growth` does.

    Returns
    -------
    DataFrame
        One row a group, indexed by its label, in sorted order. The columns are ``n``, the numbers
        of a :class:`LineFit`, and ``reason``. For growth, the numbers are ``rate``,
        ``doubling_time``, ``halving_time``, ``r_squared``, ``established``, and the
        ends of the 95% intervals, such as ``doubling_low`` and ``doubling_high``. A group that
        cannot be fitted has NaN for its numbers and says why in ``reason``.

    Examples
    --------
    >>> import lsq
    >>> x, y, by = [1, 2, 1, 2, 1], [1, 4, 5, 10, 7], ["a", "a", "b", "b", "c"]
    >>> print(lsq.fit_groups(x, y, by)[["n", "slope"]])
       n  slope
    a  2    3.0
    b  2    5.0
    c  1    NaN
    >>> print(lsq.fit_groups(x, y, by, growth=True)[["n", "doubling_time"]])
       n  doubling_time
    a  2            0.5
    b  2            1.0
    c  1            NaN
    """
    import pandas as pd

    points = as_points(x, y)
    require_same_index(x=x, y=y, by=by)
    groups = group_rows(by)
    require_paired(points.x, groups.order, "by")
    if not len(points.x):
        raise DataError("x and y are empty. Add some points.")
    numbers, reasons = (_growths if growth else _lines)(points, groups)
    # pandas' own types keep their order. Beside a missing label, whole numbers must not be floats.
    own_type = isinstance(by, pd.Series | pd.Index | pd.api.extensions.ExtensionArray)
    dtype: Any = by.dtype if own_type else object if None in groups.labels else None
    name = getattr(by, "name", None)  # a Polars column that has none has ""
    index = pd.Index(groups.labels, dtype, name=None if name == "" else name, tupleize_cols=False)
    table = pd.DataFrame({"n": groups.sizes, **numbers, "reason": reasons}, index)
    with suppress(TypeError):  # labels of several types have no order
        table = table.sort_index()
    return table


def sums_of_groups(x: Floats, y: Floats, groups: Groups) -> Moments:
    """The moments of every group, as arrays. Groups of one size are summed side by side."""
    sizes = groups.sizes
    moments = Moments(sizes, *np.empty((len(_SUMS), len(sizes))))
    for size in np.unique(sizes):
        same = np.flatnonzero(sizes == size)
        rows = groups.order[groups.starts[same, None] + np.arange(size)]
        sums = take_sums(x[rows].T, y[rows].T, None)
        for name in _SUMS:
            getattr(moments, name)[same] = getattr(sums, name)
    return moments


def _lines(points: Points, groups: Groups) -> tuple[dict[str, Any], NDArray[Any]]:
    """All the groups are fitted at once, by the formulas of one line."""
    lines = Line[Floats](sums_of_groups(points.x, points.y, groups))
    numbers = {name: getattr(lines, name).astype(float) for name in _LINE_NUMBERS}
    reasons = np.full(len(groups.sizes), None)
    unusual = ~fits_floats(lines.moments) | needs_longer_floats(lines.moments)
    for i in np.flatnonzero(unusual):  # such a group goes alone
        try:
            fit = fit_points(_finite(points, groups.rows(i)))
        except DataError as error:
            reasons[i] = str(error)
        for name, column in numbers.items():
            column[i] = np.nan if reasons[i] else getattr(fit, name)
    return numbers, reasons


def _growths(points: Points, groups: Groups) -> tuple[dict[str, Any], NDArray[Any]]:
    ends = [f"{name}_{end}" for name in _GROWTH_INTERVALS for end in ("low", "high")]
    names = [*_GROWTH_NUMBERS, *ends]
    numbers = np.full((len(groups.sizes), len(names)), np.nan)
    reasons, established = np.full(len(numbers), None), np.full(len(numbers), False)
    for i in range(len(numbers)):
        rows = groups.rows(i)
        try:
            if len(bad := rows[points.y[rows] <= 0]):
                raise DataError(f"y[{bad[0]}] is {points.y[bad[0]]:g}, which has no logarithm.")
            x, y, _, x_kind, _ = _finite(points, rows)
            fit = fit_growth(write_x(x, x_kind), y)
        except DataError as error:
            reasons[i] = str(error)
            continue
        intervals = (getattr(fit, f"{name}_interval")() for name in _GROWTH_INTERVALS)
        numbers[i] = [*(getattr(fit, name) for name in _GROWTH_NUMBERS), *np.ravel([*intervals])]
        established[i] = fit.established
    return dict(zip(names, numbers.T, strict=True)) | {"established": established}, reasons


def _finite(points: Points, rows: NDArray[np.intp]) -> Points:
    """One group's points. A bad value is named by its place in the whole column."""
    for name, values in ("x", points.x), ("y", points.y):
        if len(bad := rows[~np.isfinite(values[rows])]):
            raise DataError(not_finite(name, bad[0], values[bad[0]]))
    return points.take(rows)
