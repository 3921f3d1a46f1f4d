"""What makes a table unsafe to fit, even though some of its cells can be read."""

import re

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.asking import Choice, NeedsChoice, ask_about_lines
from lsq.app.read.columns.choosing import ask_for_x
from lsq.app.read.columns.parsing import Parsed
from lsq.app.read.rows.sheet import Mask, reach
from lsq.app.read.spelling.dates import match_date
from lsq.app.read.spelling.kinds import UNSAVED, is_gap, why_unread
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import calendar_word
from lsq.app.read.table.grid import Column, Grid

_FORMS = {"number": "1200.5", "date": "2024-01-31", "year": "2024", "duration": "1:30:00"}


def check_widths(table: Grid, chosen: list[int], open_: Mask) -> Mask:
    """Ask about the `open_` rows whose cells may have slipped, and return those with too few.

    1,200 without quotes must not be read as 1. Where only spaces divide the cells, an empty one
    leaves no mark, so the others may have moved.
    """
    short, long, padded = np.zeros((3, len(table.lines)), bool)
    for line, cells in table.misfits:
        rows = slice(*np.searchsorted(table.lines, np.array([line, line + 1], table.lines.dtype)))
        short[rows], padded[rows] = len(cells) < table.width, True
        long[rows] = reach(cells) > table.width
    if (long := long & open_).any():
        problem = (
            f"line {table.lines[long.argmax()]}: it has more cells than the {table.width} of the "
            f"{'header' if any(table.headings) else 'first row'}. Put quotation marks round "
            f'any cell that holds {table.delimiter[0]!r}, as in "1,200", or name every column.'
        )
        raise ask_about_lines(problem, list(map(table.columns[0].handle, np.flatnonzero(long))))
    for j in chosen if table.delimiter == "," else []:
        if j + 1 < len(table.columns) and j + 1 not in chosen and not table.across:
            _check_unsplit(table.columns[j], table.columns[j + 1], padded, open_)
    return short


def _check_unsplit(column: Column, after: Column, padded: Mask, open_: Mask) -> None:
    """The 000 of 1,000 may have fallen among notes, or pushed an empty cell off the end."""
    is_notes = not after.is_numeric or re.search("(?i)note|comment|remark", after.name)
    if is_notes or padded.any():
        groups = after.like(r"^\d{3}(\.\d+)?$") & open_ & (padded | bool(is_notes))
        if groups.any() and (groups := groups & column.like(r"^\W{0,2}[1-9]\d?\d?$")).any():
            whole = f"{shown(column[groups.argmax()])},{shown(after[groups.argmax()])}"
            problem = (
                f'may be the start of {whole}. If so, put quotation marks round it: "{whole}".'
            )
            raise column.ask(groups, problem)


def check_readable(read: Parsed, unread: Mask, partner: Mask, *, is_x: bool) -> None:
    """Refuse a column that is mostly unreadable. Missing values do not count against it.

    Nor do notes and totals: rows in which the `partner` column is unreadable too.
    """
    column, kind, readable = read.column, read.style.kind, np.count_nonzero(~np.isnan(read.values))
    if 2 * readable > len(unread):
        return
    gaps = column.spread(list(map(is_gap, column.cells)), True)
    if len(bad := np.flatnonzero(unread & ~gaps & (~partner | partner.all()))) > readable:
        text = shown(column[bad[0]])
        form = _FORMS["date" if calendar_word(column.name) == "date" else kind]
        is_fraction = re.fullmatch(r"\d/\d", text) and form == _FORMS["number"]
        is_yearless = not match_date(text) and "day" in (match_date(f"{text} 2000") or {})
        if is_yearless or (re.fullmatch(r"\d\d?[/.]\d\d?\.?", text) and not is_fraction):
            raise DataError(f"{column.at(bad[0])} has no year. Write each date like 10 Mar 2024.")
        problem = (
            f"{column.at(bad[0])} is {why_unread(text, kind)}, and most of its column cannot be "
            f"read. Write each cell like {form}, or choose another column."
        )
        raise ask_for_x(problem) if is_x else DataError(problem)
    if not readable and UNSAVED in column.cells:
        raise DataError(
            f'the column "{column.name}" holds formulas with no stored value. '
            "Open the workbook in a spreadsheet program, and save it again."
        )
    if not readable:
        raise DataError(f'the column "{column.name}" holds no numbers.')


def check_no_wrap(x: Parsed, unit: str | None, points: Mask, kept: Mask) -> None:
    """Ask about a count that steps by one from 12 to 1: it may run on into a new year, or not."""
    size = {"quarter": [4], "month": [12], "week": [52, 53]}.get(unit or "")
    if not size or x.style.kind != "number":
        return
    steps = np.diff(values := x.values[rows := np.flatnonzero(points)])
    wraps = np.isin(values[:-1], size) & (values[1:] == 1)
    if wraps.any() and (steps[~wraps] == 1).all() and not kept[rows[1:][wraps]].any():
        line = x.column.handle(row := rows[wraps.argmax() + 1])
        raise NeedsChoice(
            f"{x.column.at(row)} may begin a new year, or a repeat.",
            f"Count the rows on with --x row, or fit the numbers as written with --keep {line}.",
            [Choice("Count the rows on", {"x": "row"}), Choice("As written", {"keep": line})],
        )


def check_one_block(table: Grid, y: Column, points: Mask, kept: Mask) -> None:
    """Ask before points from two blocks of a sheet are fitted as one."""
    if len(table.blocks) < 2:
        return
    blocks = np.searchsorted(table.blocks, y.lines[rows := np.flatnonzero(points)], "right")
    if later := np.setdiff1d(blocks, [*blocks[:1], *blocks[kept[rows]]]).tolist():
        firsts = rows[np.searchsorted(blocks, later)]
        raise ask_which_block(table, [int(blocks[0]), *later], list(map(y.handle, firsts)))


def ask_which_block(table: Grid, numbers: list[int], joining: list[str]) -> NeedsChoice:
    """A choice of blocks by their `numbers`. To keep the `joining` lines would make them one."""
    listed, keep = " or ".join(f"--table {number}" for number in numbers[:4]), ",".join(joining)
    choices = map(table.block_choice, numbers[:100])
    return NeedsChoice(
        f"line {table.blocks[numbers[1] - 1]}: a second table may begin here.",
        f"Choose one with {listed}. If the rows carry on, add --keep {keep}.",
        [*choices, Choice("All as one", {"keep": keep})],
    )
