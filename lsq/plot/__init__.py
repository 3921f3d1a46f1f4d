"""Draw points and fits in one style. Nothing here computes a statistic."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lsq._support.inputs import Floats, Values, as_floats
from lsq._support.queries import write_x
from lsq._support.thinning import worth_drawing
from lsq.growth import GrowthFit
from lsq.line import LineFit
from lsq.plot.labels import LineLabel, look, sides
from lsq.plot.marking import mark
from lsq.plot.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, STYLE, sheet, wrapped
from lsq.power import PowerFit
from lsq.series.trend import TrendFit

__all__ = ["BLUE", "GREEN", "GREY", "ORANGE", "PURPLE"]
__all__ += ["forecast", "line", "log_axis", "name_chips", "points", "residuals", "summary"]
__all__ += ["use_style"]

Fit: TypeAlias = LineFit | TrendFit | GrowthFit | PowerFit

_WELL_KNOWN = ("Intel 4004", "Intel Pentium", "Apple A7")
_MANY = 5000  # past this, points are drawn as an image


def use_style() -> None:
    """Give every later Matplotlib figure the look of this site."""
    mpl.rcParams.update(STYLE)


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.gca()


def _styled(style: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    return defaults | mpl.cbook.normalize_kwargs(style, mpl.lines.Line2D)


def _straight(fit: Fit) -> LineFit:
    return fit if isinstance(fit, LineFit) else fit.line


def _grid(fit: Fit, x: Floats) -> Any:
    """Values of x, of the kind that was fitted, close enough together to draw a curve."""
    spaced = np.geomspace if isinstance(fit, PowerFit) and x.min() > 0 else np.linspace
    return write_x(spaced(x.min(), x.max(), 200), _straight(fit).moments.x_kind)


def points(
    x: Values,
    y: Values,
    *,
    ax: Axes | None = None,
    sigma: Values = None,
    x_sigma: Values = None,
    **style: Any,
) -> Axes:
    """Draw a scatter plot, with error bars on y and x if ``sigma`` and ``x_sigma`` give them.

    The names of Series label the axes; ``style`` goes to ``Axes.plot``.
    """
    ax = _axes(ax)
    size = 6 if len(x) < 50 else 4.5 if len(x) < _MANY else 1.5
    defaults = {"marker": "o", "markersize": size, "markeredgewidth": 0, "color": BLUE}
    defaults |= {"linestyle": "", "alpha": 0.8, "rasterized": len(x) > _MANY}
    style, heights = _styled(style, **defaults), as_floats(y, "y")[0]
    ax.plot(write_x(*as_floats(x, "x")), heights, **style)  # dates stay dates
    if sigma is not None or x_sigma is not None:
        bars = {"fmt": "none", "color": style["color"], "lw": 1, "capsize": 3 * (len(x) < 50)}
        ax.errorbar(as_floats(x, "x")[0], heights, sigma, x_sigma, **bars)
    for axis, values in (ax.xaxis, x), (ax.yaxis, y):
        if not axis.get_label_text() and getattr(values, "name", None):
            axis.set_label_text(str(values.name), parse_math=False)
    return ax


def line(
    fit: Fit,
    x: Values,
    *,
    ax: Axes | None = None,
    band: Literal["confidence", "prediction"] | None = None,
    level: float = 0.95,
    label: str | None = None,
    **style: Any,
) -> Axes:
    """Draw a fit from the least to the greatest x, with a band if asked, labelled in place."""
    ax, grid = _axes(ax), _grid(fit, as_floats(x, "x")[0])
    style = _styled(style, color=ORANGE)
    (drawn,) = ax.plot(grid, fit.predict(grid), **style)
    if band:
        low, high = getattr(fit, f"{band}_band")(grid, level)
        ax.fill_between(grid, low, high, color=style["color"], alpha=0.16, linewidth=0)
    if label:
        ax.add_artist(LineLabel(drawn, label)).set_clip_on(False)
    return ax


def forecast(
    fit: TrendFit | GrowthFit,
    until: Values,
    *,
    ax: Axes | None = None,
    level: float = 0.95,
    **style: Any,
) -> Axes:
    """Draw a series' forecast and its band, from the last point to the x ``until``."""
    ax = _axes(ax)
    grid = _grid(fit, np.ravel([as_floats([end], "x")[0] for end in (fit.last_x, until)]))
    value, low, high = fit.forecast(grid, level)
    style = _styled(style, color=GREEN, linestyle="--")
    ax.plot(grid, value, **style)
    ax.fill_between(grid, low, high, color=style["color"], alpha=0.14, linewidth=0)
    return ax


