"""Each kind of file: text in its encodings, workbooks and web pages."""

import datetime as dt
import io
import unicodedata

import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from odf import table as odf
from odf.opendocument import OpenDocumentSpreadsheet
from odf.text import P

from lsq import DataError
from lsq.app.read import read_columns
from lsq.app.read.rows import files
from lsq.app.read.rows.files import as_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("cost", "£{}"),
        ("Größe", "{} €"),
        ("l", "{} µm"),
        ("T (°C)", "{}"),
        ("c", "¥{}"),
        ("c", "{} × 10^0"),
    ],
)
def test_short_files_in_common_encodings(read, encoding, name, cell):
    columns = read(f"x;{name}\n1;{cell.format(5)}\n2;{cell.format(7)}\n".encode(encoding))
    assert (columns.x_name, columns.y_name, columns.y.tolist()) == ("x", name, [5, 7])
    assert columns.y_style.unit in unicodedata.normalize("NFKC", cell)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Продажи", "cp1251"), ("销售额", "gbk"), ("売上高", "cp932")]
)
def test_other_encodings_are_offered_when_a_name_is_not_found(read, name, encoding):
    raw = f"x,{name}\n1,5\n2,7\n".encode(encoding)
    with pytest.raises(DataError, match='encoding="cp1251"') as asked:
        read(raw, y=name)
    assert {"encoding": encoding} in [choice.options for choice in asked.value.choices]
    assert read(raw, y=name, encoding=encoding).y_name == name


@pytest.mark.parametrize("encoding", ["klingon", "utf-8", "hex", "utf-16"])
def test_a_wrong_encoding_is_named(read, encoding):
    with pytest.raises(DataError, match=f'encoding "{encoding}"'):
        read("x,Größe\n1,5\n2,7".encode("cp1252"), encoding=encoding)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_with_dates_errors_and_numbers_as_text(read):
    values = [1.204, "#DIV/0!", "2,5", True, 3e-7, 1e22, "1.200"]
    rows = [[None, dt.date(2024, 1, day), value] for day, value in enumerate(values, 1)]
    columns = read(workbook(Notes=[["Read me"]], Data=[[], ["Title"], [None, "day", "y"], *rows]))
    assert columns.y.tolist() == [1.204, 2.5, 3e-7, 1e22, 1200]
    assert columns.x[1].item() == dt.datetime(2024, 1, 3)
    assert [(row.line, row.cell) for row in columns.left_out] == [(5, "#DIV/0!"), (7, "True")]


def test_dates_before_1900_are_read_from_xlsx_and_refused_from_xls(read):
    days = [dt.datetime(year, 6, 1) for year in (1860, 1870, 1880, 1910)]
    assert read(workbook(a=[[day, 5] for day in days])).x.tolist() == days
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for i, day in enumerate(days):
        sheet.write(i, 0, (day - dt.datetime(1899, 12, 30)).days, xlwt.easyxf("", "yyyy-mm-dd"))
        sheet.write(i, 1, 5)
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match="before 1900"):
        read(file.getvalue())


def test_a_sheet_as_text_keeps_its_lines_and_digits(read):
    book = workbook(a=[["Title"], [], ["x", "y"], [1, 1 / 3], [2, "?"], [3, 1e-7]])
    stored, typed = read(book), read(as_text(book))
    assert (typed.y.tolist(), typed.left_out) == (stored.y.tolist(), stored.left_out)


def test_stored_numbers_need_no_decimal_mark(read):
    assert read(workbook(a=[[1, 850], [2, 1.125], [3, 2.375]])).y.tolist() == [850, 1.125, 2.375]


def test_a_workbook_keeps_negative_fractions(read):
    y = [-5.5, -2.5, 0.5, 1.5, -1.6e-7]
    assert read(workbook(a=list(enumerate(y, 1)))).y.tolist() == y


def test_several_sheets_are_not_guessed_between(read):
    book = workbook(Cars=[["x", "cars"], [1, 2], [2, 3]], Buses=[["x", "buses"], [1, 7], [2, 9]])
    with pytest.raises(DataError, match=r"sheet=...: Cars .* Buses"):
        read(book)
    with pytest.raises(DataError, match='no sheet "Trams"'):
        read(book, sheet="Trams")
    assert read(book, sheet="buses").y.tolist() == read(book, y="buses").y.tolist() == [7, 9]


