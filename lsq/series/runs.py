"""A series as a few runs of neighbouring points, so that a long one is quick to study."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq._support.inputs import Floats, Points

CELLS = 2048  # a series of many more points than this is first averaged over equal cells of x
MOST_RUNS = 64
_BLOCK = 2**15  # so many points stay in the processor's cache


class Runs(NamedTuple):
    """Averages of neighbouring points, in order of x."""

    x: Floats
    y: Floats
    weight: Floats  # of all the run's points together
    size: Floats  # how many points it holds
    first: Floats  # its least x
    last: Floats  # its greatest x
    tie_squares: float = 0.0  # the weighted squares of points about the mean of those at their x
    tie_dof: int = 0

    def merge(self, starts: NDArray[np.intp]) -> "Runs":
        """Longer runs, which begin at these positions."""
        ends = np.append(starts[1:], len(self.x)) - 1
        first = self.first[starts]
        along = self.x - np.repeat(first, ends - starts + 1)  # so that equal x average to that x
        terms = [self.weight, self.weight * along, self.weight * self.y, self.size]
        weight, x, y, size = np.add.reduceat(terms, starts, axis=1)
        return self._replace(
            x=first + x / weight,
            y=y / weight,
            weight=weight,
            size=size,
            first=first,
            last=self.last[ends],
        )


def in_order(points: Points) -> Floats:
    """Rows of x, y, weight and size, in order of x. A long series is averaged, all but its end."""
    if len(points.x) > 8 * CELLS:
        cells, end = _cells(points)
        if not _crowded(cells, points.x):
            return np.hstack([cells, _sorted(points.take(end))])
    return _sorted(points)


def _crowded(cells: Floats, x: Floats) -> bool:
    """Whether one cell holds so many different x that it would hide the course of the series."""
    centre, _, _, size = cells[:, cells[3].argmax()]
    if size < len(x) / 16:
        return False
    width = np.ptp(x) / CELLS
    return bool(np.ptp(x[(centre - width < x) & (x < centre + width)]) > 0)


def _sorted(points: Points) -> Floats:
    order, ones = np.argsort(points.x), np.ones(len(points.x))
    weights = ones if points.weights is None else points.weights[order]
    return np.array([points.x[order], points.y[order], weights, ones])


def _cells(points: Points) -> tuple[Floats, NDArray[np.bool_]]:
    """Averages over equal cells of x, which need no sorting, and which points lie beyond them."""
    low = points.x.min()
    width = (points.x.max() - low) / (CELLS + 2)
    totals, beyond = np.zeros((4, CELLS)), np.empty(len(points.x), bool)
    for start in range(0, len(points.x), _BLOCK):
        rows = slice(start, start + _BLOCK)
        place, y = (points.x[rows] - low) / width, points.y[rows]
        cell = place.astype(np.intp)
        beyond[rows] = cell >= CELLS
        w = None if points.weights is None else points.weights[rows]
        terms = [place, y, None] if w is None else [w * place, w * y, w, None]
        sums = [np.bincount(cell, term, CELLS)[:CELLS] for term in terms]
        totals += [*sums[:3], sums[-1]]  # with no weights, a cell's weight is its size
    place, y, weight, size = totals[:, totals[3] > 0]
    return np.array([low + place / weight * width, y / weight, weight, size]), beyond


def average_ties(x: Floats, y: Floats, weight: Floats, size: Floats) -> Runs:
    """One run for each different x, from points in order."""
    each = Runs(x, y, weight, size, x, x)
    new = np.append(True, x[1:] != x[:-1])
    if new.all():
        return each
    runs = each.merge(np.flatnonzero(new))
    squares = weight @ (y - runs.y[new.cumsum() - 1]) ** 2
    if squares < 1e-10 * (weight @ y**2):  # the ties are copies, which say nothing about scatter
        return runs
    return runs._replace(tie_squares=squares, tie_dof=len(x) - len(runs.x))


def shorten(runs: Runs) -> Runs:
    """At most MOST_RUNS runs. The latest are the shortest, since a forecast starts from them."""
    if len(runs.x) <= MOST_RUNS:
        return runs
    from_end = runs.size[::-1].cumsum()[::-1]
    even = np.linspace(0, from_end[0], MOST_RUNS * 5 // 8, endpoint=False)
    growing = np.geomspace(from_end[-1], from_end[0], MOST_RUNS * 3 // 8, endpoint=False)
    label = np.searchsorted(np.union1d(even, growing), from_end)
    return runs.merge(np.flatnonzero(np.diff(label, prepend=-1)))


def knots(runs: Runs, x: Floats) -> Floats:
    """The different x in order or, if they are very many, enough to draw a curve through."""
    different = np.unique(x)
    if len(different) <= 1024:
        return different
    some = different[np.linspace(0, len(different) - 1, 1024).astype(int)]
    outward = np.geomspace(1e-6, 1e12, 400)  # so that a few far x are not lost among many near
    grid = np.concatenate([some, runs.x, -outward, 1 + outward])
    return np.unique(grid.clip(some[0], some[-1]))


def _mean_fade(u: Floats) -> Floats:
    """The mean of exp(-s) for s from 0 to u."""
    u = np.maximum(u, 1e-300)
    return -np.expm1(-u) / u


def among(runs: Runs, lengths: Floats) -> tuple[Floats, Floats]:
    """Means of d, and of exp(-d / length) for each length, over the distances d between two runs.

    A run's points are taken to be spread evenly from its first x to its last.
    """
    width, middle = runs.last - runs.first, (runs.last + runs.first) / 2
    distance = abs(middle - middle[:, None])
    gap = np.maximum(distance - (width + width[:, None]) / 2, 0)
    u = width / lengths[:, None]
    fade = _mean_fade(u)
    correlation = np.exp(-gap / lengths[:, None, None]) * fade[:, None, :] * fade[:, :, None]
    own = np.arange(len(width))
    distance[own, own] = width / 3
    correlation[:, own, own] = np.where(
        u < 1e-4, 1 - u / 3 + u**2 / 12, 2 * (1 - fade) / np.maximum(u, 1e-4)
    )
    return distance, correlation


def towards(runs: Runs, x: Floats, lengths: Floats) -> tuple[Floats, Floats]:
    """The same means as `among` gives, between each of some new x and each run."""
    x, lengths = x[:, None], lengths[:, None, None]
    nearest = np.clip(x, runs.first, runs.last)
    gap = abs(x - nearest)
    correlation = np.exp(-gap / lengths)
    if (runs.first == runs.last).all():
        return gap, correlation
    left, right = nearest - runs.first, runs.last - nearest
    share = left / np.maximum(left + right, 1e-300)
    fade = share * _mean_fade(left / lengths) + (1 - share) * _mean_fade(right / lengths)
    return gap + (share * left + (1 - share) * right) / 2, correlation * fade
