"""Check what a finished fit is asked about: a new x or y, its weight or error bar, a level."""

from typing import Any

import numpy as np

from lsq._support.arithmetic import plain
from lsq._support.inputs import DataError, Kind, Values, as_floats, require_finite

_DAY = 86_400_000_000  # microseconds
_FURTHEST = 1e8  # days from 1970; microseconds can count only a little further


def _one_or_many(values: Values, name: str) -> tuple[Any, Kind]:
    single = isinstance(values, str) or not np.iterable(values)
    floats, kind = as_floats(np.reshape(values, 1) if single else values, name)
    require_finite(**{name: floats})
    return float(floats[0]) if single else floats, kind


def read_x(x: Values, fitted: Kind) -> Any:
    """One x or many as floats, if they are of the kind that was fitted."""
    values, kind = _one_or_many(x, "x")
    if kind == fitted or (fitted == "duration" and kind is None) or not np.size(values):
        return values
    example = ", such as datetime.date(2024, 1, 1)" if fitted == "date" else ""
    raise DataError(
        f"x holds {kind or 'number'}s, but the line was fitted to {fitted or 'number'}s. "
        f"Pass {fitted or 'number'}s{example}."
    )


def write_x(values: Any, fitted: Kind) -> Any:
    """Floats as the kind of x that was fitted. A date that is endlessly far away is NaT."""
    if fitted != "date":
        return plain(values)
    days = np.where(np.abs(values) < _FURTHEST, values, np.nan)
    return np.asarray(np.round(days * _DAY)).astype("datetime64[us]")[()]


def read_y(y: Values) -> Any:
    """One y or many as floats."""
    return _one_or_many(y, "y")[0]


def read_weight(weight: Values) -> Any:
    """The weight of one new point, or of each."""
    values, kind = _one_or_many(weight, "weight")
    if kind or np.min(values, initial=1) <= 0:
        raise DataError("weight must be a number more than zero. Omit it for a typical point.")
    return values


def read_sigma(sigma: Values) -> Any:
    """The error bar of one new point, or of each."""
    values, kind = _one_or_many(sigma, "sigma")
    if kind or np.min(values, initial=0) < 0:
        raise DataError("sigma must be a number, zero or more. Omit it for a typical point.")
    return values


def read_log_sigma(sigma: Values, y: Any) -> Any:
    """The error bar of ln y, if one is given for y."""
    return None if sigma is None else read_sigma(sigma) / y
