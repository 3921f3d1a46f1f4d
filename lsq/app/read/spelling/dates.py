"""Dates and times in their usual spellings, as microseconds since 1970 in UTC."""

import datetime as dt
import math
import re
from functools import cache
from typing import TypeAlias

from lsq.app.read.spelling.typography import Cell, shown, tidy
from lsq.app.read.spelling.words import MONTHS, TIME_UNITS, folded, narrow

Fields: TypeAlias = dict[str, str]

DAY = 864e8
YEAR = re.compile(r"(?:~|c\.|ca\.|circa)? ?((?:1[5-9]|2[01])\d\d)(?: ?[AEFPRefpr]|\^\d| \d\))?")
_FISCAL = r"(?i)(?:[FCA]Y ?'?|[XYF](?=\d{4}$)|YR)?(\d{4}|\d\d)(?: ?[-/] ?(\d{4}|\d\d))?[AEFP]?"
COUNTED = r"([^\W\d_]+)\.? ?[#_]?(\d+)"
_EPOCH = dt.datetime(1970, 1, 1)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_PARTS = {
    "YEAR": r"(?P<year>\d{4})",
    "YY": r"'?(?P<year>\d{4}|\d\d)",
    "MONTH": r"(?P<month>\d\d?)",
    "NAME": r"(?P<name>[a-z]{3,10})\.?",
    "DAY": r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?",
    "PART": r"(?:(?:[qtk]|qtr\ ?|quarter\ )(?P<quarter>\d)|[hs](?P<half>\d))",
    "~": r"(?:\ of\ |\ de\ |[-/.,\ ]\ ?)",
}
_SPELLINGS = [
    r"YEAR [-/.年년\ ]\ ? MONTH [-/.月월\ ]\ ? DAY [日일.]?",
    r"(?P<first>\d\d?) [-/.]\ ? (?P<second>\d\d?) [-/.]\ ? YY",
    r"DAY ~? NAME ~? YY",
    r"NAME ~ DAY ~ YY",
    r"YEAR ~? NAME (?:~ DAY)?",
    r"NAME (?: ~? (?=\d{4}) | \ ?(?=') | (?P<or_day>[-/]) ) YY",
    r"YEAR (?:[-/年]|[-\ ]?m) MONTH 月?",
    r"MONTH [-/] YEAR",
    r"YEAR -d (?P<ordinal>\d{1,3})",
    r"(?:fy\ ?)? YEAR [-/:\ ]? PART",
    r"PART [-/\ ]? (?:fy\ ?)? YY",
    r"(?P<quarter>\d) (?:q|t|(?:st|nd|rd|th|\.)\ quart[ae][rl]) [-\ ]? YY",
    r"YEAR [-\ ]? (?:w|week\ ) (?P<week>\d\d?) (?: -? (?P<weekday>\d) )?",
    r"(?:w|week\ |kw\ ?) (?P<week>\d\d?) ~ YEAR",
    r"YEAR (?P<month>\d\d) (?P<day>\d\d) (?=[t_\ ]\d)",
]
_CLOCK = rf"""(?x) (?: (?<=\d)[t_] | ,?\ (?:at\ )? )
    (?P<hour>\d\d?) (?: (?P<colon>:?) (?P<minute>\d\d)
        (?: (?P=colon) (?P<seconds>\d\d (?: [.,] \d{{1,9}} )? ) )? )?
    (?: \ ? (?P<noon>[ap]) \.?m\.? )? \ ? (?P<zone> {"|".join(_ZONES)} )?
    (?: \ ? (?P<sign>[-+]) (?P<hours>\d\d?) (?: :? (?P<minutes>\d\d) )? )?
"""
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_LAST = re.compile(r"([a-z]+ \d+) (\d\d:.*) (\d{4})")  # Jan 31 13:05:00 2024
_LENGTHS = {"month": 1, "name": 1, "quarter": 3, "half": 6}  # in months
_NONE = math.nan, math.nan


@cache
def _spellings() -> list[re.Pattern[str]]:
    parts = re.compile("|".join(_PARTS))
    return [re.compile(parts.sub(lambda part: _PARTS[part[0]], s), re.X) for s in _SPELLINGS]


