"""The means and sums of squares that decide the line (lessons 2, 3 and 18)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import numpy as np

from lsq._support.arithmetic import Number, divide, plain, power_of_two, total
from lsq._support.inputs import DataError, Floats, Kind, Points, Values, as_points

BLOCK = 10_000  # so many points stay in the processor's cache, and start no threads
_ONES = np.ones(BLOCK)


@dataclass(repr=False, slots=True, unsafe_hash=True)  # `frozen` would add a tenth to a small fit
class Moments:
    """A summary of points that takes the same small space however many there are.

    Make one with :meth:`of`. Add two with ``+``, or many with ``sum``, to summarise all their
    points together, then fit the total with :meth:`LineFit.from_moments`. With weights, each term
    of a mean or a sum is multiplied by its weight. For values so large or small that their
    squares may not fit a float, the sums are ``Fraction`` objects.

    Examples
    --------
    >>> import lsq
    >>> both = lsq.Moments.of([1, 2], [3, 5]) + lsq.Moments.of([3, 4], [7, 9])
    >>> print(both)
    Moments(n=4, x_mean=2.5, y_mean=6, sxx=5, sxy=10, syy=20, sse=0)
    >>> print(both.sxy / both.sxx, lsq.LineFit.from_moments(both).slope)
    2.0 2.0
    """

    n: Number
    """The number of points, not counting those of weight zero."""
    weight: Number
    """The total weight, which is N if there are no weights."""
    # One of the points, and the way from it to the means. Kept apart, they lose no digits.
    x0: Number
    y0: Number
    dx: Number
    dy: Number
    sxx: Number
    """Sxx = Σ(x − x̄)²."""
    sxy: Number
    """Sxy = Σ(x − x̄)(y − ȳ)."""
    sse: Number
    """E, the sum of the squared residuals from the best line."""
    x_kind: Kind = None

    @property
    def x_mean(self) -> Number:
        """The mean of x, x̄."""
        return plain(self.x0 + self.dx)

    @property
    def y_mean(self) -> Number:
        """The mean of y, ȳ."""
        return plain(self.y0 + self.dy)

    @property
    def syy(self) -> Number:
        """Syy = Σ(y − ȳ)², which is what the line misses plus what it explains."""
        return self.sse + divide(self.sxy, self.sxx, 0) * self.sxy

    @property
    def x_unit(self) -> str | None:
        """``"day"`` if x held dates or durations, otherwise ``None``."""
        return "day" if self.x_kind else None

    @staticmethod
    @np.errstate(all="ignore")
    def of(x: Values, y: Values, *, weights: Values = None) -> "Moments":
        """Summarise the points (x, y). There may be any number of them, even none."""
        return summarise(as_points(x, y, weights).counted())

    def __add__(self, other: "Moments") -> "Moments":
        if not isinstance(other, Moments):
            return NotImplemented
        if not (self.n and other.n):
            return self if self.n else other
        if self.x_kind != other.x_kind:
            first, second = (f"{m.x_kind or 'number'}s" for m in (self, other))
            raise DataError(f"x holds {first} in one part and {second} in the other. Use one kind.")
        return safely(merge, self, other)

    def __radd__(self, other: int) -> "Moments":
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __repr__(self) -> str:
        names = "x_mean", "y_mean", "sxx", "sxy", "syy", "sse"
        shown = ", ".join(f"{name}={plain(getattr(self, name)):.6g}" for name in names)
        return f"Moments(n={self.n}, {shown})"


def summarise(points: Points) -> Moments:
    """The moments of points with no weight of zero. Call with NumPy's warnings off."""
    if not len(points.x):
        return Moments(0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, points.x_kind)
    x, y, w, x_kind, _ = points
    m = take_sums(x, y, w)
    if not fits_floats(m):
        m = _rescaled(points)
    elif m.sxy * m.sxy < 1e-31 * m.sxx * m.sse:  # an r this near 0 is the rounding of a true 0
        m.sxy = 0.0
    elif needs_longer_floats(m):
        m = take_sums(x.astype(np.longdouble), y.astype(np.longdouble), w)
    m.x_kind = x_kind
    return m


def take_sums(x: Floats, y: Floats, w: Floats | None) -> Moments:
    """Take the sums as lesson 3 does. If x and y are tables, each column is one set of points."""
    n = len(x)
    if n > BLOCK:
        blocks = (slice(start, start + BLOCK) for start in range(0, n, BLOCK))
        return reduce(merge, (take_sums(x[b], y[b], None if w is None else w[b]) for b in blocks))

    # Measure from one of the points, and then from the means (lesson 18).
    own = n // 2 if w is None else w.argmax()  # the middle one, or the heaviest
    x0, y0 = plain(x[own]), plain(y[own])
    u, v = x - x0, y - y0
    each, weight = (_ONES[:n], float(n)) if w is None else (w, float(w.sum()))
    dx, dy = total(u, each) / weight, total(v, each) / weight  # Σu/N and Σv/N
    u -= dx
    v -= dy

    wu = u if w is None else w * u
    sxx, sxy = total(wu, u), total(wu, v)  # Σu² and Σuv
    # The short cut Syy − Sxy²/Sxx would cancel when the fit is close, so square the residuals.
    u *= divide(sxy, sxx, 0.0)  # now it holds a u
    e = np.subtract(v, u, out=v)  # v − a u, in v's own memory, which is already in the cache
    sse = total(e if w is None else w * e, e)
    return Moments(n, weight, x0, y0, dx, dy, sxx, sxy, sse)


