"""Choose the columns: those that were named, and then x and y where they are plain."""

import re
from itertools import permutations
from typing import NamedTuple

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.read.columns.joining import parts_of_time
from lsq.app.read.columns.terms import Term, parse_formula
from lsq.app.read.columns.times import holds_years
from lsq.app.read.request import Request
from lsq.app.read.rows.files import ENCODINGS
from lsq.app.read.spelling.dates import is_period
from lsq.app.read.spelling.kinds import is_month, is_time
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import calendar_word, is_error_bar, names_time, words_of
from lsq.app.read.table.grid import Column, Grid, places_of

FORM = 'A table that works has a point in each row, as in "Year,Sales", "2020,100", "2021,140".'
_ROW_NUMBER = (
    r"|unnamed \d+|index|idx|id|\w+ id|n[or]|num(ber)?|s no|row ?(name|number|no|id)?s?|rank|item"
    r"|(obs|observation|sample|student|subject|point|case|person|reading|trial|run)( no| number)?"
)


class Roles(NamedTuple):
    """The part that each column plays."""

    x: Term
    ys: list[Term]
    weights: Term | None
    sigma: Term | None
    by: int | None
    parts: dict[str, int]  # the columns that are joined into x, such as its year and its month
    free: list[int]  # those that play none


def columns_named(table: Grid, name: str) -> list[int]:
    """The columns with this heading, or else the one with this number."""
    number = re.fullmatch("(?:column )?([0-9]{1,9})", name)
    by_number = [int(number[1]) - 1] if number and 0 < int(number[1]) <= len(table.columns) else []
    return places_of(table.headings, name) or by_number


def find_column(table: Grid, name: str, role: str = "") -> int:
    """The one column of this name. If there are several, each choice gives one the `role`."""
    found = columns_named(table, name)
    found = [j for j in found if len(found) == 1 or table.columns[j].sample] or found[:1]
    if len(found) > 1:
        problem = f'"{name}" could be {table.listing(found)}.'
        choices = [Choice(f"Column {j + 1}", {role: table.handles[j]}) for j in found if role]
        raise NeedsChoice(problem, "Give its number.", choices)
    if found:
        return found[0]
    problem = f'there is no column "{name[:200]}". The columns are {table.listing()}.'
    if table.delimiter and not (name.isascii() or "".join(table.headings).isascii()):
        advice = "If their letters look wrong, name the encoding, as in --encoding cp1251."
        raise NeedsChoice(problem, advice, ENCODINGS)
    raise DataError(problem)


def choose_columns(table: Grid, request: Request, taken: set[int]) -> Roles:
    """Give each role its column or formula. Those that are `taken` are not chosen unasked."""
    by = None if request.by is None else find_column(table, str(request.by), "by")
    texts = {"x": request.x, "y": next(iter(request.ys), None)}
    texts |= {"weights": request.weights, "sigma": request.sigma}
    plain = {k: columns_named(table, str(text)) for k, text in texts.items() if text is not None}
    taken = taken | {j for k in plain for j in plain[k]} | ({by} if by is not None else set())

    def find(name: str) -> int:
        """In a formula, x and y are the columns that would be chosen anyway."""
        if name in ("x", "y") and not columns_named(table, name):
            return _axes(table, {k: plain[k][0] for k in "xy" if plain.get(k)}, taken)[name]
        return find_column(table, name)

    def term(role: str, text: str) -> Term:
        if role == "sigma" and re.fullmatch(r"[\d.]+ ?%", text) and not columns_named(table, text):
            return parse_formula(text[:-1], table, find)._replace(name=text)
        is_formula = re.search(r"[-+*/^([²³×·÷−]", text) or (role == "sigma" and "." in text)
        if columns_named(table, text) or not (is_formula or text in ("x", "y")):
            return Term([find_column(table, text, role)])
        found = parse_formula(text, table, find)
        if not found.columns and role != "sigma":
            raise DataError(f'the formula "{text}" names no column.')
        return found

    terms = {role: term(role, str(texts[role])) for role in plain if role != "sigma"}
    if "sigma" in plain:
        _check_sigma(table, str(request.sigma), terms)
        terms["sigma"] = term("sigma", str(request.sigma))
    more = [term("y", text) for text in request.ys[1:]]
    _check_weights(table, terms)
    used = {j for each in [terms.get("x"), terms.get("y"), *more] if each for j in each.columns}
    given = {role: terms[role].columns[0] for role in "xy" if role in terms}
    is_room = len(given) == 2 or {*table.numeric} - taken - used  # or else y/x takes them all
    chosen = _axes(table, given, taken | used if is_room else taken)
    x, y = (terms.get(role) or Term([chosen[role]]) for role in "xy")
    used |= {*chosen.values(), *(j for each in terms.values() for j in each.columns)}
    used |= set() if by is None else {by}
    parts = {} if x.tree else parts_of_time(table, chosen["x"], taken | used)
    free = sorted({*range(len(table.columns))} - used - {*parts.values()})
    return Roles(x, [y, *more], terms.get("weights"), terms.get("sigma"), by, parts, free)


def _check_sigma(table: Grid, text: str, terms: dict[str, Term]) -> None:
    """A whole number names a column. If that cannot hold error bars, a size was likely meant."""
    if not re.fullmatch(r"[0-9]{1,9}", text) or places_of(table.headings, text):
        return
    j, count = int(text) - 1, len(table.columns)
    if count < 3 or not 0 <= j < count or any(j in each.columns for each in terms.values()):
        raise NeedsChoice(
            f"{text} is taken for the number of a column, but that holds no error bars.",
            f'For the same error bar on every point, write --sigma "{text}.0".',
            [Choice(f"± {text} on every point", {"sigma": f"{text}.0"})],
        )


