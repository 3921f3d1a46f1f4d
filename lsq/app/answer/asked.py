"""What is asked of a finished fit: to predict, to solve, or to split it in two."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lsq._support.inputs import DataError, as_floats
from lsq.app.answer.answer import Answer, Prediction, Solution, Split
from lsq.app.answer.question import Question
from lsq.app.answer.units import name_of_point
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.digits import as_read
from lsq.app.read import Columns
from lsq.growth import GrowthFit
from lsq.intervals import Estimate
from lsq.series.trend import TrendFit

Asked = dict[str, list[Any]]  # the values of each option, as they were read


def read_asked(question: Question, columns: Columns) -> tuple[Asked, dict[str, DataError]]:
    """The values of the three options, and the problem with each that cannot be read."""
    asked, problems = {}, {}
    split = (question.split,) if question.split else ()
    for option, texts in ("predict", question.predict), ("solve", question.solve), ("split", split):
        try:
            asked[option] = [_read(question, columns, option, text) for text in texts]
        except DataError as error:
            asked[option], problems[option] = [], error
    return asked, problems


def _read(question: Question, columns: Columns, option: str, text: str) -> Any:
    if option == "solve":
        y, sigma = columns.read_reading(text, "the y to solve for")
        if question.shape != "line" and y <= 0:
            raise DataError(f"the curve never reaches {as_read(y)}. Solve for a value above 0.")
        return y, sigma
    x = columns.read_x(text, f"the x to {option} at")
    if question.shape == "power" and columns.x_kind != "date" and x <= 0:
        raise DataError(f"a power law holds only above 0. Give a positive {columns.x_name}.")
    return x


def add_asked(answer: Answer, asked: Asked) -> None:
    """Fill in all that was asked. What cannot be found does not stop the rest."""
    ahead = ["predict"] * any(x >= answer.points.x.max() for x in asked["predict"])
    ahead += ["solve"] * bool(asked["solve"])
    if ahead and (doubt := _doubt_about_the_end(answer)):
        answer.problems |= dict.fromkeys(ahead, doubt)

    def each(option: str, find: Callable[[Answer, Any], Any]) -> tuple[Any, ...]:
        if option in answer.problems:
            return ()
        try:
            return tuple(find(answer, value) for value in asked[option])
        except DataError as error:
            answer.problems[option] = error
            return ()

    answer.predictions, answer.solutions = each("predict", _predict), each("solve", _solve)
    (answer.split,) = each("split", _split) or [None]


def _predict(answer: Answer, x: Any) -> Prediction:
    fit, level = answer.fit, answer.question.level
    if isinstance(fit, TrendFit | GrowthFit):
        return Prediction(x, fit.forecast(x, level))
    return Prediction(x, Estimate(fit.predict(x), *fit.prediction_band(x, level)))


def _solve(answer: Answer, reading: tuple[float, float | None]) -> Solution:
    y, sigma = reading
    never = DataError(f"{answer.points.y_name} is too nearly level ever to reach {as_read(y)}.")
    try:
        found = answer.fit.solve(y, answer.question.level, sigma=sigma)
    except DataError:
        raise never from None
    value, low, high = as_floats(np.array(found), "x")[0].tolist()
    if not np.isfinite(value) or (value == 0 and answer.question.shape == "power"):
        raise never
    if answer.line.t_dof:  # then a date that is missing is endlessly far away
        low, high = -np.inf if np.isnan(low) else low, np.inf if np.isnan(high) else high
    return Solution(y, Estimate(value, low, high), sigma)


def _split(answer: Answer, x: Any) -> Split:
    question, points = answer.question, answer.points
    sides = points.take(points.x < x), points.take(points.x >= x)
    if any(len(side.x) < 3 or side.x.min() == side.x.max() for side in sides):
        counts = f"{len(sides[0].x):,} and {len(sides[1].x):,}"
        raise DataError(f"a split needs 3 points on each side, not all at one x. It has {counts}.")
    fits = answer.series.split(x) if answer.series else [question.fit(side) for side in sides]
    pairs = zip(sides, fits, strict=True)
    return Split(x, *(Answer(question, side, answer.unit, fit) for side, fit in pairs))


def _doubt_about_the_end(answer: Answer) -> NeedsChoice | None:
    """A forecast starts from the last point, so ask about one that may be a slip or unfinished."""
    points, last = answer.points, int(answer.points.x.argmax())
    line, earlier = int(points.lines[last]), points.x < points.x[last]
    if not (answer.series and answer.misfit) or line in points.kept:
        return None
    if (~earlier).sum() > 1 or len(np.unique(points.x[-10_000:])) <= 6:  # it follows the line
        return None
    rest = points.take(earlier)
    low, high = answer.question.fit(rest).prediction_band(points.x[last], 0.999)
    step = np.median(abs(np.diff(rest.y[np.argsort(rest.x, kind="stable")[-7:]])))
    is_stray = points.y[last] < low - step or points.y[last] > high + step
    suspect = answer.misfit.suspect
    if not (is_stray or (suspect and suspect.position == last)):
        return None
    handle = points.handle(last)
    return NeedsChoice(
        f"{name_of_point(points, last, answer.unit)} lies far from the points before it, "
        "and a forecast would start from it.",
        f"If it is a slip or unfinished, add --drop {handle}. If it is real, add --keep {handle}.",
        [Choice("Leave it out", {"drop": handle}), Choice("Keep it", {"keep": handle})],
    )
