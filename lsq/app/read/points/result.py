"""What the reader returns: the points, and all that a sentence or a chart may say of them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq._support.inputs import DataError, Floats
from lsq.app.asking import NeedsChoice, handle_of
from lsq.app.read.columns.alone import read_alone
from lsq.app.read.columns.axes import Axes
from lsq.app.read.columns.quantities import Style
from lsq.app.read.points.sifting import LeftOut, Sieve
from lsq.app.read.rows.sheet import Ints
from lsq.app.read.spelling.numbers import split_error_bar
from lsq.app.read.spelling.typography import shown
from lsq.app.read.table.grid import Column, Grid


class Origin(NamedTuple):
    """Where some points came from, for a page that shows the table. No sentence needs it."""

    whole: Grid  # before any condition
    axes: Axes
    sieve: Sieve  # of the first y


@dataclass(frozen=True, eq=False, repr=False)
class Columns:
    """The points that :func:`read_columns` found, one for each row that it could read."""

    x: NDArray[Any]
    """Floats, or ``datetime64`` in UTC if the column holds dates. Elapsed time is in days."""
    y: Floats
    """Floats."""
    x_name: str
    """The heading of x, or its formula."""
    y_name: str
    """The same for y."""
    weights: Floats | None
    """Each point's weight, if a column of them was named."""
    sigma: Floats | None
    """Each point's error bar, from the column that was named or from cells like ``5.1 ± 0.2``."""
    x_sigma: Floats | None
    """The error bar of each x, from such cells."""
    by: NDArray[Any] | None
    """Each point's group, as text, if a column of them was named; with several y, its y's name."""
    lines: NDArray[Any]
    """Each point's line in the file."""
    left_out: tuple[LeftOut, ...]
    """The other rows of the table. Empty rows and comments are not counted as rows."""
    x_is_time: bool
    """Whether x is the time of a series, as years and dates are and hours of study are not."""
    time_unit: str | None
    """The unit of x, such as ``"year"``, if it is a time or an amount of time. For dates, a day."""
    x_quantity: str  # the name without the unit
    y_quantity: str
    x_unit: str
    y_unit: str
    by_name: str | None
    chosen: tuple[tuple[str, str, str], ...]  # each condition's heading, operator and value
    kept: frozenset[int]  # the lines that were said to be points
    unused_error_bars: str | None  # the heading of a column of them that plays no part
    unused_x_bars: str | None  # the same, for x
    scale_doubt: NeedsChoice | None  # the question that `any_scale` kept from being asked
    x_style: Style
    y_style: Style
    origin: Origin
    rows: Ints  # each point's row in the table
    places: Ints | None  # its place on its line, if points share lines
    names: Column | None  # a name for each row, such as that of a planet
    dropped: "Columns | None" = None
    """The points that ``drop`` took out, if there are any."""

    def __repr__(self) -> str:
        left = "".join(f"\n  {row}" for row in self.left_out[:10])
        counts = f"{len(self.x):,} points, {len(self.left_out):,} left out"
        return f"Columns(x={self.x_name!r}, y={self.y_name!r}): {counts}{left}"

    @property
    def x_kind(self) -> str:
        return "number" if self.x_style.kind == "year" else self.x_style.kind

    def read_x(self, text: str, name: str = "x") -> Any:
        """Read some text as if it were one more cell of x. An error calls it by ``name``."""
        value = np.float64(read_alone(name, text, self.x_name, self.x_style))
        return value.astype("datetime64[us]") if self.x_kind == "date" else value

    def read_y(self, text: str, name: str = "y") -> float:
        """Read some text, such as ``"1 trillion"``, as if it were one more cell of y."""
        return read_alone(name, text, self.y_name, self.y_style)

    def read_reading(self, text: str, name: str = "y") -> tuple[float, float | None]:
        """Read a y and its error bar, if it has one, as in ``"0.42 ± 0.02"``."""
        if not (halves := split_error_bar(text)):
            return self.read_y(text, name), None
        value, is_share = self.read_y(halves[0], name), halves[1][-1] == "%" != self.y_unit
        bar = self.read_y(halves[1][:-1] if is_share else halves[1], name)
        if bar < 0:
            raise DataError(f'{name} "{text}" has a negative error bar.')
        return value, abs(value) * bar / 100 if is_share else bar

    def take(self, rows: NDArray[Any]) -> "Columns":
        """Only some of the points, chosen by position or by a mask."""
        if rows.dtype == bool and rows.all():
            return self
        names = "x", "y", "weights", "sigma", "x_sigma", "by", "lines", "rows", "places"
        arrays = {name: getattr(self, name) for name in names}
        return replace(self, **{k: array[rows] for k, array in arrays.items() if array is not None})

    def handle(self, point: int) -> str:
        """What ``drop`` and ``keep`` call a point, such as ``"6"``."""
        return handle_of(point, self.lines, self.places)

    def label(self, point: int) -> str:
        return shown(self.names[self.rows[point]]) if self.names else ""
