"""A table: columns of cells under their headings, and the line of each row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq._support.thinning import sample_of
from lsq.app.asking import Choice, NeedsChoice, ask_about_lines, handle_of
from lsq.app.read.rows.sheet import Ints, Mask, Row
from lsq.app.read.spelling.kinds import is_gap, is_month, is_value, kind_of
from lsq.app.read.spelling.numbers import match_number
from lsq.app.read.spelling.typography import Cell, shown
from lsq.app.read.spelling.words import folded, split_unit, time_unit, without_brackets


@dataclass(frozen=True, eq=False)
class Column:
    """Each different cell is kept, and read, only once. Clean chunks stay in an array."""

    name: str
    cells: Sequence[Cell]
    index: Ints  # each row's place among the cells, or -1 if it is stored
    stored: NDArray[Any]  # a float or a date for each row, or empty if no row is stored
    lines: Ints
    places: Ints | None = None  # each row's place on its line, from 1, if rows share lines

    @classmethod
    def of(cls, name: str, pieces: Iterable[Any], lines: Ints) -> "Column":
        """Join lists of cells and the arrays of clean chunks."""
        seen: dict[Cell, int] = {}
        stored, typed, row = np.empty(0), [], 0
        for piece in pieces:
            rows, dtype = slice(row, row := row + len(piece)), getattr(piece, "dtype", "O")
            if dtype != "O" and not len(stored):
                stored = np.zeros(len(lines), dtype)
            if dtype == stored.dtype:
                stored[rows] = piece
            else:
                cells = piece if isinstance(piece, list) else piece.tolist()
                places = [seen.setdefault(cell, len(seen)) for cell in cells]
                typed.append((rows, np.array(places, np.int32)))
        index = np.full(len(lines), -1, np.min_scalar_type(-len(seen) - 1))
        for rows, each in typed:
            index[rows] = each
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in seen]
        return cls(name, cells, index, stored, lines)

    def __getitem__(self, row: Any) -> Cell:
        cell: Cell = (
            self.cells[place] if (place := self.index[row]) >= 0 else self.stored[row].item()
        )
        return cell

    def take(self, rows: Ints) -> "Column":
        """Only some rows, and only their cells."""
        used, index = np.unique(np.concatenate([[-1], self.index[rows]]), return_inverse=True)
        cells = [self.cells[place] for place in used[1:].tolist()]
        stored = self.stored[rows] if len(self.stored) else self.stored
        places = None if self.places is None else self.places[rows]
        return Column(self.name, cells, index[1:] - 1, stored, self.lines[rows], places)

    def filled_down(self, cells: Sequence[int]) -> "Column":
        """Wherever one of these cells stands, repeat the one above."""
        own = np.where(np.isin(self.index, cells), 0, np.arange(len(self.index)))
        return replace(self.take(np.maximum.accumulate(own)), lines=self.lines, places=self.places)

    def blanked(self, rows: Mask) -> "Column":
        """The same column, with these rows empty."""
        index = np.where(rows, len(self.cells), self.index.astype(int))
        return replace(self, cells=[*self.cells, ""], index=index).take(np.arange(len(rows)))

    def spread(self, for_cells: Any, for_stored: Any) -> NDArray[Any]:
        """Give each row the result for its cell. An array for the stored rows is filled in."""
        results = for_stored if np.size(for_stored) > 1 else np.full(len(self.index), for_stored)
        results[self.typed] = np.asarray(for_cells, results.dtype)[self.index[self.typed]]
        return np.asarray(results)

    def like(self, pattern: str) -> Mask:
        """The rows in whose text, in lower case and without accents, a pattern is found."""
        search = re.compile(pattern).search
        return self.spread([bool(search(folded(shown(cell)[:40]))) for cell in self.cells], False)

    @cached_property
    def typed(self) -> Ints:
        """The rows that are not stored."""
        return np.flatnonzero(self.index >= 0)

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each of the cells."""
        return np.bincount(self.index[self.typed], minlength=len(self.cells))

    @cached_property
    def sample(self) -> list[Cell]:
        """Up to 100 filled cells from all down the column, in order."""
        rows: Any = range(len(self.index))
        if "" in self.cells:
            rows = np.flatnonzero(self.index != self.cells.index(""))
        return [self[rows[i]] for i in sample_of(len(rows), 100)]

    @cached_property
    def numbers(self) -> list[float]:
        """Roughly, those of the sample."""
        return [
            n.comma if np.isnan(n.point) else n.point for n in map(match_number, self.sample) if n
        ]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it mostly holds numbers, dates or the names of months."""
        cells = [cell for cell in self.sample if not is_gap(cell)]
        months = sum(map(is_month, cells))  # among other names, May and June are people
        return 2 * sum(map(is_value, cells)) >= max(len(cells), 3) or months > 0.7 * len(cells)

    @cached_property
    def kind(self) -> str:
        """Whether its values are mostly a "number", a "date" or a "duration"."""
        kinds = Counter(filter(None, map(kind_of, self.sample)))
        dates, years, durations = kinds["date"], kinds["year"], kinds["duration"]
        if dates and dates + years > kinds["number"] + kinds["amount of time"]:
            return "date"
        units = {time_unit(n.unit or n.letter) for n in map(match_number, self.sample) if n}
        if durations or len(units - {None}) > 1:  # 30 min beside 2 h
            durations += kinds["amount of time"]
        return "duration" if 2 * durations > kinds.total() else "number"

    @cached_property
    def labels(self) -> tuple[list[str], Ints]:
        """The different texts in the column, and which of them each row has."""
        texts = list(map(shown, self.cells))
        codes, seen = np.zeros(len(self.index), int), dict[str, int]()
        if len(self.stored):  # where 1.0 and 01 became 1
            texts = [shown(float(t)) if re.fullmatch(r"-?\d+\.?\d*", t) else t for t in texts]
            values, codes[self.index < 0] = np.unique(
                self.stored[self.index < 0], return_inverse=True
            )
            seen = {shown(value): i for i, value in enumerate(values.tolist())}
        codes = self.spread([seen.setdefault(text, len(seen)) for text in texts], codes)
        return list(seen), codes

    def at(self, row: Any) -> str:
        """A cell named by its line, its column and its text, to begin an error."""
        line = f"line {self.lines[row]}: " if self.lines[row] else ""
        return f'{line}{self.name} "{shown(self[row])[:60]}"'

    def at_cell(self, place: Any) -> str:
        return self.at((self.index == place).argmax())

    def handle(self, row: Any) -> str:
        return handle_of(row, self.lines, self.places)

    def ask(self, rows: Mask, problem: str, *, can_keep: bool = True) -> NeedsChoice:
        """A doubt about some rows, told of the first."""
        handles = list(map(self.handle, np.flatnonzero(rows)))
        return ask_about_lines(f"{self.at(rows.argmax())} {problem}", handles, can_keep=can_keep)


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns of equal length, and what was noticed on the way to them."""

    columns: list[Column]
    headings: list[str]  # as written: "" where a column has none
    width: int  # of the rows in the file
    delimiter: str = ""
    misfits: list[Row] = field(default_factory=list)  # rows whose cells may have slipped sideways
    aside: list[Row] = field(default_factory=list)  # rows to list, that are in no column
    commented: list[int] = field(default_factory=list)  # the lines of rows that began with #
    across: bool = False  # whether the last two columns were made from times across the top
    blocks: list[int] = field(default_factory=list)  # the first line of each block on its sheet
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)  # all those of its file

    @property
    def lines(self) -> Ints:
        return self.columns[0].lines

    @cached_property
    def numeric(self) -> list[int]:
        return [j for j, column in enumerate(self.columns) if column.is_numeric]

    def block_choice(self, number: int) -> Choice:
        return Choice(f"Table {number}, from line {self.blocks[number - 1]}", {"table": number})

    def take(self, rows: Ints) -> "Grid":
        return replace(self, columns=[each.take(rows) for each in self.columns])

    def with_places(self) -> "Grid":
        """Number the rows of each line, if they share lines."""
        if (self.lines[1:] != self.lines[:-1]).all():
            return self
        places = np.arange(1, len(self.lines) + 1) - np.searchsorted(self.lines, self.lines)
        return replace(self, columns=[replace(each, places=places) for each in self.columns])

    def row(self, row: Any) -> list[Cell]:
        return [column[row] for column in self.columns]

    def listing(self, columns: Sequence[int] | None = None) -> str:
        """Columns by number and name, for a message."""
        if columns is None:
            columns = [j for j, each in enumerate(self.columns) if self.headings[j] or each.sample]
        named = any(self.headings)
        listed = [
            f'{j + 1} "{self.columns[j].name[:60]}"' if named else f"{j + 1}" for j in columns
        ]
        return ", ".join(listed[:40]) + (", …" if listed[40:] else "")

    @cached_property
    def handles(self) -> list[str]:
        """What to call each column in an option, so as to get it even if the table was turned."""
        counts = Counter(self.headings)
        names = enumerate(self.headings, 1)
        return [name if name and counts[name] == 1 else f"column {j}" for j, name in names]


def places_of(names: Sequence[str], wanted: str) -> list[int]:
    """Where a name occurs: as typed, in any case and spacing, or without its bracketed part."""

    def key(name: str) -> str:
        return re.sub(r"[\s_]|^#", "", unicodedata.normalize("NFKC", name).casefold())

    def bare(name: str) -> str:
        return key(without_brackets(unicodedata.normalize("NFKC", name)))

    def quantity(name: str) -> str:  # as in T/s
        return key(split_unit(name)[0])

    for form in str, key, bare, quantity:
        sought = wanted if form is str else key(wanted)
        if sought and (found := [j for j, name in enumerate(names) if form(name) == sought]):
            return found
    return []
