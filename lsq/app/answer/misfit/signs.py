"""Look for every sign of misfit in the straight line beneath a fit."""

from typing import NamedTuple

import numpy as np

from lsq._support.inputs import as_floats, as_points
from lsq._support.thinning import sample_of
from lsq.app.answer.misfit.influence import Influence, influential
from lsq.app.answer.misfit.shapes import bend, better_shape, is_s_shaped, steepest_stretch
from lsq.app.answer.question import Question, Shape
from lsq.app.answer.units import is_calendar
from lsq.app.read import Columns
from lsq.diagnostics import parts
from lsq.line import LineFit

_SAMPLE = 20_000  # a shape that is plain shows in this many points


class Misfit(NamedTuple):
    """The signs of a wrong shape or a wrong point. Points are given by their positions."""

    steepest: tuple[int, int] | None  # the ends of the steepest stretch, if the points make an S
    better_shape: Shape | None
    curves: bool
    upwards: bool  # whether both ends lie above the fit
    furthest: int
    influence: Influence | None

    @property
    def suspect(self) -> Influence | None:
        """The point that the slope leans on, unless it is the shape that is at fault."""
        return None if self.steepest or self.better_shape or self.curves else self.influence


def find_misfit(question: Question, columns: Columns, line: LineFit) -> Misfit:
    """Set a line beside its points, as it was fitted to them: in logarithms, or with no seasons."""
    shape, points = question.shape, line.kept
    if points is None or len(points.x) < line.n:  # no bars or seasons have changed them
        straight = np.log([columns.x, columns.y]) if shape == "power" else (columns.x, columns.y)
        points = as_points(straight[0], straight[1], columns.weights)
    rows = sample_of(line.n, _SAMPLE)
    if is_sample := len(rows) < line.n:  # among so many, only an extreme point can move the slope
        rows = np.union1d(rows, [pick(c) for c in points[:2] for pick in (np.argmin, np.argmax)])
    _, standardised, _, cooks_distance = parts(line, *points.take(rows)[:3])
    influence = None
    if not is_sample or not ((cooks_distance < 0.5) & (standardised**2 < line.n / 2)).all():
        influence = influential(line, *points[:3], question.level, logarithms=shape != "line")
    if influence and line.n > 5:  # a point with nearly all of E is no shape, so look past it
        rows = rows[~(abs(standardised) * line.noise > (0.95 * line.dof) ** 0.5 * line.residual_sd)]

    x, y, weights, _, _ = points.take(rows)
    raw = as_floats(columns.x[rows], "x")[0], y if shape == "line" else np.exp(y)
    better = better_shape(*raw, weights, shape, x_has_zero=not is_calendar(columns))
    residuals = line.residuals(x, y)
    furthest, steepest = int(rows[abs(residuals).argmax()]), None
    if is_s_shaped(*raw, residuals):
        first, last = (int(rows[abs(x - end).argmin()]) for end in steepest_stretch(x, y))
        steepest = first, last
    bent = bend(x, y, weights)
    curves = bent.plain
    if influence and influence.position in rows and bent.p_value < 0.05 and not curves:
        # The far end of a curve tilts a line too. It is no slip if the others bend the same way.
        rest = bend(*points.take(rows[rows != influence.position])[:3])
        curves = rest.p_value < 0.05 and rest.upwards == bent.upwards
    return Misfit(steepest, better, curves, bent.upwards, furthest, influence)
