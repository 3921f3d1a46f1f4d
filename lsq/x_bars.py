"""Error bars on x, counted through the slope: the effective variance method (lesson 12)."""

import math

import numpy as np

from lsq._support.arithmetic import divide, root
from lsq._support.inputs import Floats, Points
from lsq.formulas import Line, checked
from lsq.moments import summarise


def with_x_bars(points: Points, x_bars: Floats, through_origin: bool = False) -> Points:
    """Weigh the points by both error bars: a slip of σx along the line is one of slope × σx in y.

    If y has no bars, its own σ is whatever scatter those of x leave unexplained.
    """
    fit, y_bars = checked(Line[float](summarise(points), through_origin)), points.weights
    for _ in range(100):  # the weights need the slope, and the slope needs the weights
        slope, from_x = fit.slope, (fit.slope * x_bars) ** 2
        if y_bars is None:
            s = root(divide(np.sum(fit.residuals(points.x, points.y) ** 2), fit.dof, 0))
            from_y = max(s**2 - from_x.mean(), 0)
        else:
            from_y = 1 / y_bars
        if not (0 < (variances := from_y + from_x).min() <= variances.max() < math.inf):
            break  # a point would have no error at all, so these weights must do
        known_sigma = y_bars is not None or not from_y
        points = points._replace(weights=1 / variances, known_sigma=known_sigma)
        fit = checked(Line[float](summarise(points), through_origin))
        if math.isclose(fit.slope, slope, rel_tol=1e-12):
            break
    return points
