"""What the user says is obeyed: formulas, lines to drop, conditions, blocks and several y."""

import numpy as np
import pytest
import sympy
from in_page.as_read import rows_of

from lsq import DataError
from lsq.app.read import Request
from lsq.app.read.reading import open_table

LAB = "L (m),T (s),OD 600,lambda,Angle (°)\n0.2,0.9,1,4,30\n0.4,1.3,2,5,45\n0.9,1.9,4,7,90\n"
L, T, OD, LAMBDA = np.array([[0.2, 0.4, 0.9], [0.9, 1.3, 1.9], [1, 2, 4], [4, 5, 7]])
SINES = np.array([0.5, 0.5**0.5, 1])
FORMULAS = {
    "T^2": (T**2, "T² (s²)"),
    "t²": (T**2, "T² (s²)"),
    "-T^2 + 1e1": (10 - T**2, "-T² + 1e1"),
    "T^-1": (1 / T, "T^-1"),
    "2^T^2": (2**T**2, "2^T²"),
    "4*pi^2*L/T^2": (4 * np.pi**2 * L / T**2, "4*pi²*L/T²"),
    "L/T": (L / T, "L/T (m/s)"),
    "1/[2]": (1 / T, "1/T"),
    "[T (s)]": (T, "T (s)"),
    "[OD 600] − lambda": (OD - LAMBDA, "OD 600 − lambda"),
    "LN(OD 600)": (np.log(OD), "LN(OD 600)"),
    "log10(sqrt(exp(T)))": (T / 2 / np.log(10), "log10(sqrt(exp(T)))"),
    "sin(Angle)": (SINES, "sin(Angle)"),
    "sin(Angle*pi/180)": (SINES, "sin(Angle*pi/180)"),
    "cos(T)": (np.cos(T), "cos(T)"),
}


