"""Read the displayed equations from the lessons' own TeX, and check them with SymPy.

Each label names a world, which gives the letters their meanings without using the lessons'
formulas. A label's test covers its equation and the unlabelled steps that lead up to it.
"""

import re
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import sympy as sp

LESSONS = sorted((Path(__file__).parents[1] / "docs" / "lessons").glob("*.md"))
DISPLAYED = re.compile(r"^\$\$\n(.*?)\n\$\$(?: \((\S+)\))?$", re.DOTALL | re.MULTILINE)
LAYOUT = re.compile(r"\\(?:begin|end)\{aligned\}|\\[bB]ig|\\q?quad|\\,|\[\dpt\]|\{\}|&|\s")
# Two sizes, and no special values, so that no false equation holds by accident.
DATA = [((2, 3, 7, 17), (5, -1, 11, 23)), ((-3, 1, 1, 8, 14), (19, 13, 4, 6, -8))]
a, b, d = sp.symbols("a b d", real=True)
base, c, f, p, q, sigma = sp.symbols("base c f p q sigma", positive=True)


class Reader:
    """The small part of TeX that the lessons use. A list of points is an array of SymPy values."""

    def __init__(self, tex, world):
        self.world = world
        names = sorted(world, key=len, reverse=True)
        syntax = r"|\\frac|\\sum|\\times|\\pm|\d+(?:\.\d+)?|."
        self.tokens = [*re.findall("|".join(map(re.escape, names)) + syntax, tex), "end"]

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def until(self, closer):
        value = 0 if self.tokens[0] == "-" else self.product()
        while sign := self.take("+", "-", r"\pm"):
            value = value + {"+": 1, "-": -1, r"\pm": np.array([-1, 1])}[sign] * self.product()
        assert self.take(closer), f"expected {closer} before {self.tokens}"
        return value

    def product(self):
        value = self.power()
        while self.tokens[0] not in ("+", "-", r"\pm", ")", "]", "}", ",", "end"):
            self.take(r"\times")
            value = value / self.power() if self.take("/") else value * self.power()
        return value

    def power(self):
        value = self.atom()
        return value ** self.atom() if self.take("^") else value

    def atom(self):
        token = self.tokens.pop(0)
        if token in ("(", "[", "{"):
            return self.until({"(": ")", "[": "]", "{": "}"}[token])
        if token[0].isdigit():
            return sp.Rational(token)
        if token == r"\frac":
            return self.atom() / self.atom()
        if token == r"\sum":
            return np.broadcast_to(self.product(), int(self.world["N"])).sum()
        meaning = self.world[token]
        if token == "E(":
            return meaning(self.until(","), self.until(")"))
        return meaning(self.atom()) if token in FUNCTIONS else meaning


def is_zero(value):
    value = sp.expand(value)
    # The ends of intervals come from lsq, as floats.
    return abs(value) < 1e-9 if value.has(sp.Float) else value == 0 or sp.simplify(value) == 0


def holds(tex, world):
    """Whether all sides of every equation in one display are equal."""
    text = LAYOUT.sub("", re.sub(r",\s*&?\\q?quad", r"\\\\", tex))
    for equation in re.sub(r"\\\\(?=[-+=])", "", text).split(r"\\"):
        first, *rest = (Reader(side, world).until("end") for side in equation.split("="))
        assert rest, f"{equation} is not an equation"
        if not all(is_zero(gap) for side in rest for gap in np.ravel(first - side)):
            return False
    return True


def mean(values):
    return values.sum() / len(values)


def average(value):
    """The average over independent noise of mean 0 and standard deviation sigma."""
    value = sp.expand(value)
    for noise in [s for s in value.free_symbols if s.name.startswith("epsilon")]:
        assert sp.degree(value, noise) <= 2
        value = value.coeff(noise, 0) + value.coeff(noise, 2) * sigma**2
    return value


FUNCTIONS = {
    r"\bar": mean,
    r"\overline": mean,
    r"\sqrt": sp.sqrt,
    r"\ln": sp.log,
    r"\log": lambda value: sp.log(value, base),
    r"\operatorname{avg}": average,
}


def exact(values):
    return np.array([sp.sympify(value) for value in values])


