"""The look that all figures share, and a sheet with a title, a note and a credit."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from lsq._support.display import width_of
from lsq.plot.fonts import families_for

# Far enough apart in hue and lightness for colour-blind readers, and dark enough for text.
COLOURS = BLUE, ORANGE, GREEN, PURPLE, GREY = "#0072b2", "#c85200", "#00805c", "#a8508a", "#666d75"
INK = "#40464d"

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 4.0),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "figure.titleweight": "bold",
    "figure.titlesize": 12,
    "font.size": 11,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e8eb",
    "xtick.color": INK,
    "ytick.color": INK,
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def wrapped(text: str, width: int, lines: int) -> str:
    """The text in at most this many lines."""
    width = width * (len(text) + 1) // (width_of(text) + 1)
    return "\n".join(textwrap.wrap(text, width, max_lines=lines, placeholder="…"))


@contextmanager
def sheet(
    title: str, note: str, credit: str, *more_text: str, height: float = 6.0
) -> Iterator[Figure]:
    """A figure to draw on, in fonts that can write all this text. The text appears as typed."""
    families = families_for("".join([title, note, credit, *more_text]))
    with mpl.rc_context(STYLE | {"font.family": families, "text.parse_math": False}):
        figure = Figure(figsize=(7.2, height), dpi=150)
        top, bottom = 1 - 0.1 / height, 0.0
        for text, size, width, look in [
            (title, 12, 62, {"weight": "bold"}),
            (note, 10, 88, {"color": INK}),
        ]:
            if text := wrapped(text, width, lines=4):
                figure.text(0.015, top, text, size=size, va="top", **look)  # type: ignore[arg-type]
                top -= ((text.count("\n") + 1) * size * 1.25 + 4) / 72 / height
        if credit := wrapped(credit, 110, lines=3):
            figure.text(0.015, 0.06 / height, credit, size=8, va="bottom", color=GREY)
            bottom = ((credit.count("\n") + 1) * 10 + 6) / 72 / height
        figure.set_layout_engine("constrained", rect=(0, bottom, 1, top - bottom))
        yield figure
