"""An answer as JSON. Its keys are the names of the fits' attributes."""

import json
import math
from typing import Any

import numpy as np

from lsq import compare
from lsq.app.answer.answer import Answer, Comparison, Solution
from lsq.app.answer.equations import equation
from lsq.app.digits import as_date, in_full
from lsq.line import LineFit
from lsq.power import PowerFit
from lsq.series.trend import TrendFit


@np.errstate(all="ignore")
def as_json(answer: Answer | Comparison) -> str:
    """One object of strict JSON, with null for what is infinite or undefined."""
    if isinstance(answer, Comparison):
        groups = {label: _numbers(each) for label, each in answer.answers.items()}
        groups |= {k: {"n": n, "reason": str(error)} for k, (n, error) in answer.unfitted.items()}
        numbers: dict[str, Any] = {"groups": groups}
        if len(answer.answers) == 2:
            numbers["difference"] = _difference(*answer.answers.values())
    else:
        numbers = _numbers(answer)
    points = answer.points
    whole = {"x": points.x_name, "y": points.y_name, "level": answer.question.level}
    whole |= _strict(numbers) | {"left_out": [row._asdict() for row in points.left_out]}
    return json.dumps(whole, allow_nan=False)


def _strict(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return in_full(value) if isinstance(value, np.datetime64) else value


def _attributes(fit: object, names: str) -> dict[str, Any]:
    return {name: getattr(fit, name) for name in names.split()}


def _intervals(fit: object, names: str, level: float, prefix: str = "") -> dict[str, Any]:
    keys = (f"{name}_interval" for name in names.split())
    return {prefix + key: getattr(fit, key)(level) for key in keys}


def _difference(a: Answer, b: Answer) -> dict[str, Any]:
    found = compare(a.fit, b.fit, a.question.level)
    return {"value": found.value, "interval": (found.low, found.high), "p_value": found.p_value}


def _numbers(answer: Answer) -> dict[str, Any]:
    line, points = answer.line, answer.points
    numbers = _fitted(answer) | _attributes(line, "r_squared n x_unit")
    numbers["established"] = answer.established
    numbers["p_value"] = answer.straight.p_value
    numbers["textbook_p_value"] = answer.textbook.line.p_value
    if line.known_sigma:
        numbers |= _attributes(line, "chi_squared chi_squared_p dof")
    for name, i in ("first", points.x.argmin()), ("last", points.x.argmax()):
        numbers[name] = {"x": points.x[i], "y": None if points.scale_doubt else points.y[i]}
    if answer.predictions:
        numbers["predictions"] = _predictions(answer)
    if answer.solutions:
        numbers["solutions"] = [_solution(answer, each) for each in answer.solutions]
    if answer.split:
        x, before, since = answer.split
        numbers |= {"split": x, "before": _numbers(before), "since": _numbers(since)}
        numbers["difference"] = _difference(before, since)
    if misfit := answer.misfit:
        numbers |= {"curves": misfit.curves, "better_shape": misfit.better_shape}
        numbers["steepest"] = misfit.steepest and [points.x[i] for i in misfit.steepest]
        lean = misfit.influence
        numbers["influential_line"] = int(points.lines[lean.position]) if lean else None
    if answer.problems:
        numbers["problems"] = {option: str(error) for option, error in answer.problems.items()}
    return numbers


def _fitted(answer: Answer) -> dict[str, Any]:
    """What is particular to the command."""
    fit, level, names = answer.fit, answer.question.level, "slope intercept"
    if isinstance(fit, PowerFit):
        names = "exponent coefficient"
        return _attributes(fit, f"{names} equation") | _intervals(fit, names, level)
    if isinstance(fit, LineFit):
        trend = answer.trend
        numbers = _attributes(fit, f"{names} r dof residual_sd slope_se intercept_se")
        numbers |= {"equation": equation(answer)} | _intervals(fit, names, level)
        numbers |= _intervals(trend or fit, names, level, "widened_")
        return numbers | {"streaks": trend is not None and trend.streaks}
    if isinstance(fit, TrendFit):
        pace, numbers = "slope", _attributes(fit, names) | {"equation": equation(answer)}
    else:
        pace, names = "rate doubling_time halving_time", "doubling halving rate"
        numbers = _attributes(fit, f"{pace} factor start first_x equation")
        numbers |= {"start": None, "equation": None} if answer.points.scale_doubt else {}
    numbers |= _intervals(fit, names, level) | _intervals(fit.textbook, names, level, "textbook_")
    numbers["streaks"] = fit.streaks
    if answer.series and answer.misfit:
        numbers |= _intervals(fit.long_run, names, level, "long_run_")
        numbers |= _attributes(fit, "wandered cycle seasons")
        numbers["lately"] = (lately := fit.lately) and (
            _attributes(lately, f"first_x last_x n {pace}") | _intervals(lately, names, level)
        )
    return numbers


def _predictions(answer: Answer) -> list[dict[str, Any]]:
    fit, trend, rows = answer.fit, answer.as_trend, []
    for i, (x, y) in enumerate(answer.predictions):
        row = {"x": x, "y": y.value, "prediction_band": (y.low, y.high), "fitted": fit.predict(x)}
        row["confidence_band"] = fit.confidence_band(x, answer.question.level)
        if answer.line.known_sigma:
            row["error_bar"] = fit.error_bar(x)
        if trend and trend.predictions and x > answer.points.x.max():
            value, *band = trend.predictions[i].y
            row["forecast"] = {"y": value, "prediction_band": band}
        rows.append(row)
    return rows


def _solution(answer: Answer, solution: Solution) -> dict[str, Any]:
    is_date = answer.points.x_kind == "date"
    x, *ends = (as_date(each) if is_date and math.isfinite(each) else each for each in solution.x)
    bar = answer.fit.error_bar(x) if solution.sigma is None else solution.sigma
    return {"y": solution.y, "x": x, "interval": ends} | ({} if bar is None else {"error_bar": bar})
