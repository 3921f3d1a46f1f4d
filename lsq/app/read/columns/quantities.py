"""Read a column of numbers: settle its decimal mark, its sizes and its unit."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lsq._support.inputs import Floats
from lsq.app.asking import Choice, NeedsChoice
from lsq.app.read.spelling.numbers import LETTERS, MONEY, Numeral, match_number, scaled
from lsq.app.read.spelling.typography import shown
from lsq.app.read.table.grid import Column


class Style(NamedTuple):
    """How a column is written, as far as that is known."""

    mark: str | None = None
    order: str | None = None
    habits: str = ".,"  # the marks that this kind of file may be trusted to use in the English way
    mark_beside: str | None = None  # the one that the other chosen columns show
    kind: str = "number"  # or "date", "duration", or "year" when other spellings became years
    unit: str = ""
    counts: str = ""  # the word before each number, as in Week 1
    cycle: tuple[float, float] | None = None  # of a count that went round: its start and its size


def read_numbers(column: Column, style: Style) -> tuple[Floats, Style, NeedsChoice | None]:
    """A column's values, with NaN for what is not read, and its style.

    A doubt is returned, and not raised, if it would only multiply the whole column by 1000.
    """
    numbers = {i: each for i, each in enumerate(map(match_number, column.cells)) if each}
    unit, mark, doubt = "", style.mark, None
    if any(each.unit or each.letter for each in numbers.values()):
        unit, numbers = _in_one_unit(column, _without_letters(column, numbers))
    point, comma = np.full((2, len(column.cells)), np.nan)
    point[list(numbers)] = [each.point for each in numbers.values()]
    comma[list(numbers)] = [each.comma for each in numbers.values()]
    zero = (point == 0) | (comma == 0)
    if not mark:
        mark, doubt = _settle_mark(column, point, comma, style)
    if doubt:
        ratios = (point / np.where(zero, 1, comma))[~zero & ~np.isnan(np.fmax(point, comma))]
        if len(column.stored) or not np.allclose(ratios, ratios[0]):
            raise doubt
    plain = len(column.stored) and column.stored.dtype == float and not unit.isalpha()
    cells = np.where(zero, 0, comma if mark == "," else point)
    values = column.spread(cells, column.stored if plain else np.nan)
    values[np.isinf(values)] = np.nan
    return values, style._replace(mark=mark, unit=unit), doubt


def mark_shown(columns: Iterable[Column]) -> str | None:
    """The decimal mark of these columns, if cells such as 0,5 show just one."""
    cells = {cell for each in columns for cell in each.sample if isinstance(cell, str)}
    numbers = (match_number(cell) for cell in cells if re.search("[.,][0-9]*[1-9]", cell))
    marks = {".,"[math.isnan(n.point)] for n in numbers if n and math.isnan(n.point + n.comma)}
    return marks.pop() if len(marks) == 1 else None


def settle(column: Column, a: Floats, b: Floats) -> tuple[int | None, int | None]:
    """Choose between two readings of the cells, by those that only one of them can read.

    Returns 0 or 1, if those cells make a choice, and the place of a cell that needs one, if any.
    """
    only_a, only_b = ~np.isnan(a) & np.isnan(b), ~np.isnan(b) & np.isnan(a)
    differ = (a < b) | (a > b)
    for_a, for_b = column.counts[only_a].sum(), column.counts[only_b].sum()
    margin = 3 if differ.any() else 1  # a wrong choice then misreads cells, not just lists them
    choice = 0 if for_a > margin * for_b else 1 if for_b > margin * for_a else None
    needy = differ if differ.any() else only_b
    return choice, int(needy.argmax()) if needy.any() else None


def _settle_mark(
    column: Column, point: Floats, comma: Floats, style: Style
) -> tuple[str | None, NeedsChoice | None]:
    choice, place = settle(column, *(np.where(each == 0, np.nan, each) for each in (point, comma)))
    if choice is None:  # only now does 0.000 count: programs print it so among decimal commas too
        choice, place = settle(column, point, comma)
    mark, habits = None if choice is None else ".,"[choice], style.habits
    if place is None:
        return mark, None
    typed = np.array([isinstance(cell, str) for cell in column.cells])
    plain = abs(point[point == comma])
    dots, commas = abs(point) < abs(comma), abs(point) > abs(comma)
    hundreds = ((plain >= 100) & (plain < 1000)).any()  # a hint that 1,200 is above a thousand
    if mark:  # where commas usually group, a lone 1,80 between 900 and 2,400 is likelier a slip
        lone = np.isnan(point[typed]).sum() == np.isnan(comma[typed]).sum() + 1
        safe = not (mark == "," in habits and lone and hundreds and commas.any())
    elif (dots.any() and commas.any()) or (np.isnan(point) != np.isnan(comma)).any():
        safe = False
    elif style.mark_beside:
        mark, safe = style.mark_beside, True
    elif len(stored := point[~typed & (point > 0)]):  # text in a workbook goes with its numbers
        readings = abs(np.array([point, comma])[:, dots | commas])
        safe = bool(np.less(*abs(np.log(readings / np.median(stored)))).all())
    elif dots.any():
        # Whoever writes 75 and not 75.000 would not write 1.200 for 1.2.
        large = plain[plain >= (100 if "," in habits else 10)]
        padded = (comma[dots] % 10 == 0).any() or (large > 2 * abs(point[dots]).max()).any()
        safe = "." in habits and not (len(large) and padded)
    else:
        safe = "," in habits or ("." in habits and bool(hundreds))
    return mark, None if safe else _ask_mark(column, place, point[place], comma[place])


def _ask_mark(column: Column, place: int, point: float, comma: float) -> NeedsChoice:
    choices = [
        Choice("It is a slip" if math.isnan(value) else shown(float(value)), {"decimal": mark})
        for mark, value in ((".", point), (",", comma))
    ]
    problem = f"{column.at_cell(place)} has a mark that may be decimal or not."
    return NeedsChoice(problem, "Add --decimal . or --decimal ,", choices)


def _without_letters(column: Column, numbers: dict[int, Numeral]) -> dict[int, Numeral]:
    """Take k, M and B for thousand, million and billion, or else for units."""
    are_sizes = _letters_are_sizes(column, numbers)
    for i, each in numbers.items():
        if each.letter and are_sizes:
            power = LETTERS[each.letter.lower()]
            numbers[i] = Numeral(scaled(each.point, power), scaled(each.comma, power), each.unit)
        elif each.letter:
            numbers[i] = each._replace(unit=f"{each.letter} {each.unit}".strip())
    return numbers


def _letters_are_sizes(column: Column, numbers: dict[int, Numeral]) -> bool:
    """They are with a currency, or beside each other or plain numbers."""
    lettered = [each for each in numbers.values() if each.letter]
    letters = {each.letter.lower() for each in lettered}
    if not lettered or any(re.match(MONEY, each.unit) for each in lettered):
        return True
    of_bytes = re.search(r"(?i)byte|size|memory|cache|\br[ao]m\b|storage|disk", column.name)
    if "b" in letters and (of_bytes or "g" in letters or letters == {"b", "k"}):  # 512B, 1K
        return False
    small_m = [i for i, each in numbers.items() if each.letter == "m"]
    if small_m and letters == {"k", "m"}:
        problem = "may be in metres or in millions. Write the column's numbers in full."
        raise column.ask(np.isin(column.index, small_m), problem, can_keep=False)
    if len(letters) > 1 or any(each.has_size for each in numbers.values()):
        return True
    plain = any(each.point and not (each.letter or each.unit) for each in numbers.values())
    is_unit = lettered[0].letter not in "kKMB" or re.search("(?i)temp|conc|molar", column.name)
    return (plain or len(column.stored) > 0) and not is_unit


def _in_one_unit(column: Column, numbers: dict[int, Numeral]) -> tuple[str, dict[int, Numeral]]:
    """The column's unit, and the numbers that are in it. Mixed units are refused."""
    numbers = _without_flags(numbers)
    counts: Counter[str] = Counter()
    for i, each in numbers.items():
        counts[each.unit] += int(column.counts[i])
    bare = counts.pop("", 0) + len(column.index) - len(column.typed)
    money = [unit for unit in counts if re.fullmatch(MONEY, unit)]
    if len(money) == 1 and (len(counts) == 1 or bare > counts.total() - counts[money[0]]):
        keep = [money[0], ""]  # accounts show the currency on a few rows only
    elif bare > counts.total() and len(money) < 2:
        keep = [""]
    elif len(counts) > 1 or 0 < bare == counts.total():
        names, rarest = [*list(counts)[:6], *["none"] * (bare > 0)], counts.most_common()[-1][0]
        places = [i for i, each in numbers.items() if each.unit == rarest]
        problem = (
            f"is in a column of mixed units: {', '.join(names)}. "
            f'Convert them all to one, and write bare numbers under "{column.name} ({names[0]})".'
        )
        raise column.ask(np.isin(column.index, places), problem, can_keep=False)
    else:
        keep = [*counts, ""][:1]
    zeros = {i: each for i, each in numbers.items() if each.point == 0 and not each.unit}
    return keep[0], zeros | {i: each for i, each in numbers.items() if each.unit in keep}


def _without_flags(numbers: dict[int, Numeral]) -> dict[int, Numeral]:
    """Statistical offices write "3810 p" for provisional. But s and d may be seconds and days."""
    units = {each.unit for each in numbers.values()}
    flags = {unit for unit in units if re.fullmatch("[bcdefinprsuzEPR]|[bde][ep]?[epu]", unit)}
    if not (units == flags | {""} or flags & {"p", "e"}):
        return numbers
    return {i: n._replace(unit="") if n.gap and n.unit in flags else n for i, n in numbers.items()}
