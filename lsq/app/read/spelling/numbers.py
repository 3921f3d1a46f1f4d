"""Numbers as people write them: grouped digits, either decimal mark, sizes, currencies, units."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lsq.app.read.spelling.typography import LONGEST, Cell, tidy
from lsq.app.read.spelling.words import MONTHS, folded, narrow

SIZES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "mio": 6, "mn": 6, "mln": 6}
SIZES |= {"crore": 7, "billion": 9, "bn": 9, "bln": 9, "mrd": 9, "trillion": 12, "tn": 12}
SIZES |= {"milliard": 9, "millionen": 6, "milliarden": 9, "tsd": 3, "万": 4, "億": 8, "亿": 8}
LETTERS = {"k": 3, "m": 6, "b": 9, "g": 9, "t": 12}
_CODES = "USD|EUR|GBP|JPY|CNY|RMB|INR|CHF|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|KRW"
MONEY = rf"(?:[A-Z]{{0,3}}[$¢£¤¥₠-₿฿]|{_CODES}|Rs\.?|kr\.?|Fr\.|zł|Kč)"
_UNIT = r"(?: [^\W0-9_] | [%‰°$¢£¤¥₠-₿] )++ \.? (?: \^-?\d | (?<=[mstn])\d )?"
_NUMBER = rf"""(?x)
    (?i: [~≈∼] | about | approx(?:\.|imately)? | around | roughly | circa | ca?\. | est\.? )? \ ?
    (?P<sign>[-+]?) \ ? (?P<currency> {MONEY} | %(?=\d) )? \ ? (?P<late_sign>[-+]?)
    (?: (?P<digits> [.,]? \d++ (?: [.,'_\ ] \d++ )*+ \.? )
        (?: [eE] (?P<exponent> [-+]? \d{{1,3}} ) | \ ? [x×*·⋅] \ ? (?=10\^) )? )??
    (?: (?<!\d) 10 \^ (?P<power> [-+]? \d{{1,3}} ) )?
    (?P<gap>\ ?)
    (?: (?P<word> (?i: {"|".join(SIZES)} ) ) s? \b \.?
      | (?P<letter>[kKmMbBGT]) (?=$|\ |{MONEY}) )?
    \ ? (?P<unit> (?![Oo]+\b) /? {_UNIT} (?: [/·\ ] {_UNIT} ){{0,3}} )?
"""
_NO_UNITS = MONTHS.keys() - {"ago", "des", "gen", "lug", "mag", "out", "set"}  # as in 5 mag
_BARE = re.compile(r"-?[0-9.,]+")
_PLAIN = re.compile(r"-?(?:[0-9]+|(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]*\.[0-9]+)")
_INDIAN = r"[1-9]\d?(?:,\d\d)+,\d{3}"
_DIGITS = [  # ungrouped or in threes, with a decimal point and with a decimal comma
    re.compile(rf"(\d*|{_INDIAN}|[1-9]\d?\d?([,'_ ])\d\d\d(?:\2\d\d\d)*)(?:\.((?:\d\d\d )*\d*))?"),
    re.compile(r"(\d*|[1-9]\d?\d?([.'_ ])\d\d\d(?:\2\d\d\d)*)(?:,((?:\d\d\d )*\d+))?"),
]
_UNGROUP = str.maketrans("", "", ".,'_ ")


class Numeral(NamedTuple):
    """One cell: its value under each decimal mark, or NaN, and what is written round it."""

    point: float
    comma: float
    unit: str = ""
    letter: str = ""  # a size or a unit, as its column shows
    gap: str = ""
    has_size: bool = False


@lru_cache(8192)  # several stages ask about the same cells
def match_number(cell: Cell) -> Numeral | None:
    """Read a cell whole, or not at all."""
    if not isinstance(cell, str):
        return Numeral(cell, cell) if isinstance(cell, float) else None
    if _PLAIN.fullmatch(cell):
        return Numeral(value := float(cell), math.nan if "." in cell else value)
    if _BARE.fullmatch(text := tidy(cell)):
        return _number("-" * (text[0] == "-"), text.lstrip("-"), 0)
    parts = re.fullmatch(_NUMBER, text)
    if not parts or not (parts["digits"] or parts["power"]):
        return None
    if (parts["sign"] and parts["late_sign"]) or (parts["exponent"] and parts["power"]):
        return None
    power = int(parts["exponent"] or parts["power"] or 0)
    power += SIZES.get((parts["word"] or "").lower(), 0)
    words = re.split("[ .]", folded(parts["unit"]).lstrip("/")) if parts["unit"] else []
    if not _NO_UNITS.isdisjoint(words) or text.startswith("1/"):
        return None  # 10 Mar is a day with no year, and 1/T a heading
    unit = " ".join(filter(None, (parts["currency"], parts["unit"])))
    unit = re.sub(r"\^|\.$|(?<=[a-z]{2})s$", "", unit)  # 1 day, 2 days
    around = unit, parts["letter"] or "", parts["gap"], bool(parts["word"])
    number = _number(parts["sign"] or parts["late_sign"], parts["digits"] or "1", power)
    return number and Numeral(number.point, number.comma, *around)


def _number(sign: str, digits: str, power: int) -> Numeral | None:
    values = []
    for pattern in _DIGITS:
        if (parts := pattern.fullmatch(digits)) and (parts[1] or parts[3]):
            whole, fraction = parts[1].translate(_UNGROUP), (parts[3] or "").replace(" ", "")
            values.append(float(f"{sign}{whole}.{fraction}e{power}"))
        else:
            values.append(math.nan)
    return None if all(map(math.isnan, values)) else Numeral(values[0], values[1])


def split_error_bar(cell: Cell) -> tuple[str, str] | None:
    """The value and the error of a cell such as "0.125 ± 0.003", each with its unit."""
    if not isinstance(cell, str) or len(cell) > LONGEST:
        return None
    if len(parts := re.split(r"±|\+/?[-−]", narrow(cell))) != 2:
        return None
    value, error = parts[0].strip(), parts[1].strip()
    if value.startswith("(") and ")" in error:  # (1.2 ± 0.1) × 10^3 m
        error, _, shared = error.partition(")")
        value, error = value[1:].strip() + shared, error.strip() + shared
    elif value[-1:].isdigit() and not error.endswith("%") and "^" not in value:
        value += re.sub(r"^[\d.,]*([eE][-+]?\d+)?", "", error)
    return (value, error) if match_number(value) and match_number(error) else None


def scaled(value: float, power: int) -> float:
    """value × 10^power, without the rounding error of a product."""
    return float(Decimal(repr(value)).scaleb(power))
