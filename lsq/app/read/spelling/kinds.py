"""What one cell looks like, before its column has settled how to read it."""

import datetime as dt
import math
import re
from functools import lru_cache

from lsq.app.read.spelling.dates import YEAR, is_period, match_date
from lsq.app.read.spelling.durations import match_duration
from lsq.app.read.spelling.numbers import match_number, split_error_bar
from lsq.app.read.spelling.typography import LONGEST, Cell, shown, tidy
from lsq.app.read.spelling.words import MONTHS, folded, narrow

MISSING = re.compile(
    r"(?i)[-−–—?.…:*_/ ]*|:\ [a-z]{1,3}|\[[a-z]\]|n\W?[ad]\.?|na[nt]|<na>|null|none|nil|missing"
    r"|unknown|pending|tb[acd]|no data|not \w+|-?inf(inity)?|k\. ?a\."
)
UNSAVED = "=…"  # how a formula is shown if its workbook stores no value for it
ERROR = re.compile(r"#(N/A|NV|[A-Z/0]+[!?]|#{2,})|Err:\d+|=…")
_BOUND = re.compile(
    r"(?i)([<>≤≥]|over|under|above|below|up to|at (least|most)|(more|less|fewer) than).*\d.*"
    r"|.*\d ?(\+|or (more|less|fewer))"
)
_RANGE = re.compile(r"[^\d]{0,3}\d[\d.,]* ?(-|to|±|\+/-) ?[^\d]?\d[^-]*")


def is_value(cell: Cell) -> bool:
    """Whether a cell is, or is written like, a number, a date or a duration."""
    return not isinstance(cell, str) or (len(cell) < LONGEST and _is_value(cell))


@lru_cache(8192)
def _is_value(text: str) -> bool:
    if not re.search(r"\d", text):
        return False
    readers = match_number, match_date, match_duration, is_period, split_error_bar
    return any(reader(text) for reader in readers)


def is_month(cell: Cell) -> bool:
    return isinstance(cell, str) and folded(cell).rstrip(".") in MONTHS


def is_gap(cell: Cell) -> bool:
    """Whether a cell is empty, or only marks a missing value."""
    return isinstance(cell, str) and bool(MISSING.fullmatch(cell) or ERROR.fullmatch(cell))


def is_name(cell: Cell) -> bool:
    """Whether a cell could head a column."""
    wordy = isinstance(cell, str) and re.match(r"(1 ?/)?\W*[^\W\d]", cell)
    return bool(wordy) and not (is_value(cell) or is_gap(cell))


def is_time(cell: Cell) -> bool:
    """Whether a cell could be a year, a date, a period such as "Week 1", or "10 min"."""
    if re.fullmatch(r"-?[\d.,]{1,6}|-?\d+\.\d+", text := shown(cell)) or not is_value(cell):
        return bool(YEAR.fullmatch(text))
    spelled = match_date(text) or is_period(text) or (match_duration(text) and text[-1] != "m")
    return bool(spelled or YEAR.fullmatch(tidy(text)))


def kind_of(cell: Cell) -> str:
    """A "number", "year", "date", "duration" or "amount of time" (45 min); or else ""."""
    if isinstance(cell, dt.datetime):
        return "amount of time" if match_duration(cell) and cell.time() != dt.time() else "date"
    number = match_number(cell)
    if not number or number.unit or number.letter or "(" in narrow(shown(cell)):
        if isinstance(cell, str) and match_date(cell):
            return "date"
        if duration := match_duration(cell):
            return "amount of time" if duration.is_number else "duration"
    return "" if not number else "year" if YEAR.fullmatch(tidy(shown(cell))) else "number"


def why_unread(text: str, kind: str) -> str:
    """What to say of a cell that gave no value in a column of this kind, after the word "is"."""
    plain = tidy(text)
    if not text:
        return "empty"
    if text == UNSAVED:
        return "a formula with no stored value"
    if ERROR.fullmatch(plain):
        return "a spreadsheet error"
    if MISSING.fullmatch(plain) and len(text) < LONGEST:
        return "missing"
    if _BOUND.fullmatch(plain):
        return "a bound"
    if kind != "number":
        return "not a time" if kind == "duration" else "not a whole, valid date"
    if _RANGE.fullmatch(plain):
        return "a range"
    if (number := match_number(text)) and math.isinf(number.point):
        return "too large"
    return "not written like the other numbers" if number else "not a number"
