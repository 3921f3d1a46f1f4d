"""The algebra of lessons 16 and 17, on Moore's law."""

import numpy as np
import sympy as sp
from algebra import FUNCTIONS, c, p, sigma


def streak(x, _):
    """Points that share one multiplier and one piece of noise."""
    n = sp.Integer(len(x))
    return FUNCTIONS | {"N": n, "L": n, "m": p, r"\sigma": sigma, r"\varepsilon": sp.S("epsilon")}


def carried(x, _, share=p):
    """Residuals made a year at a time, for as many years as there are points."""
    noise, e = sp.symbols(f"epsilon1:{len(x) + 1}"), [c]
    for fresh in noise:
        e.append(share * e[-1] + fresh)
    n = sp.Integer(len(x))
    return FUNCTIONS | {
        **{"N": n, "n": n, r"\phi": share, r"\sigma": sigma, r"\varepsilon": np.array(noise)},
        **{r"\varepsilon_1": noise[0], r"\varepsilon_2": noise[1]},
        **{"e_0": e[0], "e_1": e[1], "e_2": e[2], "e_n": e[-1]},
    }


def walk(x, y):
    return carried(x, y, share=1)


LABELS = {streak: "streak-factor", carried: "carry-on", walk: "walk-miss"}
# A label, some of its TeX, and a slip in that, which the check must catch.
SLIPS = [
    ("streak-factor", r"= \sqrt{L}", "= L"),
    ("carry-on", r"\phi^n", r"n \phi"),
    ("walk-miss", r"\sqrt{n}", "n"),
]
