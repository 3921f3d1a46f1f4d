"""Fit a straight line, and ask it questions (lessons 2 to 12).

`moments` takes the sums, and `formulas` makes the slope, the intercept and their errors from them.
"""

from typing import Any

import numpy as np

from lsq._support.arithmetic import plain
from lsq._support.display import Displayed, with_interval
from lsq._support.distributions import chi2_sf
from lsq._support.inputs import DataError, Points, Values, as_points, as_x_bars
from lsq._support.queries import read_x, read_y, write_x
from lsq.comparison import Slope
from lsq.formulas import Line, checked, written_intercept
from lsq.intervals import Doubt, Estimate, Interval, around, crossing, multiplier
from lsq.moments import Moments, summarise
from lsq.working import MOST_SHOWN, Working
from lsq.x_bars import with_x_bars


@np.errstate(all="ignore")
def fit_line(
    x: Values,
    y: Values,
    *,
    weights: Values = None,
    sigma: Values = None,
    x_sigma: Values = None,
    through_origin: bool = False,
) -> "LineFit":
    """Find the line that makes the sum of squared residuals least.

    Parameters
    ----------
    x, y
        Lists, arrays or Series of equal length. Dates become days since 1970-01-01, in UTC.
    weights
        Each multiplies its point's squared residual. A point of weight zero does not count.
    sigma
        The error bar of each y, or one for all, as a standard deviation. The weights are then
        1/σ², and the standard errors come from σ and not from the residuals.
    x_sigma
        The error bar of each x, or one for all. It adds to that of y: σ² = σy² + slope² σx².
    through_origin
        Fix the intercept at zero.

    Raises
    ------
    DataError
        If a value is missing, infinite or not a number, the lengths differ, or x is constant.

    Examples
    --------
    >>> import lsq
    >>> print(lsq.fit_line([1, 2, 3, 4], [3, 5, 6, 10]))
    y = 2.2 x + 0.5
      slope      2.2 (95% interval: 0.374539 to 4.02546)
      intercept  0.5 (95% interval: -4.49923 to 5.49923)
      r          0.964764
      r_squared  0.930769
      n          4

    A weighted fit, in which the last point counts for a quarter as much as the others:

    >>> import lsq
    >>> fit = lsq.fit_line([0, 1, 2, 3], [1, 2, 2, 9], weights=[4, 4, 4, 1])
    >>> print(f"{fit.slope:.2f} ± {fit.slope_se:.2f}")
    1.50 ± 1.05

    With error bars:

    >>> import lsq
    >>> fit = lsq.fit_line([1, 2, 3, 4], [2.1, 3.9, 6.2, 7.7], sigma=[0.1, 0.1, 0.2, 0.3])
    >>> print(f"{fit.slope:.2f} ± {fit.slope_se:.2f}, χ² = {fit.chi_squared:.2f}")
    1.93 ± 0.08, χ² = 3.18
    """
    points = as_points(x, y, weights, sigma)
    if x_sigma is not None:
        points = with_x_bars(points, as_x_bars(x_sigma, x, points), through_origin)
    points = points.counted()
    return fit_points(points, through_origin, to_keep(points, x_sigma))


def fit_points(
    points: Points, through_origin: bool = False, kept: Points | None = None
) -> "LineFit":
    """Fit converted points, none of weight zero. Call with NumPy's warnings off."""
    moments = summarise(points)  # from these, Line.slope in formulas.py is Sxy / Sxx
    return checked(LineFit(moments, through_origin, points.known_sigma, kept or points))


def to_keep(points: Points, x_sigma: Values) -> Points:
    """A copy of the first few points, for the working; or of all, if they have error bars."""
    return points.copy(None if points.known_sigma or x_sigma is not None else MOST_SHOWN)


