"""What the chart of an answer holds. The command draws it with Matplotlib, and the page as SVG."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from lsq._support.inputs import as_floats
from lsq._support.queries import write_x
from lsq._support.thinning import worth_drawing
from lsq._support.ticks import Scale
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.chart_axis import ChartAxis
from lsq.app.answer.equations import equation
from lsq.app.answer.units import found_x, given_x, with_unit
from lsq.app.digits import as_read, estimate, share
from lsq.app.read import Columns

MOST_GROUPS = 5  # on one pair of axes: more colours could not be told apart
MOST_RANKED = 80  # more names could not be read
BLUE, ORANGE, GREEN, PURPLE, GREY = range(5)  # the colours of lsq.plot, in order
Look: TypeAlias = Literal[  # from the back to the front
    "rule", "band", "spread", "bars", "points", "line", "dashed", "whiskers", "mark", "hollow"
]


class Layer(NamedTuple):
    """Things of one kind and colour, in the units of the axes.

    A band or a spread is an outline. Bars and whiskers are rows of two ends; a whisker leads out
    from an estimate to a cap, or to an arrow if it leaves the chart.
    """

    kind: Look
    colour: int
    x: Any
    y: Any
    name: str = ""
    source: tuple[Columns, Any, str] | None = None  # the rows that the points are, and their group


class Panel(NamedTuple):
    """An axis of y, and what is drawn against it from the back to the front."""

    y: ChartAxis
    layers: list[Layer]


class Chart(NamedTuple):
    """The points and fits over their residuals; or, of many groups, a ranking alone."""

    title: str
    x: ChartAxis
    panels: list[Panel]
    facts: dict[str, str]  # the equation and R², if there is one fit
    notes: list[str]


@np.errstate(all="ignore")
def describe(result: Answer | Comparison, log_axes: bool = True, most: int = 20_000) -> Chart:
    """The chart. Of very many points, it has `most` and those that stand alone."""
    answers, columns = result.answers, result.points
    title = f"{columns.y_name} against {columns.x_name}"
    if isinstance(result, Comparison):
        title += f", for each {columns.by_name}"
        if len(answers) > MOST_GROUPS:
            return _ranked(result, title)
    shape, main, lower = result.question.shape, list[Layer](), list[Layer]()
    # A group keeps its colour when a point left out changes the ranking.
    for colour, (name, answer) in enumerate(sorted(answers.items())):
        above, below = _points(answer, name, colour, most // len(answers))
        main += [*above, *_fits(answer, name, colour), *_asked(answer, name, colour)]
        lower += below
    main += _dropped(columns, sorted(answers), most)
    main.sort(key=lambda layer: get_args(Look).index(layer.kind))

    label, per = columns.x_name, 1.0
    if columns.x_kind == "duration":  # fitted in days, but told in the answer's unit
        label, per = f"{label} ({result.unit.many})", result.unit.size
    main, lower = ([each._replace(x=each.x / per) for each in layers] for layers in (main, lower))
    across: Scale = "date" if columns.x_kind == "date" else "linear"
    x = _axis(label, "log" if log_axes and shape == "power" else across, main, "x")
    y = _axis(columns.y_name, "log" if log_axes and shape != "line" else "linear", main, "y")
    zero = Layer("rule", GREY, np.array([-np.inf, np.inf]), np.full(2, float(shape != "line")))
    heights = [each.y for each in (zero, *lower)]
    off = (
        ChartAxis("Residual", "linear", heights)
        if shape == "line"
        else ChartAxis("Point ÷ fit", "log", heights)
    )

    notes = []
    drawn = sum(len(each.x) for each in lower if each.kind == "points")
    if drawn < (total := sum(each.line.n for each in answers.values())):
        notes.append(f"{drawn:,} of {total:,} points are drawn, the furthest out among them.")
    hollow = [(x.place(each.x), y.place(each.y)) for each in main if each.kind == "hollow"]
    if any((abs(np.array(places) - 0.5) > 0.5).any() for places in hollow):
        notes.append("A hollow point at the edge lies beyond it.")
    if isinstance(result, Comparison) or result.split:
        notes.insert(0, f"{_measure(result)} follows each name.")
    return Chart(title, x, [Panel(y, main), Panel(off, [zero, *lower])], _facts(result), notes)


def _floats(x: Any) -> Any:
    return as_floats(np.ravel(x), "x")[0]


def _axis(label: str, scale: Scale, layers: list[Layer], side: Literal["x", "y"]) -> ChartAxis:
    """An axis with room for the points and lines, and for all else that would not squash them."""
    core = ("points", "bars", "line", "dashed", "mark")
    values = [getattr(each, side) for each in layers if each.kind in core]
    tight = ChartAxis(label, scale, values)
    for each in layers:
        more = getattr(each, side)
        values.append(more[abs(tight.place(more) - 0.5) < (0.8 if each.kind == "band" else 1.5)])
    return ChartAxis(f"{label}, log axis" if scale == "log" else label, scale, values)


def heights_of(answer: Answer, x: Any) -> Any:
    """The heights of what is drawn: with its seasons, and on its own side of a split."""
    if split := answer.split:
        return np.where(x < split.x, heights_of(split.before, x), heights_of(split.since, x))
    put_back = np.add if answer.question.shape == "line" else np.multiply
    heights = answer.fit.predict(x)
    return put_back(heights, answer.series.seasonal(x)) if answer.series else heights


def _points(answer: Answer, group: str, colour: int, most: int) -> tuple[list[Layer], list[Layer]]:
    """The points and their residuals, each with any error bars."""
    points, shape = answer.points, answer.question.shape
    x, y = _floats(points.x), points.y
    is_exact = answer.line.exact and not (answer.series and answer.series.cycle)
    fitted = y if is_exact else heights_of(answer, points.x)  # rounding is no residual
    less = np.subtract if shape == "line" else np.divide
    straight = (y, y - fitted) if shape == "line" else np.log([y, y / fitted])
    rows = worth_drawing(most, np.log(x) if shape == "power" else x, *straight)
    rows = rows[np.argsort(x[rows], kind="stable")]
    x, y, fitted, both_ways = x[rows], y[rows], fitted[rows], np.array([[-1], [1]])
    above = [Layer("points", colour, x, y, source=(points, rows, group))]
    below = [Layer("points", colour, x, less(y, fitted))]
    if points.sigma is not None:
        across, up = np.array([x, x]).T, y + points.sigma[rows] * both_ways
        above.append(Layer("bars", colour, across, up.T))
        below.append(Layer("bars", colour, across, less(up, fitted).T))
    if points.x_sigma is not None:
        across = x + points.x_sigma[rows] * both_ways
        above.append(Layer("bars", colour, across.T, np.array([y, y]).T))
    if answer.series and answer.series.cycle:
        above.append(Layer("rule", colour if group else ORANGE, x, fitted, "With its seasons"))
    return above, below


def _dropped(columns: Columns, groups: list[str], most: int) -> Iterator[Layer]:
    if (dropped := columns.dropped) is None:
        return
    x = _floats(dropped.x)
    drawn = worth_drawing(most, x, dropped.y)
    for colour, group in enumerate(groups):
        rows = drawn if dropped.by is None else drawn[dropped.by[drawn] == group]
        if len(rows):
            source = dropped, rows, group
            yield Layer("hollow", colour, x[rows], dropped.y[rows], "Left out", source)


def _grid(answer: Answer, low: float, high: float, steps: int = 80) -> tuple[Any, Any]:
    """Values of x along a curve: as floats, and as the fit takes them."""
    x = (np.geomspace if answer.question.shape == "power" else np.linspace)(low, high, steps)
    return x, write_x(x, answer.line.moments.x_kind)


def _outline(x: Any, low: Any, high: Any) -> tuple[Any, Any]:
    return np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])


def _fits(answer: Answer, group: str, colour: int) -> Iterator[Layer]:
    """The fit with its band, or those on each side of a split."""
    if not (split := answer.split):
        yield from _fit(answer, group, colour if group else ORANGE)
        return
    at = given_x(split.x, answer.points, answer.unit).x
    for side, word, own in (split.before, "Before", ORANGE), (split.since, "From", PURPLE):
        name = f"{group}, {word.lower()} {at}" if group else f"{word} {at}"
        yield from _fit(side, name, colour if group else own)
    if not group:
        yield next(_fit(answer, "All", GREY))._replace(kind="dashed")


def _fit(answer: Answer, name: str, colour: int) -> Iterator[Layer]:
    x, question = _floats(answer.points.x), answer.question
    ends = [x.min(), x.max(), *[0.0] * question.origin]
    x, at = _grid(answer, min(ends), max(ends))
    label = f"{name}: {answer.rank_shown.value}" if name else "Fit"
    yield Layer("line", colour, x, answer.fit.predict(at), label)
    if answer.line.t_dof:
        band = _outline(x, *answer.fit.confidence_band(at, question.level))
        yield Layer("band", colour, *band, f"{question.level * 100:g}% band for the fit")


def _asked(answer: Answer, group: str, colour: int) -> Iterator[Layer]:
    """Each prediction and solution with its interval, and the way from the points to them."""
    points, unit, paint = answer.points, answer.unit, colour if group else GREEN
    marks = list[tuple[Any, Any, Any]]()  # x and y with the ends of their intervals, and in words
    for each in answer.predictions:
        words = with_unit(estimate(*each.y).value, points.y_unit), given_x(each.x, points, unit)
        marks.append((_floats(each.x).repeat(3), each.y, words))
    for found in (found for found in answer.solutions if np.isfinite(found.x.value)):
        words = with_unit(as_read(found.y), points.y_unit), found_x(found.x, points, unit)[0]
        marks.append((found.x, [found.y] * 3, words))
    if places := [x[0] for x, _, _ in marks]:
        yield from _carried_on(answer, min(places), max(places), paint, alone=not group)
    for *ends, (value, where) in marks:
        x, y = (np.nan_to_num(e, nan=e[0], posinf=np.inf, neginf=-np.inf) for e in ends)
        outwards = np.array([[0, 1], [0, 2]])
        yield Layer("whiskers", paint, x[outwards], y[outwards])
        yield Layer("mark", paint, x[:1], y[:1], "" if group else f"{value} {where}")


def _carried_on(
    answer: Answer, least: float, greatest: float, colour: int, alone: bool
) -> Iterator[Layer]:
    """The line beyond the points. A series does not follow its line, so it has its forecast."""
    fit, level, known = answer.fit, answer.question.level, _floats(answer.points.x)
    first, last = known.min(), known.max()
    new_point = f"{level * 100:g}% band for a new point"
    if series := answer.series:
        if greatest > last:
            x, at = _grid(answer, last, greatest, 400 if series.cycle else 80)
            value, low, high = series.forecast(at, level)
            yield Layer("dashed", colour, x, value, "Forecast")
            if answer.line.t_dof:
                yield Layer("spread", colour, *_outline(x, low, high), new_point)
        greatest = last
    elif alone and answer.line.t_dof:
        x, at = _grid(answer, min(first, least), max(last, greatest))
        yield Layer("spread", colour, *_outline(x, *fit.prediction_band(at, level)), new_point)
    for low, high in (least, first), (last, greatest):
        if low < high:
            x, at = _grid(answer, low, high)
            yield Layer("dashed", colour, x, fit.predict(at))


def _facts(result: Answer | Comparison) -> dict[str, str]:
    if isinstance(result, Comparison):
        return {}
    facts = {"equation": equation(result)}
    if result.line.moments.syy:
        facts["r_squared"] = f"R² = {share(result.line.r_squared)}"
    return facts


def _measure(result: Answer | Comparison) -> str:
    """What fits are compared by."""
    each = f"per {result.unit.one}"
    measures = {"line": f"Slope {each}", "growth": f"Change {each} (%)", "power": "Power"}
    return measures[result.question.shape]


def _ranked(comparison: Comparison, title: str) -> Chart:
    """Many groups, each as its estimate and interval."""
    ranked, notes, half = list(comparison.answers.items()), [], MOST_RANKED // 2
    if len(ranked) > MOST_RANKED:
        notes.append(f"The first {half} and the last {half} of {len(ranked):,} groups.")
        ranked = ranked[:half] + ranked[-half:]
    ranks, rows = np.array([answer.rank for _, answer in ranked[::-1]]), np.arange(len(ranked))
    ranks = np.where(np.isnan(ranks), ranks[:, :1], ranks)  # two points give no interval
    ends = np.concatenate([ranks[:, [0, 1]], ranks[:, [0, 2]]])
    layers = [
        Layer("rule", GREY, np.zeros(2), np.array([-np.inf, np.inf])),
        Layer("whiskers", BLUE, ends, np.tile(rows, (2, 2)).T),
        Layer("points", BLUE, ranks[:, 0], rows),
    ]
    label = f"{_measure(comparison)}, with its {comparison.question.level * 100:g}% interval"
    y = ChartAxis("", "linear", [rows], names=[name for name, _ in ranked[::-1]])
    return Chart(title, _axis(label, "linear", layers, "x"), [Panel(y, layers)], {}, notes)
