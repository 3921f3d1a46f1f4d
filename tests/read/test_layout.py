import pytest

from lsq import DataError

ROWS = "2019,10\n2020,20\n2021,45\n"
LAYOUTS = {  # the file, and the lines left out
    "title": ("Sales report\n\nyear,sales\n" + ROWS, []),
    "title with a comma": ("Sales, by year\nyear,sales\n" + ROWS, []),
    "details": ("Exported,2024-01-05\nRows,3\nAuthor,Ann\n\nyear,sales\n" + ROWS, []),
    "details in numbers": ("2019,2021\n\nyear,sales\n" + ROWS, []),
    "comments": ("# a, b, c\nyear,sales\n# in 2018, 5 were sold\n" + ROWS + "#end\n", []),
    "comment as header": ("# made up\n# year sales\n" + ROWS.replace(",", " "), []),
    "groups over names": ("When,What\nyear,sales\n" + ROWS, []),
    "units": ("year,sales\nyr,kg\n" + ROWS, [2]),
    "units in brackets": ("year,sales\n,(1000s)\n" + ROWS, [2]),
    "first row missing": ("year,sales\nn/a,unknown\n" + ROWS, [2]),
    "first row mistyped": ("year,sales\n2O18,5\n" + ROWS, [2]),
    "first row a bound": ("year,sales\n2018,over 5\n" + ROWS, [2]),
    "first row an error": ("year,sales\n#REF!,5\n" + ROWS, [2]),
    "total with no x": ("year,sales\n" + ROWS + ",75\n", [5]),
    "total with an x": ("shop,year,sales\na,2019,10\nb,2020,20\nc,2021,45\nTotal,6060,75\n", [5]),
    "note": ("year,sales\n" + ROWS + "\nSource: Ann, Bo, and Cy\n", [6]),
    "header again": ("year,sales\n2019,10\n\nyear,sales\n2020,20\n2021,45\n", [4]),
    "empty columns": (",,,\n,year,,sales,\n,2019,,10,\n,2020,,20,\n , ,,,\n,2021,,45,\n", []),
    "text column": ('name,year,sales\nA 1,2019,10\n"B,\nb",2020,20\nC,2021,45\nD,2022,?\n', [6]),
    "sep line": ("sep=;\nyear;sales\n" + ROWS.replace(",", ";"), []),
    "odd sep line": ("sep=:\nyear:sales\n" + ROWS.replace(",", ":"), []),
    "markdown": ("| year | sales |\n|---|--:|\n| 2019 | 10 |\n| 2020 | 20 |\n| 2021 | 45 |\n", []),
    "aligned": (
        "  year   sales\n  ----   -----\n  2019      10\n  2020\t20 \n  2021  45 # late\n",
        [],
    ),
    "spaces, short row": ("id year sales\na 2019 10\nb 2020 20\nc 2021 45\nd 7\n", [5]),
    "space before quote": ('year, sales\n2019, "10"\n2020, "20" \n2021, 45', []),
    "stray quotes": ('"Big" sales\nyear,sales,note\n2019,10,5" disk\n2020,20,\n2021,45,', []),
    "pairs on a line": ("year,sales\n(2019, 10), (2020, 20) and (2021, 45).", []),
    "notes of several lines": (
        'year,sales,note\n2019,10,"1 2\n3,4,5\n# ""6"" 7"\n2020,20,"8 9 1\n2 3"\n2021,45,\n',
        [],
    ),
    "a short aligned row": (
        "year  sales  note\n2019     10\n2020     20   low\n2021     45   low\n2022          cut",
        [5],
    ),
    "results below": ("year,sales\n" + ROWS + "\nslope,intercept\n17.5,-35325\n", [7]),
    "old Mac": ("year,sales\r\r" + ROWS.replace("\n", "\r") + "2022,\r", [6]),
}


