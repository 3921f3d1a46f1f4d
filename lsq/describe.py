"""Standard deviation, covariance and correlation, all with N − 1 (lesson 4)."""

import math

from lsq._support.arithmetic import plain, root
from lsq._support.inputs import DataError, Values
from lsq.formulas import Line, require_slope
from lsq.moments import Moments


def _require_two(n: int) -> None:
    if n < 2:
        raise DataError(f"A spread needs at least 2 values, but x has {n}. Add more.")


def stdev(x: Values) -> float:
    """The sample standard deviation: the typical distance of a value from the mean.

    Examples
    --------
    >>> import lsq
    >>> print(lsq.stdev([2, 4, 6]))
    2.0
    """
    m = Moments.of(x, x)
    _require_two(m.n)
    return float(root(m.sxx / (m.n - 1)))


def covariance(x: Values, y: Values) -> float:
    """The sample covariance: positive when x and y tend to rise together.

    Examples
    --------
    >>> import lsq
    >>> print(lsq.covariance([1, 2, 3], [2, 4, 9]))
    3.5
    """
    m = Moments.of(x, y)
    _require_two(m.n)
    result: float = plain(m.sxy / (m.n - 1))
    if math.isinf(result):
        raise DataError("The covariance is too large for a float. Change the unit of x or y.")
    return result


def correlation(x: Values, y: Values) -> float:
    """Pearson's r = Sxy / √(Sxx Syy), from −1 to 1.

    It is NaN if y is constant; a constant x is refused.

    Examples
    --------
    >>> import lsq
    >>> print(round(lsq.correlation([1, 2, 3], [2, 4, 9]), 4))
    0.9707
    """
    m = Moments.of(x, y)
    require_slope(m)
    return Line[float](m).r
