import numpy as np
import pytest
import statsmodels.api as sm

import lsq
from lsq.app.answer.misfit.shapes import bend, better_shape

SHAPES = {"line": lambda x: 5 + 3 * x, "growth": lambda x: 2 * 1.5**x, "power": lambda x: x**1.5}


def test_the_bend_is_the_test_of_a_squared_term():
    x, y, w = np.random.default_rng(0).uniform(1, 9, (3, 25))
    theirs = sm.WLS(y, np.vander(x, 3), weights=w).fit()
    found = bend(x, y, w)
    assert found.p_value == pytest.approx(theirs.pvalues[0])
    assert found.upwards == (theirs.params[0] > 0)


def test_of_the_quartet_only_the_curve_bends():
    quartet = lsq.datasets.anscombe().groupby("dataset")
    bends = [name for name, p in quartet if bend(p.x.to_numpy(float), p.y.to_numpy()).plain]
    assert bends == ["II"]


@pytest.mark.parametrize("true", SHAPES)
@pytest.mark.parametrize("tried", SHAPES)
@pytest.mark.parametrize("n", [8, 20_000])
def test_the_true_shape_is_named(true, tried, n):
    x = np.linspace(1, 12, n)
    y = SHAPES[true](x) * np.random.default_rng(1).normal(1, 0.005, n)
    assert better_shape(x, y, None, tried) == (None if true == tried else true)


@pytest.mark.parametrize("n", [4, 6, 30])
def test_ordinary_scatter_raises_few_alarms(n):
    x, rng = np.linspace(1, 12, n), np.random.default_rng(n)
    samples = 20 + 3 * x + rng.normal(0, 3, (300, n))
    assert sum(bool(better_shape(x, y, None, "line")) for y in samples) <= 6
    assert sum(bend(x, y).plain for y in samples) <= 9


def test_rounding_is_no_curve():
    x = np.arange(1, 30) / 7
    assert not bend(x, 0.3 * x + 1e6).plain
    assert better_shape(x, 0.3 * x, None, "line") is None


def test_the_chips_are_growth_though_a_few_giants_hide_the_bend():
    chips = lsq.datasets.load("transistors")
    x, y = chips.year.astype(float), chips.transistors.astype(float)
    assert better_shape(x, y, None, "line", x_has_zero=False) == "growth"


@pytest.mark.parametrize("n", [2, 3])
def test_a_few_points_have_no_shape(n):
    x = np.arange(1.0, n + 1)
    assert better_shape(x, 10**x, None, "line") is None