@pytest.mark.parametrize(("text", "left_out"), LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("names", [(), ("YEAR", " Sales")])
def test_the_table_is_found(read, text, left_out, names):
    columns = read(text, *names)
    assert (columns.x_name, columns.y_name) == ("year", "sales")
    assert (columns.x.tolist(), columns.y.tolist()) == ([2019, 2020, 2021], [10, 20, 45])
    assert [row.line for row in columns.left_out] == left_out


@pytest.mark.parametrize(
    ("text", "y_name", "y"),
    [
        ("1,5;2,5\n2,5;3,5\n", "y", [2.5, 3.5]),
        ("1,5 2,5\n2,5 3,5\n", "y", [2.5, 3.5]),
        ("My data\n1,?\n2,5\n3,6\n", "y", [5, 6]),
        ("year sales\n2019 1,200,000\n2020 1,300,000\n", "sales", [1.2e6, 1.3e6]),
        ("Month     Total sales\nJan 2024  1 200\nFeb 2024  1 300\n", "Total sales", [1200, 1300]),
        ("Jahr;Kosten, netto\n2019;1,5\n2020;2,5\n", "Kosten, netto", [1.5, 2.5]),
        ("Country,2019,2020\nA,5,6\nB,7,9\nC,8,11\n", "2020", [6, 9, 11]),
        ("2019,2020\n5,6\n7,9\n8,11\n", "2020", [6, 9, 11]),
        ("2000,2010\n2001,2500\n2002,3100\n", "y", [2010, 2500, 3100]),
        ("dose,2020\n1,5\n2,6\n", "2020", [5, 6]),
        ("Year,2020 sales\n1,5\n2,6\n", "2020 sales", [5, 6]),
        ("time (s) distance (m)\n1 5\n2 6\n", "distance (m)", [5, 6]),
        ("# t [s] d [m]\n1 5\n2 6\n", "d [m]", [5, 6]),
        ("Bacteria by hour\n1 5\n2 6\n", "y", [5, 6]),
        ("2024 was our best year\n1 5\n2 6\n", "y", [5, 6]),
        ("Run notes\n2 probes 3 days apart\nData: a b\n1 5\n2 6\n", "y", [5, 6]),
        (",sales\n1,5\n2,6\n", "sales", [5, 6]),
        ("t,m\n1,5\n2,6\n", "m", [5, 6]),
        ("name,x,y\na,1,5\nb,2,6\n", "y", [5, 6]),
    ],
)
def test_delimiters_and_headers(read, text, y_name, y):
    columns = read(text)
    assert (columns.y_name, columns.y.tolist()) == (y_name, y)


@pytest.mark.parametrize(
    ("name", "first"),
    [("T", 2), ("t", 1), ("unit cost", 3), ("Unit_Cost($)", 3), (4, 4), ("2020", 4)],
)
def test_a_column_by_name_or_number(read, name, first):
    assert read("t,T,Unit cost ($),2020\n1,2,3,4\n5,6,7,8\n", 1, name).y[0] == first


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("x,y,y\n1,2,3\n2,3,4\n", ("x", "y"), 'could be 2 "y", 3 "y"'),
        ("x,y\n1,2\n2,3\n", ("x", "3"), 'no column "3"'),
        ("x\n1\n2\n3\n", (), "two columns"),
        ("x,y\n1,a\n2,b\n3,5\n", (), "line 2: .*most of its column"),
        ("x,y\n1,\n2,\n", (), "no numbers"),
        ("2018,600\n2019,1,200\n2020,1,700\n", (), "line 2: it has more cells"),
        ("x,y,\n1,600,\n2,1,200,\n", (), "line 3: .*1,200"),
        ("x,y,note\n1,600,\n2,1,200,\n3,700,\n", ("x", "y"), "line 3: .*1,200"),
        ('x,y,note\n1,2,"open\n2,3,\n3,4,\n', (), "line 2: a quotation mark"),
        ('x,y,note\n1,2,"open\n2,3,\n3,4,"shut"\n', (), "line 2: a quotation mark"),
        ("x,cars\n1,2\n2,3\n\nx,buses\n1,7\n2,9\n", (), "line 5: a second table"),
        ("n,day\n1,2024-01-01\n2,2024-01-02\n", (1, 2), "x="),
    ],
)
def test_refusals(read, text, names, message):
    with pytest.raises(DataError, match=message):
        read(text, *names)


def test_years_name_columns_whatever_lies_below_them(read):
    assert read("a,2019,2020\nx,1950,2000\ny,1800,2050\n", 2019, 2020).y.tolist() == [2000, 2050]


def test_a_row_needs_a_weight_and_a_group(read):
    columns = read("x,y,w,g\n1,2,1,a\n2,3,0,a\n3,4,?,a\n4,5,1,\n5,6,2,b\n", weights="w", by="g")
    assert (columns.weights.tolist(), columns.by.tolist()) == ([1, 2], ["a", "b"])
    assert [row.reason for row in columns.left_out] == ["a weight of zero", "missing", "empty"]
    with pytest.raises(DataError, match=r"line 3: .*negative weight"):
        read("x,y,w\n1,2,1\n2,3,-1\n", weights="w")


@pytest.mark.parametrize("first", ["2018,", "2018,?", "2O18,5", "?,?"])
def test_a_bad_first_row_is_listed_even_with_no_header(read, first):
    assert [row.line for row in read(f"A title\n{first}\n{ROWS}").left_out] == [2]


def test_dates_are_x_even_in_the_second_column(read):
    columns = read("sales,day\n10,2024-01-01\n20,2024-01-04\n45,2024-01-07\n")
    assert (columns.x_name, columns.y.tolist()) == ("day", [10, 20, 45])


@pytest.mark.parametrize("mark", [",", ", ", "; ", "\t"])
@pytest.mark.parametrize("line", [1, 2, 4])
def test_a_missing_delimiter_is_blamed_on_its_own_line(read, mark, line):
    rows = [f"{i}{' ' if i == line else mark}{50 + i * i}" for i in range(1, 5)]
    columns = read("\n".join(rows))
    assert {*columns.lines.tolist()} >= {1, 2, 3, 4} - {line}
    assert len(columns.x) + len(columns.left_out) == 4