def _check_weights(table: Grid, terms: dict[str, Term]) -> None:
    if not (weights := terms.get("weights")):
        return
    if "sigma" in terms:
        raise DataError("error bars set the weights, so give either weights or error bars.")
    if not weights.tree and is_error_bar(heading := table.headings[weights.columns[0]]):
        raise NeedsChoice(
            f'"{heading}" is headed like an error. As weights, it would favour the worst points.',
            f'Use --sigma "{heading}" instead, or rename the column.',
            [Choice("Use it as error bars", {"weights": None, "sigma": heading})],
        )


def _axes(table: Grid, given: dict[str, int], taken: set[int]) -> dict[str, int]:
    """The columns of x and y, of which some may be given."""
    if table.across:
        return {"x": len(table.columns) - 2, "y": len(table.columns) - 1} | given
    chosen, roles = dict(given), [role for role in "xy" if role not in given]
    free = _candidates(table, taken, len(roles)) if roles else []
    if "x" not in chosen:
        chosen |= _column_of_time(table, free, y_is_named="y" in given)
    letters = ["".join(words_of(table.headings[j])) for j in free]
    if "x" not in chosen and all(letters.count(role) == 1 for role in roles):
        chosen |= {role: free[letters.index(role)] for role in roles}
    free = [j for j in free if j not in chosen.values() or j in given.values()]
    if "x" in chosen and "y" not in chosen and len(free) > 1:
        parts = parts_of_time(table, chosen["x"], taken).values()
        free = [j for j in free if j not in parts and not _as_date(table.columns[j])] or free
        if table.headings[chosen["x"]] == "row":  # it stands in for the column of time
            free = [j for j in free if not names_time(table.headings[j])] or free
    roles = [role for role in roles if role not in chosen]
    if roles and len(free) > len(roles):
        raise _ask(table, roles, free)
    return chosen | dict(zip(roles, free, strict=False))


def _candidates(table: Grid, taken: set[int], needed: int) -> list[int]:
    """The columns that could be x or y, without the unlikely ones while there are enough others."""
    free = [j for j in range(len(table.columns)) if j not in taken]
    if len(free) > needed:
        free = [j for j in table.numeric if j not in taken]
    if len(free) < needed:
        has = f"has the columns {table.listing()}" if table.columns[1:] else "has one column"
        problem = f"it {has}, but needs two columns of numbers or dates. {FORM}"
        raise ask_for_x(problem) if table.numeric else DataError(problem)
    for is_unlikely in _numbers_the_rows, _is_bar, _is_constant:
        if len(free) > needed:
            rest = [j for j in free if not is_unlikely(table, j)]
            free = rest if len(rest) >= needed else free
    return free


def ask_for_x(problem: str) -> NeedsChoice:
    choice = Choice("Use the order of the rows as x", {"x": "row"})
    return NeedsChoice(problem, "For the order of the rows, use --x row.", [choice])


def _numbers_the_rows(table: Grid, j: int) -> bool:
    heading, column = " ".join(words_of(table.headings[j])), table.columns[j]
    if not (any(table.headings) or column[0] == "") or not re.fullmatch(_ROW_NUMBER, heading):
        return False
    if not column.numbers or not all(number.is_integer() for number in column.numbers):
        return False
    if re.fullmatch(r"|.*id|(unnamed|row).*", heading):  # these survive a filter, with gaps
        return bool(heading) or not all(map(is_time, column.sample))
    most = len(set(column.numbers)) if len(table.lines) <= 100 else len(table.lines)
    return 0 <= min(column.numbers) <= 1 and max(column.numbers) <= most


def _is_bar(table: Grid, j: int) -> bool:
    """Whether a column holds the error bars of the one before it. After Year, SE is Sweden."""
    if not (j and is_error_bar(table.headings[j])) or _as_date(before := table.columns[j - 1]):
        return False
    bars, values = (np.abs(each.numbers).max(initial=0) for each in (table.columns[j], before))
    return bool(bars < values) or len(table.headings[j]) > 2


def _is_constant(table: Grid, j: int) -> bool:
    column = table.columns[j]
    return len(column.cells) + len(column.stored) == 1 and not _as_date(column)


def _as_date(column: Column) -> int:
    """2 for dates, 1 for other columns that can only be the calendar, and 0 for the rest."""
    if column.kind == "date":
        return 2
    named = all(is_month(cell) or is_period(shown(cell)) for cell in column.sample[:3])
    headed = calendar_word(column.name) in ("year", "date") or holds_years(column)
    return int(bool(column.sample) and (named or headed))


def _column_of_time(table: Grid, free: list[int], *, y_is_named: bool) -> dict[str, int]:
    """The column that is x wherever it stands, if there is just one."""
    ranks = {j: _as_date(table.columns[j]) for j in free}
    top = max(ranks.values())
    best = [j for j in free if ranks[j] == top > 0]
    if y_is_named and not best:
        best = [j for j in free if names_time(table.headings[j])]
    if 1 < len(best) < 5:  # a year, beside its month or its own decimals
        best = [j for j in best if parts_of_time(table, j, set())]
    return {"x": best[0]} if len(best) == 1 else {}


def _ask(table: Grid, roles: list[str], free: list[int]) -> NeedsChoice:
    choices = [
        Choice(
            " against ".join(table.columns[j].name for j in reversed(columns)),
            {role: table.handles[j] for role, j in zip(roles, columns, strict=True)},
        )
        for columns in permutations(free[: 5 if roles[1:] else 100], len(roles))
    ]
    problem = f"{' and '.join(roles)} could be any of the columns {table.listing(free)}."
    return NeedsChoice(problem, f"Choose with --{' and --'.join(roles)}.", choices)
