"""Turn anything array-like into checked float64 arrays."""

import datetime as dt
import sys
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Values: TypeAlias = Any  # a list, array or Series of numbers or dates; checked when it is used
Kind: TypeAlias = Literal["date", "duration"] | None  # what x held before it became days, if it did

_FLOAT = np.dtype(np.float64)
_EPOCH = dt.datetime(1970, 1, 1)
_DAY = dt.timedelta(days=1)
_NEARER = {"Y": "D", "M": "D", "generic": "D", "ps": "ns", "fs": "ns", "as": "ns"}
_KINDS: dict[str, Kind] = {"date": "date", "date with a time zone": "date", "duration": "duration"}


class DataError(ValueError):
    """The data cannot be fitted. The message says what is wrong, where, and what to do."""

    __module__ = "lsq"  # the name that a traceback shows


def as_floats(values: Values, name: str) -> tuple[Floats, Kind]:
    """The values as floats, and their kind if they were times. Missing values become NaN."""
    if type(values) is np.ndarray and values.dtype is _FLOAT and values.ndim == 1:
        return values, None
    try:
        array = _as_array(values)
    except ValueError:
        raise DataError(f"{name} holds lists of unequal length. Pass one flat list.") from None
    if array.ndim != 1:
        found = f"has shape {array.shape}" if array.ndim else f"is a {type(values).__name__}"
        raise DataError(f"{name} {found}. Pass one list, flat array or column of values.")
    kind = array.dtype.kind
    if kind in "mM":
        return _days(array), "date" if kind == "M" else "duration"
    if kind in "fiub":
        floats, unit = array.astype(_FLOAT, copy=False), None
    else:
        floats, unit = _from_objects(np.asarray(values if kind in "US" else array, object), name)
    huge = kind != "f" and len(floats) and abs(floats[0]) >= 2**53
    if huge and np.ptp(floats) < abs(floats[0]) * 1e-8 and floats.tolist() != array.tolist():
        raise DataError(
            f"{name} holds numbers too long for a float to tell apart well. "
            f"Subtract {name}[0] from them all first."
        )
    return floats, unit


def _as_array(values: Values) -> NDArray[Any]:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(values, pandas.Series | pandas.Index):
        if isinstance(values.dtype, np.dtype):
            return np.asarray(values.values)  # far quicker than asking the Series itself
        zoned = isinstance(values.dtype, pandas.DatetimeTZDtype)
        return np.asarray(values, "M8[us]" if zoned else None)  # which converts to UTC
    if isinstance(values, np.ndarray) and np.ma.is_masked(values):
        return np.array(values.tolist(), object)  # masked entries become None
    if hasattr(values, "to_pylist") and getattr(values, "null_count", None):
        return np.array(values.to_pylist(), object)  # NumPy may fill an Arrow gap with any value
    return np.asarray(values)


def _days(times: Any) -> Any:
    # NumPy cannot divide the coarsest or the finest units by a day.
    if unit := _NEARER.get(np.datetime_data(times.dtype)[0]):
        times = times.astype(f"{times.dtype.kind}8[{unit}]")
    if times.dtype.kind == "M":
        times = times - np.datetime64(0, "D")
    return times / np.timedelta64(1, "D")


def _from_objects(values: NDArray[Any], name: str) -> tuple[Floats, Kind]:
    floats, column_kind = [], None
    for i, value in enumerate(values):
        try:
            number, kind = _read_object(value)
        except (TypeError, ValueError, OverflowError):
            raise DataError(
                f"{name}[{i}] is {value!r:.60}, which is not a date or a real number that fits a "
                "float. Convert it first; lsq.read_columns reads numbers and dates from text."
            ) from None
        if number == number and kind != (column_kind := column_kind or kind):
            raise DataError(f"{name}[{i}] is a {kind} after a {column_kind}. Use one kind.")
        floats.append(number)
    return np.array(floats, dtype=_FLOAT), _KINDS.get(column_kind or "number")


def _read_object(value: Any) -> tuple[float, str]:
    if isinstance(value, dt.datetime):
        if value != value:
            return np.nan, "missing"
        if value.utcoffset() is None:
            return (value - _EPOCH) / _DAY, "date"
        return (value - _EPOCH.replace(tzinfo=dt.UTC)) / _DAY, "date with a time zone"
    if isinstance(value, dt.date):
        return value.toordinal() - _EPOCH.toordinal(), "date"
    if isinstance(value, dt.timedelta):
        return value / _DAY, "duration"
    if isinstance(value, np.datetime64 | np.timedelta64):
        return _days(value), "date" if value.dtype.kind == "M" else "duration"
    if isinstance(value, float | int | Real | Decimal | np.bool_):
        return float(value), "number"
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and value is pandas.NA):
        return np.nan, "missing"
    if pandas and isinstance(value, pandas.Period):
        return _read_object(value.start_time)
    raise TypeError


def not_finite(name: str, position: int, value: float) -> str:
    """What to tell the user about a missing or infinite value."""
    if np.isnan(value):
        return (
            f"{name}[{position}] is missing (NaN, None or masked). Fill it in, or leave that row "
            "out: in pandas, dropna() does so."
        )
    return f"{name}[{position}] is infinite. Mend it, or leave that row out."


def require_finite(**columns: Floats | None) -> None:
    """Name the first missing or infinite value, if there is one."""
    for name, values in columns.items():
        if (
            values is not None
            and not np.isfinite([values.min(initial=0), values.max(initial=0)]).all()
        ):
            i = int(np.isfinite(values).argmin())
            raise DataError(not_finite(name, i, values[i]))


def require_paired(x: Values, other: Values, name: str) -> None:
    """Refuse a column whose rows do not line up with those of x."""
    if len(x) != len(other):
        raise DataError(
            f"x has {len(x)} values but {name} has {len(other)}. Give them the same length."
        )


