"""A long file is read in chunks by NumPy, and gives what its cells would give one by one."""

import numpy as np
import pytest

from lsq import DataError

BAD = ["", "-", ".", "-.", ".-5", "1.2.3", "1-2"]


@pytest.mark.parametrize("where", [0, 40_000, 69_999])
def test_where_the_odd_cells_sit_in_a_large_file_does_not_matter(read, where):
    rows = [f"{i};1.200;" for i in range(70_000)]
    rows[where] = f'{where};£2,5;"two\nlines"\n\n# comment\n{where};?;'
    columns = read(("x;y;note\n" + "\n".join(rows)).encode("cp1252"))
    assert (columns.y[where], columns.y.sum()) == (2.5, 1200 * 69_999 + 2.5)
    assert [row.line for row in columns.left_out] == [where + 6]
    assert columns.lines[-1] == (70_001 if where == 69_999 else 70_005)


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_column_may_begin_far_down_the_file(read, delimiter):
    text = "x,y\n" + "".join(f"{i},\n" for i in range(1000)) + "1000,5\n1001,6\n"
    columns = read(text.replace(",", delimiter))
    assert (columns.y_name, columns.y.tolist(), len(columns.left_out)) == ("y", [5, 6], 1000)


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
def test_clean_chunks_are_read_as_their_cells_would_be(read, monkeypatch, delimiter):
    monkeypatch.setattr("lsq.app.read.rows.text._CHUNK", 10_000)
    moments = np.datetime64("2020-01-01T00:00") + np.arange(40_000).astype("m8[m]")
    rows = [f"{moment},{i % 7 - 2.5},{i % 3:02},a{i % 2}" for i, moment in enumerate(moments)]
    rows[30_000] = "2021,5,00,a0"
    text = "\n".join(["t,y,n,g", *rows]).replace(",", delimiter)
    columns = read(text, "t", "y", by="g", where={"n": "00"})
    kept = [i for i in range(0, 40_000, 3) if i != 30_000]
    assert (columns.x == moments[kept]).all() and columns.lines.tolist() == [i + 2 for i in kept]
    assert columns.y.tolist() == [i % 7 - 2.5 for i in kept]
    assert columns.by.tolist() == [f"a{i % 2}" for i in kept]
    assert [row.line for row in columns.left_out] == [30_002]


@pytest.mark.parametrize("odd", ["7", "-.5", "5.", "1e3", "0.1234567890123456", *BAD])
def test_plain_decimals_in_chunks_are_rounded_as_python_rounds_them(read, monkeypatch, odd):
    monkeypatch.setattr("lsq.app.read.rows.text._CHUNK", 2000)
    numbers = np.random.default_rng(0).normal(size=3000) * 1000
    cells = [f"{number:.{i % 9 + 1}f}" for i, number in enumerate(numbers)]
    cells[2000] = odd
    columns = read("x;y\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells)))
    assert columns.y.tolist() == [float(each) for each in cells if each not in BAD]
    assert columns.lines[-1] == 3001


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
@pytest.mark.parametrize("form", ["{}", "{}.25", "-0.{}"])
def test_a_long_file_is_read_as_it_would_be_cell_by_cell(read, monkeypatch, delimiter, form):
    def outcome(text, chunk):
        monkeypatch.setattr("lsq.app.read.rows.text._CHUNK", chunk)
        try:
            columns = read(text)
        except DataError as error:
            return str(error)
        return columns.x.tolist(), columns.y.tolist(), columns.left_out

    for odd in [*BAD, "1.5", "1" * 19, "0." + "1" * 17, "--5", "+5", "nan", "1e999", "5 6", "5,6"]:
        cells = [odd if i == 450 else form.format(i + 1000) for i in range(600)]
        text = "\n".join(
            map(delimiter.join, [("x", "y"), *((str(i), c) for i, c in enumerate(cells))])
        )
        assert outcome(text, 500) == outcome(text, 10**6), odd
