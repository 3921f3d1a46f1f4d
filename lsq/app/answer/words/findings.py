"""What was found, in the reader's own words and units."""

import math
from collections.abc import Iterator
from dataclasses import replace

from lsq import compare
from lsq.app.answer.answer import Answer
from lsq.app.answer.units import (
    given_x,
    in_digits,
    is_calendar,
    option_x,
    span_of,
    subject_of,
    with_unit,
)
from lsq.app.answer.words.sentence import Sentence
from lsq.app.asking import Choice
from lsq.app.digits import Shown, chance, estimate, figures, size_of
from lsq.growth import GrowthFit
from lsq.line import LineFit
from lsq.series.trend import TrendFit

SLOPES = {"line": "slope", "growth": "rate", "power": "power"}
AS_TREND = Choice("Fit it as a series in time", {"command": "trend"})


def findings(answer: Answer) -> Iterator[Sentence]:
    """The headline, and what qualifies it."""
    points, subject = answer.points, subject_of(answer.points)
    if is_history(answer):
        subject = f"From {span_of(points.x.min(), points.x.max(), points, answer.unit)}, {subject}"
    yield Sentence(f"{subject} {_result(answer)}.")
    yield from _as_trend(answer)
    if answer.line.t_dof and not answer.established:
        yield Sentence(_doubt(answer))
    else:
        yield from map(Sentence, _meaning(answer))
    yield from _series(answer)
    line = answer.line
    if answer.question.shape == "line" and not line.through_origin and not is_calendar(points):
        error = line.intercept_se if isinstance(answer.fit, LineFit) else 0
        interval = answer.straight.intercept_interval(answer.question.level)
        shown = estimate(line.intercept, *interval, error=error)
        value = with_unit(shown.value, points.y_unit)
        yield Sentence(f"The intercept is {value}{within(answer, shown.interval, error=error)}.")


def is_history(answer: Answer) -> bool:
    """Whether the fit is told as what happened, over its own stretch of time."""
    return answer.points.x_is_time and isinstance(answer.fit, TrendFit | GrowthFit)


def within(answer: Answer, ends: str, of: str = "", error: float = 0) -> str:
    """An interval in brackets and a standard error, if they say anything."""
    if not ends or (answer.line.exact and not answer.line.known_sigma):
        return ""
    ends = in_digits(ends, answer.points.y_unit)
    text = f" ({answer.question.level * 100:g}% interval{of}: {ends})"
    return f"{text}, with a standard error of {figures(error)}" if error else text


def time_of(answer: Answer, factor: float = math.log(2)) -> Shown:
    """How long ln y takes to change by ln 2, or by another amount, in the answer's unit."""
    rates = [each if answer.line.slope > 0 else -each for each in answer.slope]
    value, *ends = (math.inf if each <= 0 else factor / each for each in rates)
    return estimate(value, *sorted(ends))


def _of_y(answer: Answer, number: str) -> str:
    """A difference of y. That of two percentages is no percentage."""
    unit = answer.points.y_unit
    return f"{number} percentage points" if unit == "%" else with_unit(number, unit)


def _result(answer: Answer) -> str:
    """What y does, with its interval: "rose by 5 kg a year (95% interval: 4 to 6)"."""
    words, ends = _words(answer)
    text, change = words + within(answer, ends, error=answer.error), answer.rank_shown.value
    if not (_has_pace(answer) and change):
        return text
    return f"{text}, {'growing ' * ('times' in change)}{change} {answer.unit.each}"


def _has_pace(answer: Answer) -> bool:
    """Whether a doubling or halving time can head the answer."""
    is_growth = isinstance(answer.fit, GrowthFit) and answer.line.slope != 0
    return is_growth and (answer.established or not answer.line.t_dof)


def _words(answer: Answer) -> tuple[str, str]:
    """The words of that result, and its interval apart."""
    fit, unit, shown, past = answer.fit, answer.unit, answer.rank_shown, is_history(answer)
    if isinstance(fit, LineFit):
        return f"has a slope of {_of_y(answer, shown.value)} per {unit.one}", shown.interval
    if isinstance(fit, TrendFit):
        verbs = "changes", "changed"
        if answer.established:
            verbs = ("rises", "rose") if fit.slope > 0 else ("falls", "fell")
            shown = size_of(*answer.slope)
        return f"{verbs[past]} by {_of_y(answer, shown.value)} {unit.each}", shown.interval
    if not isinstance(fit, GrowthFit):
        words = f"is proportional to {answer.points.x_quantity} to the power {shown.value}"
        return words, shown.interval
    if _has_pace(answer):
        return _pace(answer, fit), time_of(answer).interval
    if not fit.rate:
        return "shows no rise or fall", shown.interval
    if shown.value:
        return f"{'changed' if past else 'changes'} by {shown.value} {unit.each}", shown.interval
    rate = estimate(*answer.slope)
    return f"has a rate of {rate.value} per {unit.one}", rate.interval


def _pace(answer: Answer, fit: GrowthFit) -> str:
    verb = fit.pace().past if is_history(answer) else fit.pace().verb
    return f"{verb} every {answer.unit.times(time_of(answer).value)}"