def residuals(
    fit: Fit, x: Values, y: Values, *, ax: Axes | None = None, sigma: Values = None
) -> Axes:
    """Plot each residual against x. For growth or a power law, it is the ratio of y to the fit."""
    ax = _axes(ax)
    values, fitted = as_floats(y, "y")[0], fit.predict(x)
    is_ratio = isinstance(fit, GrowthFit | PowerFit)
    ax.axhline(1 if is_ratio else 0, color=ORANGE)
    sigma = sigma / fitted if is_ratio and sigma is not None else sigma
    points(x, values / fitted if is_ratio else values - fitted, ax=ax, sigma=sigma)
    ax.set_ylabel("Actual ÷ trend" if is_ratio else "Residual")
    return log_axis(ax) if is_ratio else ax


def log_axis(ax: Axes, which: Literal["x", "y", "both"] = "y") -> Axes:
    """Make an axis logarithmic, marked with real values: 1 thousand, 1 million."""
    for name in "xy" if which == "both" else which:
        ax.set(**{f"{name}scale": "log"})
        mark(getattr(ax, f"{name}axis"), "log")
    return ax


def name_chips(chips: Any, *, ax: Axes | None = None, names: Iterable[str] = _WELL_KNOWN) -> Axes:
    """Name a few well-known rows of the chip table, on a plot of transistors against year."""
    ax = _axes(ax)
    named = chips[np.isin(chips.chip, list(names))]
    ax.plot(named.year, named.transistors, "o", color=INK, markersize=5)
    for name, year, count in zip(named.chip, named.year, named.transistors, strict=True):
        # A pointer must not pass through the chip's neighbours.
        is_low = count < np.median(chips.transistors[abs(chips.year - year) <= 2])
        offset = (14, -8) if year < 1980 else (4, -28) if is_low else (-10, 24)
        ax.annotate(name, (year, count), offset, fontsize=9, **look(INK), **sides(offset))
    return ax


def summary(
    fit: Fit,
    x: Values,
    y: Values,
    *,
    sigma: Values = None,
    x_sigma: Values = None,
    x_label: str = "x",
    y_label: str = "y",
    title: str = "",
    note: str = "",
    credit: str = "",
    level: float = 0.95,
) -> Figure:
    """A figure of the data, the fit and its band, over the residuals.

    ``note`` goes under the title and ``credit`` at the foot. All text appears as typed.

    Examples
    --------
    >>> import lsq.plot
    >>> x, y = [1, 2, 3, 4], [3, 5, 6, 10]
    >>> figure = lsq.plot.summary(lsq.fit_line(x, y), x, y, y_label="Cost ($)")
    >>> print([ax.get_ylabel() for ax in figure.axes])
    ['Cost ($)', 'Residual']
    """
    x, y = as_floats(x, "x")[0], as_floats(y, "y")[0]
    logs = isinstance(fit, PowerFit), isinstance(fit, GrowthFit | PowerFit)
    with np.errstate(all="ignore"):  # a point of weight zero needs no logarithm
        across, up = (np.log(each) if log else each for each, log in zip((x, y), logs, strict=True))
        rows = worth_drawing(4 * _MANY, across, up, up - _straight(fit).height(across))
    sigma, x_sigma = (
        None if bars is None else np.broadcast_to(bars, len(x))[rows] for bars in (sigma, x_sigma)
    )
    x, y, along = x[rows], y[rows], write_x(x[rows], _straight(fit).moments.x_kind)
    with sheet(title, note, credit, x_label, y_label) as figure:
        top, bottom = figure.subplots(2, sharex=True, height_ratios=[3, 1.2])
        points(along, y, ax=top, sigma=sigma, x_sigma=x_sigma)
        line(fit, x, ax=top, band="confidence", level=level)
        names = ["Fitted line", f"{level * 100:g}% band for the line"]
        corner = "upper left" if _straight(fit).slope >= 0 else "upper right"
        shown = 2 if _straight(fit).t_dof else 1  # two points give no band
        top.legend([top.lines[-1], top.collections[-1]][:shown], names[:shown], loc=corner)
        residuals(fit, along, y, ax=bottom, sigma=sigma)
        mark(top.xaxis, "date" if along.dtype.kind == "M" else "linear", whole=not any(x % 1))
        mark(top.yaxis, "linear", whole=not any(y % 1))
        if any(logs):
            log_axis(top, "both" if all(logs) else "y")
        top.set_ylabel(wrapped(y_label, 36, lines=3))
        bottom.set_xlabel(wrapped(x_label, 70, lines=2))
        figure.align_ylabels()
    return figure
