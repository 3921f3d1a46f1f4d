"""Exponential growth and decay: a trend through the logarithms (lesson 14)."""

import math
from typing import Any, NamedTuple

import numpy as np

from lsq._support.arithmetic import Number, exp
from lsq._support.display import with_interval
from lsq._support.inputs import Values, as_points, as_x_bars, logarithms, with_log_y
from lsq._support.queries import read_log_sigma, read_y
from lsq.comparison import Slope
from lsq.intervals import Estimate, Interval
from lsq.series.streaks import Series
from lsq.series.trend import TrendFit
from lsq.series.views import SeriesFit
from lsq.x_bars import with_x_bars

_NEEDS = "Growth needs positive values: fit a range of x where they are, or use fit_line."


def _time_to_double(rate: float) -> float:
    return math.inf if rate <= 0 else math.log(2) / rate


class Pace(NamedTuple):
    """The doubling time or the halving time, whichever applies, with the words for it."""

    name: str
    """``"doubling"`` or ``"halving"``."""
    verb: str
    """``"doubles"`` or ``"halves"``."""
    past: str
    """``"doubled"`` or ``"halved"``."""
    time: float
    """How long that takes."""
    interval: Interval
    """The interval for that time."""


class GrowthFit(SeriesFit):
    """Growth or decay at a steady rate, from :func:`fit_growth`.

    Its intervals say how fast y changed over these years, allowing for
    :doc:`streaks </reference/streaks>` in the residuals. Times are in the unit of x, or in days
    if x held dates.
    """

    @property
    def trend(self) -> TrendFit:
        """The trend of the natural logarithm of y."""
        return TrendFit(self.line, self._series, self._view)

    @property
    def rate(self) -> float:
        """The slope of ln y."""
        return self.line.slope

    @property
    def factor(self) -> float:
        """What each unit of x multiplies y by, which is ``exp(rate)``."""
        return float(exp(self.rate))

    @property
    def start(self) -> float:
        """The trend's y at the first x."""
        return float(self.predict(self.first_x))

    @property
    def doubling_time(self) -> float:
        """How long y takes to double; infinite unless it grows."""
        return _time_to_double(self.rate)

    @property
    def halving_time(self) -> float:
        """How long y takes to halve; infinite unless it shrinks."""
        return _time_to_double(-self.rate)

    def rate_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the rate."""
        return self.trend.slope_interval(level)

    def doubling_interval(self, level: float = 0.95) -> Interval:
        """The interval for the doubling time. Its upper end is infinite if y may not be growing.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_growth([2019, 2020, 2021, 2022], [1150, 1700, 2600, 3800])
        >>> print("{:.2f} to {:.2f} years".format(*fit.doubling_interval()))
        1.63 to 1.84 years
        """
        low, high = self.rate_interval(level)
        return Interval(_time_to_double(high), _time_to_double(low))

    def halving_interval(self, level: float = 0.95) -> Interval:
        """The interval for the halving time. Its upper end is infinite if y may not be falling."""
        low, high = self.rate_interval(level)
        return Interval(_time_to_double(-low), _time_to_double(-high))

    def pace(self, level: float = 0.95) -> Pace:
        """The halving time if y shrinks, and otherwise the doubling time."""
        if self.rate < 0:
            time, interval = self.halving_time, self.halving_interval(level)
            return Pace("halving", "halves", "halved", time, interval)
        time, interval = self.doubling_time, self.doubling_interval(level)
        return Pace("doubling", "doubles", "doubled", time, interval)

    @property
    def equation(self) -> str:
        """The curve written out from its first x, to six figures.

        Examples
        --------
        >>> import lsq
        >>> print(lsq.fit_growth([2020, 2023, 2026], [5, 10, 20]).equation)
        y = 5 × 2^((x - 2020) / 3)
        """
        if not self.rate:
            return f"y = {self.start:.6g}"
        first = self.first_x
        if isinstance(first, np.datetime64):
            elapsed, note = "t", f", with t in days since {np.datetime_as_string(first, 'auto')}"
        else:
            elapsed = f"(x {'+' if first < 0 else '-'} {abs(first):.12g})" if first else "x"
            note = ", with x in days" if self.x_unit else ""
        base = 2 if self.rate > 0 else 0.5
        time = _time_to_double(abs(self.rate))
        return f"y = {self.start:.6g} × {base}^({elapsed} / {time:.6g}){note}"

    def predict(self, x: Values) -> Any:
        """The trend's y at one x or at many. For what comes next, use :meth:`forecast`."""
        return exp(self.trend.predict(x))

    def confidence_band(self, x: Values, level: float = 0.95) -> Interval:
        """Where the true trend lies at x."""
        return Interval(*map(exp, self.trend.confidence_band(x, level)))

    def forecast(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Estimate:
        """A new point's y at x, starting from where the series is, with its prediction interval.

        It includes any seasons. Half of new points should lie above the value. ``weight`` and
        ``sigma`` are as for :meth:`LineFit.prediction_band`.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_growth(range(2017, 2025), [40, 52, 71, 88, 120, 149, 201, 255])
        >>> print("{:.0f} ({:.0f} to {:.0f})".format(*fit.forecast(2027)))
        571 (510 to 639)
        """
        if sigma is not None:
            sigma = read_log_sigma(sigma, self.forecast(x).value)
        return Estimate(*map(exp, self.trend.forecast(x, level, weight=weight, sigma=sigma)))

    def prediction_band(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Interval:
        """Where one new point will lie at x: the interval of :meth:`forecast`."""
        return Interval(*self.forecast(x, level, weight=weight, sigma=sigma)[1:])

    def solve(self, y: Values, level: float = 0.95, *, sigma: Values = None) -> Estimate:
        """When the typical value first reaches y, as for :meth:`TrendFit.solve`.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_growth(range(2017, 2025), [40, 52, 71, 88, 120, 149, 201, 255])
        >>> print("{:.1f} ({:.1f} to {:.1f})".format(*fit.solve(1000)))
        2029.1 (2028.6 to 2029.7)
        """
        log_y = logarithms(read_y(y), "y", "Steady growth or decay never reaches it.")
        return self.trend.solve(log_y, level, sigma=read_log_sigma(sigma, exp(log_y)))

    def error_bar(self, x: Values) -> Any:
        """The error bar that a new point at x is taken to have, or ``None`` if the fit has none."""
        return self.line.error_bar(x) * self.predict(x) if self.line.known_sigma else None

    def _as_y(self, height: Number) -> Any:
        return exp(height)

    def _slope(self) -> Slope:
        return super()._slope()._replace(meaning=f"a rate for each {self.x_unit or 'unit of x'}")

    def _display(self) -> tuple[str, dict[str, str]]:
        pace, unit = self.pace(), "days" if self.x_unit else "units of x"
        headline = (
            f"y {pace.verb} every {pace.time:.4g} {unit}" if self.rate else "y does not change"
        )
        return headline + ("" if self.established else " (not established)"), {
            f"{pace.name}_time": with_interval(pace.time, pace.interval),
            "rate": with_interval(self.rate, self.rate_interval()),
            "equation": self.equation,
            **self._findings(),
        }


@np.errstate(all="ignore")
def fit_growth(
    x: Values, y: Values, *, weights: Values = None, sigma: Values = None, x_sigma: Values = None
) -> GrowthFit:
    """Find how long y takes to double or to halve.

    Parameters
    ----------
    x
        Times, as for :func:`fit_trend`.
    y
        The amounts themselves, not their logarithms. All must be positive.
    weights
        Each multiplies its point's squared residual in ln y.
    sigma
        The error bar of each y. That of ln y is taken as σ / y, which holds while σ is small.
        The intervals then rest on the error bars alone, as those of :func:`fit_line` do.
    x_sigma
        The error bar of each x, as for :func:`fit_line`.

    Raises
    ------
    DataError
        If a y has no logarithm, and whenever :func:`fit_line` would.

    Examples
    --------
    >>> import lsq
    >>> fit = lsq.fit_growth([0, 3, 6, 9], [5, 10, 20, 40])
    >>> print(f"It doubles every {fit.doubling_time:g}, and is {fit.predict(12):g} at 12.")
    It doubles every 3, and is 80 at 12.
    """
    points = as_points(x, y, weights, sigma)
    logs = with_log_y(points._replace(x=points.x.copy()), _NEEDS)
    if x_sigma is not None:
        logs = with_x_bars(logs, as_x_bars(x_sigma, x, points))
    return GrowthFit._of(Series(logs.counted()))
