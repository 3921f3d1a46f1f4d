"""Split plain text into rows, at whichever delimiter makes a table of it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, TextIO, TypeAlias

from lsq._support.inputs import DataError
from lsq.app.read.rows.clean import clean_columns
from lsq.app.read.rows.sheet import MAX_CELL, TOO_LARGE, Chunk, Row, Sheet
from lsq.app.read.spelling.kinds import is_gap, is_name, is_value

Spans: TypeAlias = list[tuple[int, int]]  # where cells begin and end on a line

# Wide gaps let a cell hold single spaces. A unit in brackets or a ± joins what is before it.
_GAPS = {"  ": r"[ \t]{2,}|\t", " ": r"(?<!±)[ \t]++(?![(\[（［【〔][^\d\s]|±)"}
_DELIMITERS = ["\t", ";", "|", ",", *_GAPS]
_PAIR = r"\(([^()]{1,99})\)"  # a point as a textbook prints it: (2, 5)
_PAIRS = rf"(?:[^\d(]*[:=])?[\s{{\[]*+(?=\([-−\d. ]+[,;])(?:{_PAIR}(?:[\s,;.…}}\]]|and)*+)++"
_HEAD, _CHUNK = 300, 1 << 18  # lines that choose the delimiter; characters read at a time


def split_text(stream: TextIO) -> Sheet:
    """The rows of a text file. Those of a long one come in chunks, wherever they are clean."""
    head, filled = list[str](), 0
    while filled < _HEAD and len(head) < 100 * _HEAD and (text := stream.readline()):
        head.append(text := text.lstrip("\ufeff"))
        filled += bool(text.strip()) and not text.startswith("#")
    text = _with_quotes_closed("".join(head), stream)
    if any(re.fullmatch(_PAIRS, line) for line in head[:3]):
        return Sheet(list(_pairs(text + stream.read())), ",")
    sample = [line[:2000] for line in _records(text) if line.strip() and not line.startswith("#")]
    told = re.match('"?sep=(.)"?$', "".join(sample[:1]))
    delimiter = told[1] if told else _strict_delimiter(text) or _choose_delimiter(sample)
    spans = _aligned_columns(sample, delimiter) if delimiter in _GAPS else []
    rows: list[Row | Chunk] = []
    line, is_long = 1, False
    while text:
        text = _with_quotes_closed(text, stream).removesuffix("\n")
        if is_long and "#" not in text and (columns := _if_clean(text, delimiter)):
            rows.append(Chunk(line, columns))
            line += len(columns[0])
        else:
            rows += _split(text.split("\n") if text.strip() else [""], line, delimiter, spans)
            line += text.count("\n") + 1
        text = stream.read(_CHUNK) + stream.readline()
        is_long = is_long or len(text) >= _CHUNK
    return Sheet(rows, delimiter)


def _if_clean(text: str, delimiter: str) -> list[Any] | None:
    sample = [_split_line(line, delimiter) for line in text.split("\n", 5)[:5]]
    return clean_columns(text, sample, delimiter)


def _with_quotes_closed(text: str, stream: TextIO) -> str:
    """The text, and the further lines over which its last quoted cell runs on."""
    parts, quotes = [text], text.count('"') if '"' in text else 0
    while quotes % 2 and len(parts) < 1000 and (more := stream.readline()):
        parts.append(more)
        quotes += more.count('"')
    return "".join(parts)


def _pairs(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        for pair in re.findall(_PAIR, line) if re.fullmatch(_PAIRS, line) else [line.strip("() ")]:
            yield Row(number, [cell.strip() for cell in pair.split(";" if ";" in pair else ",")])


def _records(text: str) -> list[str]:
    """The lines, with each quoted cell of several lines cut down to a word."""
    quoted = r'(?m)(?<![^\n,;|\t])"(?:[^"]|"")*+"(?![^\n,;|\t])'
    return re.sub(quoted, lambda cell: "note" if "\n" in cell[0] else cell[0], text).split("\n")


def _strict_delimiter(text: str) -> str | None:
    """Of the delimiters that make the text valid CSV of equal rows, the one with most values."""
    counts = {}
    for delimiter in filter(text.partition("\n")[0].__contains__, "\t;|,"):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        try:
            rows = list(filter(None, reader))
        except csv.Error:
            continue
        cells = [cell[:100].strip() for row in rows[:20] for cell in row[:100]]
        is_broken = sum(map(_is_broken, cells)) >= len(rows[:20]) / 2
        if len(set(map(len, rows))) == 1 and (not is_broken or _heads_alone(text, delimiter)):
            counts[delimiter] = sum(map(is_value, cells))
    return max(filter(counts.get, counts), key=counts.__getitem__, default=None)


def _heads_alone(text: str, delimiter: str) -> bool:
    """Whether the first line is names, and no other delimiter in it suits any of the next rows."""
    top, *below = [line for line in _records(text) if line.strip()][:20]
    for rival in set(_DELIMITERS) - {delimiter}:
        if (width := len(_split_line(top, rival))) < 2:
            continue
        for cells in (_split_line(line, rival) for line in below):
            is_whole = all(is_value(cell) or is_name(cell) or is_gap(cell) for cell in cells)
            if len(cells) == width or (len(cells) > 1 and is_whole):
                return False  # as when "Zeit, s Masse, g" stands over "1,5 2,5"
    return all(map(is_name, _split_line(top, delimiter)))


def _choose_delimiter(sample: list[str]) -> str:
    """Of those that make many rows of values, the first that fits the header and breaks none."""
    yields, ranks = {}, {}
    for delimiter in _DELIMITERS:
        rows = [_split_line(line, delimiter)[:20] for line in sample]
        values = [min(2, sum(map(is_value, row))) if len(row) > 1 else 0 for row in rows]
        data = [row for row, count in zip(rows, values, strict=True) if count == max(values) > 0]
        if not data:
            continue
        first, widths = rows.index(data[0]), Counter(map(len, data))
        above = [len(row) for row in rows[max(first - 2, 0) : first]]
        heading = 2 if len(data[0]) in above else max(above, default=0) > 1
        broken = sum(any(map(_is_broken, row)) for row in rows) > sum(map(bool, values)) / 2
        yields[delimiter] = sum(values)
        ranks[delimiter] = not broken, heading, delimiter not in _GAPS or len(widths) == 1
        if delimiter in "\t;|" and len(data) > 0.6 * len(rows) and (heading == 2 or not first):
            return delimiter  # these are seldom there by chance
    likely = [each for each in yields if yields[each] > 0.6 * max(yields.values())]
    return max(likely, key=ranks.__getitem__, default=",")


def _is_broken(cell: str) -> bool:
    """Whether a cell looks like pieces of two numbers."""
    pieces = re.fullmatch(r"[-\d.,]+[ \t;|]+[-\d.,\s;|]+|[-\d.]+[,;]", cell)
    return bool(pieces) and not is_value(cell)


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Any:
    if delimiter in _GAPS:
        bare = (re.sub(r"(?<=[0-9])[ \t]+# .*", "", line).strip(" \t") for line in lines)
        lines, delimiter = map(partial(re.sub, _GAPS[delimiter], "\t"), bare), "\t"
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split_line(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line[:MAX_CELL]], delimiter))]


def _aligned_columns(sample: list[str], delimiter: str) -> Spans:
    """Where each column begins and ends, if the full rows are padded into straight columns."""
    lines = [line for line in sample if re.search(r"\d", line) and '"' not in line]
    found = [_spans(line, delimiter) for line in lines if sum(map(is_value, line.split())) > 1]
    widths = Counter(map(len, found))
    width = max((each for each in widths if 3 * widths[each] >= min(len(found), 9)), default=0)
    columns = zip(*(each for each in found if len(each) == width), strict=True)
    spans = [(min(a for a, _ in column), max(b for _, b in column)) for column in columns]
    is_straight = all(left[1] < right[0] for left, right in pairwise(spans))
    return spans if is_straight and any("  " in line for line in lines) else []


def _spans(line: str, delimiter: str) -> Spans:
    filled = re.sub(_GAPS[delimiter], lambda gap: "\0" * len(gap[0]), line.expandtabs())
    return [cell.span() for cell in re.finditer(r"[^\0 ][^\0]*", filled)]


def _in_columns(cells: list[str], own: Spans, spans: Spans) -> Any:
    """A short row's cells, each put in the column that it stands under, if that is plain."""
    under = [[j for j, (a, b) in enumerate(spans) if a < end and start < b] for start, end in own]
    placed = {each[0]: cell for each, cell in zip(under, cells, strict=False) if len(each) == 1}
    return [placed.get(j, "") for j in range(len(spans))] if len(placed) == len(cells) else cells


