"""Hand long runs of clean lines to NumPy, which reads them many times faster."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

_AS_COMMAS = bytes.maketrans(b"\n\t;| ", b",,,,,")


def clean_columns(text: str, sample: list[list[str]], delimiter: str) -> list[Any] | None:
    """The columns of some lines that begin with the `sample`, or None if any is not like it."""
    types = [_plain_type(cells, delimiter) for cells in zip(*sample, strict=False)]
    if set(types) <= {"O"} or (delimiter == "  " and any(" " in "".join(row) for row in sample)):
        return None
    with suppress(ValueError):
        is_short = max(len(cell) for row in sample for cell in row) < 17
        if is_short and {*types} <= {"i8", "f8"} and (columns := _decimals(text, delimiter, types)):
            return columns
    try:
        form = [(str(j), each) for j, each in enumerate(types)]
        mark, lines = None if delimiter[0] == " " else delimiter, text.split("\n")
        table = np.loadtxt(lines, form, delimiter=mark, comments=None, quotechar='"', ndmin=1)
        return [_as_cells(table[name]) for name, _ in form] if len(table) == len(lines) else None
    except ValueError:
        return None


def _decimals(text: str, delimiter: str, types: list[str]) -> list[Any] | None:
    """Read 12.34 as 1234 / 100: as exact for 15 digits, and four times as fast."""
    raw, row_ends = f"{text}\n".encode(), f"{delimiter * (len(types) - 1)}\n".encode()
    characters = np.frombuffer(raw, np.uint8)
    marks = np.flatnonzero((characters - ord("0") > 9) & (characters != ord("-")))
    signs = characters[marks]
    ends, points = signs.tobytes().translate(None, b"."), np.flatnonzero(signs == ord("."))
    if ends != row_ends * (len(ends) // len(row_ends)) or (np.diff(points) == 1).any():
        return None
    places = np.zeros(len(ends), int)
    places[points - np.arange(len(points))] = np.diff(marks)[points] - 1
    digits = raw.translate(_AS_COMMAS, b".")
    if b"-" in raw and (b"-," in digits or b".-" in raw):  # NumPy would read a lone - as 0
        return None
    whole = np.fromstring(digits, np.int64, sep=",").reshape(-1, len(types))
    powers = places.reshape(whole.shape)
    if powers.max() > 15 or max(whole.max(), -int(whole.min())) > 1e15:
        return None
    if powers[:, np.array(types) == "i8"].any():  # a 1.200 among whole numbers has two readings
        return None
    return list((whole / (10.0 ** np.arange(16))[powers]).T)


def _plain_type(cells: tuple[str, ...], delimiter: str) -> str:
    """How NumPy may read cells like these: as text, unless they have only one reading."""

    def all_like(pattern: str) -> bool:
        return all(re.fullmatch(pattern, cell) for cell in cells)

    if all_like(r"-?(0|[1-9][0-9]{0,14})"):
        return "i8"  # so that a 1.200 among them is refused
    if all_like(r"[-+]?(?!0\d)([0-9]{1,15}|[0-9]*\.[0-9]+)([eE][-+]?[0-9]+)?"):
        grouped = all_like(r"-?[0-9]{1,3}|-?[1-9][0-9]{0,2}\.[0-9]{3}")
        return "O" if grouped and (delimiter == ";" or not all_like(r".*\..*")) else "f8"
    return "S30" if all_like(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?Z?)?") else "O"


def _as_cells(column: Any) -> Any:
    if column.dtype.kind == "f" and np.isinf(column).any():
        raise ValueError("only its text can say whether a cell is too large or is missing")
    if column.dtype.kind != "S":
        return column.astype(object if column.dtype.kind == "O" else float)
    column = np.strings.strip(column, b" Z")
    lengths, zoned = np.strings.str_len(column), np.strings.rfind(column, b"-") != 7
    if lengths.min() < 10 or zoned.any() or (np.strings.find(column, b"+") >= 0).any():
        raise ValueError("NumPy would take a year for a day, or warn of a time zone")
    return column.astype("datetime64[us]")