@pytest.mark.parametrize(("formula", "expected"), FORMULAS.items())
def test_a_formula(read, formula, expected):
    columns = read(LAB, "L", formula)
    assert (columns.y, columns.y_name) == (pytest.approx(expected[0]), expected[1])


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("__import__('os')", "no column"),
        ("T.real + 1", "no place"),
        ("T // 2", "cannot be read"),
        ("ln(T, 2)", "no place"),
        ("ln()", "cannot be read"),
        ("log(T)", "ln, log10"),
        ("2T^2", r"2\*T"),
        ("(T", "brackets"),
        ("Mass^2", 'no column "Mass"'),
        ("2 + 2", "names no column"),
        ("T*1e999", "no place"),
        ("T*9^9^9^9", "line 2: .*no finite value"),
        ("ln([OD 600] - 1)", 'line 2: .*no finite value.*drop="2"'),
        ("T+" * 10_000 + "T", "at most 200"),
        ("-" * 199 + "(", "cannot be read"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_formula(read, formula, words):
    with pytest.raises(DataError, match=words):
        read(LAB, "L", formula)


def test_a_heading_comes_before_a_formula_and_its_bracket_is_no_unit(read):
    columns = read("1/L,ln(k),k,L\n1,5,2,3\n2,7,4,5\n", "1/L", "ln(k)")
    assert (columns.y.tolist(), columns.y_quantity, columns.y_unit) == ([5, 7], "ln(k)", "")
    assert (columns.x.tolist(), columns.x_quantity, columns.x_unit) == ([1, 2], "1/L", "")


def test_x_and_y_stand_for_the_columns_that_would_be_chosen(read):
    columns = read("Volume,Pressure\n1,8\n2,4\n", "1/x", "x*y")
    assert (columns.x_name, columns.x.tolist(), columns.y.tolist()) == (
        "1/Volume",
        [1, 0.5],
        [8, 8],
    )


def test_error_bars_are_carried_through_formulas(read):
    text = "V,I,dV\n2 ± 0.1,0.5 ± 0.02,0.3\n3 ± 0.2,0.8 ± 0.01,0.4\n"
    v, i = sympy.symbols("v i")
    formula = sympy.log(v) / i**2
    bar = sympy.lambdify(
        [v, i], sympy.sqrt((0.1 * formula.diff(v)) ** 2 + (0.02 * formula.diff(i)) ** 2)
    )
    columns = read(text, "1/I", "ln(V)/I^2")
    assert columns.sigma[0] == pytest.approx(bar(2, 0.5))
    assert columns.x_sigma == pytest.approx([0.02 / 0.5**2, 0.01 / 0.8**2])
    assert read(text, "I", "V").x_sigma.tolist() == [0.02, 0.01]
    assert read(text, "I", "V^2", sigma="dV").sigma == pytest.approx([2 * 2 * 0.3, 2 * 3 * 0.4])
    assert read(text, "I", "V", sigma="0.5").sigma.tolist() == [0.5, 0.5]


def test_weights_and_error_bars_may_be_formulas_of_y(read):
    assert read("x,N\n1,4\n2,16\n", sigma="sqrt(N)").sigma.tolist() == [2, 4]
    assert read("x,N\n1,4\n2,16\n", weights="1/N").weights.tolist() == [1 / 4, 1 / 16]


def test_a_code_is_found_before_a_formula_hides_it(read):
    assert read("x,T\n1,2\n2,-999\n3,4\n4,5\n", "x", "T^2").y.tolist() == [4, 16, 25]


SIX = "x,y\n1,2\n2,3\n3,5\n4,6\n5,8\n6,9\n"


@pytest.mark.parametrize("drop", ["3,5-6", " 3, 5 - 6", [3, 5, 6], np.array([3, 5, 6]), [3, "5-6"]])
def test_dropped_lines_are_listed_and_can_be_drawn(read, drop):
    columns = read(SIX, drop=drop, keep="2-7")
    assert (columns.x.tolist(), columns.dropped.y.tolist()) == ([1, 3, 6], [3, 6, 8])
    assert [row.line for row in columns.left_out] == [3, 5, 6]


@pytest.mark.parametrize("drop", ["1", "8", "six", "5-3", "3:2", "9" * 50, -3])
def test_lines_that_hold_no_row_are_refused(read, drop):
    with pytest.raises(DataError, match="line"):
        read(SIX, drop=drop)


def test_a_header_can_be_kept_as_a_point(read):
    assert read("2019,2020\n5,6\n7,9\n", keep=1).x.tolist() == [2019, 5, 7]


DAYS = "Date,Shop,n\n2023-12-31,A,1\n2024-01-31,B,0.0\n2024-12-31,A,4\n2025-01-01,C,5\n"


@pytest.mark.parametrize(
    ("where", "lines"),
    [
        ("Date<=2024", [2, 3, 4]),
        ("Date > 2024", [5]),
        (["Date>=2024", "n<5"], [3, 4]),
        ("n!=0", [2, 4, 5]),
        ("n!=7", [2, 3, 4, 5]),
        ("shop!=a", [3, 5]),
        (["Shop=A", ("Shop", "C"), "n>1"], [4, 5]),
    ],
)
def test_conditions(read, where, lines):
    columns = read(DAYS, where=where)
    assert (columns.lines.tolist(), columns.left_out) == (lines, ())


def test_a_row_that_cannot_be_compared_is_listed(read):
    columns = read("x,y,T\n1,2,20\n2,3,?\n3,5,21\n4,6,40\n", "x", "y", where="T<30")
    assert (columns.lines.tolist(), [row.line for row in columns.left_out]) == ([2, 4], [3])


def test_blocks_of_one_sheet(read):
    text = "x,y\n1,2\n2,3\n3,5\n\n4,6\n\n1,7\n2,8\n\nRun 2\na,b\n1,9\n2,4\n"
    assert [read(text, table=n).y.tolist() for n in (1, 2, 3)] == [[2, 3, 5, 6], [7, 8], [9, 4]]
    assert read(text, y="b").y.tolist() == [9, 4]
    with pytest.raises(DataError, match="no table 4"):
        read(text, table=4)


def test_rows_are_counted_in_each_group_and_past_gaps(read):
    text = "Shop,n\nA,5\nB,6\nA,?\nB,7\nA,9\n"
    assert read(text, "row").x.tolist() == [1, 2, 4, 5]
    assert read(text, "row", by="Shop").x.tolist() == [1, 1, 2, 3]
    assert read("Month,n\n11,5\n12,6\n1,9\n", "row").y.tolist() == [5, 6, 9]
    assert read("Shop,n\nA,5\nB,6\nC,9\nTotal,20\n", "row").y.tolist() == [5, 6, 9]
    assert read("n\n5\n6\n9\n", "row").y.tolist() == [5, 6, 9]


def test_several_y_are_groups_or_one_pool(read):
    text = "x,A (g),B (g)\n1,2,3\n2,?,5\n3,6,7\n?,1,1\n"
    apart, pooled = read(text, y=["A", "B"]), read(text, y=["A", "B"], pool=True)
    assert apart.y.tolist() == pooled.y.tolist() == [2, 6, 3, 5, 7]
    assert (apart.by.tolist(), pooled.by) == (["A (g)"] * 2 + ["B (g)"] * 3, None)
    assert (pooled.y_name, [row.line for row in pooled.left_out]) == ("A and B (g)", [3, 5])


WIDE = "Country,Lat,2019,2020,2021\nChad,15,1,2,4\nPeru,-9,30,31,35\nFiji,-18,5,5,6\n"


def test_y_may_name_rows(read):
    assert read(WIDE, y="chad").chosen == (("Country", "=", "Chad"),)
    with pytest.raises(DataError, match='holds "Chad"'):
        read(WIDE, y="Tchad")
    assert read(WIDE, y=["Chad", "Fiji"]).by.tolist() == ["Chad"] * 3 + ["Fiji"] * 3


@pytest.mark.parametrize(
    "text",
    [WIDE, "1,2,4,8\n5,6,9,7\n", "a,a,1\n1,2,3\n4,6,5\n7,9,9\n", "t,1,2,4,7\nA,3,4,6,8\nB,5,5,7,9"],
)
def test_a_handle_means_the_column_shown(read, text):
    table = open_table(text.encode(), Request())
    *_, x, y = table.numeric
    for a, b in (x, y), (y, x):
        columns = read(text, table.handles[a], table.handles[b], pool=True)
        assert columns.y.tolist() == [float(table.row(i)[b]) for i in range(len(table.lines))]


@pytest.mark.parametrize(
    "text",
    [
        WIDE,
        "x 1 2 4 5\ny 52 50 66 62",
        "(1, 52), (2, 50), (4, 66)",
        "<table><tr><td>1<td>2<tr><td>2<td>5<tr><td>3<td>6",
    ],
)
def test_one_of_several_points_on_a_line_can_be_dropped(read, text):
    whole = read(text, pool=True)
    assert whole.handle(1) == rows_of(whole)[1]["handle"] == f"{whole.lines[1]}:2"
    assert read(text, pool=True, drop=whole.handle(1)).y.tolist() == np.delete(whole.y, 1).tolist()


@pytest.mark.parametrize(
    ("heading", "text", "value"),
    [
        ("Revenue ($m)", "1 billion", 1000),
        ("Revenue ($m)", "$1.5bn", 1500),
        ("Revenue ($m)", "500m", 500),
        ("Revenue ($m)", "500", 500),
        ("Revenue (£bn)", "500 million", 0.5),
        ("Umsatz (Mio. €)", "2 billion", 2000),
        ("Sales (k€)", "2 million", 2000),
        ("People (000s)", "2 million", 2000),
        ("Height (m)", "2 thousand", 2000),
    ],
)
def test_a_scale_in_the_heading(read, heading, text, value):
    assert read(f"x,{heading}\n1,5\n2,7\n").read_y(text) == value


@pytest.mark.parametrize(
    ("text", "reading"),
    [("0.42 ± 0.02", (0.42, 0.02)), ("0 +- 0", (0, 0)), ("50 ± 2%", (50, 1)), ("7", (7, None))],
)
def test_a_reading_with_its_error_bar(read, text, reading):
    assert read(SIX).read_reading(text) == reading


@pytest.mark.parametrize(
    ("formula", "unit"), [("L+d", "m"), ("L*d", "m²"), ("L/d", ""), ("L-T", ""), ("L^4", "")]
)
def test_a_formula_has_a_unit_only_if_that_is_plain(read, formula, unit):
    assert read("L (m),d (m),T (s)\n1,2,3\n2,3,5\n", "T", formula).y_unit == unit


def test_a_condition_tells_short_labels_apart_by_case_and_may_match_no_row(read):
    text = "unit,lab,x,y\nm,a,1,2\nm,a,2,3\nM,b,1,5\nM,b,2,9\n"
    assert read(text, where="unit=M").y.tolist() == [5, 9]
    with pytest.raises(DataError, match="no row has unit = M and lab = a"):
        read(text, where={"unit": "M", "lab": "a"})
    with pytest.raises(DataError, match="no condition"):
        read(text, where="unit")


def test_several_y_in_each_group(read):
    columns = read("g,x,a,b\np,1,2,3\nq,2,7,9\n", "x", ["a", "b"], by="g")
    assert dict(zip(columns.by, columns.y, strict=True)) == {
        "p, a": 2,
        "q, a": 7,
        "p, b": 3,
        "q, b": 9,
    }


def test_a_typed_value_in_another_unit_or_with_a_doubtful_mark_is_refused(read):
    columns = read("x;y (kg)\n1;5\n2;7\n")
    assert columns.read_y("6 kg") == 6
    for text, words in ("6 m", "not a number like"), ("1,200", "may be decimal"):
        with pytest.raises(DataError, match=words):
            columns.read_y(text)
