"""Draw the chart of an answer with Matplotlib, on axes that run from 0 to 1 under their ticks."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lsq import plot
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.chart import Layer, describe
from lsq.app.answer.chips import CREDIT
from lsq.app.answer.words.whole import sentences
from lsq.app.command.terminal import harmless
from lsq.plot.labels import LineLabel
from lsq.plot.style import COLOURS, sheet, wrapped

_MARKERS = "os^vP"  # one for each colour
_LINES = {"line": ("-", 2), "dashed": ("--", 2), "rule": ("-", 1)}


def draw(answer: Answer | Comparison, path: Path, title: str | None) -> None:
    """Write the chart of one fit or of a comparison."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the picture shows it plainly
        picture(answer, title).savefig(path)


def picture(answer: Answer | Comparison, title: str | None = None) -> Figure:
    """The figure. Unless a title is given, one fit has its first sentence."""
    chart = describe(answer)
    if title is None:
        title = str(sentences(answer)[0]) if isinstance(answer, Answer) else chart.title
    note = " ".join([*(f"{fact}. " for fact in chart.facts.values()), *chart.notes])
    top, *_ = chart.panels
    words = [chart.x.label, top.y.label, *top.y.names, *(layer.name for layer in top.layers)]
    height = 2 + 0.19 * len(top.y.names) if top.y.names else 6.4
    credit = CREDIT if answer.question.command == "moore" else ""
    with sheet(harmless(title), harmless(note), credit, *words, height=height) as figure:
        shares = [3, 1.1][: len(chart.panels)]
        axes = figure.subplots(len(shares), sharex=True, height_ratios=shares, squeeze=False)[:, 0]
        key: dict[str, Any] = {}
        for ax, (y, layers), most in zip(axes, chart.panels, (8, 5), strict=False):
            ax.set(xlim=(0, 1), ylim=(0, 1), ylabel=wrapped(harmless(y.label), 36, lines=3))
            _mark(ax.yaxis, y.ticks(most), size=9 if y.names else 11)
            for layer in layers:
                drawn = _draw(ax, layer, chart.x.place(layer.x), y.place(layer.y))
                if name := wrapped(harmless(layer.name), 44, lines=2):
                    if layer.kind == "mark":
                        ax.add_artist(LineLabel(drawn, name, fontsize=10, weight="bold"))
                    else:
                        key.setdefault(name, drawn)
        _mark(ax.xaxis, chart.x.ticks(8, letters=45 if top.y.names else 70), size=11)
        ax.tick_params(labeltop=len(top.y.names) > 25)
        ax.set_xlabel(wrapped(harmless(chart.x.label), 60, lines=2))
        if key:
            names = sorted(key, key=lambda name: not isinstance(key[name], Line2D))
            columns = 3 if max(map(len, key)) < 26 else 2
            place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0}
            axes[0].legend([key[name] for name in names], names, ncols=columns, fontsize=9, **place)
        figure.align_ylabels()
    return figure


def _mark(axis: Any, ticks: list[tuple[float, str]], size: int) -> None:
    labels = [wrapped(harmless(label), 32, lines=1) for _, label in ticks]
    axis.set_ticks([place for place, _ in ticks], labels, fontsize=size)


def _draw(ax: Axes, layer: Layer, x: Any, y: Any) -> Any:
    """Draw a layer at these places, and return what stands for it in the key."""
    colour, marker = COLOURS[layer.colour], _MARKERS[layer.colour]
    if layer.kind in _LINES:
        dashes, width = _LINES[layer.kind]
        return ax.plot(x, y, dashes, color=colour, linewidth=width)[0]
    if layer.kind in ("band", "spread"):
        return ax.fill(x, y, color=colour, alpha=0.18 if layer.kind == "band" else 0.1, lw=0)[0]
    if layer.kind == "points":
        return plot.points(x, y, ax=ax, color=colour, marker=marker).lines[-1]
    if layer.kind == "hollow":
        return ax.plot(*np.clip([x, y], 0, 1), marker, color=colour, mfc="white", clip_on=False)[0]
    if layer.kind == "mark":
        return ax.plot(x, y, "D", color=colour, markeredgecolor="white")[0]
    for start, end in np.stack([x, y], axis=-1) if layer.kind == "whiskers" else []:
        if (start != end).any():
            cap, less, more = "|<>" if start[1] == end[1] else "_v^"
            tip = less if end.min() < 0 else more if end.max() > 1 else cap
            ax.plot(*end.clip(0, 1), tip, color=colour, markersize=5, clip_on=False)
    apart = (np.insert(ends, 2, np.nan, axis=1).ravel() for ends in (x, y))
    capped = layer.kind == "bars" and len(x) < 50
    cap = ("|" if (y[:, 0] == y[:, 1]).all() else "_") * capped
    return ax.plot(*apart, f"{cap}-", color=colour, linewidth=1.2)[0]
