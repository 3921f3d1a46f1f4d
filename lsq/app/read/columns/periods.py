"""Times that only their column and its heading explain are written out again, plainly.

Each rule takes the heading and a column's different texts, in order. It returns the new spelling of
those that it knows, or nothing if the column is not of its kind. Plain numbers are times only
under a heading that says so.
"""

import datetime as dt
import re
from dataclasses import replace

import numpy as np

from lsq.app.read.spelling.dates import COUNTED, YEAR, fiscal_year, full_year
from lsq.app.read.spelling.typography import Cell, shown, tidy
from lsq.app.read.spelling.words import MONTHS, TIME, calendar_word, folded, words_of
from lsq.app.read.table.grid import Column

Spellings = dict[str, str]


def respelled(column: Column) -> tuple[Column, str]:
    """The column with plain years, dates or numbers, and the word that those numbers count."""
    if column.kind == "date" and len(column.stored):
        return column, ""
    sample = list(dict.fromkeys(tidy(shown(cell)) for cell in column.sample))
    dated = _weeks, _compact, _clock, _serial, _month_dot_year, _year_dot_part
    for rule in _years, _short_years, *dated, _month_names, _counted:
        if 2 * len(rule(column.name, sample)) <= len(sample):
            continue
        labels, index = column.labels
        texts = list(map(tidy, labels))
        if new := rule(column.name, texts):
            cells: list[Cell] = list(map(new.get, texts, labels))
            word = re.sub(COUNTED, r"\1", next(iter(new))) if rule is _counted else ""
            words = {_years: "year", _short_years: "year", _month_names: "month name"}
            word = words.get(rule, word)
            return replace(column, cells=cells, index=index, stored=np.empty(0)), word
    return column, ""


def names_dates(heading: str) -> bool:
    """Whether numbers under a heading may be dates in disguise, such as 202401 or 10.2022."""
    loose = {"data", "period", "periode", "time period", "timestamp", "datetime", "yearmonth", "ym"}
    words = " ".join(words_of(heading))
    named = calendar_word(heading) in ("date", "quarter", "month", "day")
    return named or words in loose or words.startswith("yyyy")


def _matches(pattern: str, texts: list[str]) -> list[re.Match[str]]:
    return [found for text in texts if (found := re.fullmatch(pattern, text))]


def _years(heading: str, texts: list[str]) -> Spellings:
    """FY2019, 2019E, 500 BC, and 2018-19, which stands for its first year."""
    years = {text: year for text in texts if (year := fiscal_year(text))}
    if eras := _matches(r"AD \d+|[\d,]+ ?(BCE?|AD|CE)", texts):
        signed = {each[0]: "-" * ("B" in each[0]) + re.sub(r"\D", "", each[0]) for each in eras}
        return signed | {text: text for text in texts if text.isdecimal()}
    months = [each for each in _matches(r"\d{4}[-/]\d\d", texts) if each[0] not in years]
    plain = {each[0]: each[1] for each in _matches(YEAR.pattern, texts)}
    marked = any(len(text) > 4 for text in plain) and calendar_word(heading) == "year"
    return plain | years if (years or marked) and 4 * len(months) < max(len(years), 1) else {}


def _short_years(heading: str, texts: list[str]) -> Spellings:
    """'98, or under a heading such as Year, numbers that run on past 99 or begin with 0."""
    found = _matches(r"'?(\d\d?)", texts)
    numbers, named = [int(each[1]) for each in found], calendar_word(heading) == "year"
    steps = np.diff(numbers)
    if named and (steps < 0).sum() == 1 < len(steps) and steps.min() < -80 and steps.max() < 50:
        years = 100 * np.cumsum([19, *(steps < 0)]) + numbers  # 28, 48, 96, 00 begins in 1928
        return dict(zip((each[0] for each in found), map(str, years), strict=True))
    is_sure = any(each[0][0] == "'" or (named and re.match("0.", each[0])) for each in found)
    return {each[0]: str(full_year(each[1])) for each in found} if is_sure else {}


