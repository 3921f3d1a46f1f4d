"""What is asked of the reader. :func:`lsq.read_columns` says what each part means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.read.rows.sheet import Mask
from lsq.app.read.table.grid import Column, Grid

Name: TypeAlias = str | int
LineNumbers: TypeAlias = str | int | Iterable[str | int] | None
Conditions: TypeAlias = str | Mapping[Name, object] | Iterable[str | tuple[Name, object]] | None
_PIECE = r"([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9})|:([0-9]{1,9}))?"
OPERATOR = r"[<>!=]=|[<>=≤≥≠]"
BRACKETED = r"\[((?:[^][]|\[[^][]*\])+)\]"  # a column in a formula


class Lines(NamedTuple):
    """Lines as in "6,9-12" or "6:3". Each piece is a first line, a last, and a place on it or 0."""

    pieces: list[tuple[int, int, int]]

    @classmethod
    def of(cls, given: LineNumbers) -> "Lines":
        many = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pieces = []
        for text in ",".join(str(each) for each in many if each is not None).split(","):
            found = re.fullmatch(_PIECE, text.strip())
            if found and int(found[1]) <= int(found[2] or found[1]):
                pieces.append((int(found[1]), int(found[2] or found[1]), int(found[3] or 0)))
            elif text.strip():
                raise DataError(f'"{text[:40]}" names no lines. Write them like 6, or 6,9-12.')
        return cls(pieces)

    def has(self, line: int) -> bool:
        return any(first <= line <= last and not place for first, last, place in self.pieces)

    def rows(self, column: Column) -> Mask:
        """Which of a column's rows are named."""
        named = np.zeros(len(column.lines), bool)
        for first, last, place in self.pieces:
            ends = np.array([first, last + 1], column.lines.dtype)
            rows = slice(*np.searchsorted(column.lines, ends))
            places = 1 if column.places is None else column.places[rows]
            named[rows] |= not place or places == place
        return named

    def check(self, table: Grid) -> None:
        """Refuse to drop a line that holds no row: its number was probably miscounted."""
        columns = table.columns if table.columns[0].places is not None else table.columns[:1]
        for piece in self.pieces:
            one, (first, _, place) = Lines([piece]), piece
            listed = any(one.has(row.line) for row in table.aside)
            if not listed and not any(one.rows(column).any() for column in columns):
                ends = f"{table.columns[0].handle(0)} to {table.columns[-1].handle(-1)}"
                named = f"{first}:{place}" if place else first
                raise DataError(
                    f"there is no row to drop at line {named}. The rows run from {ends}."
                )


@dataclass(frozen=True, kw_only=True)
class Request:
    """Which table, columns and rows to read, and how."""

    x: Name | None = None
    y: Name | Sequence[Name] | None = None
    weights: Name | None = None
    sigma: Name | None = None
    by: Name | None = None
    where: Conditions = ()  # each like "Year>=2000", or ("Country", "India")
    drop: LineNumbers = None
    keep: LineNumbers = None
    pool: bool = False
    start: str | None = None  # the least x to keep
    stop: str | None = None
    decimal: str | None = None
    dates: str | None = None
    sheet: str | None = None
    table: int | None = None
    encoding: str | None = None
    any_scale: bool = False
    growth: bool = False  # whether zeros before a series begins are left out

    @cached_property
    def ys(self) -> list[str]:
        many = [self.y] if isinstance(self.y, str) or not isinstance(self.y, Iterable) else self.y
        return list(dict.fromkeys(str(each) for each in many if each is not None))

    @cached_property
    def conditions(self) -> list[str | tuple[Name, object]]:
        if isinstance(self.where, Mapping):
            return list(self.where.items())
        return [self.where] if isinstance(self.where, str) else list(self.where or [])

    @cached_property
    def dropped(self) -> Lines:
        return Lines.of(self.drop)

    @cached_property
    def kept(self) -> Lines:
        return Lines.of(self.keep)

    @cached_property
    def axes(self) -> list[str]:
        """The columns that x and y name. They say which way up the table is."""
        texts = [str(each) for each in (self.x, *self.ys) if each not in (None, "row")]
        inner = rf"(?<!\w)(?<!\w ){BRACKETED}"  # and not the unit of "Mass [kg]"
        return [name for text in texts for name in re.findall(inner, text) or [text]]

    @cached_property
    def names(self) -> list[str]:
        """All the columns that are named. They help to find the header."""
        tested = [re.split(OPERATOR, c)[0] if isinstance(c, str) else c[0] for c in self.conditions]
        others = self.weights, self.sigma, self.by, *tested
        return self.axes + [str(each) for each in others if each is not None]
