"""Read a value that was typed in an option as one more cell of its column."""

import re
from dataclasses import replace

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.read.columns.parsing import year_of
from lsq.app.read.columns.periods import names_dates, respelled
from lsq.app.read.columns.quantities import Style, read_numbers
from lsq.app.read.columns.times import read_dates, read_durations
from lsq.app.read.spelling.kinds import kind_of
from lsq.app.read.spelling.numbers import LETTERS, MONEY, SIZES, match_number, scaled
from lsq.app.read.spelling.typography import shown
from lsq.app.read.spelling.words import unit_of, words_of
from lsq.app.read.table.grid import Column


def read_alone(name: str, text: str, heading: str, style: Style, *, last: bool = False) -> float:
    """Read one more cell of a column. With `last`, a day, month or year stands for its end."""
    cell = Column.of(name, [[text.strip()]], np.zeros(1, int))
    under = "date" if style.kind == "date" and not names_dates(heading) else heading
    plain = replace(respelled(replace(cell, name=under))[0], name=name)
    unit = style.unit or unit_of(heading)
    like = f"a number like those of {heading}" + f", in {unit}" * bool(style.unit)
    if style.kind == "duration" and not (style.unit and kind_of(text) == "number"):
        value = read_durations(cell, style.order, is_x=False)[0][0] / (1 if style.unit else 86400)
        like = "a time, such as 1:30:00 or 90 min"
    elif style.kind == "date" or (style.kind == "year" and plain.kind == "date"):
        (start,), (end,), _ = read_dates(plain, style.order)
        value, like = max(start, end - 1) if last else start, "a date, such as 2024-01-31"
        value = year_of(np.array(value)) if style.kind == "year" else value
    else:
        value = _number_alone(plain if style.counts else cell, heading, unit, style)
    if not np.isfinite(value):
        raise DataError(f"{cell.at(0)} is not {like}.")
    start, size = style.cycle or (-np.inf, 0)
    return float(value + size * (value < start))


def _scale_in(heading: str, unit: str) -> int:
    """The power of ten that a heading such as "Revenue ($m)" has taken out of its numbers."""
    letter = rf"{MONEY} ?([kmb])m?\b|\b([kmb]) ?{MONEY}"
    if word := re.search(rf"(?i)(?<![a-z])({'|'.join(SIZES)})s?\b", heading):
        return SIZES[word[1].lower()]
    if found := re.search(f"(?i){letter}", unit):
        return LETTERS[(found[1] or found[2]).lower()]
    if re.search(r"[^\d,]1?,?000s?\b", heading):
        return 3
    return LETTERS[unit.lower()] if unit in ("k", "M", "B") else 0


def _number_alone(cell: Column, heading: str, unit: str, style: Style) -> float:
    size = _scale_in(heading, unit)
    number = match_number(shown(cell[0]) if size else shown(cell[0]).removesuffix(unit))
    if not number:
        return np.nan
    named = {word.rstrip("s") for word in (unit, "", *words_of(heading))}
    if number.unit not in named and (style.unit or not re.fullmatch(MONEY, number.unit)):
        return np.nan
    if number.letter not in ("", "k") and unit and not (size or re.fullmatch(MONEY, unit)):
        return np.nan  # 500m is not 500 million km
    if not style.mark and abs(number.point - number.comma) > 0:
        _, style, doubt = read_numbers(cell, style)
        if doubt:
            raise doubt
    value = number.comma if style.mark == "," else number.point
    if np.isnan(value):  # 2.5 is clear, whatever the column's mark
        value = float(np.fmax(number.point, number.comma))
    is_sized = number.letter or number.has_size  # 1 trillion, in a column of millions
    return scaled(value, LETTERS.get(number.letter.lower(), 0) - size * bool(is_sized))
