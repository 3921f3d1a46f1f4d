"""The calculator's numbers as a file for a spreadsheet."""

import csv
import io

from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.chart import heights_of
from lsq.app.digits import in_full


def as_text(cell: str) -> str:
    """The cell, guarded so that a spreadsheet will not take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(result: Answer | Comparison) -> str:
    """Each point, with the fit and residual that the chart shows."""
    table = csv.writer(text := io.StringIO())
    names = [as_text(result.points.x_name), as_text(result.points.y_name)]
    table.writerow(["Line", "Name", *names, "Fit", "Residual"])
    for group, each in result.answers.items():
        points = each.points
        for row, fit in enumerate(heights_of(each, points.x)):
            name, y = as_text(group or points.label(row)), points.y[row]
            table.writerow(
                [points.lines[row], name, *map(in_full, (points.x[row], y, fit, y - fit))]
            )
    return f"\N{BYTE ORDER MARK}{text.getvalue()}"  # without the mark, Excel misreads accents
