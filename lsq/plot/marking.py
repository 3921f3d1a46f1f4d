"""Give a Matplotlib axis as many of our ticks as it has room for."""

import math
from typing import Any

from matplotlib import ticker
from matplotlib.axis import Axis

from lsq._support.ticks import Scale, ticks


class _Round(ticker.Locator):
    def __init__(self, scale: Scale, whole: bool) -> None:
        self.scale, self.whole, self.labels = scale, whole, dict[float, str]()

    def __call__(self) -> list[float]:
        axis: Any = self.axis
        (low, high), room = sorted(axis.get_view_interval()), axis.get_tick_space()
        # Matplotlib counts room in spaces of two lines up an axis, or of five letters along it.
        most, letters = (8, 5 * room) if axis.axis_name == "x" else (min(max(room, 4), 8), math.inf)
        self.labels = ticks(low, high, self.scale, most, letters, self.whole)
        return list(self.labels)

    def nonsingular(self, v0: float, v1: float) -> tuple[float, float]:
        usual = ticker.LogLocator() if self.scale == "log" else ticker.Locator()
        usual.set_axis(self.axis)
        return usual.nonsingular(v0, v1)


def mark(axis: Axis, scale: Scale, whole: bool = False) -> None:
    """Mark an axis with round values. With `whole`, none is a fraction."""
    axis.set_major_locator(locator := _Round(scale, whole))
    axis.set_major_formatter(lambda value, _: locator.labels.get(value, f"{value:g}"))
    axis.set_minor_locator(ticker.NullLocator())
