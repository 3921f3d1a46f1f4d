import numpy as np
import pytest

import lsq
from lsq.app.answer.misfit.influence import influential


def leaning_point(x, y):
    x, y = np.asarray(x, float), np.asarray(y, float)
    return influential(lsq.fit_line(x, y), x, y, None)


def test_the_points_that_the_quartet_leans_on():
    found = {
        name: leaning_point(p.x, p.y) for name, p in lsq.datasets.anscombe().groupby("dataset")
    }
    assert found["I"] is found["II"] is None
    third = lsq.datasets.anscombe().query("dataset == 'III'")
    assert found["III"].position == third.y.argmax()
    rest = third.drop(third.y.idxmax())
    assert found["III"].slope_without == pytest.approx(np.polyfit(rest.x, rest.y, 1)[0])
    assert np.isnan(found["IV"].slope_without)


@pytest.mark.parametrize("n", [4, 6, 30])
def test_ordinary_scatter_seldom_has_a_leaning_point(n):
    samples = np.random.default_rng(n).normal(size=(300, n))
    assert sum(bool(leaning_point(range(n), y)) for y in samples) <= 9


def test_a_slipped_digit_in_the_middle_is_found():
    assert leaning_point(range(7), [100, 121, 139, 1610, 178, 202, 219]).position == 3


def test_three_points_that_line_up_by_luck_do_not_accuse_the_fourth():
    assert leaning_point([1, 2, 3, 4], [2, 4.1, 5.9, 8.3]) is None
    assert leaning_point([1, 2, 3, 4], [2, 4, 7, 8]) is None
    assert leaning_point([1, 2, 3, 4], [2, 4.1, 59, 8.3]).position == 2


@pytest.mark.parametrize("scale", [1, 1000, 0.01])
@pytest.mark.parametrize(("start", "factor"), [(100, 2**0.5), (10, 2**0.5), (2, 1.5), (1000, 0.5)])
def test_no_point_is_blamed_for_its_rounding(start, factor, scale):
    x = np.arange(8.0)
    y = np.log(np.round(start * factor**x) * scale)
    assert influential(lsq.fit_line(x, y), x, y, None, logarithms=True) is None
    y[1] += np.log(10)
    assert influential(lsq.fit_line(x, y), x, y, None, logarithms=True).position == 1