def _split(lines: list[str], first: int, delimiter: str, spans: Spans) -> Iterator[Row]:
    reader = _reader(lines := _with_dittos(lines, delimiter), delimiter, strict=True)
    while (start := reader.line_num) < len(lines):
        if lines[start].startswith("# "):  # a quotation mark in a comment opens no cell
            lines[start] = lines[start].replace('"', "")
        try:
            cells, unclosed = [cell.strip() for cell in next(reader)], False
        except csv.Error as error:
            unclosed = reader.line_num > start + 1 or "end of data" in str(error)
            cells = _split_line(lines[start], delimiter)  # as in: "Big" sales
        if 1 < len(cells) < len(spans) and not cells[0].startswith("#"):
            cells = _in_columns(cells, _spans(lines[start], delimiter), spans)
        if len(lines[start]) > MAX_CELL and max(map(len, cells)) > 0.99 * MAX_CELL:
            problem = f"a cell is over the limit of {MAX_CELL:,} characters. {TOO_LARGE}"
            raise DataError(f"line {first + start}: {problem}")
        if unclosed:
            problem = 'a quotation mark (") is not closed on its line. Write "so", or remove it.'
            raise DataError(f"line {first + start}: {problem}")
        if cells or not start or lines[start - 1]:  # one blank line says as much as many
            yield Row(first + start, cells)


def _with_dittos(lines: list[str], delimiter: str) -> list[str]:
    """Keep ditto marks from opening a cell."""
    edge = r"\s" if delimiter in _GAPS else re.escape(delimiter)
    ditto = re.compile(rf'(?<![^ {edge}])"(?![^ {edge}])')
    odd = [i for i, line in enumerate(lines) if line.count('"') % 2 and line[:2] != "# "]
    if all(lines[i].count('"') == 1 and ditto.search(lines[i]) for i in odd):
        for i in odd:
            lines[i] = lines[i].replace('"', "〃")
    return lines
