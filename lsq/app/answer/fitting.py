"""Answer a question: read its points, and fit them all, or each group of them."""

from dataclasses import replace
from typing import Any

import numpy as np

from lsq._support.grouping import group_rows
from lsq._support.inputs import DataError
from lsq.app.answer.answer import Answer, Comparison, Unfitted
from lsq.app.answer.asked import Asked, add_asked, read_asked
from lsq.app.answer.chips import read_chips
from lsq.app.answer.misfit.signs import find_misfit
from lsq.app.answer.question import Question
from lsq.app.answer.refusals import require_fittable
from lsq.app.answer.units import Unit, unit_of_x
from lsq.app.asking import prefixed
from lsq.app.read import Columns, located, read_request
from lsq.growth import GrowthFit

MOST_CHECKED = 300  # with more groups than this, the checks would keep the reader waiting


def ask(question: Question, source: Any, name: str | None = None) -> Answer | Comparison:
    """Read the source and answer the whole question. An error calls the source by `name`."""
    columns = read(question, source, name)
    try:
        result = fit_columns(question, columns)
        for problem in result.problems.values():
            raise problem
    except DataError as error:
        raise located(source, error, "" if question.command == "moore" else name) from None
    return result


def read(question: Question, source: Any, name: str | None = None) -> Columns:
    """The columns of a file, or of the bundled chips."""
    growth = question.shape == "growth"
    # A doubling time is the same whether every 1,200 means 1.2 or 1200. These answers are not.
    any_scale = growth and not (question.predict or question.solve)
    request = replace(question, any_scale=any_scale, growth=growth)
    if question.command == "moore":
        return read_chips(request)
    return read_request(source, request, name)


@np.errstate(all="ignore")
def fit_columns(question: Question, columns: Columns) -> Answer | Comparison:
    """Fit the columns once. A fault in predict, solve or split is among the result's problems."""
    question = replace(question, origin=question.origin and question.command == "line")
    if columns.weights is not None and columns.x_sigma is not None:
        raise DataError(f"{columns.x_name} has error bars, which set the weights. Give no others.")
    asked, problems = read_asked(question, columns)
    if columns.by is not None:
        return _each_group(question, columns, asked, problems)
    answer = _answer(question, columns, None, asked, checked=True)
    answer.problems = problems | answer.problems
    return answer


def _each_group(
    question: Question, columns: Columns, asked: Asked, problems: dict[str, DataError]
) -> Comparison:
    groups, unit = group_rows(columns.by), unit_of_x(columns)
    checked = len(groups.labels) <= MOST_CHECKED
    whole, answers, unfitted = replace(columns, by=None, left_out=()), {}, {}
    for i, label in enumerate(groups.labels):
        points = whole.take(groups.rows(i))
        try:
            answers[label] = _answer(question, points, unit, asked, checked)
        except DataError as error:
            unfitted[label] = Unfitted(len(points.x), error)
    if not answers:
        for label, (_, reason) in unfitted.items():
            raise prefixed(f'no group can be fitted. In "{label}", ', reason)
        raise DataError("no row is left to fit.")
    sign = -1 if np.sign([each.line.slope for each in answers.values()]).sum() >= 0 else 1
    ranked = dict(sorted(answers.items(), key=lambda item: sign * item[1].line.slope))
    return Comparison(question, columns, unit, ranked, unfitted, problems)


def _answer(
    question: Question, points: Columns, unit: Unit | None, asked: Asked, checked: bool
) -> Answer:
    require_fittable(question, points)
    fit, longest = question.fit(points), np.inf
    if isinstance(fit, GrowthFit) and points.x_kind == "date":
        longest = 4 * fit.pace().time  # not "every 0.1 years"
    answer = Answer(question, points, unit or unit_of_x(points, longest), fit)
    if checked:
        answer.misfit = find_misfit(question, points, answer.line)
    if checked and points.x_is_time and (trend := answer.trend) and (trend.streaks or trend.cycle):
        other = replace(question, command="trend")
        answer.as_trend = Answer(other, points, answer.unit, trend, answer.misfit)
        add_asked(answer.as_trend, asked | {"split": []})
    add_asked(answer, asked)
    return answer
