"""The checks of readers' functions: right ones pass, and usual slips are named, on any data."""

import numpy as np
import pytest
from in_page.checks import CHECKS, judge


def fit(x, y, **options):
    return np.polyfit(x, y, 1, **options)[0]


def r(x, y):
    return np.corrcoef(x, y)[0, 1]


def error(x, y):
    return np.sqrt(np.polyfit(x, y, 1, cov=True)[1][0, 0])


RIGHT = {
    "sum_of_squares": lambda x, y, a, b: sum((y - a * x - b) ** 2),
    "slope": lambda x, y: fit(x, y),
    "intercept": lambda x, y: np.polyfit(x, y, 1)[1],
    "correlation": r,
    "r_squared": lambda x, y: r(x, y) ** 2,
    "slope_error": error,
    "weighted_slope": lambda x, y, sigma: fit(x, y, w=1 / sigma),
    "doubling_time": lambda x, y: 1 / fit(x, np.log2(y)),
    "exponent": lambda x, y: fit(np.log10(x), np.log10(y)),
}
SLIPS = [
    ("sum_of_squares", lambda x, y, a, b: sum(y - a * x - b) ** 2, "added and then squared"),
    ("slope", lambda x, y: fit(y, x), "swapped x and y"),
    ("slope", lambda x, y: np.cov(x, y)[0, 1] / np.var(x), "top is over N − 1"),
    ("intercept", lambda x, y: y.mean() + fit(x, y) * x.mean(), "sign"),
    ("correlation", lambda x, y: np.cov(x, y, ddof=0)[0, 1] / x.std(ddof=1) / y.std(ddof=1), "N"),
    ("r_squared", lambda x, y: 1 - r(x, y) ** 2, "left over"),
    ("slope_error", lambda x, y: error(x, y) * np.sqrt(1 - 2 / len(x)), "N − 2"),
    ("weighted_slope", lambda x, y, sigma: fit(x, y), "did not use sigma"),
    ("doubling_time", lambda x, y: np.log(2) / fit(x, np.log10(y)), "same kind of logarithm"),
    ("doubling_time", lambda x, y: 0.693 / fit(x, np.log(y)), "round"),
    ("exponent", lambda x, y: fit(x, np.log(y)), "both x and y"),
    ("slope", lambda x, y: ..., "three dots"),
    ("slope", lambda x, y: None, "return"),
    ("slope", lambda x, y: y / x, "several numbers"),
    ("slope", lambda x, y: "4.2", "not a str"),
    ("slope", lambda x, y: np.nan, "gives nan"),
    ("slope", lambda x, y: 4.2, "same for any data"),
    ("slope", lambda x: 1, "def slope(x, y):"),
    ("slope", None, "def slope(x, y):"),
]


def verdicts(name, function):
    return [judge(name, function, np.random.default_rng(seed)) for seed in range(20)]


@pytest.mark.parametrize("name", CHECKS)
def test_a_right_function_passes(name):
    assert all(verdict.passed for verdict in verdicts(name, RIGHT[name]))


@pytest.mark.parametrize(("name", "function", "hint"), SLIPS)
def test_a_slip_is_named(name, function, hint):
    for verdict in verdicts(name, function):
        assert not verdict.passed and hint in verdict.message


def test_a_function_may_change_its_arguments():
    def slope(x, y):
        x -= x.mean()
        return x @ y / (x @ x)

    assert judge("slope", slope).passed
