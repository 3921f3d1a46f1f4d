"""The answers for several groups as one table."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lsq import compare
from lsq._support.display import aligned
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.units import found_x, given_x, span_of, with_unit
from lsq.app.answer.words.findings import time_of
from lsq.app.answer.words.sentence import Tag
from lsq.app.digits import as_read, chance, estimate, figures, share


class Ranking(NamedTuple):
    """A row for each group. The first column names it, and a last one headed Note holds words."""

    headings: list[str]
    rows: list[list[str]]
    tags: list[Tag]  # of each column

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        """The table in aligned columns."""
        words = [j for j, heading in enumerate(self.headings) if j == 0 or heading == "Note"]
        return aligned([self.headings, *self.rows], words)


class _Cell(NamedTuple):
    tag: Tag
    heading: str
    text: str
    interval: str = ""  # for a column of its own, beside this one


def ranking(comparison: Comparison) -> Ranking:
    """The table of the groups that could be fitted. A column with nothing in it is left off."""
    answers = comparison.answers
    rows = [{(c.tag, c.heading): c for c in _cells(answer)} for answer in answers.values()]
    # A group that could not answer a question lacks its cells, so the fullest rows set the order.
    keys = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    columns: list[tuple[Tag, str, list[str]]] = []
    for tag, heading in sorted(keys, key=lambda key: key[1] == "Note"):
        cells = [row.get((tag, heading), _Cell(tag, heading, "")) for row in rows]
        if heading != "Span" or len(set(cells)) > 1:  # a span that all share is no news
            columns.append((tag, heading, [cell.text for cell in cells]))
        interval = f"{comparison.question.level * 100:g}% interval"
        columns.append((tag, interval, [cell.interval for cell in cells]))
    names: tuple[Tag, str, list[str]] = "answer", comparison.points.by_name or "", list(answers)
    tags, headings, texts = zip(names, *(each for each in columns if any(each[2])), strict=True)
    return Ranking(list(headings), list(map(list, zip(*texts, strict=True))), list(tags))


def _cells(answer: Answer) -> Iterator[_Cell]:
    line, points, unit, shown = answer.line, answer.points, answer.unit, answer.rank_shown
    shape = answer.question.shape
    headings = {"line": f"Slope per {unit.one}", "growth": f"Change {unit.each}", "power": "Power"}
    yield _Cell("answer", headings[shape], shown.value, shown.interval)
    if shape == "growth":
        rate = shown._replace(low="") if shown.value else estimate(*answer.slope)
        yield _Cell("answer", f"Rate per {unit.one}", rate.value * (not shown.value), rate.interval)
        is_told = line.slope and (answer.established or not line.t_dof)
        time = unit.times(time_of(answer).value, one="1 ") if is_told else ""
        yield _Cell("answer", "Doubled in", time * (line.slope > 0))
        yield _Cell("answer", "Halved in", time * (line.slope < 0))
    lately = answer.series.lately if answer.series and answer.misfit else None
    yield _Cell("answer", "Lately", replace(answer, fit=lately).rank_shown.value if lately else "")
    if answer.split:
        x, before, since = answer.split
        yield _Cell("split", f"Before {given_x(x, points, unit).x}", before.rank_shown.value)
        yield _Cell("split", "Since", since.rank_shown.value)
        yield _Cell("split", "Difference", chance(compare(before.fit, since.fit).p_value))
    for each in answer.predictions:
        place, y = given_x(each.x, points, unit), estimate(*each.y)
        yield _Cell("predict", f"{place.word.title()} {place.x}", y.value, y.interval)
    for target in answer.solutions:
        place, ends = found_x(target.x, points, unit)
        yield _Cell(
            "solve", f"Reaches {with_unit(as_read(target.y), points.y_unit)}", place.x, ends
        )
    span = span_of(points.x.min(), points.x.max(), points, unit) if points.x_is_time else ""
    yield _Cell("answer", "Points", f"{line.n:,}")
    yield _Cell("answer", "Span", span)
    yield _Cell("answer", "R²", "" if math.isnan(line.r_squared) else share(line.r_squared))
    yield _Cell("answer", "χ²", "" if line.chi_squared is None else figures(line.chi_squared, 3))
    yield _Cell("answer", "Note", ", ".join(_notes(answer)))


def _notes(answer: Answer) -> Iterator[str]:
    if not answer.established:
        yield "not established"
    if answer.as_trend:
        yield "streaks or seasons"
    if misfit := answer.misfit:
        if misfit.steepest:
            yield "S-shaped"
        elif misfit.better_shape or answer.curves_unexplained:
            yield "curves"
        elif misfit.suspect:
            yield f"check line {answer.points.handle(misfit.suspect.position)}"
