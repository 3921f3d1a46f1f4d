"""What was found: one fit, or one for each group. Every later step only tells what is here."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.answer.misfit.signs import Misfit
from lsq.app.answer.question import Fit, Question
from lsq.app.answer.units import Unit, growth_of
from lsq.app.digits import Shown, estimate
from lsq.app.read import Columns
from lsq.growth import GrowthFit
from lsq.intervals import Estimate, Interval, excludes_zero
from lsq.line import LineFit
from lsq.power import PowerFit
from lsq.series.trend import TrendFit, fit_trend


class Prediction(NamedTuple):
    """A new point's y at a given x."""

    x: Any
    y: Estimate


class Solution(NamedTuple):
    """The x at which y has a given value. Dates are days since 1970, so that an end can be ±inf."""

    y: float
    x: Estimate
    sigma: float | None  # the reading's error bar, if it came with one


@dataclass
class Answer:
    """One fit, and all that was asked of it."""

    question: Question
    points: Columns  # those that were used
    unit: Unit
    fit: Fit
    misfit: Misfit | None = None  # unless there are too many groups to look for it
    predictions: tuple[Prediction, ...] = ()
    solutions: tuple[Solution, ...] = ()
    split: "Split | None" = None
    as_trend: "Answer | None" = None  # for a line in time, if streaks or seasons tell against it
    problems: dict[str, DataError] = field(default_factory=dict)  # by the option at fault

    @property
    def line(self) -> LineFit:
        """The straight line beneath the fit, with the textbook's intervals."""
        return self.fit if isinstance(self.fit, LineFit) else self.fit.line

    @property
    def textbook(self) -> "Answer":
        """The same fit with no allowance for streaks or seasons."""
        return replace(self, fit=self.series.textbook) if self.series else self

    @property
    def series(self) -> TrendFit | GrowthFit | None:
        """The fit, if it allows for streaks and seasons."""
        is_textbook = self.question.textbook or self.line.known_sigma
        return self.fit if isinstance(self.fit, TrendFit | GrowthFit) and not is_textbook else None

    @cached_property
    def trend(self) -> TrendFit | None:
        """The series through a line's points, unless the origin or error bars settle its errors."""
        question, points = self.question, self.points
        if question.command != "line" or question.origin or self.line.known_sigma:
            return None
        return fit_trend(points.x, points.y, weights=points.weights, x_sigma=points.x_sigma)

    @property
    def straight(self) -> TrendFit | LineFit:
        """The straight line, with the intervals that are told."""
        if isinstance(self.fit, GrowthFit):
            return self.fit.trend
        return self.fit if isinstance(self.fit, TrendFit) else self.line

    @cached_property
    def slope_interval(self) -> Interval:
        """Its slope's interval, at the level asked for."""
        return self.straight.slope_interval(self.question.level)

    @property
    def established(self) -> bool:
        """Whether that interval excludes no change."""
        return excludes_zero(self.slope_interval)

    @property
    def curves_unexplained(self) -> bool:
        """Whether the points curve, and that is not already told as a change of pace."""
        return bool(self.misfit and self.misfit.curves and not (self.series and self.series.lately))

    def per_unit(self, *slopes: float) -> list[float]:
        """Slopes of the straight line for each unit in which x is told. A power has no unit."""
        return [each * (1 if isinstance(self.fit, PowerFit) else self.unit.size) for each in slopes]

    @property
    def slope(self) -> Estimate:
        """The slope, rate or power as it is told."""
        return Estimate(*self.per_unit(self.line.slope, *self.slope_interval))

    @property
    def error(self) -> float:
        """Its standard error if that is told, as it is of a plain line; otherwise 0."""
        return self.line.slope_se * self.unit.size if isinstance(self.fit, LineFit) else 0

    @property
    @np.errstate(over="ignore")
    def rank(self) -> Estimate:
        """The number by which fits are compared: the slope, percent change or power."""
        if isinstance(self.fit, GrowthFit):
            return Estimate(*(100 * np.expm1(self.slope)).tolist())
        return self.slope

    @property
    def rank_shown(self) -> Shown:
        """That number and its interval as text, or "" for a change too fast to mean anything."""
        if isinstance(self.fit, GrowthFit):
            return growth_of(*self.slope)
        return estimate(*self.slope, error=self.error)

    @property
    def answers(self) -> dict[str, "Answer"]:
        """Itself, as the one group that it is."""
        return {"": self}


class Split(NamedTuple):
    """The fits before some x and from that x on."""

    x: Any
    before: Answer
    since: Answer


class Unfitted(NamedTuple):
    """A group that could not be fitted."""

    n: int
    error: DataError


@dataclass(frozen=True)
class Comparison:
    """An answer for each group, with the fastest change first."""

    question: Question
    points: Columns  # of all the groups
    unit: Unit
    answers: dict[str, Answer]
    unfitted: dict[str, Unfitted]
    problems: dict[str, DataError]
