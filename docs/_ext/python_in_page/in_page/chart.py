"""A chart as JSON, with everything placed as shares of its axes. drawing.js only draws it."""

from typing import Any

import numpy as np

from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.chart import Layer, describe
from lsq.app.answer.chart_axis import ChartAxis
from lsq.app.read import Columns
from lsq.app.read.spelling.typography import shown

MOST_POINTS = 1200
WIDTHS = 30, 42, 60, 85  # in letters: the page takes the ticks that it has room for


def as_written(points: Columns, point: int) -> tuple[str, str]:
    """A point's x and y as the file has them, unless they were worked out."""
    row, x, (y, *more) = points.rows[point], points.origin.axes.x, points.origin.axes.ys
    x_cell = f"{points.x[point]:.12g}" if x.is_formula else x.sources[0].column[row]
    y_cell = f"{points.y[point]:.12g}" if y.is_formula or more else y.sources[0].column[row]
    return shown(x_cell), shown(y_cell)


def tip(points: Columns, row: int, group: str) -> list[str]:
    name = points.label(row) or f"Line {points.lines[row]}"
    x, y = as_written(points, row)
    title = f"{name} ({group})" if group and group != name else name
    return [title, f"{points.x_name}: {x}", f"{points.y_name}: {y}"]


def placed(layer: Layer, x: ChartAxis, y: ChartAxis) -> dict[str, Any]:
    places = np.stack([x.place(layer.x), y.place(layer.y)], axis=-1).round(4).tolist()
    drawn = {"kind": layer.kind, "colour": layer.colour, "name": layer.name, "places": places}
    if layer.source:
        points, rows, group = layer.source
        drawn["tips"] = [tip(points, row, group) for row in rows.tolist()]
        drawn["handles"] = [points.handle(row) for row in rows.tolist()]
    return drawn


def for_page(result: Answer | Comparison, log_axes: bool) -> dict[str, Any]:
    title, x, panels, facts, notes = describe(result, log_axes, MOST_POINTS)
    ticks = [{"letters": letters, "ticks": x.ticks(8, letters)} for letters in WIDTHS]
    return {
        "title": title,
        "x": {"label": x.label, "ticks": ticks},
        "panels": [
            {
                "label": y.label,
                "ticks": y.ticks(4 if below else 8),
                "layers": [placed(layer, x, y) for layer in layers],
            }
            for below, (y, layers) in enumerate(panels)
        ],
        "ranked": len(panels) == 1,
        "facts": facts,
        "note": " ".join(notes),
    }
