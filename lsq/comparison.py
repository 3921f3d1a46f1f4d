"""Do two slopes differ? (Lessons 10 and 17.)"""

import math
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np

from lsq._support.inputs import DataError
from lsq.intervals import Doubt, around, p_of_zero


class Difference(NamedTuple):
    """One slope less another, from :func:`compare`."""

    value: float
    """The second slope less the first."""
    low: float
    """The lower end of its interval."""
    high: float
    """The upper end."""
    p_value: float
    """If the true slopes were equal, the chance of a difference this large."""


class Slope(NamedTuple):
    """What a fit offers for comparison."""

    meaning: str  # two slopes can be compared only if this is the same
    value: float
    doubts: list[Doubt]  # its interval is the widest that any of these gives


class Sloped(Protocol):
    def _slope(self) -> Slope: ...


def welch(a: Doubt, b: Doubt) -> Doubt:
    """The error of a difference, with Welch's degrees of freedom."""
    error = math.hypot(a.error, b.error)
    if not error > 0:
        return Doubt(error, min(a.dof, b.dof))
    reciprocal = sum((each.error / error) ** 4 / each.dof for each in (a, b))
    return Doubt(error, 1 / reciprocal if reciprocal else math.inf)


@np.errstate(all="ignore")
def compare(a: Sloped, b: Sloped, level: float = 0.95) -> Difference:
    """The slope of b less that of a, for two fits of one kind to separate sets of points.

    For growth it compares the rates, and for power laws the exponents. The two standard errors
    are combined as in Welch's test. Those of a series allow for streaks, as its intervals do.

    Examples
    --------
    >>> import lsq
    >>> load = [1, 2, 3, 4, 5]
    >>> steel = lsq.fit_line(load, [2.1, 3.9, 6.2, 7.9, 10.1])
    >>> brass = lsq.fit_line(load, [2.4, 4.4, 6.9, 9.0, 11.5])
    >>> print("{:.2f} ({:.2f} to {:.2f}), p = {:.3f}".format(*lsq.compare(steel, brass)))
    0.28 (0.11 to 0.45), p = 0.006
    """
    if not (hasattr(a, "_slope") and hasattr(b, "_slope")):
        raise DataError("compare takes two fits, such as those of fit_line or of fit.split(x).")
    first, second = a._slope(), b._slope()
    if first.meaning != second.meaning:
        raise DataError(f"a gives {first.meaning}, but b {second.meaning}. Fit both in one way.")
    value = second.value - first.value
    doubts = [welch(*pair) for pair in product(first.doubts, second.doubts)]
    low, high = max((around(value, *doubt, level) for doubt in doubts), key=lambda ends: ends.high)
    return Difference(value, low, high, max(p_of_zero(value, *doubt) for doubt in doubts))
