"""Find the one point that a slope leans on, if there is one (lesson 7)."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lsq._support.inputs import Floats
from lsq.intervals import p_of_zero
from lsq.line import LineFit
from lsq.moments import Moments


class Influence(NamedTuple):
    """A point that the slope leans on."""

    position: int
    slope_without: float  # NaN if every other point has the same x


@np.errstate(all="ignore")
def influential(
    fit: LineFit,
    x: Floats,
    y: Floats,
    weights: Floats | None,
    level: float = 0.95,
    *,
    logarithms: bool = False,
) -> Influence | None:
    """The point that moves the slope by more than its interval reaches, if there is one.

    A wild point widens the interval that would judge it. So a point that the others show to be
    wild is judged by their interval, and also counts if it triples the width of theirs. No point
    is blamed for the rounding of its last digit: say if y holds the `logarithms` of what was read.
    """
    if fit.dof < 2 or fit.exact:
        return None
    w = np.ones(len(x)) if weights is None else weights
    residual, free = fit.residuals(x, y), 1 - w * fit.reach(x) ** 2
    # Leaving a point out moves the slope by w (x − x̄) e / (Sxx (1 − leverage)).
    moves = np.where(free < 1e-14, np.inf, abs(w * (x - fit.about_pivot.x_mean) * residual) / free)
    for i in dict.fromkeys([int(moves.argmax()), int((w * residual**2 / free).argmax())]):
        others = Moments.of(np.delete(x, i), np.delete(y, i), weights=np.delete(w, i))
        rest = replace(fit, moments=others)
        if rest.about_pivot.sxx == 0:
            return Influence(i, np.nan)
        miss = abs(rest.residuals(x[i], y[i]))
        step = _last_digit(np.exp(y)) / np.exp(y[i]) if logarithms else _last_digit(y)
        if miss < 0.9 * step:
            continue
        error = np.hypot(rest.height_se(x[i]), rest.scatter(w[i]))
        wild = p_of_zero(miss, error, rest.t_dof) * fit.n < 0.01  # allowing for N tries
        if rest.t_dof < 4:  # a few rounded points often line up exactly, by luck
            wild = wild and miss > np.ptp(y) / 3
        low, high = (rest if wild else fit).slope_interval(level)
        moved = abs(rest.slope - fit.slope) > (high - low) / 2
        if moved or (wild and fit.slope_se > 3 * rest.slope_se):
            return Influence(i, rest.slope)
    return None


def _last_digit(values: Floats) -> float:
    """The power of ten to which the values seem to have been rounded, or 0."""
    some = values[:: len(values) // 1000 + 1]
    steps = 10 ** (np.floor(np.log10(abs(some).max())) - np.arange(10))
    counts = some / steps[:, None]
    whole = (abs(counts - counts.round()) <= 1e-12 * abs(counts)).all(axis=1)
    return float(steps[whole].max(initial=0))
