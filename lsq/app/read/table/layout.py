"""Find the table among a sheet's titles and comments: its header, its rows and its columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import Any, TypeAlias

import numpy as np

from lsq.app.read.request import Request
from lsq.app.read.rows.sheet import Chunk, Ints, Row, Sheet, check_spread, reach
from lsq.app.read.spelling.kinds import ERROR, is_gap, is_name, is_value
from lsq.app.read.spelling.typography import Cell, shown
from lsq.app.read.table.blocks import find_blocks
from lsq.app.read.table.grid import Column, Grid
from lsq.app.read.table.header import Head

Comments: TypeAlias = dict[int, list[Cell]]  # by line

_RULE = re.compile(r"[ :+]*[-=─]{3}[-=─┼:+ ]*|```\w* *")
_DITTOS = {"〃", '"', "”", "''"}


def find_tables(sheet: Sheet, request: Request) -> list[Grid]:
    """The table under each header of a sheet, or only the block that is asked for."""
    parts, breaks, comments = _in_use(sheet)
    if not (parts and sheet.lines_are_rows):  # a page has numbered its tables itself
        return [_under_header(parts, "", breaks, comments, request)]
    starts, number = find_blocks(parts, breaks, sheet.delimiter), request.table
    blocks = [parts[i].line for i in starts]
    tops = [i for i, is_headed in starts.items() if is_headed]
    if number is None:  # to keep a block's first line joins it to the one above
        tops[1:] = [i for i in tops[1:] if not request.kept.has(parts[i].line)]
    tables = []
    for top, end in pairwise([*tops, len(parts)]):
        table = _under_header(parts[top:end], sheet.delimiter, breaks, comments, request)
        if number is not None:
            numbers = np.searchsorted(blocks, table.lines, "right")
            table = table.take(np.flatnonzero(numbers == number))
        tables.append(replace(table, blocks=blocks))
    return tables


def _under_header(
    parts: list[Any], delimiter: str, breaks: set[int], comments: Comments, request: Request
) -> Grid:
    first = list(takewhile(lambda part: isinstance(part, Row), parts[:300]))
    head = Head(first, breaks, spaced=delimiter.startswith(" "))
    start, header = head.find(request.names)
    kept = [i for i in head.data if i < start and request.kept.has(first[i].line)]
    data = [first[i].cells for i in head.data if i >= start][:20]
    if header is not None and header not in kept:
        begin, names = header + 1, head.headings(header, start)
    else:
        begin = min([head.first_untitled(start), *kept])
        names = _commented_header(comments.get(first[begin].line - 1, []), data) if first else []
    names = _fitted(names, data, delimiter)

    width = len(names) or max(map(len, data[:1]), default=1)
    parts = [first[i] for i in kept if i < begin] + parts[begin:]
    body = [each for part in parts for each in _if_it_fits(part, width)]
    rows = [part for part in body if isinstance(part, Row)]
    misfits, beside = _misfits(rows, data, width, delimiter)
    headings = names + [""] * (max([width, *(len(row.cells) for row in beside)]) - len(names))
    lines, pieces = _pieces(body, len(headings))
    columns = [
        _without_dittos(Column.of(name or f"column {j + 1}", (each[j] for each in pieces), lines))
        for j, name in enumerate(headings)
    ]
    above = [i for i in head.data if i < begin - 1 and i not in kept and head.is_only_numbers(i)]
    commented = [row.line for row in rows if row.line in comments]
    return Grid(columns, headings, width, delimiter, misfits, [first[i] for i in above], commented)


def _in_use(sheet: Sheet) -> tuple[list[Any], set[int], Comments]:
    """The rows that are not blank or comments, the lines that follow a blank, and the comments.

    A comment that is shaped like the row above it may be a row, so it is among both.
    """
    parts: list[Any] = []
    breaks, comments, last, apart = set(), {}, 0, False
    for part in sheet.rows:
        if isinstance(part, Row):
            first = next((cell for cell in part.cells if cell != ""), None)
            if first is None or _is_rule(first, part.cells):
                apart = apart or first is None
                continue
            if sheet.delimiter and _is_comment(part.cells, sheet.delimiter):
                cells: list[Cell] = [shown(part.cells[0]).lstrip("# "), *part.cells[1:]]
                comments[part.line] = cells = cells[not cells[0] and sheet.delimiter[0] == " " :]
                missing = len(parts[-1][1]) - len(cells) if parts else -1
                fits = missing == 0 or (missing > 0 and sheet.delimiter[0] != " ")
                if not fits or sum(map(is_value, cells)) < 2:
                    continue
                part = Row(part.line, cells)
        if apart or (sheet.lines_are_rows and not sheet.delimiter and part.line > last + 1):
            breaks.add(part.line)
        parts.append(part)
        last, apart = part.line, False
    return parts, breaks, comments


def _is_rule(first: Cell, cells: list[Cell]) -> bool:
    dashed = isinstance(first, str) and first[0] in "-=─:+`"
    return dashed and bool(_RULE.fullmatch("".join(map(shown, cells))))


def _is_comment(cells: list[Cell], delimiter: str) -> bool:
    if not (first := str(cells[0])).startswith("#"):
        return False
    label = re.match(r"#[^\s#]|#$", first) and delimiter != " "  # as in #1 or #tag
    return not (any(cells[1:]) and (ERROR.fullmatch(first) or label))


def _commented_header(comment: list[Cell], data: list[list[Cell]]) -> list[str]:
    """The comment just above the first row, if it has a name for each column."""
    names = [name for cell in comment if (name := shown(cell))]
    fits = data and len(names) == len(data[0]) - data[0].count("")
    return names if fits and not all(map(is_value, names)) else []


def _fitted(names: list[str], data: list[list[Cell]], delimiter: str) -> list[str]:
    """The names, if they can be matched to the columns of a text file."""
    widths = set(map(reach, data))
    if delimiter.startswith(" ") and len(names) > max(widths, default=0):
        return []  # a title, or names that hold spaces and cannot be told apart
    if delimiter in ("", ",") or widths != {len(names) + 1} or not all(names or [""]):
        return names
    firsts = [shown(row[0]) for row in data]
    counted = [[str(i + start) for i in range(len(data))] for start in (0, 1)]
    are_row_names = firsts in counted or all(map(is_name, firsts))
    split = all(re.search(r" \d{1,3} \d{3}$", " ".join(map(shown, row))) for row in data)
    return ["", *names] if are_row_names and not split else names  # as R and pandas print


def _misfits(
    rows: list[Row], data: list[list[Cell]], width: int, delimiter: str
) -> tuple[list[Row], list[Row]]:
    """The rows whose cells may have slipped sideways, and those with more beside the table."""
    longer = [row for row in rows if len(row.cells) > width]
    if not delimiter:  # the cells of a workbook or a web page cannot slip
        return [], longer
    misfits = [row for row in rows if len(row.cells) < width and delimiter.startswith(" ")]
    usual, beside = min(map(len, data), default=0), []  # every line may end in a delimiter
    # Where the last column holds numbers, words after it were not pushed out of it.
    numeric = all(is_value(row[-1]) or is_gap(row[-1]) for row in data if len(row) == width)
    for row in longer:
        extra = next((cell for cell in row.cells[width:] if cell != ""), "")
        if numeric and is_value(row.cells[width - 1]) and is_name(extra):
            beside.append(row)
        elif extra or len(row.cells) > usual:
            misfits.append(row)
    return misfits, beside


def _if_it_fits(part: Row | Chunk, width: int) -> Sequence[Row | Chunk]:
    if isinstance(part, Row):
        return [part]
    extra = any(column.dtype != object or any(column) for column in part.columns[width:])
    return part.rows() if extra or len(part.columns) < width else [part]


def _pieces(body: list[Any], width: int) -> tuple[Ints, list[list[Any]]]:
    """The line of each row, and each run of rows as a list of its columns."""
    lines, pieces = [np.empty(0, np.int32)], []
    for kind, run in groupby(body, type):
        if kind is Chunk:
            for line, columns in run:
                count = len(columns[0])
                lines.append(np.arange(line, line + count, dtype=np.int32))
                pieces.append(columns + [[""] * count for _ in range(len(columns), width)])
        else:
            numbers, rows = zip(*run, strict=True)
            check_spread(width * len(rows) - 10 * sum(map(len, rows)), "stray cells")
            lines.append(np.array(numbers, np.int32))
            pieces.append([[row[j] if j < len(row) else "" for row in rows] for j in range(width)])
    return np.concatenate(lines), pieces


def _without_dittos(column: Column) -> Column:
    dittos = [i for i, cell in enumerate(column.cells) if cell in _DITTOS]
    return column.filled_down(dittos) if dittos else column
