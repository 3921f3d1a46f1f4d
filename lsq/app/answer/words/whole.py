"""A whole answer as sentences: the findings, what was asked, any warnings, and their basis."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from lsq._support.inputs import DataError
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.equations import equation
from lsq.app.answer.units import point_as_read, span_of, subject_of
from lsq.app.answer.words.cautions import cautions
from lsq.app.answer.words.estimates import predictions, solutions
from lsq.app.answer.words.findings import difference, findings, split
from lsq.app.answer.words.ranking import Ranking, ranking
from lsq.app.answer.words.sentence import Sentence, Tag
from lsq.app.asking import NeedsChoice
from lsq.app.digits import share
from lsq.app.read import LeftOut

_LISTED = 5  # rows left out, or groups with no fit


@np.errstate(all="ignore")
def sentences(answer: Answer | Comparison) -> list[Sentence | Ranking]:
    """All that there is to say, the most wanted first."""
    if isinstance(answer, Comparison):
        return [*_comparison(answer), *_left_out(answer.points.left_out)]
    parts = findings, split, predictions, solutions, cautions, _basis
    return [*(each for part in parts for each in part(answer)), *_left_out(answer.points.left_out)]


def _basis(answer: Answer) -> Iterator[Sentence]:
    """The equation, and the points as they were read."""
    points, line, is_line = answer.points, answer.line, answer.question.shape == "line"
    shares = {"r": line.r if is_line else math.nan, "R²": line.r_squared}
    quality = ", ".join(f"{k} {share(value)}" for k, value in shares.items() if value == value)
    if line.through_origin:
        quality = quality and f"R² {share(line.r_squared)}, taken about zero"
    quality = quality and f" {quality}."
    if doubt := points.scale_doubt:
        yield Sentence(f"{line.n:,} points.{quality}", "basis")
        problem = doubt.problem[0].upper() + doubt.problem[1:]
        text = f"{problem} The pace is the same either way, but the equation is not."
        yield Sentence(text, "warning", doubt.advice, doubt.choices)
    else:
        yield Sentence(f"The {'line' if is_line else 'curve'} is {equation(answer)}.", "basis")
        first, last = (
            point_as_read(points, i, answer.unit) + (f" ({n})" if (n := points.label(i)) else "")
            for i in (int(points.x.argmin()), int(points.x.argmax()))
        )
        yield Sentence(f"{line.n:,} points, from {first} to {last}.{quality}", "basis")
    if not line.t_dof:
        yield Sentence("Two points always fit exactly, so there is no interval.", "basis")


def _comparison(comparison: Comparison) -> Iterator[Sentence | Ranking]:
    columns, answers = comparison.points, comparison.answers
    order = {
        "line": ("steepest rise", "steepest fall"),
        "growth": ("fastest growth", "fastest fall"),
        "power": ("highest power", "lowest power"),
    }[comparison.question.shape][next(iter(answers.values())).line.slope < 0]
    against = f"{subject_of(columns)} against {columns.x_name}"
    if columns.x_is_time:
        against += f", {span_of(columns.x.min(), columns.x.max(), columns, comparison.unit)}"
    yield Sentence(f"{against}, for each {columns.by_name}, with the {order} first.")
    yield ranking(comparison)
    if len(answers) == 2:
        (first, a), (second, b) = answers.items()
        yield Sentence(difference(a, b, f"for {first}", f"for {second}"))
    unfitted = {label: error for label, (_, error) in comparison.unfitted.items()}
    yield from _failures("fit", "warning", unfitted)
    asked: dict[Tag, str] = {"split": "split", "predict": "forecast", "solve": "solution"}
    for tag, what in asked.items():
        failed = {label: a.problems[tag] for label, a in answers.items() if tag in a.problems}
        yield from _failures(what, tag, failed)


def _failures(what: str, tag: Tag, errors: dict[str, DataError]) -> Iterator[Sentence]:
    for label, error in list(errors.items())[:_LISTED]:
        if isinstance(error, NeedsChoice):
            text = f"No {what} for {label}: {error.problem}"
            yield Sentence(text, tag, error.advice, error.choices)
        else:
            yield Sentence(f"No {what} for {label}: {error}", tag)
    if (more := len(errors) - _LISTED) > 0:
        yield Sentence(f"No {what} for {more:,} more.", tag, "--json lists them all.")


def _left_out(left_out: Sequence[LeftOut]) -> Iterator[Sentence]:
    if len(left_out) > 1:
        yield Sentence(f"Left out {len(left_out):,} rows:", "left out")
    start = "  " if len(left_out) > 1 else "Left out 1 row: "
    for line, column, cell, reason in left_out[:_LISTED]:
        quoted = f'"{cell[:40]}..." ' if cell[40:] else cell and f'"{cell}" '
        yield Sentence(f"{start}line {line}, {column} {quoted}is {reason}.", "left out")
    if (more := len(left_out) - _LISTED) > 0:
        yield Sentence(f"  and {more:,} more.", "left out", "--json lists them all.")
