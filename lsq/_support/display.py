"""How a result shows itself in a terminal and in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width


def width_of(text: str) -> int:
    """How many places a text fills. A Chinese or Japanese letter takes two."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def aligned(rows: Sequence[Sequence[str]], to_the_left: Container[int]) -> list[str]:
    """Rows as lines of text, with their columns set to the right, but for those named."""
    columns = []
    for j, cells in enumerate(zip(*rows, strict=True)):
        widest = max(map(width_of, cells))
        padded = ((cell, " " * (widest - width_of(cell))) for cell in cells)
        columns.append([cell + gap if j in to_the_left else gap + cell for cell, gap in padded])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


class Table(NamedTuple):
    """Cells of text under headings. If the first heading is empty, that column names the rows."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def lines(self) -> list[str]:
        return aligned([self.headings, *self.rows], [] if self.headings[0] else [0])

    def html(self) -> str:
        head = "".join(f"<th>{escape(h)}</th>" if h else "<td></td>" for h in self.headings)
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self.rows)
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table class="dataframe"><thead><tr>{head}</tr></thead>{body}</table>'


class Displayed(ABC):
    """A result that prints as a headline over a short table."""

    @abstractmethod
    def _display(self) -> tuple[str, dict[str, str]]: ...

    def __repr__(self) -> str:
        headline, rows = self._display()
        return "\n  ".join([headline, *aligned(list(rows.items()), (0, 1))])

    def _repr_html_(self) -> str:
        headline, rows = self._display()
        body = "".join(
            f'<tr><th scope="row">{escape(k)}</th><td style="text-align:left">{escape(v)}</td></tr>'
            for k, v in rows.items()
        )
        return f'<table class="dataframe"><caption>{escape(headline)}</caption>{body}</table>'


def with_interval(value: float, interval: tuple[float, float]) -> str:
    """A value and its 95% interval, or the value alone if the interval is undefined."""
    low, high = interval
    return f"{value:.6g}" + (f" (95% interval: {low:.6g} to {high:.6g})" if low <= high else "")
