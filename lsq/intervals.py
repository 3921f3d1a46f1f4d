"""Intervals: an estimate, give or take some standard errors (lessons 10 and 12)."""

from typing import Any, NamedTuple

import numpy as np

from lsq._support.arithmetic import Number, plain
from lsq._support.distributions import t_cdf, t_multiplier
from lsq._support.inputs import DataError


class Interval(NamedTuple):
    """A range of plausible values. It unpacks as ``low, high``.

    For a band at several x, each end is an array.
    """

    low: Any
    """The lower end."""
    high: Any
    """The upper end."""


class Estimate(NamedTuple):
    """A best value and its interval. It unpacks as ``value, low, high``.

    For several questions at once, each is an array.
    """

    value: Any
    """The best value."""
    low: Any
    """The lower end of its interval."""
    high: Any
    """The upper end."""


class Doubt(NamedTuple):
    """A standard error, and the degrees of freedom on which it rests."""

    error: float
    dof: float


def multiplier(level: float, dof: float) -> float:
    """Student's t: how many standard errors an interval at this level reaches on each side."""
    if not 0 < level < 1:
        raise DataError(f"level is {level}, but must lie between 0 and 1. For 95%, write 0.95.")
    return t_multiplier(float(level), dof)


def around(centre: Number, error: Number, dof: float, level: float) -> Interval:
    """centre ± t × error."""
    margin = multiplier(level, dof) * error
    return Interval(plain(centre - margin), plain(centre + margin))


@np.errstate(all="ignore")
def p_of_zero(value: Number, error: Number, dof: Number) -> Number:
    """If the truth were 0, the chance of a value this far from 0 on either side (lesson 9)."""
    return 2 * t_cdf(-abs(np.divide(value, error)), dof)


def excludes_zero(interval: Interval) -> bool:
    """Whether the interval lies wholly on one side of zero. An undefined one does not."""
    return bool(interval.low > 0 or interval.high < 0)


@np.errstate(all="ignore")
def crossing(rise: Number, slope: float, margin: Number, slope_margin: float) -> Estimate:
    """The run u at which a line has risen by `rise`, and where the edges of its band have.

    The band reaches √(margin² + slope_margin² u²) each way, so the ends are the roots of a
    quadratic (Fieller's interval). If the slope may be zero, there are no ends.
    """
    run, doubt = rise / slope, slope_margin / abs(slope)
    if doubt >= 1:
        endless = np.full(np.shape(run), np.inf)
        return Estimate(plain(run), plain(-endless), plain(endless))
    sure = 1 - doubt**2
    reach = np.hypot(doubt * run, np.sqrt(sure) * margin / slope)
    return Estimate(plain(run), plain((run - reach) / sure), plain((run + reach) / sure))
