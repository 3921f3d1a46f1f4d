"""The algebra of lessons 1 to 8 and 19, which find the line."""

import numpy as np
import sympy as sp
from algebra import (
    a,
    any_line,
    b,
    best_line,
    c,
    exact,
    lifted,
    mean,
    p,
    spread,
)
from scipy import stats


def the_class(*_):
    """The five students, for the equations that are worked in numbers."""
    return any_line((1, 2, 4, 5, 8), (52, 50, 66, 62, 80))


def both_ways(x, y):
    """The line of y on x, and the line of x on y."""
    world, back = spread(x, y), best_line(y, x)
    return world | {
        r"\hat{z}_y": (world[r"\hat{y}"] - mean(world["y"])) / world["s_y"],
        r"\hat{z}_x": (back[r"\hat{y}"] - mean(world["x"])) / world["s_x"],
        r"a_{\text{back}}": back["a"],
    }


def two_groups(x, y):
    """The first two points, and the rest. Their own slope is that of the best parallel lines."""
    world, first = best_line(x, y), np.arange(len(x)) < 2
    slope, *heights = sp.symbols("slope first second")
    score = ((world["y"] - slope * world["x"] - np.where(first, *heights)) ** 2).sum()
    unknowns = [slope, *heights]
    world[r"a_{\text{own}}"] = sp.solve([score.diff(one) for one in unknowns], unknowns)[slope]
    for letter, values in ("u", exact(x)), ("v", exact(y)):
        centres = np.where(first, mean(values[first]), mean(values[~first]))
        world[letter + r"_{\text{own}}"] = values - centres
        world[letter + r"_{\text{group}}"] = centres - mean(values)
    return world


def ranked(x, y):
    """Ranks with no ties, against SciPy's rank correlation."""
    first, second = (tuple(stats.rankdata(z, method="ordinal").tolist()) for z in (x, y))
    rank_correlation = sp.Float(stats.spearmanr(first, second).statistic)
    return any_line(first, second) | {"d": exact(first) - exact(second), "r_s": rank_correlation}


def coded(*_):
    """The five students' best line, and the best line through their coded grades."""
    hours, grades = (1, 2, 4, 5, 8), (52, 50, 66, 62, 80)
    halved = best_line(hours, tuple(sp.Rational(grade - 50, 2) for grade in grades))
    return best_line(hours, grades) | {r"\hat{y}'": halved[r"\hat{y}"]}


def stepped(x, y):
    """One step of any line against the derivatives that SymPy finds."""
    world = any_line(x, y)
    return world | {
        r"\eta": p,
        r"a_{\text{best}}": world["k"],
        r"a_{\text{new}}": a - p * world["E"].diff(a),
        r"b_{\text{new}}": b - p * world["E"].diff(b),
    }


def centred(x, y):
    return stepped(tuple(exact(x) - mean(exact(x))), y)


def curved(x, y):
    world = any_line(x, y)
    fitted = exact([sp.Poly([c, a, b], p).eval(z) for z in x])
    e = world["y"] - fitted
    tilt = {r"\frac{\partialE}{\partialc}": (e @ e).diff(c)}
    return world | tilt | {"z": world["x"], r"\hat{y}": fitted, "e": e}


LABELS = {
    any_line: """line residual mean total-residual score bowl tilt-a tilt-b deviations
        score-in-deviations completed-square products-in-means bracket nudge-slope plain-sums
        summary-sums summary-syy both-tilts""",
    the_class: "parabola class-completed",
    best_line: """balance normal-equations slope-sums intercept-sums slope-means best-line
        best-line-sums""",
    spread: """standard-deviation covariance correlation correlation-sums r-at-most-one
        r-at-least-minus-one slope-from-r r-squared r-squared-is-r-r least-score r-squared-sums""",
    both_ways: "regression-to-the-mean two-slopes",
    lifted: "slope-in-y slope-change leverage leverage-total",
    two_groups: "within-and-between slope-within",
    ranked: "spearman",
    coded: "decode",
    stepped: "step-downhill",
    centred: "step-factor",
    curved: "tilt-c",
}
# A label, some of its TeX, and a slip in that, which the check must catch.
SLIPS = [
    ("total-residual", "+ b", "- b"),
    ("normal-equations", "bN", "bA"),
    ("slope-means", r"\overline{x^2}", r"\bar{x}"),
    ("completed-square", "Ng^2", "g^2"),
    ("covariance", "N - 1", "N"),
    ("class-completed", "54.8", "54.9"),
    ("regression-to-the-mean", "r z_x", "z_x"),
    ("slope-within", r"u_{\text{own}}^2", "u^2"),
    ("summary-sums", r"(\sum x)^2", r"\sum x^2"),
    ("spearman", "N^2 - 1", "N^2 + 1"),
    ("decode", "- 50", "+ 50"),
    ("step-factor", "1 - 2", "1 - "),
    ("tilt-c", "z^2", "z"),
    ("leverage", "u_j^2", "u_j"),
]