def test_a_short_row_is_placed_by_where_its_cells_stand(read):
    text = "x     y     z\n1    10   100\n2         200\n3    30\n4    40   400\n"
    assert read(text, "x", "y").y.tolist() == [10, 30, 40]
    assert read(text, "x", "z").y.tolist() == [100, 200, 400]


@pytest.mark.parametrize(
    "top", ["Time (min),0,10,20,30", "t,0,10,20,30", "Well,0 min,10 min,20 min,30 min"]
)
def test_times_across_the_top_of_many_rows(read, top):
    columns = read("\n".join([top, *(f"A{i},{i},{i + 1},7,8" for i in range(1, 97))]), y="A50")
    assert (columns.x.tolist(), columns.y.tolist()) == ([0, 10, 20, 30], [50, 51, 7, 8])


@pytest.mark.parametrize(
    "text",
    [
        "Points: (1, 52), (2 50), (4, 66), …",
        "{(1;52) (4;66)}",
        "x 1 4\ny 52 66",
        "(1, 52)\n(4, 66),",
    ],
)
def test_points_as_they_are_typed(read, text):
    columns = read(text)
    assert (columns.x.tolist(), columns.y.tolist()) == ([1, 4], [52, 66])
    assert len(columns.left_out) == text.count("2 50")


@pytest.mark.parametrize(
    ("top", "name", "x"),
    [("Jan,Feb,Mar", "Month", [1, 2, 3]), ("Week 1,Week 2,Week 4", "Week", [1, 2, 4])],
)
def test_months_or_weeks_across_the_top(read, top, name, x):
    columns = read(f"Shop,{top}\nA,5,6,8\n")
    assert (columns.x_name, columns.x.tolist(), columns.y.tolist()) == (name, x, [5, 6, 8])


def test_years_across_the_top_over_units_or_over_numbers_like_years(read):
    assert read("Town,1990,2000,2010\n,kg,kg,kg\nA,5,6,8\n").x.tolist() == [1990, 2000, 2010]
    towns = "Town,1990,2000,2010\nA,1995,2001,2040\nB,1990,2020,2100\n"
    assert read(towns, y="B").y.tolist() == [1990, 2020, 2100]


def test_a_header_of_two_rows_and_a_remark_beside_a_row(read):
    columns = read("Year,Cost,\n,Gross,Net\n2019,10,3\n2020,20,4,late\n", y="Net")
    assert (columns.x_name, columns.y.tolist()) == ("Year", [3, 4])


def test_identifiers_with_gaps_are_no_axis(read):
    assert read("ID,a,b\n17,1,5\n4,2,9\n88,3,11\n").x_name == "a"


@pytest.mark.parametrize("note", ["12; 13; 14", "12 13 14", "1|2", "3.5;"])
@pytest.mark.parametrize("header", ["Time,Mass,Note", "Time (s),Mass (g),Other readings"])
@pytest.mark.parametrize("order", ["{0},{1},{2}", "{0},{2},{1}", "{2},{0},{1}"])
def test_valid_csv_is_read_so_whatever_numbers_its_notes_hold(read, header, note, order):
    rows = [header.split(","), (1, 2.5, note), (2, 4.5, note), (3, 7.5, note)]
    columns = read("".join(order.format(*row) + "\n" for row in rows), "Time", "Mass")
    assert (columns.x.tolist(), columns.y.tolist()) == ([1, 2, 3], [2.5, 4.5, 7.5])


@pytest.mark.parametrize("header", ["", "t, s;m, g\n", "t,s m,g\n", "Zeit, s  Masse, g\n"])
def test_decimal_commas_are_not_taken_for_valid_csv(read, header):
    gap = ";" if ";" in header else "  "
    assert read(f"{header}1,5{gap}2,5\n2,5{gap}3,5\n3,5{gap}5,5\n").y.tolist() == [2.5, 3.5, 5.5]


@pytest.mark.parametrize(
    ("header", "x"), [("Zeit, s Masse, g", ["1,5", "2,5", "3,5"]), ("Zeit Masse, g", "123")]
)
def test_commas_in_the_header_do_not_split_decimal_commas(read, header, x):
    rows = map(" ".join, zip(x, ["2,5", "3,7", "5,9"], strict=True))
    assert read("\n".join([header, *rows])).y.tolist() == [2.5, 3.7, 5.9]


@pytest.mark.parametrize("gap", [" ", "  ", ";", "\t"])
@pytest.mark.parametrize("header", ["t,s|m,g", "Zeit, s|Masse, g"])
@pytest.mark.parametrize("first", ["", "0,5|<1,5"])
def test_a_blank_or_odd_first_row_does_not_split_decimal_commas(read, gap, header, first):
    columns = read(f"{header}\n{first}\n1,5|2,5\n2,5|3,7\n3,5|5,9\n".replace("|", gap))
    assert (columns.x.tolist(), columns.y.tolist()) == ([1.5, 2.5, 3.5], [2.5, 3.7, 5.9])
