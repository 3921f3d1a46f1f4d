"""The calculator: the command's own answer, arranged for the page. calculator.js shows it."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lsq import Columns, DataError
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.equations import working
from lsq.app.answer.fitting import fit_columns, read
from lsq.app.answer.json_output import as_json
from lsq.app.answer.question import Question
from lsq.app.answer.words.sentence import Sentence
from lsq.app.answer.words.whole import sentences
from lsq.app.asking import Choice, NeedsChoice

from . import as_read, chart
from .spreadsheet import as_csv

DATA = Path("data")  # the worker saves the reader's text or file here, in the page's memory


def as_question(options: dict[str, Any]) -> Question:
    """The question that the page's controls ask. A box may hold several values: 2030; 2040."""
    given = dict(options)
    if isinstance(given.get("y"), list):
        given["y"] = tuple(given["y"])
    for box in "predict", "solve":
        given[box] = tuple(filter(None, map(str.strip, options.get(box, "").split(";"))))
    where = (
        c.strip() if isinstance(c, str) else tuple(map(str, c)) for c in given.get("where", ())
    )
    given["where"] = tuple(filter(None, where))
    if given.get("command") not in ("trend", "growth"):  # its box is hidden, but keeps its tick
        given["textbook"] = False
    return Question(**given)


def offer(question: Question, choices: tuple[Choice, ...]) -> list[dict[str, Any]]:
    """Each choice's label, and the options that it changes. Series have a control of their own."""
    before, offers = asdict(question), []
    for choice in (choice for choice in choices if "where" not in choice.options):
        after = asdict(question.choose(choice))
        changes = {name: value for name, value in after.items() if value != before[name]}
        changes |= {box: "; ".join(changes[box]) for box in changes.keys() & {"predict", "solve"}}
        offers.append({"label": choice.label, "changes": changes})
    return offers


def without_flags(question: Question, error: DataError) -> dict[str, Any]:
    if isinstance(error, NeedsChoice):
        return {"text": error.problem, "choices": offer(question, error.choices)}
    return {"text": str(error), "choices": []}


def words(question: Question, result: Answer | Comparison) -> Iterator[dict[str, Any]]:
    """The sentences. The table of groups becomes one table for each tag among its columns."""
    for part in sentences(result):
        if isinstance(part, Sentence):
            yield {"text": part.text, "tag": part.tag, "choices": offer(question, part.choices)}
            continue
        for tag in dict.fromkeys(part.tags):
            shown = [i for i, each in enumerate(part.tags) if i == 0 or each == tag]
            headings, *rows = ([row[i] for i in shown] for row in (part.headings, *part.rows))
            yield {"headings": headings, "rows": rows, "tag": tag}


def answer(
    options: dict[str, Any], log_axes: bool, with_working: bool = False, with_text: bool = False
) -> dict[str, Any]:
    """Everything that the page shows: an answer or a problem, and the table if it was read."""
    question, data = as_question(options), DATA.read_bytes()
    columns, asked = None, tuple[Choice, ...]()
    try:
        columns = read(question, data, name="")
        page = answered(question, columns, log_axes, with_working)
    except DataError as error:
        page = {"problem": without_flags(question, error)}
        asked = error.choices if isinstance(error, NeedsChoice) else ()
    if columns:
        page["table"] = table = as_read.with_points(columns, question, asked)
    elif table := as_read.without_points(data, question, asked):
        page["table"] = table
    if with_text and (table or not asked):  # a workbook's sheet may be yet to choose
        page["text"] = as_read.for_editing(data, table.get("sheet") or None, question.encoding)
    return page


def answered(
    question: Question, columns: Columns, log_axes: bool, with_working: bool
) -> dict[str, Any]:
    result = fit_columns(question, columns)
    page: dict[str, Any] = {
        "parts": list(words(question, result)),
        "faults": {box: without_flags(question, error) for box, error in result.problems.items()},
        "names": {"x": columns.x_name, "y": columns.y_name},
    }
    if columns.scale_doubt:  # the answer holds whether 1,200 means 1.2 or 1200; a chart would not
        return page | {"problem": without_flags(question, columns.scale_doubt)}
    if isinstance(result, Answer):
        page["working"] = working(result)._repr_html_() if with_working else ""
    return page | {"chart": chart.for_page(result, log_axes)}


def numbers(options: dict[str, Any], form: str) -> str:
    """A file to download: the command's JSON, or each point's fit and residual as CSV."""
    question = as_question(options)
    result = fit_columns(question, read(question, DATA.read_bytes(), name=""))
    return as_json(result) if form == "json" else as_csv(result)
