"""The lessons' formulas, from the sums to the line and its standard errors (lessons 2 to 12)."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, TypeVar

import numpy as np

from lsq._support.arithmetic import Number, divide, plain, root
from lsq._support.inputs import DataError, Floats, Points, Values
from lsq._support.queries import read_sigma, read_weight
from lsq.intervals import p_of_zero
from lsq.moments import Moments, about_origin, safely

N = TypeVar("N", float, Floats)  # a float for one fit, or an array for many groups at once
L = TypeVar("L", bound="Line[float]")
ROUNDING = 2e-15  # a result this much smaller than what went into it may be nothing but rounding


@dataclass(frozen=True, repr=False)
class Line(Generic[N]):
    """The least-squares line of some moments. Its methods take x and y as floats."""

    moments: Moments
    """The means and sums of the points."""
    through_origin: bool = False
    """Whether the line was made to pass through (0, 0)."""
    known_sigma: bool = False
    """Whether the errors come from given error bars, and not from the residuals."""
    # The points as they were fitted. With no error bars, only a series keeps them all.
    kept: Points | None = field(default=None, compare=False)

    @property
    def about_pivot(self) -> Moments:
        """The moments about the point that the line must pass through: the means, or (0, 0)."""
        return safely(about_origin, self.moments) if self.through_origin else self.moments

    @property
    def slope(self) -> N:
        """The change in y for each unit of x (lesson 2)."""
        m = self.about_pivot
        slope: N = plain(m.sxy / m.sxx)
        return slope

    @property
    def intercept(self) -> N:
        """The line's y when x = 0 (lesson 2)."""
        m = self.about_pivot
        intercept: N = m.y_mean - self.slope * m.x_mean
        return intercept

    @property
    def r_squared(self) -> N:
        """The share of y's squares that the line explains (lesson 6); NaN for constant y.

        Through the origin, the squares are taken about zero, as in R and statsmodels.
        """
        m = self.about_pivot
        explained = m.sxy / m.sxx * m.sxy  # Syy − E, but subtracting would lose a small R²
        r_squared: N = plain(divide(explained, m.syy))
        return r_squared

    @property
    def r(self) -> N:
        """Pearson's correlation, Sxy / √(Sxx Syy) (lesson 4)."""
        # As the root of R², it cannot be rounded past 1.
        r: N = root(self.r_squared) * (1 - 2 * (self.about_pivot.sxy < 0))
        return r

    @property
    def dof(self) -> Number:
        """The degrees of freedom, N − 2, or N − 1 through the origin."""
        return self.moments.n - (1 if self.through_origin else 2)

    @property
    def residual_sd(self) -> N:
        """The typical size of a residual, s (lesson 10). With weights, of a point of weight 1."""
        s: N = root(divide(self.about_pivot.sse, self.dof))
        return s

    @property
    def noise(self) -> Number:
        """The σ of a point of weight 1: estimated by s, unless error bars give it (lesson 12)."""
        return 1.0 if self.known_sigma else self.residual_sd

    @property
    def t_dof(self) -> Number:
        """The degrees of freedom of Student's t. They are infinite when σ is known."""
        return math.inf if self.known_sigma else self.dof

    @property
    def slope_se(self) -> N:
        """The standard error of the slope (lesson 10)."""
        error: N = self.noise / root(self.about_pivot.sxx)
        return error

    @property
    def intercept_se(self) -> N:
        """The standard error of the intercept; 0 through the origin."""
        error: N = self.height_se(0.0)
        return error

    @property
    def p_value(self) -> N:
        """If the true slope were 0, the chance of a slope this far from 0 on either side."""
        p: N = p_of_zero(self.slope, self.slope_se, self.t_dof)
        return p

    @property
    def exact(self) -> bool:
        """Whether the points lie on the line, but for the rounding of floats."""
        m = self.about_pivot
        size = abs(m.y_mean) + root(m.syy) / root(m.weight) + abs(self.slope * m.x_mean)
        return bool(root(m.sse) / root(m.weight) <= ROUNDING * size)

    def deviations(self, x: Number) -> Number:
        """u = x − x̄, for x given as floats."""
        m = self.about_pivot
        return x - plain(m.x0) - plain(m.dx)

    def height(self, x: Number) -> Number:
        """The line's y at x."""
        return self.about_pivot.y_mean + self.slope * self.deviations(x)

    def residuals(self, x: Number, y: Number) -> Number:
        """y − ŷ, which is v − a u (lesson 1)."""
        m = self.about_pivot
        return y - plain(m.y0) - plain(m.dy) - self.slope * self.deviations(x)

    def reach(self, x: Number) -> Number:
        """√(1/N + (x − x̄)²/Sxx): how much of one point's noise reaches the line (lesson 11)."""
        m = self.about_pivot
        of_mean = 0.0 if self.through_origin else 1 / root(m.weight)
        return plain(np.hypot(of_mean, self.deviations(x) / root(m.sxx)))

    def height_se(self, x: Number) -> Number:
        """The standard error of the line's y at x."""
        return self.noise * self.reach(x)

    def scatter(self, weight: Values = None) -> Number:
        """The σ of one new point. Its weight is the mean of the fit's, unless it is given."""
        typical = self.moments.weight / self.moments.n
        return self.noise / root(typical if weight is None else read_weight(weight))

    def scatter_at(self, x: Number, weight: Values = None, sigma: Values = None) -> Number:
        """The σ of a new point at x. Among error bars, it is like its neighbours (lesson 12)."""
        if sigma is not None:
            if weight is not None:
                raise DataError(
                    "sigma sets the new point's weight. Give sigma or weight, not both."
                )
            return read_sigma(sigma)
        if weight is None and self.known_sigma and self.kept and self.kept.weights is not None:
            places, place = np.unique(self.kept.x, return_inverse=True)
            bars = np.bincount(place, self.kept.weights**-0.5) / np.bincount(place)
            return plain(np.interp(x, places, bars))
        return self.scatter(weight)


def written_intercept(line: Line[float]) -> float:
    """The intercept, but 0 where it is 0 by hand, and 1e-16 only from the rounding of floats."""
    m = line.moments
    size = abs(m.y_mean) + root(m.syy) / root(m.weight)
    return 0.0 if abs(line.intercept) < ROUNDING * size else line.intercept


def require_slope(m: Moments) -> None:
    """Refuse points that leave the slope open."""
    if m.n < 2:
        raise DataError(f"A line needs at least 2 points, but x and y give {m.n}. Add more.")
    if m.sxx == 0:
        raise DataError("x is constant, so there is no slope. Give at least two different x.")


def checked(fit: L) -> L:
    """The same line, unless it has no slope that a float can hold."""
    m = fit.about_pivot
    require_slope(m)
    if isinstance(m.sxy, Fraction) and m.sxy and not 1e-305 < abs(fit.slope) < math.inf:
        raise DataError("The slope is too large or too small for a float. Change x's or y's unit.")
    return fit
