"""Forecasts and `solve`, against the direct formulas, known answers and published data."""

import datetime as dt
import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from simulate import series, solved

import lsq
from lsq.series.runs import Runs, among, towards


def walk(n, seed=0):
    return np.arange(n), np.random.default_rng(seed).normal(1, 1, n).cumsum()


def directly(x, y, w, new):
    """The documented method for a short series, by generalised least squares on each model."""
    n, t = len(x), (np.append(x, new) - x[0]) / (x[-1] - x[0])
    d, w = abs(t - t[:, None]), np.append(w / w.mean(), 1)
    X, line_at_new = np.vander(t[:n], 2), np.array([t[n], 1])
    faded = [length * -np.expm1(-d / length) for length in 0.6 / 3 ** np.arange(5)]
    kinds = [(1, d), *((1 / 4, each) for each in faded[1:])]
    kinds += [(1 / 4, d - each) for each in faded[:-1]]
    ratios = 10 ** np.arange(-1, np.log10(18 * n**2), 0.5)
    W = np.diag(w[:n])
    leaves = W - W @ X @ np.linalg.solve(X.T @ W @ X, X.T @ W)
    accounts = [(1, np.diag(1 / w))]
    for share, variogram in kinds:
        size = -np.trace(leaves @ variogram[:n, :n]) / (n - 2)
        streak = (variogram[0] + variogram[:, :1] - variogram) / size  # pinned at the first point
        accounts += [(share / len(ratios), np.diag(1 / w) + ratio * streak) for ratio in ratios]
    rows = []
    for prior, V in accounts:
        inverse, link = np.linalg.inv(V[:n, :n]), V[:n, n]
        information = X.T @ inverse @ X
        coefficients = np.linalg.solve(information, X.T @ inverse @ y)
        e, left = y - X @ coefficients, line_at_new - X.T @ inverse @ link
        scale = e @ inverse @ e / (n - 2)
        logs = np.linalg.slogdet(V[:n, :n])[1] + np.linalg.slogdet(information)[1]
        unexplained = V[n, n] - link @ inverse @ link + left @ np.linalg.solve(information, left)
        rows.append(
            [
                prior * np.exp(-logs / 2) * scale ** (1 - n / 2),
                line_at_new @ coefficients + link @ inverse @ e,
                scale * unexplained,
                coefficients[0] / (x[-1] - x[0]),
                scale * np.linalg.inv(information)[0, 0] / (x[-1] - x[0]) ** 2,
            ]
        )
    trust, *columns = np.transpose(rows)
    return trust / trust.sum(), *columns


@pytest.mark.parametrize("layout", ["uneven", "weighted"])
@pytest.mark.parametrize("noise", ["independent", "random walk", "smooth walk"])
def test_against_generalised_least_squares(noise, layout):
    x, y, w, new, _ = series(np.random.default_rng(1), 15, noise, layout)
    fit, t = lsq.fit_trend(x, y, weights=w), stats.t.ppf(0.9, 13)
    trust, values, variances, slopes, slope_variances = directly(
        x, y, np.ones(15) if w is None else w, new
    )
    value = trust @ values
    margin = t * (trust @ (variances + (values - value) ** 2)) ** 0.5
    assert_allclose(fit.forecast(new, 0.8), [value, value - margin, value + margin], 1e-6)
    margin = t * (trust @ (slope_variances + (slopes - fit.slope) ** 2)) ** 0.5
    expected = max(fit.slope + margin, fit.slope_interval(0.8).high)
    assert fit.long_run.slope_interval(0.8).high == pytest.approx(expected)


def test_means_over_runs_are_those_of_many_points():
    first, last = np.array([0, 0.3, 0.9]), np.array([0.25, 0.8, 0.9])
    runs = Runs((first + last) / 2, *np.ones((3, 3)), first, last)
    points = first[:, None] + (last - first)[:, None] * np.arange(0.5, 400) / 400
    lengths, new = np.array([0.02, 0.3]), np.array([-1, 0.1, 0.85, 2])
    for found, d, axes in [
        (among(runs, lengths), abs(points[:, None, :, None] - points[:, None]), (2, 3)),
        (towards(runs, new, lengths), abs(new[:, None, None] - points), 2),
    ]:
        assert_allclose(found[0], d.mean(axes), atol=1e-5)
        assert_allclose(found[1], [np.exp(-d / each).mean(axes) for each in lengths], atol=1e-4)


@pytest.mark.parametrize("n", [60, 1000, 200_000])
def test_a_walk_is_forecast_from_its_last_point_however_long_it_is(n):
    x, y = walk(n)
    order = np.random.default_rng(0).permutation(n)
    fit = lsq.fit_trend(x[order], y[order])
    value, low, high = fit.forecast(n)
    assert value == pytest.approx(y[-1] + 1, abs=0.6)
    assert (high - low) / 2 == pytest.approx(1.96, rel=0.5)
    assert fit.prediction_band(n) == (low, high)
    assert np.ptp(fit.long_run.slope_interval()) / 2 == pytest.approx(1.96 * (1.2 / n) ** 0.5, 0.7)


@pytest.mark.parametrize("jitter", [0, 1e-4, 0.05])
def test_repeating_each_reading_does_not_narrow_the_band_of_a_walk(jitter):
    x, y = walk(40)
    twice = np.repeat(y, 2) + np.random.default_rng(1).normal(0, jitter, 80)
    reach = np.ptp(lsq.fit_trend(np.repeat(x, 2), twice).prediction_band(45)) / 2
    assert 1 < reach / (1.96 * np.diff(y).std() * 6**0.5) < 2


