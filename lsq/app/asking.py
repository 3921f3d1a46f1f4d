"""An error that a choice would settle: the command names its flags, and a page offers buttons."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from lsq._support.inputs import DataError

_FLAG = r'"[^"]*"|--(\w+)(?: ("[^"]*"|\d[\d,:-]*\b|[.,](?!\S)|(?:[dmy]{3}|hm|ms|row|cp\d+)\b))?'


class Choice(NamedTuple):
    """One way to settle a doubt."""

    label: str  # in plain words, such as "Day first"
    options: dict[str, Any]  # keywords of the question, such as {"dates": "dmy"}


class NeedsChoice(DataError):
    """The data can be taken in more than one way. Only `advice` names a flag."""

    def __init__(self, problem: str, advice: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(problem, advice, choices)
        self.problem, self.advice, self.choices = problem, advice, tuple(choices)

    def __str__(self) -> str:
        return f"{self.problem} {self.advice}"


def prefixed(prefix: str, error: DataError) -> DataError:
    """The same error, with any choices, after some words that say where it arose."""
    if isinstance(error, NeedsChoice):
        return NeedsChoice(prefix + error.problem, error.advice, error.choices)
    return DataError(f"{prefix}{error}")


def handle_of(row: Any, lines: Any, places: Any) -> str:
    """What `drop` and `keep` call a row: "6", or "6:3" for the third on line 6."""
    return f"{lines[row]}" if places is None else f"{lines[row]}:{places[row]}"


def ask_about_lines(problem: str, handles: Sequence[str], *, can_keep: bool = True) -> NeedsChoice:
    """A doubt that is settled by dropping some rows, or by keeping them."""
    pieces = []
    for _, run in groupby(enumerate(handles), lambda h: h if ":" in h[1] else int(h[1]) - h[0]):
        first, *rest = (handle for _, handle in run)
        pieces.append(f"{first}-{rest[-1]}" if rest else first)
    lines, told = ",".join(pieces), ",".join(pieces[:12]) + " and so on" * bool(pieces[12:])
    rows, it = (f"these {len(handles):,} rows", "them") if handles[1:] else (f"line {lines}", "it")
    choices = [Choice(f"Leave out {rows}", {"drop": lines})]
    if not can_keep:
        return NeedsChoice(problem, f"To leave {it} out, add --drop {told}.", choices)
    advice = f"Leave {it} out with --drop {told}, or fit {it} as written with --keep {told}."
    return NeedsChoice(problem, advice, [*choices, Choice(f"Keep {rows}", {"keep": lines})])


def in_keywords(advice: str) -> str:
    """The same advice for a caller in Python: dates="dmy" for --dates dmy."""

    def keyword(found: re.Match[str]) -> str:
        flag, value = found.groups()
        if flag is None:  # a name in quotation marks is the user's own text
            return found[0]
        if value and value[0] != '"' and flag != "table":
            value = f'"{value}"'
        return f"{flag}={value or ('True' if flag == 'pool' else '...')}"

    return re.sub(_FLAG, keyword, advice)
