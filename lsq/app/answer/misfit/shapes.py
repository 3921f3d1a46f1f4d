"""Is a line the right shape, or would steady growth or a power law do better? (Lessons 7, 15.)"""

import math
from typing import NamedTuple

import numpy as np

from lsq._support.inputs import DataError, Floats
from lsq.app.answer.question import Shape
from lsq.intervals import p_of_zero
from lsq.line import LineFit, fit_line

_STRETCHES = 16  # the most in which an S is looked for, so that scatter averages out


class Bend(NamedTuple):
    """How much of a line's residuals follows a U, or an upside-down one."""

    share: float  # of E
    p_value: float
    upwards: bool  # whether both ends lie above the line

    @property
    def plain(self) -> bool:
        """Whether it is both too large to ignore and too regular to be luck."""
        return self.share > 0.2 and self.p_value < 0.01


@np.errstate(all="ignore")
def bend(x: Floats, y: Floats, w: Floats | None = None) -> Bend:
    """Plot the residuals of y against those of x², and see whether they rise together."""
    if len(x) < 4 or len(np.unique(x)) < 3 or (line := fit_line(x, y, weights=w)).exact:
        return Bend(0.0, 1.0, False)
    squares = ((x - line.moments.x_mean) / np.ptp(x)) ** 2
    u_shape = fit_line(x, squares, weights=w).residuals(x, squares)
    link = fit_line(u_shape, line.residuals(x, y), weights=w)
    dof = line.dof - 1
    t = np.sqrt(np.divide(dof * link.r_squared, 1 - link.r_squared))
    return Bend(link.r_squared, p_of_zero(t, 1, dof), link.slope > 0)


@np.errstate(all="ignore")
def better_shape(
    x: Floats, y: Floats, w: Floats | None, shape: Shape, *, x_has_zero: bool = True
) -> Shape | None:
    """Another of the three shapes, if the points bend away from this one and plainly follow that.

    A power law is considered only if `x_has_zero`: years and dates count from no true zero.
    """
    if len(x) < 4:
        return None
    straightened: dict[Shape, tuple[Floats, Floats]] = {"line": (x, y)}
    if y.min() > 0:
        straightened["growth"] = x, np.log(y)
        if x.min() > 0 and (x_has_zero or shape == "power"):
            straightened["power"] = np.log(x), np.log(y)
    try:
        bent = bend(*straightened[shape], w).share > 0.3
        fits = {name: fit_line(*points, weights=w) for name, points in straightened.items()}
    except DataError:
        return None
    # A miss of e in ln y is a miss of about e × y in y. The geometric mean stands for y.
    typical_y = np.exp(np.log(y).mean())
    scatter = {
        name: fit.scatter() * (1 if name == "line" else typical_y) for name, fit in fits.items()
    }
    if "power" in fits and _could_be_straight(fits["power"]) and shape != "power":
        del scatter["power"]
    best = min(scatter, key=scatter.__getitem__)
    # Few points can favour a shape by luck, so they must favour it by more.
    wanted = max(1.5, math.exp(5 / (len(x) - 2)))
    if not bent:  # a few huge points can hide the bend, but then another shape is far better
        wanted = (
            max(wanted, 5) if fits[best].r_squared > 0.8 and not fits[shape].exact else math.inf
        )
    return best if scatter[shape] > wanted * scatter[best] else None


def _could_be_straight(logarithms: LineFit) -> bool:
    low, high = logarithms.slope_interval()
    return bool(low <= 1 <= high)


def _stretches(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean x and y of each of a few stretches in order, and the slope across each inner one."""
    distinct, place = np.unique(x, return_inverse=True)
    stretch = place * min(_STRETCHES, len(distinct)) // len(distinct)
    xs, ys = (np.bincount(stretch, column) / np.bincount(stretch) for column in (x, y))
    return xs, ys, (ys[2:] - ys[:-2]) / (xs[2:] - xs[:-2]) * np.sign(ys[-1] - ys[0])


def is_s_shaped(x: Floats, y: Floats, residuals: Floats) -> bool:
    """Whether y goes nearly all one way, slowly at both ends, and leaves the fit smoothly."""
    (_, ys, slopes), misses = _stretches(x, y), _stretches(x, residuals)[1]
    if len(ys) < 7 or not np.ptp(ys) > 0.8 * abs(np.diff(ys)).sum():
        return False
    durbin_watson = (np.diff(misses) ** 2).sum() / (misses**2).sum()  # near 2 for mere scatter
    slower, faster = sorted(slopes[[0, -1]] / slopes.max())
    return bool(slower < 1 / 5 and faster < 1 / 2 and durbin_watson < 1.2)


def steepest_stretch(x: Floats, y: Floats) -> tuple[float, float]:
    """The ends of the run of x in which the slope is at least 80% of its greatest."""
    xs, _, slopes = _stretches(x, y)
    top, slow = slopes.argmax(), np.flatnonzero(slopes < 0.8 * slopes.max())
    before, after = slow[slow < top].max(initial=-1), slow[slow > top].min(initial=len(slopes))
    return xs[before + 1], xs[after + 1]
