"""Small helpers that let one formula serve floats, arrays of floats and exact fractions."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

# A float; an array with a float for each point or group; or a Fraction, if no float can hold it.
Number: TypeAlias = Any


def total(u: Number, v: Number) -> Number:
    """Σuv, as a dot product. If u is a table, one sum for each of its columns."""
    return float(u.dot(v)) if u.ndim == 1 else np.vecdot(u.T, v.T)


def plain(value: Number) -> Number:
    """A Python float in place of any other single number. Arrays stay arrays."""
    if isinstance(value, np.ndarray) and value.ndim:
        return value
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def divide(top: Number, bottom: Number, otherwise: float = math.nan) -> Number:
    """top / bottom, or `otherwise` where bottom is zero."""
    if isinstance(bottom, np.ndarray):
        return np.where(bottom == 0, otherwise, top / bottom)
    return top / bottom if bottom else otherwise


def power_of_two(values: Number) -> Fraction:
    """A power of two near the size of the largest value."""
    return Fraction(2) ** (math.frexp(max(-values.min(), values.max()))[1] - 1)


def root(square: Number) -> Number:
    """The square root, which a float may hold even if it cannot hold the square."""
    if type(square) is Fraction:
        unit = Fraction(2) ** (
            (square.numerator.bit_length() - square.denominator.bit_length()) // 2
        )
        return plain(Fraction(math.sqrt(square / unit**2)) * unit)
    return square**0.5


@np.errstate(all="ignore")
def exp(logarithm: Number) -> Number:
    """Undo a logarithm. A result too large for a float is infinite."""
    return plain(np.exp(logarithm))
