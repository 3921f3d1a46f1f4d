import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lsq

# Mean distance in astronomical units, and period in years.
DISTANCE = [0.387, 0.723, 1, 1.524, 5.203, 9.537, 19.19, 30.07]
PERIOD = [0.241, 0.615, 1, 1.881, 11.86, 29.46, 84.01, 164.8]


def test_the_planets_follow_keplers_third_law():
    fit = lsq.fit_power(DISTANCE, PERIOD)
    assert (fit.exponent, fit.coefficient) == pytest.approx((1.5, 1), abs=5e-4)
    assert fit.solve(8).value == pytest.approx(4, abs=2e-3)


@pytest.mark.parametrize("weighted", [False, True])
def test_agrees_with_statsmodels(weighted):
    x, noise, w = np.random.default_rng(0).uniform(1, 9, (3, 20))
    y, w, new = 3 * x**-0.7 * noise**0.2, w / w.mean(), np.array([0.5, 4, 20])
    fit = lsq.fit_power(x, y, weights=w if weighted else None)
    theirs = sm.WLS(np.log(y), sm.add_constant(np.log(x)), weights=w if weighted else 1.0).fit()
    bands = theirs.get_prediction(sm.add_constant(np.log(new)), weights=np.ones(3))
    assert_allclose([np.log(fit.coefficient), fit.exponent], theirs.params)
    assert_allclose(fit.exponent_interval(0.9), theirs.conf_int(0.1)[1])
    assert_allclose(np.log(fit.coefficient_interval()), theirs.conf_int()[0])
    assert_allclose(np.log(fit.predict(new)), bands.predicted_mean)
    assert_allclose(np.log(fit.confidence_band(new)), bands.conf_int().T)
    assert_allclose(np.log(fit.prediction_band(new)), bands.conf_int(obs=True).T)
    _, low, high = fit.solve(2)
    assert_allclose([fit.prediction_band(low).low, fit.prediction_band(high).high], 2)


def test_error_bars_become_relative():
    x, y, sigma = np.array([[1, 2, 4, 8], [2.1, 7.9, 33, 125], [0.1, 0.3, 2, 4]])
    line, covariance = np.polyfit(np.log(x), np.log(y), 1, w=y / sigma, cov="unscaled")
    fit = lsq.fit_power(x, y, sigma=sigma)
    assert_allclose([fit.exponent, fit.line.slope_se**2], [line[0], covariance[0, 0]])


def test_what_has_no_logarithm_is_refused():
    with pytest.raises(lsq.DataError, match=r"x\[0\] is 0, which has no logarithm"):
        lsq.fit_power([0, 1, 2], [1, 2, 3])
    with pytest.raises(lsq.DataError, match=r"y\[2\] is -3"):
        lsq.fit_power([1, 2, 3], [1, 2, -3])
    with pytest.raises(lsq.DataError, match=r"y\[1\] is missing"):
        lsq.fit_power([1, 2, 3], [1, None, -3])
    with pytest.raises(lsq.DataError, match="dates"):
        lsq.fit_power(np.array(["2020", "2021"], "M8[D]"), [1, 2])
    fit = lsq.fit_power([0, 1, 2, 4], [-1, 1, 4, 16], weights=[0, 1, 1, 1])
    assert (fit.exponent, fit.n) == (pytest.approx(2), 3)
    with pytest.raises(lsq.DataError, match="x is -1, which has no logarithm"):
        fit.predict(-1)
    with pytest.raises(lsq.DataError, match="never reaches"):
        fit.solve(0)


def test_a_coefficient_too_small_for_a_float_is_written_by_its_logarithm():
    years = np.array([2000.0, 2010, 2020])
    equation = lsq.fit_power(years, (years / 2000) ** 500).equation
    assert equation == f"y = exp({-500 * np.log(2000):.6g}) x^500"


def test_a_fit_stays_small_and_names_a_missing_x():
    x = np.arange(1.0, 100_000)
    assert len(pickle.dumps(lsq.fit_power(x, x**1.5 + 1))) < 10_000
    with pytest.raises(lsq.DataError, match=r"^x\[1\] is missing"):
        lsq.fit_power([1, np.nan, 3, 4], [1, 2, 3, 5], x_sigma=0.1)
