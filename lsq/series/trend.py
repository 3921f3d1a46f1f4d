"""A line in time, with intervals that allow for streaks (lessons 16 and 17).

docs/reference/streaks.md has the method in full.
"""

from functools import partial
from typing import Any

import numpy as np

from lsq._support.arithmetic import Number, plain
from lsq._support.display import with_interval
from lsq._support.inputs import DataError, Values, as_points, as_x_bars
from lsq._support.queries import read_sigma, read_x, read_y, write_x
from lsq.intervals import Estimate, Interval, multiplier
from lsq.line import equation
from lsq.series.search import reaching
from lsq.series.streaks import Series
from lsq.series.views import SeriesFit
from lsq.x_bars import with_x_bars


class TrendFit(SeriesFit):
    """A straight line through a series in time, from :func:`fit_trend`.

    Its intervals say how fast y changed over these years, allowing for
    :doc:`streaks </reference/streaks>` in the residuals.
    """

    @property
    def slope(self) -> float:
        """The change in y for each unit of x, or each day if x held dates."""
        return self.line.slope

    @property
    def intercept(self) -> float:
        """The line's y when x = 0."""
        return self.line.intercept

    def slope_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the slope. It is never narrower than the textbook's."""
        return self._slope_interval(level)

    def intercept_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the intercept, widened as much as the slope's."""
        return self._around(self.intercept, self.line.intercept_se, level)

    def predict(self, x: Values) -> Any:
        """The line's y at one x or at many. For what comes next, use :meth:`forecast`."""
        return self.line.predict(x)

    @np.errstate(all="ignore")
    def confidence_band(self, x: Values, level: float = 0.95) -> Interval:
        """Where the true line lies at x."""
        x = read_x(x, self.line.moments.x_kind)
        return self._around(self.line.height(x), self.line.height_se(x), level)

    def error_bar(self, x: Values) -> Any:
        """The error bar that a new point at x is taken to have, or ``None`` if the fit has none."""
        return self.line.error_bar(x)

    def _band(
        self, x: Number, level: float, weight: Values, sigma: Values
    ) -> tuple[Number, Number]:
        """Where to expect a new point at x, seasons apart, and the margin."""
        line, series = self.line, self._series
        scatter = line.scatter_at(x, weight, sigma)
        by_textbook = self._view == "textbook" or (self._view == "these years" and series.short)
        if by_textbook or series.models is None:
            error = np.hypot(line.height_se(x), scatter)
            return line.height(x), multiplier(level, line.t_dof) * error
        # A weight scales the scatter that the models find. An error bar takes its place.
        s = line.scatter()
        share, bar = ((scatter / s) ** 2, 0.0) if sigma is None else (0.0, scatter)
        shift, error = series.models.forecast(series.along(x), share)
        margin = multiplier(level, series.models.dof) * np.hypot(s * error, bar)
        return line.height(x) + s * shift, margin

    @np.errstate(all="ignore")
    def forecast(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Estimate:
        """A new point's y at x, starting from where the series is, with its prediction interval.

        It includes any seasons. For ``weight`` and ``sigma``, see :meth:`LineFit.prediction_band`.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_trend(range(2015, 2025), [10, 11, 12, 14, 16, 19, 22, 26, 30, 35])
        >>> print(f"The line says {fit.predict(2025):.0f}, though the last point was 35.")
        The line says 35, though the last point was 35.
        >>> print("The forecast is {:.0f} ({:.0f} to {:.0f}).".format(*fit.forecast(2025)))
        The forecast is 40 (37 to 42).
        """
        x = read_x(x, self.line.moments.x_kind)
        value, margin = self._band(x, level, weight, sigma)
        if self.cycle:
            effect, variance = self._series.seasonal(x)
            doubt = multiplier(level, self.line.dof) * np.sqrt(variance)
            value, margin = value + effect, np.hypot(margin, doubt)
        return Estimate(plain(value), plain(value - margin), plain(value + margin))

    def prediction_band(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Interval:
        """Where one new point will lie at x: the interval of :meth:`forecast`."""
        return Interval(*self.forecast(x, level, weight=weight, sigma=sigma)[1:])

    @np.errstate(all="ignore")
    def solve(self, y: Values, level: float = 0.95, *, sigma: Values = None) -> Estimate:
        """When the typical value first reaches y, by the forecast less its scatter and seasons.

        If y is a reading, give its error bar as ``sigma``; in a fit with bars, it has one anyway.
        An end that the data cannot fix is infinite, or ``NaT`` for dates. If the series is moving
        away from y, the answer lies before :attr:`first_x`.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_trend(range(2015, 2023), [12, 15, 16, 20, 21, 25, 26, 29])
        >>> print("{:.0f} ({:.0f} to {:.0f})".format(*fit.solve(50)))
        2031 (2029 to 2034)
        """
        if self.line.known_sigma:
            return self.line.solve(y, level, sigma=sigma)
        y, bars = np.broadcast_arrays(read_y(y), 0.0 if sigma is None else read_sigma(sigma))
        found = np.empty((3, y.size))
        for i, (each, bar) in enumerate(zip(y.flat, bars.flat, strict=True)):
            band = partial(self._band, level=level, weight=None, sigma=bar)
            found[:, i] = reaching(band, each, *self._series.ends)
        if self.line.moments.syy == 0 or np.isnan(found[0]).any():
            raise DataError("The trend is flat, or too nearly flat ever to reach that y.")
        kind = self.line.moments.x_kind
        return Estimate(*(write_x(row.reshape(np.shape(y)), kind) for row in found))

    def _display(self) -> tuple[str, dict[str, str]]:
        return equation(self.line) + ("" if self.established else " (not established)"), {
            "slope": with_interval(self.slope, self.slope_interval()),
            **self._findings(),
        }


@np.errstate(all="ignore")
def fit_trend(
    x: Values, y: Values, *, weights: Values = None, sigma: Values = None, x_sigma: Values = None
) -> TrendFit:
    """Fit a straight line to a series in time, in which a high point tends to follow a high one.

    Parameters
    ----------
    x
        Times, as numbers or dates, in any order. They may be uneven or repeated. Among dates, a
        yearly or weekly cycle is found and allowed for.
    y
        The value at each time.
    weights
        Each multiplies its point's squared residual.
    sigma, x_sigma
        Error bars, as for :func:`fit_line`. The intervals then rest on them alone.

    Raises
    ------
    DataError
        Whenever :func:`fit_line` would.

    Examples
    --------
    >>> import lsq
    >>> fit = lsq.fit_trend(range(2013, 2025), [5, 7, 9, 10, 10, 9, 9, 10, 12, 15, 17, 18])
    >>> print("{:.1f} to {:.1f} a year".format(*fit.slope_interval()))
    0.4 to 1.6 a year
    >>> print("{:.1f} to {:.1f} by the textbook".format(*fit.textbook.slope_interval()))
    0.7 to 1.3 by the textbook
    """
    points = as_points(x, y, weights, sigma).copy()
    if x_sigma is not None:
        points = with_x_bars(points, as_x_bars(x_sigma, x, points))
    return TrendFit._of(Series(points.counted()))
