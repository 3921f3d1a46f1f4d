"""Choose which of a great many points to look at, or to draw."""

from typing import Any

import numpy as np

from lsq._support.inputs import Floats


def sample_of(count: int, most: int) -> Any:
    """At most so many rows, in order. Steps of the golden ratio fall in with no pattern of rows."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.arange(most) * 0.6180339887 % 1 * count).astype(int)


def worth_drawing(most: int, x: Floats, *heights: Floats) -> Any:
    """The rows to draw: a sample of `most`, and any that stand alone against one of the heights."""
    rows = np.flatnonzero(np.isfinite([x, *heights]).all(axis=0))
    if len(rows) <= most:
        return rows
    keep, side = [rows[sample_of(len(rows), most)]], int(most**0.5)
    across, *ups = (
        np.interp(each[rows], (each[rows].min(), each[rows].max()), (0, side - 1)).astype(int)
        for each in (x, *heights)
    )
    for up in ups:
        cells = np.full(side * side, -1)
        cells[across * side + up] = rows
        keep.append(cells[cells >= 0])
    return np.unique(np.concatenate(keep))
