"""Power laws: a straight line through the logarithms of both x and y (lesson 15)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lsq._support.arithmetic import exp
from lsq._support.display import Displayed, with_interval
from lsq._support.inputs import DataError, Values, as_points, as_x_bars, logarithms, with_log_y
from lsq._support.queries import read_log_sigma, read_x, read_y
from lsq.comparison import Slope
from lsq.intervals import Estimate, Interval
from lsq.line import LineFit, fit_points, to_keep
from lsq.x_bars import with_x_bars

_NEEDS = "A power law needs positive values: leave that point out, or use fit_line."


def _log_x(x: Values) -> Any:
    return logarithms(read_x(x, None), "x", "A power law holds only for positive x.")


@dataclass(frozen=True, repr=False)
class PowerFit(Displayed):
    """The curve y = coefficient × x ** exponent, from :func:`fit_power`."""

    line: LineFit
    """The straight line through ln x and ln y."""

    @property
    def exponent(self) -> float:
        """The slope of that line. Doubling x multiplies y by ``2 ** exponent``."""
        return self.line.slope

    @property
    def coefficient(self) -> float:
        """The curve's y when x = 1."""
        return float(exp(self.line.intercept))

    @property
    def r_squared(self) -> float:
        """R² of the line through the logarithms."""
        return self.line.r_squared

    @property
    def n(self) -> int:
        """The number of points, not counting those of weight zero."""
        return self.line.n

    def exponent_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the exponent."""
        return self.line.slope_interval(level)

    def coefficient_interval(self, level: float = 0.95) -> Interval:
        """The confidence interval for the coefficient."""
        return Interval(*map(exp, self.line.intercept_interval(level)))

    def predict(self, x: Values) -> Any:
        """The curve's y at one x or at many. Half of new points lie above it."""
        return exp(self.line.predict(_log_x(x)))

    def confidence_band(self, x: Values, level: float = 0.95) -> Interval:
        """Where the true curve lies at x."""
        return Interval(*map(exp, self.line.confidence_band(_log_x(x), level)))

    def error_bar(self, x: Values) -> Any:
        """The error bar that a new point at x is taken to have, or ``None`` if the fit has none."""
        return self.line.error_bar(_log_x(x)) * self.predict(x) if self.line.known_sigma else None

    def prediction_band(
        self, x: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Interval:
        """Where one new point will lie at x, as for :meth:`LineFit.prediction_band`."""
        if sigma is not None:
            sigma = read_log_sigma(sigma, self.predict(x))
        band = self.line.prediction_band(_log_x(x), level, weight=weight, sigma=sigma)
        return Interval(*map(exp, band))

    def solve(
        self, y: Values, level: float = 0.95, *, weight: Values = None, sigma: Values = None
    ) -> Estimate:
        """The x of a new reading y. If the exponent may be zero, the ends are 0 and infinity."""
        log_y = logarithms(read_y(y), "y", "A power law never reaches it.")
        bar = read_log_sigma(sigma, exp(log_y))
        return Estimate(*map(exp, self.line.solve(log_y, level, weight=weight, sigma=bar)))

    def _slope(self) -> Slope:
        return self.line._slope()._replace(meaning="an exponent")

    @property
    def equation(self) -> str:
        """The curve written out, to six figures."""
        b = self.line.intercept  # if x is far from 1, as years are, no float may hold exp(b)
        coefficient = f"{self.coefficient:.6g}" if abs(b) < 700 else f"exp({b:.6g})"
        return f"y = {coefficient} x^{self.exponent:.6g}"

    def _display(self) -> tuple[str, dict[str, str]]:
        return self.equation, {
            "exponent": with_interval(self.exponent, self.exponent_interval()),
            "coefficient": with_interval(self.coefficient, self.coefficient_interval()),
            "r_squared": f"{self.r_squared:.6g}",
            "n": f"{self.n:,}",
        }


@np.errstate(all="ignore")
def fit_power(
    x: Values, y: Values, *, weights: Values = None, sigma: Values = None, x_sigma: Values = None
) -> PowerFit:
    """Find the power law y = coefficient × x ** exponent.

    Parameters
    ----------
    x, y
        The amounts themselves, not their logarithms. All must be positive.
    weights
        Each multiplies its point's squared residual in ln y.
    sigma, x_sigma
        The error bar of each y, and of each x. That of ln y is taken as σ / y, which holds while
        σ is small; and likewise for x.

    Raises
    ------
    DataError
        If a value has no logarithm or x holds dates, and whenever :func:`fit_line` would.

    Examples
    --------
    Four planets' distances from the Sun, where the Earth's is 1, and their periods in years:

    >>> import lsq
    >>> fit = lsq.fit_power([0.387, 1, 5.203, 30.07], [0.241, 1, 11.86, 164.8])
    >>> print(f"{fit.exponent:.3f}, and {fit.predict(9.537):.1f} years for Saturn")
    1.500, and 29.4 years for Saturn
    """
    points = as_points(x, y, weights, sigma)
    if points.x_kind == "date":
        raise DataError("x holds dates, which have no true zero. Count the time from a start.")
    log_x = logarithms(points.x, "x", _NEEDS, points.weights)
    logs = with_log_y(points, _NEEDS)._replace(x=log_x, x_kind=None)
    if x_sigma is not None:
        logs = with_x_bars(logs, as_x_bars(x_sigma, x, points) / points.x)
    logs = logs.counted()
    return PowerFit(fit_points(logs, kept=to_keep(logs, x_sigma)))