def match_date(text: str) -> Fields | None:
    """The parts of a date and of its time, if the whole text is one."""
    text = narrow(text)
    if "(" in text and (fields := match_date(re.sub(" ?[(]", " ", text).replace(")", ""))):
        return fields  # 2019 (Q3) holds no remark
    text = _WEEKDAY.sub("", folded(tidy(text)))
    if parts := _YEAR_LAST.fullmatch(text):
        text = f"{parts[1]} {parts[3]} {parts[2]}"
    for spelling in _spellings():
        if not (date := spelling.match(text)):
            continue
        fields = {key: part for key, part in date.groupdict().items() if part}
        if fields.get("name", "may") not in MONTHS:
            continue
        if date.end() == len(text):
            return fields
        clock = re.compile(_CLOCK).fullmatch(text, date.end())
        if clock and fields.keys() & {"day", "first"} and (clock["minute"] or clock["noon"]):
            return fields | {key: part for key, part in clock.groupdict().items() if part}
    return None


def period(fields: Fields | None, order: str) -> tuple[float, float]:
    """Where a date's year, quarter, month, week or day begins and ends, or NaN if it is none."""
    if not fields:
        return _NONE
    if "first" in fields:
        names = [{"d": "day", "m": "month", "y": "year"}[letter] for letter in order]
        parts = fields["first"], fields["second"], fields["year"]
        fields = fields | dict(zip(names, parts, strict=True))
    year = full_year(fields["year"])
    try:
        if "week" in fields:
            day = dt.date.fromisocalendar(year, int(fields["week"]), int(fields.get("weekday", 1)))
            return (start := _first_moment(day)), start + DAY * (1 if "weekday" in fields else 7)
        if "ordinal" in fields:
            start = _first_moment(dt.date(year, 1, 1)) + (int(fields["ordinal"]) - 1) * DAY
            return (start, start + DAY) if 0 < int(fields["ordinal"]) < 367 else _NONE
        month = int(fields.get("month", MONTHS.get(fields.get("name", ""), 1)))
        if "day" in fields:
            start = _first_moment(dt.date(year, month, int(fields["day"])))
            return (start + _clock(fields),) * 2 if "hour" in fields else (start, start + DAY)
        months = next((count for part, count in _LENGTHS.items() if part in fields), 12)
        month += (int(fields.get("quarter", fields.get("half", 1))) - 1) * months
        day, (years, after) = dt.date(year, month, 1), divmod(month + months - 1, 12)
        return _first_moment(day), _first_moment(dt.date(year + years, after + 1, 1))
    except ValueError:
        return _NONE


def _first_moment(day: dt.date) -> float:
    return (day.toordinal() - _EPOCH.toordinal()) * DAY if day.year >= 1000 else math.nan


def _clock(fields: Fields) -> float:
    hour, minute = int(fields["hour"]), int(fields.get("minute", 0))
    seconds = float(fields.get("seconds", "0").replace(",", "."))
    if hour > (12 if "noon" in fields else 24) or minute > 59 or seconds >= 61:
        return math.nan
    if "noon" in fields:
        hour = hour % 12 + 12 * (fields["noon"] == "p")
    sign = -1 if fields.get("sign") == "-" else 1
    hour -= _ZONES[fields.get("zone", "z")] + sign * int(fields.get("hours", 0))
    minute -= sign * int(fields.get("minutes", 0))
    return (hour * 60 + minute) * 6e7 + round(seconds * 1e6)


def unspelled_period(cell: Cell) -> tuple[float, float]:
    """The period of a stored date, or of a bare year."""
    if isinstance(cell, dt.datetime):
        return ((cell - _EPOCH) / dt.timedelta(microseconds=1),) * 2
    year = YEAR.fullmatch(tidy(shown(cell)))
    return period(year and {"year": year[1]}, "")


def is_period(text: str) -> bool:
    """Whether a cell is like FY2019, 2018/2019 or Week 1."""
    counted = re.fullmatch(COUNTED, text := tidy(text))
    return bool(fiscal_year(text) or (counted and folded(counted[1]) in TIME_UNITS))


def full_year(year: str) -> int:
    return int(year) + (0 if len(year) == 4 else 2000 if int(year) < 50 else 1900)


def fiscal_year(text: str) -> str | None:
    parts = re.fullmatch(_FISCAL, text)
    if not parts or not 1500 <= (year := full_year(parts[1])) < 2200:
        return None
    follows = parts[2] and parts[2] == str(year + 1)[-len(parts[2]) :]
    return str(year) if follows or (text[0].isalpha() and not parts[2]) else None
