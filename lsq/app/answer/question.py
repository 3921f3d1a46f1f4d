"""What is asked of a table. The command's arguments and the calculator's controls both make one."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from lsq.app.asking import Choice
from lsq.app.read import Columns, Request
from lsq.growth import GrowthFit, fit_growth
from lsq.line import LineFit, fit_line
from lsq.power import PowerFit, fit_power
from lsq.series.trend import TrendFit, fit_trend

Fit: TypeAlias = LineFit | TrendFit | GrowthFit | PowerFit
Shape: TypeAlias = Literal["line", "growth", "power"]


@dataclass(frozen=True)
class Question(Request):
    """The command and its options. Values of x and y are still text, to be read as cells are."""

    command: Shape | Literal["trend", "moore"] = "line"
    origin: bool = False
    textbook: bool = False
    split: str | None = None
    level: float = 0.95
    predict: tuple[str, ...] = ()
    solve: tuple[str, ...] = ()

    @property
    def shape(self) -> Shape:
        """What is fitted."""
        if self.command == "trend":
            return "line"
        return "growth" if self.command == "moore" else self.command

    def fit(self, points: Columns) -> Fit:
        """Each command is one function of the library, whatever the headings say."""
        x, y = points.x, points.y
        errors = {"weights": points.weights, "sigma": points.sigma, "x_sigma": points.x_sigma}
        if self.command == "line":
            return fit_line(x, y, through_origin=self.origin, **errors)
        if self.command == "power":
            return fit_power(x, y, **errors)
        fit = (fit_trend if self.command == "trend" else fit_growth)(x, y, **errors)
        return fit.textbook if self.textbook else fit

    def choose(self, choice: Choice) -> "Question":
        """The same question, with a doubt settled. Conditions and lines add to those given."""
        where = (*self.conditions, *choice.options.get("where", {}).items())
        options: dict[str, Any] = choice.options | {"where": where}
        for name in options.keys() & {"drop", "keep"}:
            options[name] = ",".join(filter(None, [getattr(self, name), str(options[name])]))
        return replace(self, **options)