def test_xls_and_ods(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for i, row in enumerate([["x", "y"], [1, 2.5], [2, 3.5]]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(tmp_path / "a.xls")
    pd.DataFrame({"x": [1, 2], "y": [2.5, 3.5]}).to_excel(tmp_path / "a.ods", index=False)
    for name in "a.xls", "a.ods":
        assert read_columns(tmp_path / name).y.tolist() == [2.5, 3.5]


PAGE = """<!doctype html><meta charset="utf-8"><table><tr><td>Home<td>About</table>
<table><caption>Chips</caption>
<tr><th rowspan=2>Year<th colspan=2>Size
<tr><th>Transistor<br>count<sup><a href="#n">[1]</a></sup><th>Maker
<tr><td rowspan="2">1971<td>2,300<sup>2</sup><td>A &amp; B
<tr><td><span style="display:none">0003</span>3,500<sup class="reference">[7]</sup><td>B
<tr><td>1980<td>3 &times; 10<sup>6</sup><td>C
<tr><td>1981<td>100<br>200<td>D
<tr><td colspan=2>1982<td>E
<tr><td>1983<td>10<sup><a href="#n">6</a></sup><td>F
<tr><td>1984<td>2<sup>10</sup><td>G
<tr><td>1985<td>1&nbsp;200<style>b {}</style><td>H
</table>"""


def test_a_web_page(read):
    columns = read(PAGE, y="Transistor count")
    assert columns.x.tolist() == [1971, 1971, 1980, 1983, 1985]
    assert columns.y.tolist() == [2300, 3500, 3e6, 10, 1200]
    assert [row.line for row in columns.left_out] == [8, 9, 11]


def test_several_tables_are_not_guessed_between(read):
    page = PAGE + "<table><tr><td>1<td>2<tr><td>3<td>4</table>"
    with pytest.raises(DataError, match=r"table=...: 2 .*; 3"):
        read(page)
    assert read(page, table=3).y.tolist() == [2, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
        (workbook(a=[[1, 2]])[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (workbook(a=[["x", "y"], [1, "=A2"], [2, "=A3"]]), "formulas with no stored value"),
        (b"<html><p>No table</p></html>", "no rows"),
        (b"x,y\n1,2\n3," + b"4" * 200_000, "line 3: .*limit.*large-data"),
        (b'x,y\n1,2\n3,"' + b"4" * 200_000 + b'"', "line 3: .*limit.*large-data"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.MAX_FILE + 1)
    with pytest.raises(DataError, match=r"limit.*large-data"):
        read_columns(tmp_path / "big.csv")


@given(st.binary() | st.text('12a.,; \t\n"#-<>').map(str.encode))
def test_any_file_is_read_or_refused(read, content):
    try:
        columns = read(content)
    except DataError as error:
        assert str(error).startswith("the file")
    else:
        assert len(columns.x) == len(columns.y) == len(columns.lines)


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods", "a.xls"])
def test_merged_cells_and_durations_keep_their_meaning(tmp_path, name):
    if name == "a.xls":
        sheet = (book := xlwt.Workbook()).add_sheet("a")
        for i, (days, y) in enumerate([(0.5, -1.5), (1.5, 2), (None, 3)], 3):
            sheet.write(i, 2, y)
            if days:
                sheet.write_merge(
                    i, i + (days > 1), 1, 1, days, xlwt.easyxf(num_format_str="[h]:mm")
                )
        book.save(tmp_path / name)
    elif name == "a.xlsx":
        sheet = (book := openpyxl.Workbook()).active
        sheet["B4"], sheet["B5"] = dt.time(12), dt.timedelta(hours=36)
        sheet["C4"], sheet["C5"], sheet["C6"], sheet["B7"], sheet["C7"] = (
            -1.5,
            2,
            3,
            dt.time(1),
            "#N/A",
        )
        sheet.merge_cells("B5:B6")
        book.save(tmp_path / name)
    else:
        (book := OpenDocumentSpreadsheet()).spreadsheet.addElement(sheet := odf.Table(name="a"))
        sheet.addElement(odf.TableRow(numberrowsrepeated=3))
        for hours, y in (12, -1.5), (36, 2), (None, 3), (1, 0):
            sheet.addElement(row := odf.TableRow())
            time = {"valuetype": "time", "timevalue": f"PT{hours}H00M00S"}
            time |= {"numberrowsspanned": 2} if hours == 36 else {}
            row.addElement(odf.TableCell(**time) if hours else odf.CoveredTableCell())
            row.addElement(cell := odf.TableCell(valuetype="float", value=y))
            cell.addElement(P(text=str(y or "#DIV/0!")))
        book.save(tmp_path / name)
    columns = read_columns(tmp_path / name)
    assert (columns.x.tolist(), columns.y.tolist()) == ([0.5, 1.5, 1.5], [-1.5, 2, 3])
    assert columns.lines.tolist() == [4, 5, 6]


def test_a_page_hides_what_its_styles_hide(read):
    page = """<style>tr .key, #old {display: none} @media print {.wide {display: none}}</style>
    <table><tr><th>x<th hidden>key<th>y
    <tr><td>1<td class=key>9<td class=wide>10<span class="a key">0</span>
    <tr id=old><td>9<td>9<tr><td>2<td><del>25</del> 21</table>"""
    assert read(page).y.tolist() == [10, 21]


def test_a_formula_with_no_stored_value_is_listed(read):
    (row,) = read(workbook(a=[["x", "y"], [1, 2], [2, "=B2*2"], [3, 5], [4, 7]])).left_out
    assert (row.line, row.reason) == (3, "a formula with no stored value")


def test_a_typed_cell_among_stored_numbers_is_not_read_a_thousand_times_too_large(read):
    assert read(workbook(a=[[1, 3900], [2, "4,125"], [3, 4300]])).y[1] == 4125
    with pytest.raises(DataError, match="decimal="):
        read(workbook(a=[[1, 3.9], [2, "4,125"], [3, 4.3]]))


def test_a_table_in_memory_is_no_file():
    with pytest.raises(DataError, match="not a DataFrame"):
        read_columns(pd.DataFrame({"a": [1, 2]}))
