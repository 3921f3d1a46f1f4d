"""The equation and the working. In both, x is a plain number, in the answer's own unit."""

from dataclasses import replace
from typing import Any

import numpy as np

from lsq._support.inputs import Floats, as_floats
from lsq.app.answer.answer import Answer
from lsq.app.answer.units import is_calendar
from lsq.app.digits import in_full
from lsq.growth import GrowthFit
from lsq.line import equation as line_equation
from lsq.line import fit_line
from lsq.power import PowerFit
from lsq.working import Working


@np.errstate(all="ignore")
def equation(answer: Answer) -> str:
    """The line or curve to six figures, and what its x stands for."""
    points, fit, means = answer.points, answer.fit, _x_means(answer)
    ends = np.array([points.x.min(), points.x.max()])
    heights = fit.predict(ends)
    if isinstance(fit, GrowthFit | PowerFit) and not np.isfinite(np.log(heights)).all():
        return "too steep to write down"
    if points.x_kind != "number":  # the same curve, through its own two ends
        bare = replace(points, weights=None, sigma=None, x_sigma=None)
        fit = answer.question.fit(replace(bare, x=_counted(answer, ends), y=heights))
    if isinstance(fit, GrowthFit | PowerFit):
        text = fit.equation
    elif _is_far_off(answer):  # six figures of an intercept out there would miss the points
        text = line_equation(fit_line(ends - ends[0], heights))
        text = text.replace(" x", f" (x {'+' if ends[0] < 0 else '-'} {in_full(abs(ends[0]))})")
    else:
        text = line_equation(replace(answer, fit=fit).line)
    return text if means == "x" else f"{text}, where x is {means}"


@np.errstate(all="ignore")
def working(answer: Answer) -> Working:
    """The textbook's calculation, with a note of what its x and y stand for."""
    question, points, shape = answer.question, answer.points, answer.question.shape
    if points.x_kind != "number":  # its table of sums needs every x in the new unit
        x_sigma = None if points.x_sigma is None else points.x_sigma / answer.unit.size
        fit = question.fit(replace(points, x=_counted(answer, points.x), x_sigma=x_sigma))
        answer = replace(answer, fit=fit)
    x, at = _x_means(answer), _counted(answer, [each.x for each in answer.predictions])
    if shape == "power":
        x, at = f"the natural logarithm of {x}", np.log(at)
    y = points.y_name if shape == "line" else f"the natural logarithm of {points.y_name}"
    note = "" if (x, y) == ("x", "y") else f"x is {x}, and y is {y}."
    return Working(answer.textbook.line, question.level, tuple(at.tolist()), note)


def _is_far_off(answer: Answer) -> bool:
    points = answer.points
    if points.x_kind != "number" or is_calendar(points) or answer.line.through_origin:
        return False
    return bool(abs(points.x[0]) > 1000 * np.ptp(points.x))


def _counted(answer: Answer, x: Any) -> Floats:
    """Dates as the time since the first point, and all times in the answer's unit."""
    if answer.points.x_kind == "date":
        x = np.array(x, answer.points.x.dtype) - answer.points.x.min()
    return as_floats(x, "x")[0] / answer.unit.size


def _x_means(answer: Answer) -> str:
    points, unit = answer.points, answer.unit.many
    if points.x_kind == "date":
        return f"the {unit} since {in_full(points.x.min())}"
    return f"{points.x_name} in {unit}" if points.x_kind == "duration" else points.x_name
