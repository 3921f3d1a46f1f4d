"""What was asked for, in words: y at a given x, and x at a given y."""

import math
from collections.abc import Iterator
from typing import Any

from lsq._support.inputs import as_floats
from lsq._support.queries import write_x
from lsq.app.answer.answer import Answer, Prediction, Solution
from lsq.app.answer.units import found_x, given_x, with_unit
from lsq.app.answer.words.findings import AS_TREND, is_history, within
from lsq.app.answer.words.sentence import Sentence
from lsq.app.asking import NeedsChoice
from lsq.app.digits import as_read, estimate, figures

_USE_TREND = "That is what lsq trend gives.", (AS_TREND,)


def predictions(answer: Answer) -> Iterator[Sentence]:
    """Each prediction. Beyond a line in time comes the forecast too, if that knows better."""
    trend, last = answer.as_trend, answer.points.x.max()
    for i, each in enumerate(answer.predictions):
        yield Sentence(_prediction(answer, each) + _assumed(answer, each.x), "predict")
        if trend and trend.predictions and each.x > last:
            text = f"But a forecast that {_heeds(trend)} is {_new_y(trend, trend.predictions[i])}."
            yield Sentence(text, "predict", *_USE_TREND)
    if trend and isinstance(doubt := trend.problems.get("predict"), NeedsChoice):
        text = f"There is no forecast from the nearest points yet: {doubt.problem}"
        yield Sentence(text, "predict", doubt.advice, doubt.choices)


def solutions(answer: Answer) -> Iterator[Sentence]:
    """Each solution, likewise."""
    points, trend = answer.points, answer.as_trend
    for i, each in enumerate(answer.solutions):
        text = _solution(answer, each)
        if each.sigma is None:
            text += _assumed(answer, write_x(each.x.value, answer.line.moments.x_kind))
        yield Sentence(text, "solve")
        if trend and trend.solutions and trend.solutions[i].x.value > _ends(answer)[1]:
            place, ends = found_x(trend.solutions[i].x, points, answer.unit)
            text = f"But a forecast that {_heeds(trend)} gets there {place}{within(trend, ends)}."
            yield Sentence(text, "solve", *_USE_TREND)


def _ends(answer: Answer) -> Any:
    return as_floats([answer.points.x.min(), answer.points.x.max()], "x")[0]


def _heeds(answer: Answer) -> str:
    has_seasons = answer.series and answer.series.seasons
    return f"follows the {'seasons and the ' if has_seasons else ''}nearest points"


def _assumed(answer: Answer, x: Any) -> str:
    if (bar := answer.fit.error_bar(x)) is None or not 0 < bar < math.inf:
        return ""
    size = with_unit(figures(bar), answer.points.y_unit)
    return f" The new reading is taken to have an error bar like its neighbours', ± {size}."


def _new_y(answer: Answer, prediction: Prediction) -> str:
    if not (shown := estimate(*prediction.y)).value:
        return "more than can be counted"
    value = with_unit(shown.value, answer.points.y_unit)
    return value + within(answer, shown.interval, " for a new point")


def _prediction(answer: Answer, prediction: Prediction) -> str:
    points, x = answer.points, prediction.x
    place = given_x(x, points, answer.unit)
    text = f"{place.word.title()} {place.x}, expect {_new_y(answer, prediction)}"
    if not points.x.min() <= x <= points.x.max():
        ahead = is_history(answer) and x > points.x.max()
        text += ", if the trend goes on" if ahead else ", if the fit holds outside the data"
    height, (forecast, low, _) = answer.fit.predict(x), prediction.y
    margin = min(forecast - low, abs(height))
    fitted = estimate(height, height - margin, height + margin).value
    if abs(height - forecast) > margin / 10 and fitted not in ("", estimate(*prediction.y).value):
        text += f". That {_heeds(answer)}; the equation gives {with_unit(fitted, points.y_unit)}"
    return text + "."


def _solution(answer: Answer, solution: Solution) -> str:
    points, x, (first, last) = answer.points, solution.x, _ends(answer)
    place, ends = found_x(x, points, answer.unit)
    if not is_history(answer):
        verb, after = "is", "" if first <= x.value <= last else ". That lies outside the data"
    elif x.value < first:
        verb, after = "would have been", ", before the data begin. It is moving away from that"
    elif x.value <= last:
        verb, after = "reached", ""
    else:
        verb = "might reach" if x.high == math.inf else "should reach"
        after = ", if the trend goes on"
    reading = as_read(solution.y) + (f" ± {as_read(solution.sigma)}" if solution.sigma else "")
    text = f"{points.y_quantity} {verb} {with_unit(reading, points.y_unit)} {place}"
    text += f"{within(answer, ends)}{after}."
    if answer.line.t_dof and not ends:
        text += " But the slope is too unsure to put any bounds on it."
    return text
