"""A fit worked out as it is by hand, with each formula's numbers put in (lessons 2 to 12)."""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from html import escape

import numpy as np

from lsq._support.arithmetic import Number, plain, root
from lsq._support.display import Table
from lsq.formulas import ROUNDING, Line, written_intercept
from lsq.intervals import Interval, around, multiplier, p_of_zero
from lsq.moments import about_origin, safely

MOST_SHOWN = 20  # points
Block = Table | list[str]


def _six(value: Number) -> str:
    """Six figures, with no exponent for a number that a calculator would show in full."""
    if isinstance(value, Fraction) and value and not 1e-300 < abs(value) < 1e300:
        return f"{Context(prec=6).divide(value.numerator, value.denominator).normalize():g}"
    value = plain(value) + 0.0
    return f"{float(f'{value:.6g}'):.0f}" if 999_999 < abs(value) < 1e12 else f"{value:.6g}"


def _put(value: Number) -> str:
    """A number to put in a formula."""
    return f"({_six(value)})" if value < 0 else _six(value)


def _ends(interval: Interval) -> str:
    return f"{_six(interval.low)} to {_six(interval.high)}"


@dataclass(frozen=True, repr=False)
class Working:
    """The textbook's calculation of a fit, to six figures. Print it, or show it in a notebook."""

    fit: Line[float]
    level: float = 0.95
    at: tuple[float, ...] = ()  # each x to predict at, as a float
    note: str = ""  # what x and y stand for

    @np.errstate(all="ignore")
    def blocks(self) -> list[Block]:
        """The working in order: tables, and runs of lines."""
        blocks: list[Block] = [[self.note] if self.note else [], *self._points()]
        blocks += [self._sums(), self._line()]
        if self.fit.known_sigma or (self.fit.dof and not self.fit.exact):
            blocks += [self._errors(), self._coefficients(), *map(self._prediction, self.at)]
        else:
            blocks += [["The line passes through every point, so there is no scatter to measure."]]
            blocks += [[self._height(x) for x in self.at]]
        return [block for block in blocks if block]

    def __repr__(self) -> str:
        blocks = (b.lines() if isinstance(b, Table) else b for b in self.blocks())
        return "\n\n".join(map("\n".join, blocks))

    def _repr_html_(self) -> str:
        return "".join(
            b.html() if isinstance(b, Table) else f"<p>{'<br>'.join(map(escape, b))}</p>"
            for b in self.blocks()
        )

    @property
    def _w(self) -> str:
        """The weight's letter, where a formula needs one."""
        kept, m = self.fit.kept, self.fit.moments
        return "w" if (kept.weights is not None if kept else m.weight != m.n) else ""

    def _points(self) -> list[Block]:
        fit, m, w = self.fit, self.fit.about_pivot, self._w
        if fit.kept is None:
            return []
        x, y, weights, *_ = fit.kept.take(slice(MOST_SHOWN))
        u, v = fit.deviations(x), y - m.y_mean
        p, q = ("x", "y") if fit.through_origin else ("u", "v")
        columns = {"x": x, "y": y, w: weights, p: u, q: v}
        times = u if weights is None else weights * u
        if isinstance(m.sxx, Fraction):  # then no float may hold these products
            times, u, v = (np.array([*map(Fraction, column)]) for column in (times, u, v))
        columns |= {f"{w}{p}²": times * u, f"{w}{p}{q}": times * v, "fit": fit.height(x)}
        columns["residual"] = fit.residuals(x, y)
        columns.pop("", None)
        noise = {"u": x, "v": y, "fit": y, "residual": y}
        cells = {name: _tidy(column, noise.get(name, column)) for name, column in columns.items()}
        cells["x"], cells["y"] = ([f"{value:.10g}" for value in column] for column in (x, y))
        notes = [] if fit.through_origin else ["u = x - mean of x, and v = y - mean of y."]
        notes += ["w = 1/σ²."] * fit.known_sigma
        if m.n > len(x):
            notes.append(f"These are the first {len(x)} of {m.n:,} points. The sums are of all.")
        return [Table(list(cells), list(zip(*cells.values(), strict=True))), notes]

    def _sums(self) -> list[str]:
        m, w = self.fit.moments, self._w
        raw, weight = safely(about_origin, m), plain(m.weight)
        x, y = (
            _zero_if_noise(weight * mean, root(weight) * root(s))
            for mean, s in [(m.x_mean, m.sxx), (m.y_mean, m.syy)]
        )
        total = weight, x, y, raw.sxx, raw.sxy, raw.syy
        names = ["w", f"{w}x", f"{w}y", f"{w}x²", f"{w}xy", f"{w}y²"]
        sums = [f"Σ{name} = {_six(value)}" for name, value in zip(names, total, strict=True)]
        lines = ["   ".join([f"N = {m.n:,}", *sums[0 if w else 1 : 3]]), "   ".join(sums[3:])]
        if self.fit.through_origin:
            return lines
        count = "Σw" if w else "N"
        return [
            *lines,
            f"mean of x = Σ{w}x / {count} = {_six(x)} / {_six(weight)} = {_six(x / weight)}",
            f"mean of y = Σ{w}y / {count} = {_six(y)} / {_six(weight)} = {_six(y / weight)}",
            f"Sxx = Σ{w}u² = {_six(m.sxx)}",
            f"Sxy = Σ{w}uv = {_six(m.sxy)}",
            f"Syy = Σ{w}v² = {_six(m.syy)}",
        ]

    @property
    def _names(self) -> list[str]:
        """What the three sums of the fit are called."""
        raw = [f"Σ{self._w}{term}" for term in ("x²", "xy", "y²")]
        return raw if self.fit.through_origin else ["Sxx", "Sxy", "Syy"]

    def _line(self) -> list[str]:
        fit, m, (sxx, sxy, syy) = self.fit, self.fit.about_pivot, self._names
        lines = [f"slope a = {sxy} / {sxx} = {_six(m.sxy)} / {_six(m.sxx)} = {_six(fit.slope)}"]
        if not fit.through_origin:
            b = _six(written_intercept(fit))
            numbers = f"{_six(m.y_mean)} - {_put(fit.slope)} × {_put(m.x_mean)}"
            lines.append(f"intercept b = mean of y - a × mean of x = {numbers} = {b}")
        e = 0 if fit.exact else m.sse
        lines.append(f"{'χ²' if fit.known_sigma else 'E'} = Σ{self._w} residual² = {_six(e)}")
        if m.syy:
            numbers = f"{_six(m.sxy)} / √({_six(m.sxx)} × {_six(m.syy)})"
            lines.append(f"r = {sxy} / √({sxx} × {syy}) = {numbers} = {_six(fit.r)}")
            lines.append(f"R² = r² = {_six(fit.r_squared)}")
        return lines

    def _errors(self) -> list[str]:
        fit, m = self.fit, self.fit.about_pivot
        s, freedom = _six(fit.noise), f"N - {m.n - fit.dof}"
        lines = [
            f"degrees of freedom = {freedom} = {fit.dof:,}",
            "s = 1, because the error bars are known"
            if fit.known_sigma
            else f"s = √(E / ({freedom})) = √({_six(m.sse)} / {fit.dof}) = {s}",
            f"SE of a = s / √{self._names[0]} = {s} / √{_six(m.sxx)} = {_six(fit.slope_se)}",
        ]
        if not fit.through_origin:
            formula, numbers = self._reach("(mean of x)", _put(m.x_mean))
            result = _six(fit.intercept_se)
            lines.append(f"SE of b = s × √({formula}) = {s} × √({numbers}) = {result}")
        t = _six(multiplier(self.level, fit.t_dof))
        return [*lines, f"{self._t}* for {self.level * 100:g}% = {t}"]

    @property
    def _t(self) -> str:
        return "z" if self.fit.known_sigma else "t"

    def _reach(self, distance: str, number: str) -> tuple[str, str]:
        """What stands under the root in the standard error of the line, and its numbers."""
        m = self.fit.about_pivot
        formula, numbers = f"{distance}²/{self._names[0]}", f"{number}²/{_six(m.sxx)}"
        if self.fit.through_origin:
            return formula, numbers
        return f"1/{'Σw' if self._w else 'N'} + {formula}", f"1/{_six(m.weight)} + {numbers}"

    def _coefficients(self) -> Table:
        fit, rows = self.fit, []
        both = {
            "intercept": (written_intercept(fit), fit.intercept_se),
            "slope": (fit.slope, fit.slope_se),
        }
        for name, (value, error) in list(both.items())[fit.through_origin :]:
            t, p = np.divide(value, error), p_of_zero(value, error, fit.t_dof)
            chance = "< 1e-300" if p < 1e-300 else _six(p)
            ends = _ends(around(value, error, fit.t_dof, self.level))
            rows.append((name, _six(value), _six(error), _six(t), chance, ends))
        headings = ["", "coefficient", "SE", self._t, "p", f"{self.level * 100:g}% interval"]
        return Table(headings, rows)

    def _height(self, x: float) -> str:
        fit = self.fit
        numbers = f"{_six(fit.slope)} × {_put(x)} + {_put(written_intercept(fit))}"
        return f"At x = {x:.10g}: fit = a x + b = {numbers} = {_six(fit.height(x))}"

    def _prediction(self, x: float) -> list[str]:
        fit, m = self.fit, self.fit.about_pivot
        height, error, s = fit.height(x), fit.height_se(x), _six(fit.noise)
        formula, numbers = self._reach("x" if fit.through_origin else "u", _put(x - m.x_mean))
        scatter = fit.scatter_at(x)
        own = ("1/w", f"1/{_six((fit.noise / scatter) ** 2)}") if self._w else ("1", "1")
        new = np.hypot(error, scatter)
        line, point = (_ends(around(height, e, fit.t_dof, self.level)) for e in (error, new))
        return [
            self._height(x),
            f"SE of the line = s × √({formula}) = {s} × √({numbers}) = {_six(error)}",
            f"confidence interval = fit ± {self._t}* × SE = {line}",
            f"SE of a new point = s × √({own[0]} + {formula})"
            f" = {s} × √({own[1]} + {numbers}) = {_six(new)}",
            f"prediction interval = fit ± {self._t}* × SE = {point}",
        ]


def _zero_if_noise(value: Number, size: Number) -> Number:
    """What is zero by hand would show as 1e-16, from the rounding of floats."""
    return np.where(abs(value) * round(1 / ROUNDING) < size, 0, value)


def _tidy(column: Number, source: Number) -> list[str]:
    return [_six(value) for value in _zero_if_noise(column, abs(source).max())]
