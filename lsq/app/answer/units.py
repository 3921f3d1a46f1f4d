"""The reader's own names and units, and numbers written with them."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lsq.app.digits import WORDS, Shown, as_read, clock, date_estimate, estimate, figures, in_full
from lsq.app.read import Columns
from lsq.app.read.spelling.words import short_unit
from lsq.intervals import Estimate

# A unit for dates and durations, its length in days, and the least span that is told in it.
_SPANS = (
    ("year", 365.25, 730),
    ("day", 1, 3),
    ("hour", 1 / 24, 3 / 24),
    ("minute", 1 / 1440, 3 / 1440),
    ("second", 1 / 86400, 0),
)
_NUMBERED = "year", "quarter", "month", "week", "day"  # "in week 3", but "at 3 seconds"


class Unit(NamedTuple):
    """The unit in which a stretch of x is told."""

    one: str
    many: str
    size: float = 1  # in the fit's own unit of x
    article: str = "per"

    @property
    def each(self) -> str:
        """Such as "a year" or "per kg"."""
        return f"{self.article} {self.one}"

    def times(self, number: str, one: str = "") -> str:
        """Such as "3 years". Just one is "year", after whatever `one` holds."""
        return one + self.one if number == "1" else f"{number} {self.many}"


def _time(word: str, size: float = 1) -> Unit:
    return Unit(word, f"{word}s", size, "an" if word == "hour" else "a")


def unit_of_x(points: Columns, longest: float = math.inf) -> Unit:
    """The unit of the cells or the heading; for dates, one that suits their span or `longest`."""
    if points.x_kind == "number":
        if points.time_unit:
            return _time(points.time_unit)
        if unit := short_unit(points.x_unit):
            return Unit(unit, unit)
        if points.x_quantity == "row":
            return Unit("row", "rows")
        return Unit(f"unit of {points.x_quantity}", f"units of {points.x_quantity}")
    span = np.ptp(points.x) if len(points.x) else np.timedelta64(0)
    days = span / np.timedelta64(1, "D") if isinstance(span, np.timedelta64) else span
    is_date = points.x_kind == "date"
    if is_date and days < 3 and _are_whole(points.x, "D"):
        days = 3  # three days' readings say nothing of hours
    days = min(days, longest)
    if is_date and 59 <= days < 730 and _are_whole(points.x, "M"):
        are_quarters = longest >= 730 and _are_whole(points.x, "3M")
        return _time("year", 365.25) if are_quarters else _time("month", 365.25 / 12)
    return next(_time(word, size) for word, size, least in _SPANS if days >= least)


def _are_whole(dates: Any, step: str) -> bool:
    """Whether each date begins a day, a month or a quarter."""
    return bool((dates == dates.astype(f"datetime64[{step}]")).all())


def is_calendar(points: Columns) -> bool:
    """Whether x holds dates or calendar years, which count from no true zero."""
    years = points.x_is_time and points.time_unit == "year"
    return points.x_kind == "date" or bool(years and points.x.min(initial=np.inf) >= 1000)


def subject_of(points: Columns) -> str:
    """The name of y, and of the rows that were chosen: "Population for India"."""
    chosen, last = list[str](), None
    for column, sign, value in points.chosen:
        is_group = (column, sign) == (points.by_name, "=")  # it is named where it is told of
        if not is_group and value.lower() != points.y_quantity.lower():
            is_plain = sign == "=" and (_is_name(value) or last == (column, sign))
            chosen.append(value if is_plain else f"{column} {sign} {value}")
            last = column, sign
    chosen[:-1] = [", ".join(chosen[:-1])] if chosen[1:] else []
    return f"{points.y_quantity} for {' and '.join(chosen)}" if chosen else points.y_quantity


def _is_name(value: str) -> bool:
    """Whether a cell says what it is without its heading, as India does and Yes does not."""
    vague = "true false yes none low medium high other all off"
    return len(value) > 2 and value[0].isalpha() and value.lower() not in vague.split()


def with_unit(number: str, unit: str) -> str:
    """Such as "5 kg", "5%", "-$5" or "$5m"."""
    number = in_digits(number, unit)
    if money := re.fullmatch(r"([$£€¥₹]) ?(k|m|M|bn|)", unit):
        return re.sub(r"^[-+]?", lambda sign: sign[0] + money[1], number) + money[2]
    unit = re.sub(r"(?<=llion)s\b|(?<=thousand)s\b", "", short_unit(unit))
    return number + unit if unit in ("%", "°") else f"{number} {unit}".rstrip()


def in_digits(text: str, unit: str) -> str:
    """Under a unit that has a scale of its own, "1.3 million" would be taken for that scale."""
    if not re.search(r"llion|thousand|[$£€¥₹] ?(k|m|M|bn)$", unit):
        return text
    sizes = {word: 10**power for power, word in WORDS.items()}
    return re.sub(r"([\d.]+) (\w+llion)", lambda n: f"{float(n[1]) * sizes[n[2]]:,.0f}", text)


@np.errstate(over="ignore")
def growth_of(rate: float, low: float = math.nan, high: float = math.nan) -> Shown:
    """Slopes of ln y as "+40%", or past +150% as "3.7 times".

    A fall of over 99%, or a rise of ten thousand times, tells nobody anything, and is "".
    """
    factors = np.exp([rate, low, high])
    if not 0.01 < factors[0] < 10_000:
        return Shown("", "", "")
    if factors[0] > 2.5:
        shown = estimate(*factors.tolist())
        return shown._replace(value=f"{shown.value} times")
    numbers = (100 * np.expm1([rate, low, high])).tolist()
    # Near -100% it takes more figures to say what is left.
    texts: Sequence[str] = [figures(each, 2 if -90 < each < 99 else 3) for each in numbers]
    too_few = len(set(texts)) < 3 and high - low > 1e-9 * abs(rate)
    if too_few or -0.1 < low < 0 < high < 0.1:  # then the interval sets the digits
        texts = estimate(*numbers)
    return Shown(*(t and f"{'+' * (n > 0)}{t}%" for n, t in zip(numbers, texts, strict=True)))


class Place(NamedTuple):
    """A value of x in a sentence: "in" "2019", "on" "day 3", "at" "5 kg"."""

    word: str
    x: str

    def __str__(self) -> str:
        return f"{self.word} {self.x}"


def _placed(number: str, points: Columns, unit: Unit) -> Place:
    if is_calendar(points):
        return Place("in" if len(number) < 10 else "on" if len(number) == 10 else "at", number)
    if points.x_kind == "duration":
        return Place("at", number)
    if points.x_name.lower() == unit.one and unit.one in _NUMBERED:
        return Place("on" if unit.one == "day" else "in", f"{unit.one} {number}")
    if points.time_unit:
        return Place("at", unit.times(number, one="1 "))
    if short_unit(points.x_unit):
        return Place("at", with_unit(number, points.x_unit))
    return Place("at", f"{points.x_quantity} = {number}")


def given_x(x: Any, points: Columns, unit: Unit) -> Place:
    """An x from the file or the question."""
    if points.x_kind == "date":
        return _placed(in_full(x), points, unit)
    if points.x_kind == "duration":
        return _placed(clock(x), points, unit)
    may_be_a_year = 1000 <= abs(x) < 10_000
    return _placed(f"{x:.7g}" if may_be_a_year else as_read(x), points, unit)


def span_of(first: Any, last: Any, points: Columns, unit: Unit) -> str:
    """Two such x, as "0 to 2 seconds"."""
    start, stop = (given_x(x, points, unit).x for x in (first, last))
    return f"{start.removesuffix(f' {unit.many}').removesuffix(f' {unit.one}')} to {stop}"


def option_x(x: Any, points: Columns) -> str:
    """An x as it would be typed after --from."""
    text = clock(x) if points.x_kind == "duration" else in_full(x)
    return text + "0" if re.fullmatch(r"-?[1-9]\d*\.\d{3}", text) else text  # 1.125 may be 1125


def point_as_read(points: Columns, i: int, unit: Unit) -> str:
    """Such as "2,050 in 2019"."""
    return f"{with_unit(as_read(points.y[i]), points.y_unit)} {given_x(points.x[i], points, unit)}"


def name_of_point(points: Columns, i: int, unit: Unit) -> str:
    """A point, by its line in the file."""
    where = filter(None, [points.label(i), point_as_read(points, i, unit)])
    return f"line {points.lines[i]} ({': '.join(where)})"


def found_x(x: Estimate, points: Columns, unit: Unit) -> tuple[Place, str]:
    """An estimated x, and its interval: "" if it has none, or no end on either side."""
    if points.x_kind == "date":
        value, low, high = date_estimate(*x)
    elif points.x_kind == "duration":
        step = 60 if (x.high - x.low) * 1440 > 5 else 1 if (x.high - x.low) * 86400 > 5 else 0.001
        value, low, high = (clock(each, step) for each in x)
    else:
        value, low, high = estimate(*x, years=is_calendar(points))
    less, more = ("earlier", "later") if points.x_is_time else ("less", "more")
    ends = {
        (True, True): f"{low} to {high}",
        (True, False): f"{low} or {more}, with no upper end",
        (False, True): f"{high} or {less}, with no lower end",
        (False, False): "",
    }
    return _placed(value, points, unit), ends[math.isfinite(x.low), math.isfinite(x.high)]
