"""Read the chosen columns, each once, and work out the formulas and the error bars."""

from typing import NamedTuple

import numpy as np

from lsq._support.inputs import Floats
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.read.columns.alone import read_alone
from lsq.app.read.columns.choosing import Roles
from lsq.app.read.columns.conditions import Condition, as_groups, rows_with
from lsq.app.read.columns.joining import joined_time
from lsq.app.read.columns.parsing import Parsed, bars_of, parse_column
from lsq.app.read.columns.periods import names_dates
from lsq.app.read.columns.quantities import Style, mark_shown
from lsq.app.read.columns.terms import Term, calculate, unit_of_formula
from lsq.app.read.columns.times import as_time, carried_on
from lsq.app.read.request import Request
from lsq.app.read.rows.sheet import Mask
from lsq.app.read.spelling.kinds import is_value
from lsq.app.read.spelling.words import short_unit, split_unit
from lsq.app.read.table.grid import Column, Grid

_COMPARISONS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_COMPARISONS |= {"!=": np.not_equal}


class Axis(NamedTuple):
    """A value for each row of the table, with NaN where there is none."""

    name: str
    quantity: str
    unit: str
    values: Floats
    bars: Floats | None
    style: Style
    sources: list[Parsed]  # the columns that it was made from, and then any of its error bars
    is_formula: bool


class Axes(NamedTuple):
    """What this stage hands on."""

    table: Grid
    roles: Roles
    conditions: list[Condition]
    x: Axis
    ys: list[Axis]
    weights: Axis | None
    by: Column | None
    wanted: Mask  # the rows that are not known to fail a comparison
    compared: list[Parsed]  # the columns that a row must be readable in, to be compared
    x_is_time: bool
    time_unit: str | None


class _Parser:
    """Reads a column when it is first asked for, and remembers it."""

    def __init__(self, table: Grid, roles: Roles, request: Request) -> None:
        self.table, self.done = table, dict[tuple[Column, bool], Parsed]()
        terms = filter(None, [roles.x, *roles.ys, roles.weights, roles.sigma])
        columns = [table.columns[j] for term in terms for j in term.columns]
        mark = mark_shown(each for each in columns if not names_dates(each.name))
        habits = {";": "", ",": ".,", "": ".,"}.get(table.delimiter, ".")
        self.style = Style(request.decimal, request.dates, habits, mark)

    def parsed(self, column: Column, *, is_x: bool = False, any_scale: bool = False) -> Parsed:
        if (column, is_x) not in self.done:
            self.done[column, is_x] = parse_column(column, self.style, is_x=is_x)
        if (read := self.done[column, is_x]).doubt and not (any_scale and read.bars is None):
            raise read.doubt
        return read

    def axis(self, term: Term, role: str, bars: Axis | None = None, loose: bool = False) -> Axis:
        """`bars` belong to the term's first column, as it is written. `loose` is `any_scale`."""
        read = {j: self.parsed(self.table.columns[j], any_scale=loose) for j in term.columns}
        for j, each in read.items():
            if each.style.kind in ("date", "year"):
                options = {role: None, "x": self.table.handles[j]}
                problem = f'"{each.column.name}" holds dates, which only x may, and no formula.'
                advice = f'Give it alone, as --x "{self.table.handles[j]}".'
                raise NeedsChoice(problem, advice, [Choice("Make it x", options)])
        if bars:
            measured = read[term.columns[0]]
            unit = "" if bars.is_formula else bars.sources[0].unit
            if not bars.sources and bars.name.endswith("%"):  # one share for every point
                unit = "%"
            sizes = bars_of(measured, bars.values, unit)
            read[term.columns[0]] = measured._replace(bars=sizes)
        sources = [*read.values(), *(bars.sources if bars else [])]
        if not term.tree:
            return _of_column(sources, role if not self.table.headings[term.columns[0]] else "")
        values, errors = calculate(term.tree, read)
        values, unit = values + np.zeros(len(self.table.lines)), unit_of_formula(term.tree, read)
        name = f"{term.name} ({unit})" if unit else term.name
        style = self.style._replace(mark=sources[0].style.mark if sources else None)
        return Axis(name, term.name, unit, values, errors, style, sources, True)


def _of_column(sources: list[Parsed], name: str) -> Axis:
    read = sources[0]
    name = name or read.column.name
    quantity, unit = quantity_and_unit(name, read.style)
    return Axis(name, quantity, unit, read.values, read.bars, read.style, sources, False)


def quantity_and_unit(name: str, style: Style) -> tuple[str, str]:
    """A heading without its unit, and that unit. A long remark in brackets stays in the heading."""
    quantity, unit = split_unit(name)
    if style.kind in ("date", "duration") and not style.unit:
        return name, ""
    if not short_unit(unit):
        quantity, unit = name, ""
    return quantity, style.unit or unit


def read_axes(table: Grid, roles: Roles, request: Request, conditions: list[Condition]) -> Axes:
    """The values of x, of each y and of the weights, and the rows that the comparisons allow."""
    parser = _Parser(table, roles, request)
    by = None if roles.by is None else as_groups(table.columns[roles.by])
    time: tuple[bool, str | None]
    if roles.x.tree:
        x, time = parser.axis(roles.x, "x"), (False, None)
    else:
        j = roles.x.columns[0]
        column = joined_time(table, roles.parts) if roles.parts else table.columns[j]
        x = _of_column([parser.parsed(column, is_x=True)], "" if table.headings[j] else "x")
        time = as_time(column, x.style)
        if not has_labels(table, roles) or len(set(column.sample)) == len(column.sample):
            values, style = carried_on(x.values, x.style)  # unless the times recur in each series
            x = x._replace(values=values, style=style)
    weights = roles.weights and parser.axis(roles.weights, "weights")
    sigma = roles.sigma and parser.axis(roles.sigma, "sigma")
    ys = []
    for term in roles.ys:
        term = term._replace(columns=sorted(term.columns, key=roles.x.columns.__contains__))
        any_scale = request.any_scale and not (sigma or term.tree or roles.ys[1:])
        y = parser.axis(term, "y", sigma, any_scale)
        ys.append(y._replace(bars=None) if weights else y)

    wanted, compared = np.ones(len(table.lines), bool), []
    for name, operator, end in ("start", ">=", request.start), ("end", "<=", request.stop):
        if end is not None:
            wanted &= _holds(x.values, x.name, x.style, operator, str(end), f"the {name}")
    for j, operator, text in conditions:
        column = table.columns[j]
        if operator == "!=" and not (column.is_numeric and is_value(text)):
            wanted &= ~rows_with(column, text)
        elif operator != "=":
            read = parser.parsed(column, is_x=(column, False) not in parser.done)
            own = x if read is x.sources[0] and not x.is_formula else read  # months carry on
            wanted &= _holds(own.values, column.name, own.style, operator, text, "the value")
            compared += [read] * (operator != "!=")
    return Axes(table, roles, conditions, x, ys, weights, by, wanted, compared, *time)


def has_labels(table: Grid, roles: Roles) -> bool:
    """Whether there are groups, or a spare column with so few different cells that it may be."""
    samples = (table.columns[j].sample for j in roles.free[:100])
    return roles.by is not None or any(1 < len(set(each)) <= len(each) / 2 for each in samples)


def _holds(values: Floats, heading: str, style: Style, operator: str, text: str, name: str) -> Mask:
    """The rows that are not known to fail a comparison. Up to 2020 takes in all of that year."""
    bound = read_alone(name, text, heading, style, last=operator in ("<=", ">"))
    holds: Mask = _COMPARISONS[operator](values, bound) | np.isnan(values)
    return holds
