"""Correct digits, against exact arithmetic on the same floats."""

import tracemalloc

import numpy as np
import pytest
from exact import digits, exact_fit, fit_in_parts, least_digits, problems

import lsq


@pytest.mark.parametrize("n", [10, 200, 12_000, 60_000])
@pytest.mark.parametrize("kind", problems(10, 0))
def test_correct_digits_whole_and_merged(kind, n):
    x, y = problems(n, 0)[kind]
    fits = lsq.fit_line(x, y), fit_in_parts(x, y)
    for name, truth in exact_fit(x, y).items():
        for merged, fit in enumerate(fits):
            assert digits(getattr(fit, name), truth) >= least_digits(kind, name, n, merged), name


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200, "wild"])
@pytest.mark.parametrize("kind", problems(10, 0))
def test_correct_digits_with_weights(kind, scale):
    x, y = problems(3000, 1)[kind]
    spread = np.random.default_rng(1).uniform(0.1, 5, len(x))
    weights = spread**20 if scale == "wild" else spread * scale
    fit = lsq.fit_line(x, y, weights=weights)
    for name, truth in exact_fit(x, y, weights).items():
        assert digits(getattr(fit, name), truth) >= least_digits(kind, name, len(x)), name


@pytest.mark.parametrize("place", [0, 2500, 4999])
@pytest.mark.parametrize("column", [0, 1])
def test_a_wild_point_leaves_twelve_digits_wherever_it_stands(column, place):
    points = np.array(problems(5000, 2)["Years"])
    points[column, place] = 1e9
    fit = lsq.fit_line(*points)
    for name, truth in exact_fit(*points).items():
        assert digits(getattr(fit, name), truth) >= 12, name


@pytest.mark.parametrize("weighted", [False, True])
def test_memory_does_not_grow_with_the_points(weighted):
    x, y = np.random.default_rng(0).uniform(1, 2, (2, 2_000_000))
    tracemalloc.start()
    lsq.fit_line(x, y, weights=x if weighted else None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
