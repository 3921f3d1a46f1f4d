"""Least squares in exact arithmetic, and the hard problems that it judges."""

import math
from fractions import Fraction

import numpy as np

import lsq


def _integers(values):
    """Floats as whole numbers over one power of two, which add far faster than fractions."""
    ratios = [float(v).as_integer_ratio() for v in values]
    bottom = max(b for _, b in ratios)
    return np.array([t * (bottom // b) for t, b in ratios], dtype=object), bottom


def exact_fit(x, y, weights=None):
    """The textbook formulas on the same floats, with no rounding until the root."""
    (x, p), (y, q) = _integers(x), _integers(y)
    w = np.ones(len(x), dtype=object) if weights is None else _integers(weights)[0]
    total, sx, sy = w.sum(), (w * x).sum(), (w * y).sum()
    sxx = total * (w * x * x).sum() - sx * sx
    sxy = total * (w * x * y).sum() - sx * sy
    syy = total * (w * y * y).sum() - sy * sy
    slope = Fraction(sxy, sxx)
    variance = (syy - slope * sxy) / sxx / (len(x) - 2) * Fraction(p, q) ** 2
    return {
        "slope": slope * p / q,
        "intercept": (sy - slope * sx) / total / q,
        "r_squared": Fraction(sxy * sxy, sxx * syy),
        "slope_se": Fraction(math.isqrt(int(variance * 4**1200)), 2**1200),
    }


def digits(value, truth):
    """How many leading digits are right, from 0 to 16."""
    if not math.isfinite(value):
        return 0.0
    error = abs(Fraction(float(value)) - truth) / abs(truth)
    return -math.log10(min(max(error, 1e-16), 1)) + 0.0


def least_digits(kind, name, n, merged=False):
    """The digits that are promised.

    A residual of 1e-9 beside a y of 10 has only six digits in floats. Their errors average out,
    so that a thousand points give 7.5. Fewer need longer floats, which merging does not use.
    """
    if name in ("slope", "r_squared"):
        return 13
    if kind == "Near-perfect line" and name == "slope_se":
        has_longer = np.finfo(np.longdouble).eps < np.finfo(float).eps
        return 7.5 if n >= 1000 or (has_longer and not merged) else 6
    return 7.5 if kind == "One far point, on the line" else 12


def fit_in_parts(x, y):
    """The fit from the merged Moments of seven parts."""
    parts = zip(np.array_split(x, 7), np.array_split(y, 7), strict=True)
    return lsq.LineFit.from_moments(sum(lsq.Moments.of(*part) for part in parts))


def problems(n, seed):
    """Ten kinds of data, by name, as (x, y)."""
    rng = np.random.default_rng([seed, n])
    t, noise = np.sort(rng.uniform(0, 50, n)), rng.normal(size=n)
    y = 3 + 0.35 * t + noise
    far = np.append(t[:-1], 1e9)
    return {
        "Ordinary": (rng.normal(size=n) + noise / 4, 5 + noise),
        "Years": (1970 + t, y),
        "Unix seconds": (1.8e9 + 60 * t, y),
        "Unix microseconds": (np.round(1.8e15 + 1e6 * t), y),
        "y near 1e10": (t, 1e10 + y),
        "Scale 1e160": (t * 1e160, y * 1e160),
        "Scale 1e-170": (t * 1e-170, y * 1e-170),
        "One far point": (far, y),
        "One far point, on the line": (far, 3 + 0.35 * far + noise),
        "Near-perfect line": (t, 3 + 0.35 * t + 1e-9 * noise),
    }