def require_same_index(**columns: Values) -> None:
    """Refuse Series whose labels disagree: pairing them by position would be a guess."""
    if pandas := sys.modules.get("pandas"):
        labelled = [(k, v.index) for k, v in columns.items() if isinstance(v, pandas.Series)]
        for name, index in labelled[1:]:
            if not index.equals(labelled[0][1]):
                raise DataError(
                    f"{labelled[0][0]} and {name} have different indexes. Put them in one "
                    "DataFrame to pair them by label, or use .to_numpy() to pair by position."
                )


class Points(NamedTuple):
    """Columns of floats that pair up. The sums reveal a NaN more cheaply than a scan would."""

    x: Floats
    y: Floats
    weights: Floats | None = None
    x_kind: Kind = None
    known_sigma: bool = False  # whether the weights are 1/σ², from error bars

    def take(self, rows: Any) -> "Points":
        """Some of the points."""
        x, y, w, x_kind, known_sigma = self
        return Points(x[rows], y[rows], w if w is None else w[rows], x_kind, known_sigma)

    def copy(self, first: int | None = None) -> "Points":
        """The first points or all, in arrays that no caller can change."""
        x, y, w, x_kind, known_sigma = self
        w = w if w is None else w[:first].copy()
        return Points(x[:first].copy(), y[:first].copy(), w, x_kind, known_sigma)

    def counted(self) -> "Points":
        """The points that count: those whose weight is not zero."""
        w = self.weights
        if w is None or not len(w) or w[w.argmin()] > 0:  # argmin is quicker than min
            return self
        self.require_finite()
        return self.take(w > 0)

    def require_finite(self) -> None:
        """Name the first missing or infinite value, if there is one."""
        require_finite(x=self.x, y=self.y, weights=self.weights)


def as_points(x: Values, y: Values, weights: Values = None, sigma: Values = None) -> Points:
    """Convert the columns, and check that they pair up."""
    xs, x_kind = as_floats(x, "x")
    ys, _ = as_floats(y, "y")
    require_paired(xs, ys, "y")
    if xs is not x or ys is not y:
        require_same_index(x=x, y=y, weights=weights, sigma=sigma)
    if sigma is not None:
        if weights is not None:
            raise DataError("sigma sets the weights to 1/σ². Give sigma or weights, not both.")
        return Points(xs, ys, _weights_of_sigma(sigma, xs), x_kind, known_sigma=True)
    if weights is None:
        return Points(xs, ys, None, x_kind)
    ws = _beside(xs, weights, "weights")
    _require_no_negative(ws, "weights")
    return Points(xs, ys, ws, x_kind)


def as_x_bars(x_sigma: Values, x: Values, points: Points) -> Floats:
    """The error bar of each x. Those of times are durations, or numbers of days."""
    if points.weights is not None and not points.known_sigma:
        raise DataError("x_sigma sets the weights. Give x_sigma or weights, not both.")
    require_same_index(x=x, x_sigma=x_sigma)
    bars, kind = as_floats(_for_each(x_sigma, points.x), "x_sigma")
    if kind and not (kind == "duration" and points.x_kind):
        raise DataError(f"x_sigma holds {kind}s. Pass numbers.")
    require_paired(points.x, bars, "x_sigma")
    require_finite(x_sigma=bars)
    _require_no_negative(bars, "x_sigma")
    return bars


def _require_no_negative(values: Floats, name: str) -> None:
    if len(values) and values[values.argmin()] < 0:
        i = int((values < 0).argmax())
        raise DataError(f"{name}[{i}] is {values[i]:g}, which is negative. Use zero or more.")


def _for_each(values: Values, x: Floats) -> Values:
    return values if np.iterable(values) else np.full(len(x), values)


def _beside(x: Floats, values: Values, name: str) -> Floats:
    floats, kind = as_floats(values, name)
    require_paired(x, floats, name)
    if kind:
        raise DataError(f"{name} holds {kind}s. Pass numbers.")
    return floats


def _weights_of_sigma(sigma: Values, x: Floats) -> Floats:
    sigma = _beside(x, _for_each(sigma, x), "sigma")
    if not 1e-100 < sigma.min(initial=1) <= sigma.max(initial=1) < 1e100:
        require_finite(sigma=sigma)
        i = int(((sigma <= 1e-100) | (sigma >= 1e100)).argmax())
        advice = "Change y's unit." if sigma[i] > 0 else "An error bar must be more than zero."
        raise DataError(f"sigma[{i}] is {sigma[i]:g}, which gives no weight 1/σ². {advice}")
    weights: Floats = 1 / (sigma * sigma)
    return weights


def logarithms(values: Any, name: str, advice: str, weights: Floats | None = None) -> Any:
    """Natural logarithms of one value or many. A row of weight zero needs none, and gets 0."""
    if weights is not None and not weights.all():
        require_finite(**{name: values})
        values = np.where(weights > 0, values, 1.0)
    if np.min(values, initial=1) <= 0:
        i = int(np.argmax(values <= 0))
        where = f"{name}[{i}]" if np.ndim(values) else name
        raise DataError(f"{where} is {np.ravel(values)[i]:g}, which has no logarithm. {advice}")
    with np.errstate(all="ignore"):
        return np.log(values)


def with_log_y(points: Points, advice: str) -> Points:
    """Points with ln y in place of y, and new weights. An error bar σ on y is σ / y on ln y."""
    x, y, w, x_kind, known_sigma = points
    log_y = logarithms(y, "y", advice, None if known_sigma else w)
    if w is not None:
        w = (w**0.5 * y) ** 2 if known_sigma else w.copy()
    return Points(x, log_y, w, x_kind, known_sigma)
