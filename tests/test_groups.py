import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from exact import digits, exact_fit, least_digits, problems
from numpy.testing import assert_allclose
from scipy.stats import linregress

import lsq


def test_agrees_with_linregress_on_shuffled_rows():
    rng = np.random.default_rng(0)
    n = 150_000
    table = pd.DataFrame({"x": rng.random(n), "y": rng.random(n), "shop": rng.integers(0, 300, n)})
    fits = lsq.fit_groups(table.x, table.y, table.shop)
    assert fits.index.name == "shop"
    assert fits.reason.isna().all()
    names = ["slope", "intercept", "r", "p_value", "slope_se", "intercept_se"]
    for shop, rows in table.groupby("shop"):
        theirs = linregress(rows.x, rows.y)
        assert_allclose(fits.loc[shop, names].tolist(), [*theirs, theirs.intercept_stderr], 1e-8)


def test_hard_groups_keep_their_digits():
    hard = problems(50, 0)
    x, y = np.concatenate(list(hard.values()), axis=1)
    fits = lsq.fit_groups(x, y, np.repeat(list(hard), 50))
    for kind, points in hard.items():
        for name, truth in exact_fit(*points).items():
            assert digits(fits.loc[kind, name], truth) >= least_digits(kind, name, 50), (kind, name)


def test_a_group_that_cannot_be_fitted_gives_its_reason():
    rows = [
        *[("upright", 0.1, y) for y in (1, 2, 4)],
        *[("flat", x, 0.7) for x in (1, 2, 4)],
        *[("gap", 1, 2), ("gap", 2, None), ("gap", 3, 4), ("lonely", 1, 1)],
        *[(None, 1, 1), (None, 2, 4)],
    ]
    by, x, y = zip(*rows, strict=True)
    fits = lsq.fit_groups(x, y, by)
    assert fits.n.sum() == len(rows)
    for label, reason in {"upright": "constant", "gap": "y[7]", "lonely": "at least 2"}.items():
        assert reason in fits.reason[label]
        assert np.isnan(fits.slope[label])
    assert fits.slope[fits.reason.isna()].tolist() == [0, 3]
    assert np.isnan(fits.slope_se.iloc[-1])


@pytest.mark.parametrize("by", ["ab", [1], [[1], [2]], np.ones((2, 2)), pd.Series([1, 1], [5, 6])])
def test_labels_must_pair_with_the_rows(by):
    with pytest.raises(lsq.DataError, match="by"):
        lsq.fit_groups(pd.Series([1, 2]), [1, 2], by)


def test_labels_that_floats_would_merge_stay_apart():
    by = [2**53, 2**53, 2**53 + 1, 2**53 + 1, None, np.nan]
    for labels in by, pd.Series([*by[:4], None, None], dtype="Int64"):
        fits = lsq.fit_groups([0, 1] * 3, [0, 1, 0, 2, 0, 3], labels)
        assert fits.slope.tolist() == [1, 2, 3]
        assert fits.index[:2].tolist() == [2**53, 2**53 + 1]


@pytest.mark.parametrize(
    "labels",
    [
        ["b", "a"],
        np.array([7, 5]),
        np.array([2**62, -(2**62)]),
        np.array([2.5, 1.5]),
        np.array(["2021", "2020"], "M8[ns]"),
        pd.to_datetime(["2021", "2020"], utc=True),
        pd.Categorical(["high", "low"], ["low", "high"]),
        pd.Series([(2, 1), (1, 2)]),
    ],
)
def test_labels_of_any_type_are_sorted_as_pandas_sorts_them(labels):
    by = labels * 2 if isinstance(labels, list) else labels.take([0, 1, 0, 1])
    x, y = [0, 0, 1, 1], np.array([0, 0, 1, 2])
    theirs = pd.Series(y).groupby(pd.Series(by).reset_index(drop=True), observed=True).max()
    assert list(lsq.fit_groups(x, y, by).slope.items()) == list(theirs.items())


def test_growth_by_group():
    x = np.tile(np.arange(12.0), 3)
    y = 2 ** (x / np.repeat([2, -5, 1], 12)) * np.random.default_rng(0).uniform(0.99, 1.01, 36)
    y[30] = 0
    fits = lsq.fit_groups(x, y, np.repeat(["up", "down", "zero"], 12), growth=True)
    assert_allclose([fits.doubling_time["up"], fits.halving_time["down"]], [2, 5], rtol=0.02)
    ends = fits.loc["up", ["doubling_low", "doubling_high"]].tolist()
    assert_allclose(ends, lsq.fit_growth(x[:12], y[:12]).doubling_interval())
    assert fits.established.tolist() == [True, True, False]
    assert "y[30] is 0" in fits.reason["zero"]


DAYS = np.array(["2021-01-01", "2020-01-01"], "M8[D]")


@pytest.mark.parametrize(
    ("by", "labels"),
    [
        (pl.Series(["b", "a", None] * 2), ["a", "b"]),
        (pl.Series([7, 5, None] * 2), [5, 7]),
        (pl.Series(["b", "a", None] * 2, dtype=pl.Categorical), ["a", "b"]),
        (pl.Series([*DAYS.tolist(), None] * 2), DAYS.tolist()[::-1]),
        (pa.array(["b", "a", None] * 2), ["a", "b"]),
        (pa.chunked_array([[7, 5, None]] * 2), [5, 7]),
        (pa.array(["b", "a", None] * 2).dictionary_encode(), ["a", "b"]),
        (np.array([*DAYS, "NaT"] * 2, "M8[D]"), list(pd.to_datetime(DAYS[::-1]))),
        (np.ma.masked_equal([2, 1, 0] * 2, 0), [1, 2]),
        (np.ma.array(np.array([*DAYS, DAYS[0]] * 2), mask=[0, 0, 1] * 2), list(DAYS[::-1])),
    ],
)
def test_labels_of_any_library_are_plain_values_and_missing_ones_make_a_group(by, labels):
    fits = lsq.fit_groups([0, 0, 0, 1, 1, 1], [0, 0, 0, 2, 1, 3], by)
    assert fits.slope.tolist() == [1, 2, 3]
    assert fits.index[:2].tolist() == labels
    assert pd.isna(fits.index[2])


def test_groups_of_many_sizes_and_dated_growth_agree_with_single_fits():
    sizes = [3, 40, 3, 12_000, 40]
    by, x = np.repeat(range(5), sizes), np.arange(sum(sizes)).astype("M8[D]")
    y = np.random.default_rng(0).uniform(1, 1.1, len(x)) + np.arange(len(x)) % 7
    lines, growths = lsq.fit_groups(x, y, by), lsq.fit_groups(x, y, by, growth=True)
    for i in range(5):
        assert lines.slope_se[i] == pytest.approx(lsq.fit_line(x[by == i], y[by == i]).slope_se)
        assert growths.rate[i] == pytest.approx(lsq.fit_growth(x[by == i], y[by == i]).rate)


@pytest.mark.parametrize(
    ("by", "name"),
    [
        (pd.Series([1, 1], name=0), 0),
        (pl.Series("shop", [1, 1]), "shop"),
        (pl.Series([1, 1]), None),
    ],
)
def test_the_index_has_the_name_of_the_labels(by, name):
    assert lsq.fit_groups([1, 2], [3, 5], by).index.name == name
