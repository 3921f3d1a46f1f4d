"""What tells against a fit, in words. Each warning comes with its cure, if an option is one."""

import math
from collections.abc import Iterator

import numpy as np

from lsq.app.answer.answer import Answer
from lsq.app.answer.misfit.signs import Misfit
from lsq.app.answer.units import growth_of, name_of_point, option_x, span_of
from lsq.app.answer.words.findings import SLOPES
from lsq.app.answer.words.sentence import Sentence
from lsq.app.asking import Choice
from lsq.app.digits import chance, figures

_SHAPES = {"line": "a straight line", "growth": "steady growth or decay", "power": "a power law"}


def cautions(answer: Answer) -> Iterator[Sentence]:
    """What χ² says, the gravest sign of misfit, and error bars that went unused."""
    points = answer.points
    if points.x_sigma is not None:
        yield Sentence(f"The error bars of {points.x_quantity} are counted, through the slope.")
    yield from _chi_squared(answer)
    if answer.misfit and (warning := _gravest(answer, answer.misfit)):
        yield warning
    if (name := points.unused_error_bars) and points.sigma is None and points.weights is None:
        choice = Choice(f"Use {name} as error bars", {"sigma": name})
        if not _strays_by_itself(answer):
            yield _warning(f"{name} is not used.", f'For error bars, add --sigma "{name}".', choice)
    if name := points.unused_x_bars:
        text = f"{name} is not used. For error bars on x, write its cells like 2.5 ± 0.1."
        yield Sentence(text, "warning")


def _strays_by_itself(answer: Answer) -> bool:
    """Whether the points stray by themselves, far more than any error of measurement."""
    return answer.as_trend is not None or bool(answer.series and answer.series.streaks)


def _warning(text: str, advice: str = "", *choices: Choice) -> Sentence:
    return Sentence(text, "warning", advice, choices)


def _chi_squared(answer: Answer) -> Iterator[Sentence]:
    line = answer.line
    if line.chi_squared is None or line.chi_squared_p is None or not line.dof:
        return
    p = line.chi_squared_p
    if p < 0.01:
        meaning = (
            "miss the fit by more than their error bars allow. Either the bars are too small or "
            "the shape is wrong, so the intervals are too narrow"
        )
    elif p < 0.05:
        meaning = "scatter rather more than their error bars suggest"
    elif p > 0.99:
        meaning = "lie closer to the fit than their error bars suggest, so those may be too large"
    else:
        meaning = "scatter about as much as their error bars suggest"
    freedom = f"{line.dof:,} degree{'s' * (line.dof > 1)} of freedom"
    size = f"{line.chi_squared:.2f}" if line.chi_squared < 100 else figures(line.chi_squared, 3)
    text = f"χ² is {size or 'vast'} on {freedom} ({chance(p)}): the points {meaning}."
    if 0.01 <= p <= 0.99:
        yield Sentence(text)
    elif answer.question.sigma is None:
        yield _warning(text)
    else:
        choice = Choice("Judge by the scatter, without error bars", {"sigma": None})
        yield _warning(text, "To judge by the scatter, leave out --sigma.", choice)


def _gravest(answer: Answer, misfit: Misfit) -> Sentence | None:
    points, shape = answer.points, _SHAPES[answer.question.shape]
    if misfit.steepest:
        first, last = (points.x[i] for i in misfit.steepest)
        start, stop = option_x(first, points), option_x(last, points)
        return _warning(
            f"The points make an S: they level off at both ends, so {shape} cannot fit them all. "
            f"The change is fastest from {span_of(first, last, points, answer.unit)}.",
            f"To fit only that stretch, add --from {start} --to {stop}.",
            Choice("Fit only the fastest stretch", {"start": start, "stop": stop}),
        )
    if better := misfit.better_shape:
        text = f"The points curve away from {shape}, and lie closer to {_SHAPES[better]}."
        choice = Choice(f"Fit {_SHAPES[better]}", {"command": better})
        if better != "power":
            return _warning(text, f"Try lsq {better}.", choice)
        text += " But a formula such as 1/x or ln(x) may be what the science calls for."
        x = "x" if answer.question.x is None else points.x_quantity
        formulas = [f"1/{x}", f"ln({x})"] * x.isidentifier()  # or it is a formula already
        others = (Choice(f"Use {each} as x", {"command": "line", "x": each}) for each in formulas)
        example = f', or a formula as in --x "{formulas[0]}"' if formulas else ""
        return _warning(text, f"Try lsq power{example}.", choice, *others)
    if answer.curves_unexplained:
        side = "above" if misfit.upwards else "below"
        text = (
            f"The points curve, with both ends {side} the fit, so {shape} may be the wrong shape. "
            f"The furthest from it is {name_of_point(points, misfit.furthest, answer.unit)}."
        )
        middle = option_x(np.sort(points.x)[len(points.x) // 2], points)
        advice = "A formula in --x or --y may straighten them."
        if points.x_is_time:
            advice = f"To compare the two halves, add --split {middle}."
        choice = Choice("Compare the two halves", {"split": middle})
        return _warning(text) if answer.split else _warning(text, advice, choice)
    return _leans_on(answer, *misfit.suspect) if misfit.suspect else None


def _leans_on(answer: Answer, position: int, slope_without: float) -> Sentence:
    handle = answer.points.handle(position)
    point = name_of_point(answer.points, position, answer.unit)
    if math.isnan(slope_without):  # the only cure is more points
        return _warning(f"The slope rests on one point alone, {point}.")
    (slope,) = answer.per_unit(slope_without)
    outcome = f"the {SLOPES[answer.question.shape]} would be {figures(slope, 3)}"
    if answer.question.shape == "growth" and (change := growth_of(slope).value):
        outcome = f"the change would be {change} {answer.unit.each}"
    low, high = answer.slope_interval
    why = "lies far from the rest" if low < slope_without < high else "tilts the fit"
    text = f"Check {point}, which {why}: without it, {outcome}."
    choice = Choice(f"Leave out line {handle}", {"drop": handle})
    return _warning(text, f"To leave it out, add --drop {handle}.", choice)