def _doubt(answer: Answer) -> str:
    fit, holds = answer.fit, f"{'The first' if answer.as_trend else 'That'} interval holds zero"
    if answer.line.exact and not answer.line.known_sigma:
        holds = "The points are level"
    if not isinstance(fit, GrowthFit):
        what = "a link between them" if answer.question.shape == "power" else "a slope"
        return f"{holds}, so {what} is not established."
    holds = "That interval holds 1" if "times" in answer.rank_shown.value else holds
    text = f"{holds}, so {'a decline' if fit.rate < 0 else 'growth'} is not established."
    return f"{text} At face value, it {_pace(answer, fit)}." if fit.rate else text


def _meaning(answer: Answer) -> Iterator[str]:
    """The same result in other terms."""
    points, line, unit = answer.points, answer.line, answer.unit
    if answer.question.shape == "power" and abs(line.slope) < 100:
        factor = figures(2**line.slope, 2 if line.slope_se > 0.01 else 3)
        yield f"Twice the {points.x_quantity} goes with {factor} times the {points.y_quantity}."
    if answer.question.shape == "growth" and line.slope < 0:
        rate, time = size_of(*answer.slope), time_of(answer, 1)
        constant = (
            f"The rate constant is {rate.value} per {unit.one}{within(answer, rate.interval)}"
        )
        length = unit.times(time.value, one="1 ") + within(answer, time.interval)
        if points.x_unit and not points.time_unit:
            yield f"{constant}, so it falls by a factor of e in {length}."
        else:
            yield f"That is its half-life. {constant}, and the time constant is {length}."


def _as_trend(answer: Answer) -> Iterator[Sentence]:
    """What a line in time leaves out."""
    if not (trend := answer.as_trend) or not trend.series:
        return
    shown = trend.rank_shown
    text = f"The points run in streaks. Allowing for that, the interval is {shown.interval}"
    if cycle := trend.series.cycle:
        text = f"The points repeat each {cycle}. Allowing for that, the slope is {shown.value}"
        text += within(trend, shown.interval)
    text += ", which holds zero." if answer.established and not trend.established else "."
    yield Sentence(text, "warning", "For a series in time, use lsq trend.", (AS_TREND,))


def _series(answer: Answer) -> Iterator[Sentence]:
    """The latest pace, the seasons, and what the streaks have cost."""
    if not (fit := answer.series):
        return
    points, unit = answer.points, answer.unit
    if fit.lately and not answer.split:
        lately, start = replace(answer, fit=fit.lately), option_x(fit.lately.first_x, points)
        ratio = lately.line.slope / answer.line.slope if answer.line.slope else 2
        how = "turned" if ratio < 0 and lately.established else "slowed" if ratio < 1 else "sped up"
        span = span_of(fit.lately.first_x, fit.last_x, points, unit)
        when = "Lately" if points.x_is_time else "At the end"
        choice = Choice("Fit only that stretch", {"start": start})
        text = f"{when} it has {how}: from {span}, it {_result(lately)}."
        yield Sentence(text, "answer", f"To fit only that stretch, add --from {start}.", (choice,))
    if seasons := fit.seasons:
        top, bottom = max(seasons, key=seasons.__getitem__), min(seasons, key=seasons.__getitem__)
        high, low = figures(seasons[top]), figures(abs(seasons[bottom]))
        sizes = f"{_of_y(answer, high)} above the trend, and {bottom} {_of_y(answer, low)} below"
        if isinstance(fit, GrowthFit):
            high, low = figures(100 * seasons[top] - 100), figures(100 - 100 * seasons[bottom])
            sizes = f"{high}% above the trend, and {bottom} {low}% below"
        yield Sentence(f"That allows for a cycle each {fit.cycle}: {top} is {sizes}.")
    textbook = answer.textbook
    (least, most), plain = answer.slope_interval, textbook.slope_interval
    if most - least > 1.2 * (plain.high - plain.low) and answer.established:
        why = "The points run in streaks, so" if fit.streaks else "To allow for streaks,"
        yield Sentence(f"{why} the interval is wider than the textbook's, {_words(textbook)[1]}.")


def split(answer: Answer) -> Iterator[Sentence]:
    """The fit on each side of the split, and whether the two differ."""
    if answer.split:
        x, before, since = answer.split
        at = given_x(x, answer.points, answer.unit).x
        yield Sentence(f"Before {at}, it {_result(before)}.", "split")
        yield Sentence(f"From {at} on, it {_result(since)}.", "split")
        yield Sentence(difference(before, since, "before", f"from {at} on"), "split")


def difference(a: Answer, b: Answer, of_a: str, of_b: str) -> str:
    """How b's slope differs from a's, and whether that could be luck."""
    found, shape = compare(a.fit, b.fit, a.question.level), a.question.shape
    value, low, high = a.per_unit(found.value, found.low, found.high)
    shown = size_of(value, low, high)
    size = _of_y(a, shown.value) if shape == "line" else shown.value
    size += "" if shape == "power" else f" per {a.unit.one}"
    what = "rate (the slope of ln y)" if shape == "growth" else SLOPES[shape]
    text = f"The {what} {of_b} is {size} {'less' if value < 0 else 'more'} than {of_a}"
    if not low < high:
        return f"{text}."
    verdict = "they differ" if low > 0 or high < 0 else "a difference is not established"
    ends = f"{a.question.level * 100:g}% interval: {shown.interval}"
    return f"{text} ({ends}). With {chance(found.p_value)}, {verdict}."
