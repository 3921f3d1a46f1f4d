"""What every kind of file becomes: rows of cells, each of which keeps its type."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq._support.inputs import DataError
from lsq.app.read.spelling.typography import Cell

Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

MAX_CELL = 100_000  # characters
MAX_SPREAD = 3_000_000  # cells that a file may claim, by spans and gaps, beyond those it spells out
MAX_TEXT = 10**8  # characters that a workbook may add by repeating texts
TOO_LARGE = 'For more, see the how-to on large data, "docs/how-to/large-data.md".'


class Row(NamedTuple):
    line: int
    cells: list[Cell]


class Chunk(NamedTuple):
    """A run of clean lines of text, already split into columns of floats, dates or text."""

    line: int
    columns: list[NDArray[Any]]

    def rows(self) -> list[Row]:
        cells = zip(*(column.tolist() for column in self.columns), strict=True)
        return [Row(line, list(row)) for line, row in enumerate(cells, self.line)]


class Sheet(NamedTuple):
    """A text file, a sheet of a workbook or a table of a web page. Blank rows may be missing."""

    rows: list[Row | Chunk]
    delimiter: str = ""  # of a text file; one or two spaces stand for any gap or a wide one
    lines_are_rows: bool = True  # so that a jump in the lines shows a blank row


def reach(cells: list[Cell]) -> int:
    """How many cells a row has, up to its last filled one."""
    count = len(cells)
    while count and cells[count - 1] == "":
        count -= 1
    return count


def check_spread(cells: int, cause: str) -> None:
    """Refuse a small file that would unfold into a huge table."""
    if cells > MAX_SPREAD:
        raise DataError(
            f"{cause} spread it over more than the limit of {MAX_SPREAD:,} cells. "
            "Copy the table alone into a new file."
        )


def fill_merged(rows: dict[int, list[Cell]], merges: Iterable[tuple[int, int, int]]) -> None:
    """Copy each merged cell, given by its column and its first and last lines, down its rows."""
    last_line, copied = max(rows, default=0), 0
    for column, first, last in merges:
        lines = range(first + 1, min(last, last_line) + 1)
        check_spread(copied := copied + len(lines), "merged cells")
        for cell in rows.get(first, [])[column : column + 1]:
            for row in filter(None, map(rows.get, lines)):
                row += [""] * (column + 1 - len(row))
                row[column] = cell
