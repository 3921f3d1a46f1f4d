"""Say why some points can have no fit, in the file's own names and lines."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq._support.inputs import DataError
from lsq.app.answer.question import Question
from lsq.app.answer.units import is_calendar, option_x
from lsq.app.asking import Choice, NeedsChoice, ask_about_lines
from lsq.app.read import Columns


def require_fittable(question: Question, points: Columns) -> None:
    """Refuse points that the command's function would refuse, or would fit to no purpose."""
    if (question.shape == "power" or question.origin) and is_calendar(points):
        raise DataError(
            f"{points.x_name} holds dates or years, which have no true zero. "
            "Count the time from a start, as the formula Year-1970 does, and use that as x."
        )
    if question.shape == "power":
        _require_logarithms(points, points.x, points.x_name)
    if question.shape != "line":
        _require_logarithms(points, points.y, points.y_name)
    if len(points.x) < 2:
        left = f", with {len(points.left_out):,} left out" if points.left_out else ""
        within = f" in that range of {points.x_name}" if question.start or question.stop else ""
        raise DataError(f"a fit needs at least 2 points, not {len(points.x)}{within}{left}.")
    if points.x[0] == points.x[-1] and (points.x == points.x[0]).all() and not question.origin:
        raise DataError(f"{points.x_name} is the same in every row, so there is no slope to find.")


def _require_logarithms(points: Columns, values: NDArray[Any], name: str) -> None:
    if values.min(initial=1) > 0:
        return
    bad = values <= 0
    first = bad.argmax()
    choices = [Choice("Fit a straight line", {"command": "line"})]
    if len(later := np.unique(points.x[points.x > points.x[bad].max()])) > 1:
        start = option_x(later[0], points)
        choices.append(Choice(f"Start from {start}", {"start": start}))
    problem = f"line {points.lines[first]}: {name} is {values[first]:g}, which has no logarithm."
    drop = ask_about_lines(
        problem, list(map(points.handle, np.flatnonzero(bad).tolist())), can_keep=False
    )
    advice = "Choose a range of positive values with --from and --to, or use lsq line."
    raise NeedsChoice(problem, f"{advice} {drop.advice}", [*drop.choices, *choices])