class LineFit(Line[float], Displayed):
    """The line ŷ = slope × x + intercept, from :func:`fit_line`.

    Its intervals are the textbook's: they assume that the residuals are independent. With no
    more points than fitted numbers, and no error bars, standard errors and intervals are NaN.
    """

    @staticmethod
    def from_moments(m: Moments, *, through_origin: bool = False) -> "LineFit":
        """Fit the points that ``m`` summarises."""
        return checked(LineFit(m, through_origin))

    @property
    def n(self) -> int:
        """The number of points, not counting those of weight zero."""
        return int(self.moments.n)

    @property
    def x_unit(self) -> str | None:
        """``"day"`` if x held dates, which count from 1970-01-01, or durations; or ``None``."""
        return self.moments.x_unit

    @property
    def chi_squared(self) -> float | None:
        """χ² = Σ(residual / σ)² (lesson 12), or ``None`` if no ``sigma`` was given."""
        return plain(self.about_pivot.sse) if self.known_sigma else None

    @property
    def chi_squared_p(self) -> float | None:
        """The chance of so large a χ², if the line and the error bars are right."""
        return chi2_sf(self.chi_squared, self.dof) if self.known_sigma else None

    @property
    def working(self) -> Working:
        """The calculation as it is done by hand, ready to print.

        Examples
        --------
        >>> import lsq
        >>> print(lsq.fit_line([1, 2, 3], [2, 4, 9]).working)  # doctest: +ELLIPSIS
        x  y   u   v  u²  uv  fit  residual
        ...
        slope a = Sxy / Sxx = 7 / 2 = 3.5
        ...
        """
        return Working(self)

    def slope_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the slope (lesson 10).

        Examples
        --------
        >>> import lsq
        >>> low, high = lsq.fit_line([1, 2, 4, 5, 8], [52, 50, 66, 62, 80]).slope_interval()
        >>> print(f"{low:.2f} to {high:.2f}")
        1.72 to 6.68
        """
        return around(self.slope, self.slope_se, self.t_dof, level)

    def intercept_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the intercept."""
        return around(self.intercept, self.intercept_se, self.t_dof, level)

    @np.errstate(all="ignore")
    def predict(self, x: Values) -> Any:
        """The line's y at one x or at many. If x held dates, pass dates.

        Examples
        --------
        >>> import lsq
        >>> print(lsq.fit_line([1, 2, 4, 5, 8], [52, 50, 66, 62, 80]).predict([3, 6]))
        [57.8 70.4]
        """
        return plain(self.height(read_x(x, self.moments.x_kind)))

    @np.errstate(all="ignore")
    def confidence_band(self, x: Values, level: float = 0.95) -> Interval:
        """Where the true line lies at x (lesson 11).

        Examples
        --------
        >>> import lsq
        >>> low, high = lsq.fit_line([1, 2, 4, 5, 8], [52, 50, 66, 62, 80]).confidence_band(6)
        >>> print(f"{low:.1f} to {high:.1f}")
        62.5 to 78.3
        """
        x = read_x(x, self.moments.x_kind)
        return around(self.height(x), self.height_se(x), self.t_dof, level)

    def error_bar(self, x: Values) -> Any:
        """The error bar that a new point at x is taken to have, or ``None`` if the fit has none.

        It is read off between the bars of the points on each side. Beyond them all, it is the last.
        """
        return self.scatter_at(read_x(x, self.moments.x_kind)) if self.known_sigma else None

    @np.errstate(all="ignore")
    def prediction_band(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Interval:
        """Where one new point will lie at x: the prediction interval (lesson 11).

        You may give the new point's ``weight``, or its error bar ``sigma``. Otherwise it has the
        :meth:`error_bar` of its neighbours or, if they have none, the mean weight.

        Examples
        --------
        >>> import lsq
        >>> low, high = lsq.fit_line([1, 2, 4, 5, 8], [52, 50, 66, 62, 80]).prediction_band(6)
        >>> print(f"{low:.1f} to {high:.1f}")
        54.7 to 86.1
        """
        x = read_x(x, self.moments.x_kind)
        error = np.hypot(self.height_se(x), self.scatter_at(x, weight, sigma))
        return around(self.height(x), error, self.t_dof, level)

    @np.errstate(all="ignore")
    def solve(
        self, y: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Estimate:
        """The x of a new reading y: read an unknown off a calibration line (lesson 12).

        The interval holds every x whose :meth:`prediction_band`, for this reading, holds y. If the
        slope's own interval holds zero, it has no ends: they are infinite, or ``NaT`` for dates.
        For where the line itself reaches y, as in standard addition, give ``sigma=0``.

        Examples
        --------
        >>> import lsq
        >>> fit = lsq.fit_line([0, 2, 4, 6, 8], [0.01, 0.21, 0.39, 0.62, 0.80])
        >>> print("{:.2f} ({:.2f} to {:.2f})".format(*fit.solve(0.5)))
        4.94 (4.49 to 5.41)
        """
        m = self.about_pivot
        if self.slope == 0:
            raise DataError("The line is flat, so no one x gives that y.")
        rise, t = read_y(y) - m.y_mean, multiplier(level, self.t_dof)
        reading = self.scatter_at(m.x_mean + rise / self.slope, weight, sigma)
        error = np.hypot(self.height_se(m.x_mean), reading)
        ends = crossing(rise, self.slope, t * error, t * self.slope_se)
        return Estimate(*(write_x(m.x_mean + end, m.x_kind) for end in ends))

    def _slope(self) -> Slope:
        meaning = f"a slope for each {self.x_unit or 'unit of x'}"
        return Slope(meaning, self.slope, [Doubt(self.slope_se, self.t_dof)])

    def _display(self) -> tuple[str, dict[str, str]]:
        rows = {
            "slope": with_interval(self.slope, self.slope_interval()),
            "intercept": with_interval(written_intercept(self), self.intercept_interval()),
            "r": f"{self.r:.6g}",
            "r_squared": f"{self.r_squared:.6g}",
            "n": f"{self.n:,}",
        }
        if self.through_origin:
            del rows["intercept"]
        if self.known_sigma:
            rows["chi_squared"] = f"{self.chi_squared:.6g} on {self.dof:,} degrees of freedom"
        return equation(self), rows


def equation(fit: LineFit) -> str:
    """The line written out, to six figures."""
    text = f"y = {fit.slope:.6g} x"
    if b := written_intercept(fit):
        text += f" {'-' if b < 0 else '+'} {abs(b):.6g}"
    units = {None: "", "date": ", with x in days since 1970-01-01", "duration": ", with x in days"}
    return text + units[fit.moments.x_kind]