def _weeks(heading: str, texts: list[str]) -> Spellings:
    """2020-14 and 202014, by the heading or by numbers that no month has."""
    found = _matches(r"((?:19|20)\d\d)(?:[-/_]|(?=\d\d$))([0-4]?\d|5[0-3])", texts)
    numbers = {int(each[2]) for each in found if not each[0].isdigit()}
    # One such number may be a slip, or a statistical office's month 13, for the whole year.
    beyond = sum(number > 12 for number in numbers) > 1 or (13 in numbers and len(numbers) < 12)
    if beyond or calendar_word(heading) == "week":
        return {each[0]: f"{each[1]}-W{int(each[2]):02}" for each in found}
    return {}


def _compact(heading: str, texts: list[str]) -> Spellings:
    """202401, 20240131 and 20240131130500, under a heading such as Date."""
    if calendar_word(heading) == "quarter" and (found := _matches(r"(\d{4})0?([1-4])", texts)):
        return {each[0]: f"{each[1]}-Q{each[2]}" for each in found}
    day = r"(0[1-9]|[12]\d|3[01])([0-2]\d(?:[0-5]\d){1,2})?"
    found = _matches(rf"(1[89]\d\d|2[01]\d\d)(0[1-9]|1[0-2])(?:{day})?", texts)
    if not names_dates(heading) or len(found) <= 0.7 * len(_matches(r"[\d.]+", texts)):
        return {}
    return {each[0]: each.expand(r"\1-\2-\3 \4").rstrip("- ") for each in found}


def _clock(heading: str, texts: list[str]) -> Spellings:
    """0940 and 1010, under a heading such as Time."""
    found = _matches(r"([01]\d|2[0-3])([0-5]\d)", texts)
    padded = any(text.startswith("0") for text in texts)
    is_clock = padded and set(words_of(heading)) <= TIME and len(found) == len(texts)
    return {each[0]: f"{each[1]}:{each[2]}:00" for each in found} if is_clock else {}


def _serial(heading: str, texts: list[str]) -> Spellings:
    """A spreadsheet's count of days, such as 45306, under a heading such as Date."""
    found = _matches(r"[2-6]\d{4}(\.\d+)?", texts)
    if calendar_word(heading) != "date":
        return {}
    days = {each[0]: dt.timedelta(seconds=round(float(each[0]) * 86400)) for each in found}
    return {text: str(dt.datetime(1899, 12, 30) + since) for text, since in days.items()}


def _month_dot_year(heading: str, texts: list[str]) -> Spellings:
    """10.2022, under a heading such as Month."""
    if calendar_word(heading) not in ("month", "date"):
        return {}
    if len(days := _matches(r"([0-2]\d|3[01])\.(0\d|1[0-2])", texts)) == len(texts):
        return {each[0]: f"{each[1]}/{each[2]}" for each in days}  # days with no year, to refuse
    found = _matches(r"(0?[1-9]|1[0-2])\.((?:1[89]|2[01])\d\d)", texts)
    return {each[0]: f"{each[2]}-{each[1]}" for each in found}


def _year_dot_part(heading: str, texts: list[str]) -> Spellings:
    """2022.10 under a heading such as Month, or 2022.4 under Quarter."""
    found = _matches(r"((?:1[89]|2[01])\d\d)\.(0?[1-9]|1[0-2])", texts)
    word = calendar_word(heading)
    if len(found) < len(_matches(r"[\d.]+", texts)):
        return {}
    if word == "quarter":
        return {each[0]: f"{each[1]}-Q{int(each[2])}" for each in found}
    if word != "month" and not (word == "date" and any(each[2][1:] for each in found)):
        return {}
    months = [int(each[2]) for each in found]
    for i, each in enumerate(found):  # a spreadsheet turns October's .10 into .1
        if each[2] == "1" and {9, 11} & {*months[max(i - 1, 0) : i + 2]}:
            months[i] = 10
    return {each[0]: f"{each[1]}-{month}" for each, month in zip(found, months, strict=True)}


def _month_names(heading: str, texts: list[str]) -> Spellings:
    """Months with no year are numbered."""
    return {text: str(MONTHS[key]) for text in texts if (key := folded(text).rstrip(".")) in MONTHS}


def _counted(heading: str, texts: list[str]) -> Spellings:
    """The same word before each number, as in Week 1."""
    found = _matches(COUNTED, texts)
    words = {folded(each[1]) for each in found}
    one_word = len(words) == 1 and not words & MONTHS.keys()
    return {each[0]: each[2] for each in found} if one_word else {}
