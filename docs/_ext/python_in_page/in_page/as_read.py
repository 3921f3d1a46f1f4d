"""The table as it was read, for the calculator to show and to fill its menus from."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lsq import Columns, DataError
from lsq.app.answer.question import Question
from lsq.app.asking import Choice
from lsq.app.read import Request
from lsq.app.read.columns.conditions import as_groups
from lsq.app.read.points.gathering import OUTSIDE
from lsq.app.read.reading import open_table
from lsq.app.read.rows.files import as_text
from lsq.app.read.spelling.typography import Cell, shown
from lsq.app.read.table.grid import Grid

ROWS_SHOWN, COLUMNS_SHOWN = 500, 30
LONGEST_TEXT = 300_000  # a text area with more characters makes the whole page slow


def row(line: Any, cells: list[Cell], handle: str, **fate: Any) -> dict[str, Any]:
    """`handle` is what drop and keep call it. It `can_keep` if it has an x and a y."""
    fate = {"used": False, "reason": None, "can_keep": False} | fate
    return {"line": int(line), "cells": list(map(shown, cells)), "handle": handle, **fate}


def rows_of(points: Columns) -> list[dict[str, Any]]:
    """What became of the first rows, and of as many again further down that were left out."""
    table, sieve = points.origin.axes.table, points.origin.sieve
    later = sorted(i for i in sieve.left_out if i >= ROWS_SHOWN)[:ROWS_SHOWN]
    used, y, rows = set(points.rows[points.rows < ROWS_SHOWN].tolist()), sieve.y.column, []
    for i in [*range(min(ROWS_SHOWN, len(table.lines))), *later]:
        reason = sieve.left_out[i].reason if i in sieve.left_out else None
        can_keep = bool(sieve.readable[i] and sieve.wanted[i])
        fate = {"used": i in used, "reason": reason, "can_keep": can_keep}
        rows.append(row(y.lines[i], table.row(i), y.handle(i), **fate))
    for line, cells in table.aside[:ROWS_SHOWN] if table.columns[0].places is None else []:
        fate = {"reason": OUTSIDE, "can_keep": bool(line < table.lines[0])}
        rows.append(row(line, cells + [""] * len(table.columns), str(line), **fate))
    return sorted(rows, key=lambda each: each["line"])


def with_points(points: Columns, question: Question, asked: tuple[Choice, ...]) -> dict[str, Any]:
    """The table, and the part that each column plays. Columns go by their places from 0."""
    whole, axes, _ = points.origin
    terms = {"x": axes.roles.x, "y": axes.roles.ys[0], "sigma": axes.roles.sigma}
    roles = {k: term.columns[0] for k, term in terms.items() if term and len(term.columns) == 1}
    if roles.get("sigma") == roles.get("y"):  # as in 0.02*y
        roles.pop("sigma", None)
    roles |= {} if axes.roles.by is None else {"by": axes.roles.by}
    bars_in_cells = "y" in roles and axes.ys[0].bars is not None and not axes.roles.sigma
    own = {"total": len(axes.table.lines), "bars_in_cells": bars_in_cells}
    return describe(whole, rows_of(points), roles, question, asked) | own


def without_points(data: bytes, question: Question, asked: tuple[Choice, ...]) -> dict[str, Any]:
    """The table before any column is chosen, if even that can be read."""
    which = Request(sheet=question.sheet, table=question.table, encoding=question.encoding)
    try:
        table = open_table(data, which)
    except DataError:
        return {}
    lines, first = enumerate(table.lines[:ROWS_SHOWN]), table.columns[0]
    rows = [row(line, table.row(i), first.handle(i), used=True) for i, line in lines]
    return describe(table, rows, {}, question, asked)


def describe(
    table: Grid,
    rows: list[dict[str, Any]],
    roles: dict[str, int],
    question: Question,
    asked: tuple[Choice, ...],
) -> dict[str, Any]:
    """`asked` are the choices of a doubt, if there is one."""
    columns, blocks = columns_of(table), range(1, len(table.blocks) + 1)
    in_view = [i for i in range(len(columns)) if i < COLUMNS_SHOWN or i in roles.values()]
    return {
        "columns": columns,
        "roles": roles,
        "bars_in_cells": False,
        "shown": in_view,
        "rows": [each | {"cells": [each["cells"][i] for i in in_view]} for each in rows],
        "total": len(table.lines),
        "sheets": table.sheets,
        "sheet": table.sheet,
        "tables": [table.block_choice(number).label for number in blocks] if blocks[1:] else [],
        "series": list(series(table, columns, roles.get("by"), question, asked)),
    }


def columns_of(table: Grid) -> list[dict[str, Any]]:
    """Each column's `handle` for an option, `aliases` that mean it too, and `term` for formulas."""
    shorts = [re.sub(r"\s*\([^()]*\)$", "", handle) for handle in table.handles]
    counts, taken, columns = Counter(map(str.casefold, shorts)), set(table.handles), []
    for number, (column, handle, short) in enumerate(
        zip(table.columns, table.handles, shorts, strict=True), 1
    ):
        short = short if counts[short.casefold()] == 1 else handle
        is_word = re.fullmatch("[A-Za-z]+", short) and short != "pi"
        term = short if is_word else f"[{number if re.search(r'[][]', handle) else handle}]"
        aliases = [handle, short, *{str(number)} - taken]
        names = {"name": column.name, "handle": handle, "aliases": aliases, "term": term}
        columns.append(names | {"numeric": column.is_numeric})
    return columns


def series(
    table: Grid,
    columns: list[dict[str, Any]],
    by: int | None,
    question: Question,
    asked: tuple[Choice, ...],
) -> Iterator[dict[str, Any]]:
    """The columns whose labels are chosen from, compared or asked about."""
    pairs = [each for each in question.conditions if not isinstance(each, str)]
    doubted = {name for choice in asked for name in choice.options.get("where", ())}
    for i, column in enumerate(columns):
        chosen = [label for name, label in pairs if name in column["aliases"]]
        is_asked = column["handle"] in doubted
        if chosen or is_asked or i == by:
            labels = list(dict.fromkeys([*as_groups(table.columns[i]).labels[0], *chosen]))
            yield column | {"labels": labels, "chosen": chosen, "asked": is_asked}


@lru_cache(maxsize=1)
def for_editing(data: bytes, sheet: str | None, encoding: str | None) -> str:
    """A file's table as text for the page's box, or "" if it is too long or is not text."""
    with suppress(DataError):
        text = as_text(data, sheet=sheet, encoding=encoding) if len(data) < LONGEST_TEXT else ""
        return re.sub("\r\n?", "\n", text) if len(text) < LONGEST_TEXT and "\0" not in text else ""
    return ""
