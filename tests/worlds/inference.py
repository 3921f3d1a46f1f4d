"""The algebra of lessons 9 to 15 and 18: how sure the line is, growth and lost digits."""

from functools import cache, partial
from itertools import permutations

import numpy as np
import sympy as sp
from algebra import (
    FUNCTIONS,
    a,
    any_line,
    average,
    b,
    base,
    best_line,
    c,
    exact,
    f,
    lifted,
    mean,
    minimise,
    p,
    q,
    sigma,
)
from scipy import stats

import lsq


def shuffled(x, y):
    """Every order of y, against SciPy's exact permutation test."""
    slopes = [np.polyfit(x, order, 1)[0] for order in permutations(y)]
    test = stats.permutation_test(
        (y,), lambda order: np.dot(x, order), permutation_type="pairings", alternative="greater"
    )
    return best_line(x, y) | {
        r"\text{shufflesassteep}": sp.Integer(sum(slope > slopes[0] - 1e-9 for slope in slopes)),
        r"\text{allshuffles}": sp.Integer(len(slopes)),
        "p": sp.Float(test.pvalue),
    }


@cache
def noisy(x, _):
    """A true line plus noise, and one new point."""
    true_a, true_b, x0, new_noise = sp.symbols("a_true b_true x_0 epsilon_new")
    noise = exact(sp.symbols(f"epsilon:{len(x)}"))
    world = best_line(x, tuple(true_a * exact(x) + true_b + noise))
    predicted, truth = world["a"] * x0 + world["b"], true_a * x0 + true_b
    return world | {
        **{r"a_{\text{true}}": true_a, r"b_{\text{true}}": true_b, r"\sigma": sigma},
        **{r"\varepsilon": noise, r"\varepsilon_1": noise[0], r"\varepsilon_2": noise[1]},
        **{r"\varepsilon_0": new_noise, r"y_{\text{true}}": truth},
        "m": exact([predicted.diff(one) for one in noise]),
        **{"u_0": x0 - mean(world["x"]), "y_0": truth + new_noise, r"\hat{y}_0": predicted},
        "x_0": x0,
        "h_0": average((predicted - truth) ** 2) / sigma**2,
    }


def any_factors(x, y):
    """Noise, and fixed numbers m that have nothing to do with the line."""
    m = exact(sp.symbols(f"m:{len(x)}"))
    each = {r"\operatorname{avg}": np.frompyfunc(average, 1, 1)}
    return noisy(x, y) | each | {"m": m, "m_1": m[0], "m_2": m[1]}


def intervals(x, y, band="confidence_band"):
    """The page's formulas against what lsq reports."""
    fit, x0 = lsq.fit_line(x, y), 6
    design, new = sp.Matrix([[value, 1] for value in x]), sp.Matrix([x0, 1])
    # The 97.5% points of Student's t with two and three degrees of freedom.
    t = {2: 4.302652729749462, 3: 3.182446305283708}[len(x) - 2]
    low, high = fit.slope_interval()
    return best_line(x, y) | {
        **{"s": sp.Float(fit.residual_sd), "t^*": t, r"\mathrm{SE}": fit.slope_se},
        "t": sp.Float(stats.t.isf(stats.linregress(x, y).pvalue / 2, fit.dof) * np.sign(fit.slope)),
        **{r"\text{low}": low, r"\text{high}": high, r"\hat{y}_0": fit.predict(x0)},
        "h_0": new.dot((design.T * design).solve(new)),
        r"\text{ends}": np.array(getattr(fit, band)(x0)),
    }


def claimed(x, y):
    """Testing a slope of 6 is testing a slope of 0 in what that line leaves."""
    left = stats.linregress(x, np.subtract(y, np.multiply(6, x)))
    return intervals(x, y) | {r"a_{\text{claimed}}": 6, "t": sp.Float(left.slope / left.stderr)}


def normal_noise(*_):
    """The c for which c^(−e²) is the normal density, over its height at zero."""
    density = stats.norm(scale=3).pdf
    misses = {"e_1": sp.Integer(2), "e_2": sp.Integer(-5)}
    base = sp.Float(density(0) / density(1))
    assert all(
        np.isclose(float(base ** -(e**2)), density(int(e)) / density(0)) for e in misses.values()
    )
    return misses | {"c": base}


def read_off(x, y):
    """The reach across is how far the line must run to climb to the edge of the prediction band."""
    world, fit = intervals(x, y), lsq.fit_line(x, y)
    reading = fit.predict(6)
    return world | {
        **{"y_0": sp.Float(reading), "x_0": sp.Float(fit.solve(reading).value)},
        "|a|": abs(world["a"]),
        r"\text{reach}": sp.Float(abs(fit.solve(fit.prediction_band(6).high).value - 6)),
    }


