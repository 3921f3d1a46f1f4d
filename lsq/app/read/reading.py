"""Read the columns to fit from a file: run the four stages in turn."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.asking import Choice, NeedsChoice, in_keywords, prefixed
from lsq.app.read.columns.axes import read_axes
from lsq.app.read.columns.choosing import FORM, choose_columns, columns_named
from lsq.app.read.columns.conditions import find_condition, only_where, rows_named, with_row_numbers
from lsq.app.read.columns.times import ORDERS
from lsq.app.read.points.faults import ask_which_block
from lsq.app.read.points.gathering import gather
from lsq.app.read.points.result import Columns
from lsq.app.read.request import Conditions, LineNumbers, Request
from lsq.app.read.rows.files import Source, split_file
from lsq.app.read.rows.sheet import TOO_LARGE, Row
from lsq.app.read.table.grid import Grid, places_of
from lsq.app.read.table.layout import find_tables
from lsq.app.read.table.turning import upright


def read_columns(
    source: Source,
    x: str | int | None = None,
    y: str | int | Sequence[str | int] | None = None,
    *,
    weights: str | int | None = None,
    sigma: str | int | None = None,
    by: str | int | None = None,
    where: Conditions = None,
    drop: LineNumbers = None,
    keep: LineNumbers = None,
    pool: bool = False,
    between: tuple[str | None, str | None] = (None, None),
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    table: int | None = None,
    encoding: str | None = None,
    any_scale: bool = False,
    name: str | None = None,
) -> Columns:
    """Read two columns from a text file, a workbook or a saved web page.

    :doc:`/reference/files` says what it understands.

    Parameters
    ----------
    source
        A path, a file that is open in binary mode, or a file's bytes.
    x, y, weights, sigma, by
        Columns, by name or by number from 1. If just two hold numbers, the first is x. All but
        `by` may be formulas, such as ``"T^2"``, and x may be ``"row"``, for the order of the rows.
        A list for y gives a group for each.
    where
        Use only some rows, as in ``{"Country": "India"}`` or ``["Year>=2000", "Mass!=0"]``.
    drop, keep
        Lines to leave out, and lines that are points whatever they look like: ``"6,9-12"``, or a
        list of numbers.
    pool
        Take several series, or several y, as one.
    between
        The least and the greatest x to keep, written as cells are. Either may be ``None``.
    decimal
        ``"."`` or ``","``, for when the cells do not settle the decimal mark.
    dates
        ``"dmy"``, ``"mdy"`` or ``"ymd"``, for when the cells do not settle the order of a date.
        ``"hm"`` or ``"ms"`` says whether ``1:30`` is hours and minutes, or minutes and seconds.
    sheet, table
        The name of a workbook's sheet, and the number from 1 of a table on a sheet or a page.
    encoding
        The encoding of a text file, such as ``"cp1251"``, for when it is not detected.
    any_scale
        Accept a y that may be 1,000 times too large or small throughout, as when every cell is
        like ``1,200``. A doubling time is the same either way.
    name
        What errors call the source.

    Raises
    ------
    DataError
        If the file cannot be read, or could be read in more than one way.

    Examples
    --------
    >>> import lsq
    >>> columns = lsq.read_columns(b"Year;Sales\\n2019;1.250,5\\n2020;?\\n2021;2 million")
    >>> print(columns.y.tolist())
    [1250.5, 2000000.0]
    >>> print(*columns.left_out)
    LeftOut(line=3, column='Sales', cell='?', reason='missing')
    """
    options = {key: value for key, value in locals().items() if key not in ("source", "name")}
    options["start"], options["stop"] = options.pop("between")
    try:
        return read_request(source, Request(**options), name)
    except NeedsChoice as error:
        raise NeedsChoice(error.problem, in_keywords(error.advice), error.choices) from None


def read_request(source: Source, request: Request, name: str | None = None) -> Columns:
    """The same for the command and the calculator: its advice names flags."""
    if request.decimal not in (None, ".", ",") or request.dates not in (None, *ORDERS, "hm", "ms"):
        raise DataError('decimal must be "." or ",", and dates "dmy", "mdy", "ymd", "hm" or "ms".')
    try:
        return _points_of(open_table(source, request), request)
    except DataError as error:
        raise located(source, error, name) from None
    except MemoryError:
        problem = f"it is too large for this computer's memory. {TOO_LARGE}"
        raise located(source, DataError(problem), name) from None


def located(source: Source, error: DataError, name: str | None = None) -> DataError:
    """The same error, naming its file."""
    if name is None:
        is_path = isinstance(source, str | os.PathLike)
        name = str(source if is_path else getattr(source, "name", "the file"))
    return prefixed(name and f"{name}{',' if str(error).startswith('line ') else ':'} ", error)


def open_table(source: Source, request: Request) -> Grid:
    """Stages 1 and 2: the one table of a file that the request can mean."""
    names, sheets = split_file(source, request.sheet, request.encoding)
    number, is_page = request.table, not all(each.lines_are_rows for each in sheets.values())
    tables = []
    for name in [name for name in sheets if not is_page or number is None or name == str(number)]:
        for found in find_tables(sheets.pop(name), request):
            table = replace(upright(found, request.axes), sheets=names, sheet=name)
            tables += [table.with_places()] if len(table.lines) else []
    if not tables and number is not None:
        advice = "Tables are counted downwards. For one beside another, use --x and --y."
        raise NeedsChoice(f"it holds no table {number}.", advice)
    if not tables:
        raise DataError(f"it holds no rows of numbers to fit. {FORM}")
    return (
        _one_of(tables, request.names, "table" if is_page else "sheet") if tables[1:] else tables[0]
    )


def _one_of(tables: list[Grid], wanted: list[str], option: str) -> Grid:
    """The only table with numbers, or with the wanted headings. Its neighbours' rows are listed."""
    likely = [each for each in tables if len(each.numeric) > 1] or tables[:1]
    words = [name for name in wanted if not name.isdecimal() or len(name) > 3]
    likely = [each for each in likely if all(places_of(each.headings, w) for w in words)] or likely
    table, sheets = likely[0], {each.sheet: each for each in likely}
    if len(sheets) > 1:
        listed = [f"{name} ({each.listing(each.numeric[:6])})" for name, each in sheets.items()]
        choices = [Choice(name, {"sheet": name}) for name in sheets]
        if option == "table":
            choices = [Choice(f"Table {name}", {"table": int(name)}) for name in sheets]
        advice = f"Choose one with --{option}: {'; '.join(listed[:40])}."
        raise NeedsChoice(f"several {option}s hold numbers.", advice, choices)
    if likely[1:]:
        numbers = np.searchsorted(
            table.blocks, [each.lines[0] for each in likely], "right"
        ).tolist()
        tops = [f"{table.blocks[n - 1]}-{t.lines[0]}" for n, t in zip(numbers, likely, strict=True)]
        raise ask_which_block(table, numbers, tops[1:])
    beside = [each for each in tables if each is not table and each.sheet == table.sheet]
    rows = {int(line): each.row(i) for each in beside for i, line in enumerate(each.lines)}
    return replace(table, aside=table.aside + [Row(*row) for row in rows.items()])


def _points_of(whole: Grid, request: Request) -> Columns:
    """Stages 3 and 4."""
    request.dropped.check(whole)
    request, conditions = rows_named(whole, request)
    conditions += [find_condition(whole, each) for each in request.conditions]
    table = only_where(whole, conditions)
    if re.search(r"\brow\b", str(request.x)) and not (table.across or columns_named(table, "row")):
        table = with_row_numbers(table, request.by)
    fixed = {j for j, sign, _ in conditions if sign == "=" and len(table.columns[j].labels[0]) == 1}
    roles = choose_columns(table, request, fixed)
    try:
        axes = read_axes(table, roles, request, conditions)
    except DataError:  # to drop a row is one cure for a cell that spoils its column
        if not request.dropped.pieces:
            raise
        columns = [each.blanked(request.dropped.rows(each)) for each in table.columns]
        axes = read_axes(replace(table, columns=columns), roles, request, conditions)
    return gather(axes, request, whole)