@cache
def minimise(x, y):
    """The best line by calculus, as SymPy finds it."""
    score = sum((yi - a * xi - b) ** 2 for xi, yi in zip(x, y, strict=True))
    (solution,) = sp.linsolve([sp.expand(score.diff(a)), sp.expand(score.diff(b))], a, b)
    return solution


def over_pairs(x, y):
    """A sum of products from the differences between pairs of points, which need no mean."""
    return sum((x[i] - x[j]) * (y[i] - y[j]) for i, j in combinations(range(len(x)), 2)) / len(x)


def any_line(x, y, slope=a, intercept=b):
    best_slope, _ = minimise(x, y)
    x, y = exact(x), exact(y)

    def score(slope, intercept):
        return ((y - slope * x - intercept) ** 2).sum()

    return FUNCTIONS | {
        **{"x": x, "y": y, "N": sp.Integer(len(x)), "a": slope, "b": intercept, "c": c, "d": d},
        **{"A": x @ x, "B": x.sum(), "C": x @ y, "D": y.sum(), "u": x - mean(x), "v": y - mean(y)},
        **{"S_{xx}": over_pairs(x, x), "S_{xy}": over_pairs(x, y), "S_{yy}": over_pairs(y, y)},
        r"\hat{y}": slope * x + intercept,
        "e": y - slope * x - intercept,
        "E": score(slope, intercept),
        "E(": score,
        "E_0": score(0, mean(y)),
        "k": best_slope,
        "g": mean(y - slope * x - intercept),
        r"\frac{\partialE}{\partiala}": score(a, b).diff(a),
        r"\frac{\partialE}{\partialb}": score(a, b).diff(b),
    }


def best_line(x, y):
    return any_line(x, y, *minimise(x, y))


def spread(x, y):
    world = best_line(x, y)
    xx, xy, yy = (world[f"S_{{{name}}}"] / (len(x) - 1) for name in ("xx", "xy", "yy"))
    sx, sy, r = sp.sqrt(xx), sp.sqrt(yy), xy / sp.sqrt(xx * yy)
    return world | {
        **{"s_x": sx, "s_y": sy, r"\operatorname{cov}(x,y)": xy, "r": r, "R": abs(r)},
        **{"z_x": world["u"] / sx, "z_y": world["v"] / sy},
    }


def lifted(x, y):
    """Lift one point by d, and fit again."""
    world = best_line(x, y)

    def lift(j):
        slope, intercept = minimise(x, (*y[:j], y[j] + d, *y[j + 1 :]))
        return slope, slope * x[j] + intercept - world[r"\hat{y}"][j]

    slopes, rises = map(exact, zip(*map(lift, range(len(x))), strict=True))
    return world | {
        **{"u_j": world["u"], "h": rises / d, "h_j": rises / d, r"\hat{y}_j": world[r"\hat{y}"]},
        r"a_{\text{wrong}}": slopes,
        r"\Deltaa": slopes - world["a"],
        r"\Delta\hat{y}_j": rises,
        r"\Delta\bar{y}": mean(exact([y[0] + d, *y[1:]])) - mean(world["y"]),
    }


def by_label(labels):
    """Turn {world: "one-label another"} into {label: world}."""
    return {label: world for world, names in labels.items() for label in names.split()}


def derivations():
    """Each label of the lessons, with the displays from the previous label up to its own."""
    found = {}
    for lesson in LESSONS:
        text, steps = lesson.read_text(encoding="utf-8"), []
        displays = DISPLAYED.findall(text)
        assert text.count("$$") == 2 * len(displays), f"{lesson.name}: put each $$ on its own line"
        assert "{math}" not in text, f"{lesson.name}: write displayed equations with $$"
        for tex, label in displays:
            steps.append(tex)
            if label:
                assert label not in found, f"{label} is used twice"
                found[label], steps = steps, []
        assert not steps, f"{lesson.name}: label the last equation, so that it is checked"
    return found


def check(steps, world):
    for x, y in DATA:
        for tex in steps:
            assert holds(tex, world(x, y)), tex


def catches(steps, world, right, wrong):
    """Whether the last display fails once a slip is put into it."""
    assert right in steps[-1]
    return not holds(steps[-1].replace(right, wrong), world(*DATA[0]))