@cache
def with_bars(x, y):
    """The line of least χ² by calculus, and what noise of each point's own σ does to it."""
    x, y = exact(x), exact(y)
    bars = exact([sp.Rational(2 * i + 3, 7) for i in range(len(x))])
    noise = exact(sp.symbols(f"epsilon:{len(x)}"))

    def fit(y):
        score = sp.expand((((y - a * x - b) / bars) ** 2).sum())
        ((slope, intercept),) = sp.linsolve([score.diff(a), score.diff(b)], a, b)
        return slope, intercept, score.subs({a: slope, b: intercept})

    def centre(values):
        (best,) = sp.solve((((values - b) / bars) ** 2).sum().diff(b), b)
        return best

    slope, intercept, score = fit(y)
    wobble, _, noisy_score = fit(p * x + q + bars * noise / sigma)
    return FUNCTIONS | {
        **{"x": x, "y": y, "N": sp.Integer(len(x)), "a": slope, "b": intercept, r"\sigma": bars},
        **{"w": bars**-2, "e": y - slope * x - intercept, r"\chi^2": score},
        **{
            r"\bar{x}_w": centre(x),
            r"\bar{y}_w": centre(y),
            "u": x - centre(x),
            "v": y - centre(y),
        },
        r"\mathrm{SE}": sp.sqrt(average((wobble - p) ** 2)),
        r"\operatorname{avg}[\chi^2]": average(noisy_score),
    }


def power_law(*_):
    x = sp.Symbol("x", positive=True)
    y = c * x**a
    return FUNCTIONS | {
        **{"x": x, "y": y, "X": sp.log(x), "Y": sp.log(y), "a": sp.simplify(x * y.diff(x) / y)},
        **{"b": sp.log(y).subs(x, 1), r"y_{\text{one}}": y.subs(x, 1)},
        r"y_{\text{new}}": y.subs(x, 2 * x),
    }


def pendulum(*_):
    """The best line through the squared times of exact swings."""
    lengths = (1, 2, 5)
    squares = tuple((2 * sp.pi * sp.sqrt(length / p)) ** 2 for length in lengths)
    return {"a": minimise(lengths, squares)[0], "g": p, r"\pi": sp.pi}


def decay(*_):
    world = growth()
    return world | {"y": world["y"] + q, r"y_{\text{background}}": q}


def growth(*_):
    x, time = sp.symbols("x T", real=True)
    y = c * f**x
    logarithm = sp.expand_log(sp.log(y))
    (doubling,) = sp.solve(logarithm.subs(x, x + time) - logarithm - sp.log(2), time)
    return FUNCTIONS | {
        **{"x": x, "y": y, "f": f, "P": p, "Q": q, "T": doubling},
        **{r"\exp(a)": sp.exp(logarithm.diff(x)), r"\exp(b)": sp.exp(logarithm.subs(x, 0))},
        **{r"y_{\text{start}}": c, r"\text{base}": base},
        **{"a": logarithm.diff(x), "b": logarithm.subs(x, 0)},
        r"a_{\text{new}}": sp.log(y, base).diff(x),
    }


LABELS = {
    shuffled: "p-value",
    any_factors: "noise-adds",
    noisy: """true-line slope-error slope-variance average-score two-lost line-variance
        point-variance new-leverage""",
    intervals: "residual-sd standard-error slope-interval t-statistic confidence-band",
    partial(intervals, band="prediction_band"): "prediction-band",
    with_bars: "chi-squared weights weighted-line weighted-error average-chi-squared",
    claimed: "t-against",
    normal_noise: "gauss",
    pendulum: "gravity",
    decay: "background",
    read_off: "read-off read-off-reach",
    lifted: "misread",
    growth: "log-product log-power growth-line undo-logarithm doubling-time any-base",
    power_law: "power-law power-line power-doubling",
    best_line: "square-the-residuals typed-in",
    any_line: "shift centring",
}
# A label, some of its TeX, and a slip in that, which the check must catch.
SLIPS = [
    ("average-score", "N - 2", "N - 1"),
    ("prediction-band", "1 + h_0", "h_0"),
    ("noise-adds", "m^2", "m"),
    ("t-statistic", r"\mathrm{SE}", "s"),
    ("weights", r"\sigma^2", r"\sigma"),
    ("weighted-line", "wu^2", "u^2"),
    ("average-chi-squared", "N - 2", "N"),
    ("read-off-reach", "1 + h_0", "h_0"),
    ("t-against", "a - a", "a + a"),
    ("gauss", "+", "-"),
    ("gravity", r"\pi^2", r"\pi"),
    ("background", "y - y", "y + y"),
    ("power-doubling", "2^a", "2a"),
    ("square-the-residuals", "-", "+"),
    ("doubling-time", r"\ln 2", r"\log 2"),
]