def merge(a: Moments, b: Moments) -> Moments:
    """The moments of two sets of points together, by the pairwise formula (lesson 18)."""
    weight = a.weight + b.weight
    # From the means of a to the means of b. That gap counts as one more deviation.
    u, v = (b.x0 - a.x0) + (b.dx - a.dx), (b.y0 - a.y0) + (b.dy - a.dy)
    w = a.weight / weight * b.weight
    sxx, sxy = a.sxx + b.sxx + w * u * u, a.sxy + b.sxy + w * u * v

    # The joint line misses the gap, and is tilted from each part's own line.
    slope = divide(sxy, sxx, 0)
    miss = v - slope * u
    sse = a.sse + b.sse + w * miss * miss
    for part in a, b:
        tilt = divide(part.sxy, part.sxx, 0) - slope
        sse += part.sxx * tilt * tilt

    # The means move least from those of the heavier part.
    near, share = (a, b.weight / weight) if a.weight >= b.weight else (b, -a.weight / weight)
    dx, dy = near.dx + share * u, near.dy + share * v
    return Moments(a.n + b.n, weight, near.x0, near.y0, dx, dy, sxx, sxy, sse, a.x_kind)


def about_origin(m: Moments) -> Moments:
    """The same points measured from (0, 0), for a line that must pass through it (lesson 12)."""
    x_mean, y_mean = m.x0 + m.dx, m.y0 + m.dy
    sxx, sxy = m.sxx + m.weight * x_mean * x_mean, m.sxy + m.weight * x_mean * y_mean
    intercept = y_mean - divide(m.sxy, m.sxx, 0) * x_mean
    sse = m.sse + m.weight * divide(m.sxx, sxx, 1) * intercept * intercept
    return Moments(m.n, m.weight, 0, 0, 0, 0, sxx, sxy, sse, m.x_kind)


# The rest of this file is for the rare points that floats do not serve.


def needs_longer_floats(m: Moments) -> Number:
    """Whether the residuals are tiny, so keep few digits, and too few to average their errors."""
    unexplained = m.sse / m.syy
    return (m.n < 3000) & (unexplained < 1e-12) & (unexplained > 1e-28)  # less is an exact line


def fits_floats(m: Moments) -> Number:
    """False if a value was NaN, or a sum may have overflowed or underflowed."""
    sxx, syy = m.sxx, m.syy
    return (sxx > 1e-140) & (sxx < 1e140) & (syy > 1e-140) & (syy < 1e140)


def safely(formula: Callable[..., Moments], *parts: Moments) -> Moments:
    """Work a formula in floats if they are enough, and otherwise in fractions."""
    in_floats = not any(isinstance(part.sxx, Fraction) for part in parts)
    if in_floats and fits_floats(m := formula(*parts)):
        return m
    return _floats_if_enough(formula(*(_converted(part, Fraction) for part in parts)))


def _rescaled(points: Points) -> Moments:
    """Divide each column by a power of two, which changes no digit, and undo that in fractions."""
    points.require_finite()
    x, y, w = points.x, points.y, points.weights
    p, q, r = power_of_two(x), power_of_two(y), Fraction(1) if w is None else power_of_two(w)
    if not 1e-230 < r < 1e230:
        raise DataError("The weights are too large or too small. Scale them all to be nearer 1.")
    m = take_sums(x / float(p), y / float(q), None if w is None else w / float(r))
    m = _converted(m, Fraction)
    means = m.x0 * p, m.y0 * q, m.dx * p, m.dy * q
    sums = m.sxx * r * p * p, m.sxy * r * p * q, m.sse * r * q * q
    return _floats_if_enough(Moments(m.n, m.weight * r, *means, *sums))


def _floats_if_enough(m: Moments) -> Moments:
    enough = all(squares == 0 or 1e-140 < squares < 1e140 for squares in (m.sxx, m.syy))
    return _converted(m, plain) if enough else m


def _converted(m: Moments, kind: Callable[[Number], Number]) -> Moments:
    numbers = m.weight, m.x0, m.y0, m.dx, m.dy, m.sxx, m.sxy, m.sse
    return Moments(m.n, *map(kind, numbers), x_kind=m.x_kind)  # type: ignore[misc]
