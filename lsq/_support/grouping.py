"""Gather the rows that share a label."""

import sys
from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq._support.inputs import DataError, Values


class Groups(NamedTuple):
    """The groups of a table. Labels of text come in the order that they first appear."""

    labels: list[Any]  # None stands for every missing label
    order: NDArray[np.intp]  # the rows, one group after another, each in its own order
    starts: NDArray[np.intp]  # where each group begins in that order
    sizes: NDArray[np.intp]

    def rows(self, group: Any) -> NDArray[np.intp]:
        """The rows of one group."""
        return self.order[self.starts[group] :][: self.sizes[group]]


def _is_missing(label: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return label is None or (pandas is not None and label is pandas.NA) or bool(label != label)


def group_rows(by: Values) -> Groups:
    """Group the rows of a list, an array or a Series of labels."""
    try:
        if isinstance(by, str | bytes | Set | Mapping) or getattr(by, "ndim", 1) != 1:
            raise TypeError
        labels, codes = _number_the_labels(by)
    except TypeError:
        raise DataError("by must give each row one label. Pass a list or a column.") from None
    sizes = np.bincount(codes)
    used = np.flatnonzero(sizes)
    narrow = codes.astype(np.min_scalar_type(len(labels)))  # which NumPy sorts fastest
    order, starts = narrow.argsort(kind="stable"), sizes.cumsum() - sizes
    return Groups([labels[i] for i in used.tolist()], order, starts[used], sizes[used])


def _number_the_labels(by: Values) -> tuple[Sequence[Any], NDArray[np.intp]]:
    """The labels, and each row's place among them."""
    dtype = getattr(by, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind == "i" and len(by) and not np.ma.is_masked(by):
        least, greatest = int(by.min()), int(by.max())
        if greatest - least < len(by):  # whole numbers that lie close together number themselves
            return range(least, greatest + 1), np.asarray(by, np.int64) - least
    column = _as_list(by)
    codes = dict.fromkeys(column, 0)
    labels: dict[Any, int] = {}
    for label in codes:
        codes[label] = labels.setdefault(None if _is_missing(label) else label, len(labels))
    return list(labels), np.fromiter(map(codes.__getitem__, column), np.intp, len(column))


def _as_list(by: Values) -> list[Any]:
    """Python's own objects, whatever library holds them: as floats, 2**53 is 2**53 + 1."""
    if isinstance(by, np.ndarray) and by.dtype.kind in "mM":  # as objects, some would be integers
        return [None if label is np.ma.masked else label for label in by]
    for method in "to_pylist", "tolist", "to_list":  # of Arrow, of NumPy or pandas, of Polars
        if hasattr(by, method):
            return getattr(by, method)()  # type: ignore[no-any-return]
    return list(by)