def test_scatter_alone_gives_nearly_the_line_and_a_new_weight_counts():
    x, y, *_ = series(np.random.default_rng(0), 500, "independent")
    fit = lsq.fit_trend(x, y, weights=np.full(500, 1e4))
    assert_allclose(fit.forecast(510), fit.textbook.forecast(510), atol=0.3)
    assert fit.textbook.forecast(510) == (fit.predict(510), *fit.line.prediction_band(510))
    assert np.ptp(fit.prediction_band(510, weight=100)) == pytest.approx(39.2, rel=0.2)


def test_many_forecasts_are_those_made_one_at_a_time():
    fit, x = lsq.fit_trend(*walk(50)), np.linspace(80, -20, 50_001)
    together = np.array(fit.forecast(x))
    assert_allclose(together[:, ::2500].T, [fit.forecast(each) for each in x[::2500]], atol=0.02)
    assert fit.forecast([]).value.shape == (0,)


def test_two_points_give_no_interval_and_an_exact_line_no_doubt():
    pair, exact = lsq.fit_trend([0, 1], [1, 3]), lsq.fit_trend(range(9), 0.1 * np.arange(9))
    assert_allclose([pair.forecast(2), pair.solve(9)], [[5, np.nan, np.nan], [4, np.nan, np.nan]])
    assert_allclose([exact.forecast(20), exact.solve(3)], [[2] * 3, [30] * 3])


@pytest.mark.parametrize("sign", [1, -1])
def test_solve_undoes_the_forecast(sign):
    x, y = walk(40)
    fit, wanted = lsq.fit_trend(x, sign * y), np.array([-30.0, 45, 300])
    value, low, high = fit.solve(fit.forecast(wanted).value)
    assert_allclose(value, wanted)
    assert (low < value).all()
    assert (value < high).all()
    goal = fit.forecast(60).value
    _, early, late = fit.solve(goal)
    bands = fit.prediction_band([early, late], weight=1e12)  # of a point with no scatter
    assert_allclose([bands[sign > 0][0], bands[sign < 0][1]], goal)


def test_the_textbook_solves_by_its_confidence_band():
    fit = lsq.fit_trend(*walk(40))
    assert_allclose(fit.textbook.solve(90, 0.9), fit.line.solve(90, 0.9, weight=1e20))


@pytest.mark.parametrize("noise", ["independent", "random walk"])
def test_the_interval_of_solve_holds(noise):
    assert solved(30, noise, runs=100) >= 0.87


def test_solve_says_when_there_is_no_end():
    x, y = np.arange(12), np.array([5, 7, 4, 6, 8, 5, 4, 7, 6, 8, 5, 7])
    fit = lsq.fit_trend(x, y)
    assert 11 < fit.solve(20).low < fit.solve(20).high == math.inf
    assert fit.solve(-20)[1:] == (-math.inf, math.inf)
    assert np.isnat(lsq.fit_trend(np.datetime64("2020") + x.astype("m8[Y]"), y).solve(20).high)
    with pytest.raises(lsq.DataError, match="flat"):
        lsq.fit_trend(x, 0 * x).solve(1)
    with pytest.raises(lsq.DataError, match="flat"):
        lsq.fit_trend(x, 0 * x + 3).solve(3)


def test_carbon_dioxide_goes_on_rising(reference_data):
    table = pd.read_csv(reference_data / "noaa-co2.csv", comment="#")
    fit = lsq.fit_trend(table.year, table["mean"])
    assert fit.forecast(2027).value == pytest.approx(429, abs=1)
    assert 2014 < fit.solve(400).value < 2015


@pytest.mark.parametrize("fitter", [lsq.fit_trend, lsq.fit_growth])
def test_an_epidemic_is_forecast_from_its_latest_day(reference_data, fitter):
    table = pd.read_csv(reference_data / "covid-worldwide.csv", index_col="Date", parse_dates=True)
    march = table.Confirmed.loc["2020-03"]
    value, low, high = fitter(march.index, march).forecast(dt.date(2020, 4, 1))
    assert value == pytest.approx(950_000, rel=0.01)
    assert march.iloc[-1] < low < table.Confirmed.loc["2020-04-01"] < high


def test_the_band_holds_on_the_costs_of_technologies(reference_data):
    held = []
    for _, rows in pd.read_csv(reference_data / "technology-costs.csv").groupby("Entity"):
        x, y = rows.Year.to_numpy(), rows["Technology cost"].to_numpy()
        for n in range(8, len(x), 3):
            low, high = lsq.fit_growth(x[:n], y[:n]).prediction_band(x[n : n + 10])
            held.append(np.mean((low < y[n : n + 10]) & (y[n : n + 10] < high)))
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize("bar", [1, 10])
def test_the_band_holds_a_new_reading_that_has_its_own_error_bar(bar):
    held = 0
    for seed in range(200):
        x, y = walk(41, seed)
        reading = y[-1] + np.random.default_rng([seed, 1]).normal(0, bar)
        low, high = lsq.fit_trend(x[:-1], y[:-1]).prediction_band(x[-1], sigma=bar)
        held += low < reading < high
    assert 0.9 < held / 200 < 0.99


def test_a_reading_with_a_long_error_bar_is_reached_at_an_unsure_time():
    fit = lsq.fit_trend(*walk(60))
    _, low, high = fit.solve(fit.predict(30), sigma=10)
    assert high - low > 1.5 * 2 * 10 / fit.slope


def test_a_forecast_is_the_same_whatever_other_x_are_asked_with_it():
    fit, far = lsq.fit_trend(*walk(60)), np.array([-500, -3, 61, 70, 1e4, 1e7])
    together = np.array(fit.forecast(np.append(np.linspace(0, 59, 50_000), far)))[:, -len(far) :]
    value, low, high = fit.forecast(far)
    assert (abs(together - [value, low, high]) < 0.005 * (high - low)).all()
