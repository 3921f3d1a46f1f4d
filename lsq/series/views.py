"""What a trend and a growth curve share: a series' line, in three views (lessons 16 and 17).

docs/reference/streaks.md has the method in full.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from lsq._support.arithmetic import Number, divide, plain
from lsq._support.display import Displayed
from lsq._support.inputs import DataError, Values
from lsq._support.queries import read_x, write_x
from lsq.comparison import Slope
from lsq.intervals import Doubt, Interval, around, excludes_zero, multiplier, p_of_zero
from lsq.line import LineFit
from lsq.series.streaks import Series

View: TypeAlias = Literal["textbook", "these years", "long run"]


@dataclass(frozen=True, repr=False)
class SeriesFit(Displayed):
    """What a trend and a growth curve share: a line through a series, and three views of it."""

    line: LineFit
    """The least-squares line, with the textbook's intervals. For growth it is that of ln y.

    If there are :attr:`seasons`, it is fitted with them taken out.
    """
    _series: Series = field(compare=False)
    _view: View = "these years"

    @classmethod
    def _of(cls, series: Series, view: View = "these years") -> Self:
        return cls(series.textbook if view == "textbook" else series.line, series, view)

    @property
    def textbook(self) -> Self:
        """The same fit with no allowance for streaks or seasons, as a calculator would give it."""
        return self._of(self._series, "textbook")

    @property
    def long_run(self) -> Self:
        """The same fit, with intervals for the pace that would last if the series went on.

        Examples
        --------
        >>> import lsq
        >>> air = lsq.datasets.load("co2")
        >>> fit = lsq.fit_trend(air.year, air.ppm)
        >>> for view in fit.textbook, fit, fit.long_run:
        ...     print("{:.1f} to {:.1f} a year".format(*view.slope_interval()))
        1.3 to 1.4 a year
        1.2 to 1.5 a year
        0.8 to 1.9 a year
        """
        return self._of(self._series, "long run")

    @property
    def r_squared(self) -> float:
        """The share of y's squares that the line explains; of ln y's, for growth."""
        return self.line.r_squared

    @property
    def n(self) -> int:
        """The number of points, not counting those of weight zero."""
        return self.line.n

    @property
    def x_unit(self) -> str | None:
        """``"day"`` if x held dates or durations, otherwise ``None``."""
        return self.line.x_unit

    @property
    def first_x(self) -> Any:
        """The earliest x, as a date if x held dates."""
        return write_x(self._series.ends[0], self.line.moments.x_kind)

    @property
    def last_x(self) -> Any:
        """The latest x, as a date if x held dates."""
        return write_x(self._series.ends[1], self.line.moments.x_kind)

    def _doubts(self) -> list[Doubt]:
        """The errors that this view allows for. The one that gives the widest interval counts."""
        textbook = Doubt(self.line.slope_se, self.line.t_dof)
        bends = None if self._view == "textbook" else self._series.bends
        drift = self._series.drift if self._view == "long run" else None
        return [doubt for doubt in (textbook, bends, drift) if doubt]

    def _slope(self) -> Slope:
        return self.line._slope()._replace(doubts=self._doubts())

    def _around(self, centre: Number, textbook_error: Number, level: float) -> Interval:
        error, dof = max(self._doubts(), key=lambda d: multiplier(level, d.dof) * d.error)
        return around(centre, textbook_error * divide(error, self.line.slope_se, 1), dof, level)

    def _slope_interval(self, level: float) -> Interval:
        return self._around(self.line.slope, self.line.slope_se, level)

    @property
    def p_value(self) -> float:
        """The p-value of a zero slope. It is below 0.05 just when the slope is established."""
        return float(max(p_of_zero(self.line.slope, *doubt) for doubt in self._doubts()))

    @property
    def established(self) -> bool:
        """Whether the slope's 95% interval lies wholly on one side of zero."""
        return excludes_zero(self._slope_interval(0.95))

    @property
    def streaks(self) -> bool:
        """Whether the residuals bend more than scatter explains, by an F test at the 5% level."""
        return self._view != "textbook" and self._series.streaks

    @property
    def wandered(self) -> bool:
        """Whether the streaks seem to last, so that :attr:`long_run` is the guide to the future."""
        models = self._series.models if self.streaks else None
        return models is not None and models.lasting > 0.5

    @property
    def cycle(self) -> str | None:
        """``"year"``, ``"week"`` or ``"week and year"`` if the dates show seasons, or ``None``."""
        found = [] if self._view == "textbook" else self._series.seasons
        return " and ".join(each.cycle.name for each in found) or None

    @property
    def seasons(self) -> dict[str, float] | None:
        """What each month or weekday adds to the trend, or ``None`` if there is no :attr:`cycle`.

        For growth, it is what each multiplies the trend by.
        """
        effects = [pair for each in self._series.seasons for pair in each.named().items()]
        return {name: self._as_y(effect) for name, effect in effects} if self.cycle else None

    def seasonal(self, x: Values) -> Any:
        """The effect of the seasons at one x or at many: what is added, or for growth a factor."""
        effect, _ = self._series.seasonal(read_x(x, self.line.moments.x_kind))
        return self._as_y(effect if self.cycle else 0 * effect)

    def _as_y(self, height: Number) -> Any:
        return plain(height)

    def split(self, x: Values) -> tuple[Self, Self]:
        """Two fits: to the points before x, and to those from x on. Both keep the same seasons.

        Examples
        --------
        >>> import lsq
        >>> air = lsq.datasets.load("co2")
        >>> before, since = lsq.fit_trend(air.year, air.ppm).split(1980)
        >>> print(f"{before.slope:.1f} a year, then {since.slope:.1f}")
        1.0 a year, then 1.5
        """
        if np.ndim(at := read_x(x, self.line.moments.x_kind)):
            raise DataError("A series is split at one x. Pass a single number or date.")
        return self._split(at)

    def _split(self, at: float) -> tuple[Self, Self]:
        points, parts = self._series.points, []
        early = points.x < at
        count = np.count_nonzero(early)  # if they are in order, a slice needs no copy
        sides = (slice(count), slice(count, None)) if early[:count].all() else (early, ~early)
        for name, rows in zip(("before", "from"), sides, strict=True):
            part = points.take(rows)
            if not len(part.x) or part.x.min() == part.x.max():
                raise DataError(f"A line needs two different x {name} the split. Choose another.")
            parts.append(self._of(Series(part, self._series.seasons), self._view))
        return parts[0], parts[1]

    @cached_property
    def lately(self) -> Self | None:
        """The fit of the latest points if their pace plainly differs from before, or ``None``.

        They are the last quarter of the time, but at least five of ten or more different x.
        Plainly means by more than the two margins combined, and by a fifth of the larger slope.

        Examples
        --------
        >>> import lsq
        >>> users = [1, 2, 4, 9, 16, 33, 60, 130, 150, 160, 175, 190]
        >>> fit = lsq.fit_growth(range(2012, 2024), users)
        >>> print(f"{fit.factor - 1:+.0%} a year, but {fit.lately.factor - 1:+.0%} lately")
        +66% a year, but +10% lately
        """
        times, (first, last) = self._series.times, self._series.ends
        if len(times) < 10:
            return None
        start = max(5, min(len(times) - 5, int(times.searchsorted(last - (last - first) / 4))))
        before, since = self._split((times[start - 1] + times[start]) / 2)
        slopes = before.line.slope, since.line.slope
        if abs(slopes[1] - slopes[0]) <= max(map(abs, slopes)) / 5 or self.line.exact:
            return None
        margins = (np.ptp(fit._slope_interval(0.95)) / 2 for fit in (before, since))
        return since if abs(slopes[1] - slopes[0]) > math.hypot(*margins) else None

    def _findings(self) -> dict[str, str]:
        """The last rows of the printed table."""
        return {
            **({"seasons": f"repeat each {self.cycle}, and are allowed for"} if self.cycle else {}),
            "streaks": "yes, allowed for in the intervals" if self.streaks else "none found",
            "r_squared": f"{self.r_squared:.6g}",
            "n": f"{self.n:,}",
        }
