from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq import DataError

READ = {
    "12,34,567": 1234567, "1,23,45,678.5": 12345678.5, "1'234'567.5": 1234567.5, "1’200": 1200,
    "1\u202f234\u202f567,5": 1234567.5, "1\xa0200": 1200, "1 200": 1200, "1.234.567": 1234567,
    "0,125": 0.125, "1234,567": 1234.567, ".5": 0.5, "5.": 5, "−3.5": -3.5, "+ 2": 2,
    "(2.0)": -2, "($1,200.50)": -1200.5, "$ (3)": -3, "-$3": -3, "$-3": -3, "US$5": 5, "5 €": 5,
    "CHF 1'200": 1200, "Rs. 500": 500, "₹2 lakh": 2e5, "1.5 crore": 1.5e7, "£3bn": 3e9, "$5m": 5e6,
    "3 × 10^6": 3e6, "3x10^6": 3e6, "3.5×10⁻³": 0.0035, "10^6": 1e6, "10⁹": 1e9, "4.5E+09": 4.5e9,
    "1,5e3": 1500, "1.2 billion": 1.2e9, "8.2 Million": 8.2e6, "1.2[3] billion": 1.2e9,
    "1.2 (billion)": 1.2e9, "2,5 Mio. €": 2.5e6, "12k": 12000, "1.6M": 1.6e6, "~275": 275,
    "about 5": 5, "c. 12": 12, "68[12][a]": 68, "68*": 68, "68†": 68, "31 (9 (or so) less)[2]": 31,
    "１２３": 123, "١٢٣": 123, "\u200e42": 42, " 42 ": 42, "1e-320": 1e-320, "0e0": 0,
    "3.25-": -3.25, "10^6M": 1e12,
}  # fmt: skip
UNREAD = {
    "empty": [""],
    "missing": ["?", "n/a", "NA", "NaN", "inf", "-", "—", "..", "null"],
    "a spreadsheet error": ["#DIV/0!", "#N/A", "#VALUE!", "#NAME?", "#####", "Err:502"],
    "a bound": ["> 5", "≤5", "over 11,000[22]", "6,000+", "at least 4", "5 or more"],
    "a range": ["700-900", "700–900", "5 to 6", "12 ± 3", "$5-$6"],
    "not a number": [
        "2O0", "1OO", "l00", "1..5", "1,2,3", "1.2.3", "12 34", "1,286 6-LUTs", "1/2", "--5",
        "1200¹", "100\n200", "1[2]3", "0x1F", "TRUE", "26 + Milan", "\x1b[31m5", "½",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("cell", "value"), READ.items())
def test_a_cell_is_read_whole(as_column, cell, value):
    assert as_column([cell, "7", "8"]).y.tolist() == [value, 7, 8]


@pytest.mark.parametrize(("reason", "cell"), [(k, c) for k, v in UNREAD.items() for c in v])
def test_or_not_at_all(as_column, reason, cell):
    columns = as_column([cell, "7", "8"])
    assert columns.y.tolist() == [7, 8]
    (row,) = columns.left_out
    assert (row.line, row.column, row.cell) == (2, "cell", cell.replace("\n", " "))
    assert row.reason == reason


@pytest.mark.parametrize("cell", ["2^10", "3 × 12^6", "1e999", "12O", "5e", "104.5 mm2", "5%"])
def test_a_lone_oddity_is_listed(as_column, cell):
    assert [row.cell for row in as_column(["7", cell, "8"]).left_out] == [cell]


@pytest.mark.parametrize(
    ("cells", "delimiter", "values"),
    [
        (["1,200", "1,700"], ",", [1200, 1700]),
        (["1,200", "1,700"], ";", None),
        (["1,200", "1,700"], "\t", None),
        (["850", "1,200"], "\t", [850, 1200]),
        (["850", "1,200"], ";", None),
        (["1,200", "1,700,000"], ";", [1200, 1700000]),
        (["1,200", "0,950"], ";", [1.2, 0.95]),
        (["1.200", "1.700"], ",", [1.2, 1.7]),
        (["0", "1.200"], "\t", [0, 1.2]),
        (["850", "1.200"], "\t", None),
        (["1.200", "1.700"], ";", None),
        (["1.200", "1.7"], ";", [1.2, 1.7]),
        (["1.200", "1,700"], ",", None),
        (["900", "1,200", "1,80", "2,400"], ",", None),
        (["1,200", "1,80"], ",", [1.2, 1.8]),
        (["1.5", "2,5"], ";", None),
        (["1.5", "2.5", "3,5"], ";", [1.5, 2.5]),
    ],
)
def test_the_decimal_mark_is_settled_or_asked_for(as_column, cells, delimiter, values):
    if values:
        assert as_column(cells, delimiter=delimiter).y.tolist() == values
    else:
        with pytest.raises(DataError, match=r"line \d: .*decimal="):
            as_column(cells, delimiter=delimiter)


def test_each_column_has_its_own_mark(read):
    columns = read("x;y\n0.5;1,5\n1.5;2,5\n")
    assert (columns.x.tolist(), columns.y.tolist()) == ([0.5, 1.5], [1.5, 2.5])


def test_one_column_shows_the_mark_of_another(read):
    assert read("0,5\t1.200\n1,5\t1.700").y.tolist() == [1200, 1700]
    assert read("1,200;0,5\n1,700;1,5").x.tolist() == [1.2, 1.7]


def test_zero_is_zero_with_either_mark(as_column):
    assert as_column(["0.000", "0,500", "1,000"], delimiter=";").y.tolist() == [0, 0.5, 1]


def test_the_choices_of_mark_show_what_the_cell_would_be(as_column):
    with pytest.raises(DataError) as asked:
        as_column(["1,200", "1,700"], delimiter=";")
    assert [choice.label for choice in asked.value.choices] == ["1200", "1.2"]


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["5 m", "7 m"], [5, 7], "m"),
        (["5m", "7m"], [5, 7], "m"),
        (["5M", "7M"], [5, 7], "M"),
        (["0", "5M", "7M"], [0, 5, 7], "M"),
        (["900", "5k", "7k"], [900, 5e3, 7e3], ""),
        (["0.5M", "1.5M"], [0.5, 1.5], "M"),
        (["900k", "1.2m", "2B"], [9e5, 1.2e6, 2e9], ""),
        (["280 K", "300K"], [280, 300], "K"),
        (["1 day", "2 days"], [1, 2], "day"),
        (["12 mm²", "14 mm2"], [12, 14], "mm2"),
        (["5%", "6 %"], [5, 6], "%"),
        (["5 m/s", "6 m/s"], [5, 6], "m/s"),
        (["20 °C", "21°C"], [20, 21], "°C"),
        (["2 million users", "900 users"], [2e6, 900], "user"),
        (["5 Mb", "1O Mb", "7 Mb"], [5, 7], "Mb"),
        (["$5", "6", "7"], [5, 6, 7], "$"),
        (["5 kg", "6 kg", "7"], [5, 6], "kg"),
    ],
)
def test_sizes_and_units(as_column, cells, values, unit):
    columns = as_column(cells)
    assert (columns.y.tolist(), columns.y_style.unit) == (values, unit)


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["$5", "€6", "$7"], r"\$, €"),
        (["$5", "£6", "7", "8", "9"], r"\$, £"),
        (["5 m", "7 km"], "m, km"),
        (["5 m", "7M"], "m, M"),
        (["512 B", "2 KB"], "B, KB"),
        (["5 m2", "6 m3"], "m2, m3"),
        (["5 mW", "6 MW"], "mW, MW"),
        (["540 (MB)", "2 (GB)"], "MB, GB"),
        (["500", "2 GB"], "GB, none"),
    ],
)
def test_mixed_units_are_named(as_column, cells, named):
    with pytest.raises(DataError, match=f"mixed units: {named}"):
        as_column(cells)


@given(
    st.decimals(-(10**15), 10**15, places=2),
    st.sampled_from([("", "."), (",", "."), ("'", "."), (" ", ","), ("\u202f", ","), (".", ",")]),
    st.sampled_from(["-{}", "−{}", "({})"]),
    st.sampled_from(["{}", "${}", "{} €", "~{}", "{}[7]", "{} (est. 2020)", "{} kg", "{}%"]),
    st.sampled_from([("", 0), ("e-7", -7), (" × 10^12", 12), (" million", 6)]),
)
def test_a_number_written_in_any_way_reads_back(as_column, number, marks, minus, dress, size):
    text = f"{abs(number):,f}".translate(dict(zip(b",.", marks, strict=True))) + size[0]
    text = dress.format(minus.format(text) if number < 0 else text)
    assert as_column([text], delimiter=";").y[0] == float(number * Decimal(10) ** size[1])


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", "{:.9f}", "{:.25f}", "{:.6g}"])
def test_floats_are_rounded_as_python_rounds_them(as_column, form):
    random = np.random.default_rng(0)
    numbers = random.normal(size=3000) * 10.0 ** random.integers(-30, 30, 3000)
    cells = [form.format(number) for number in numbers.tolist()]
    cells += ["9007199254740993", "9007199254740993.0000001", "5e-324", "1.7976931348623157e308"]
    assert as_column(cells).y.tolist() == list(map(float, cells))


@given(st.text() | st.text("0123456789.,-+ ()[]eE^×⁶²/:TQ$kM'\n\U000f0001"), st.sampled_from("xy"))
def test_any_text_is_read_listed_or_refused(as_column, text, role):
    try:
        columns = as_column(["1", "2", text, "3"], role)
    except DataError as error:
        assert "the file" in str(error)
    else:
        assert len(columns.y) + len(columns.left_out) == 4


@pytest.mark.parametrize(
    "piece", ["1", "1,", "(", "(1)", "[", "1 ", "a", "a ", "m2", "*", " ", "$"]
)
@pytest.mark.parametrize("length", [990, 50_000])
def test_a_long_cell_does_not_hang(as_column, piece, length):
    cell = "1" + piece * (length // len(piece)) + "!"
    assert len(as_column(["1", "2", cell]).left_out) == 1


@pytest.mark.parametrize("unit", ["mag", "gen", "sets", "years ago", "mV/dec", "dB/oct"])
def test_a_unit_may_look_like_a_month(as_column, unit):
    assert as_column([f"5 {unit}", f"7 {unit}"]).y.tolist() == [5, 7]


@pytest.mark.parametrize("form", ["({})", "（{}）", "［{}］", "【{}】", "〔{}〕"])
def test_the_wide_brackets_of_chinese_and_japanese_are_brackets(read, form):
    mass, year = "质量" + form.format("kg"), "年" + form.format("西暦")
    columns = read(f"{mass},{year}\n5,2020\n7,2021\n")
    assert (columns.x.tolist(), columns.x_is_time) == ([2020, 2021], True)
    assert (columns.y_name, columns.y_quantity, columns.y_unit) == (mass, "质量", "kg")


@pytest.mark.parametrize(
    "text",
    [
        "Period,Sales\n2019 (Q3),100\n2019 (Q4),210\n2020 (Q1),400\n",
        "Time (h),T (°C)\n1:30,5\n2:30,7\n3:45,8\n",
        "t (s) m (kg)\n1 2\n2 4.1\n3 6\n",
        "t,m\n(s),(kg)\n1,2\n2,4.1\n3,6\n",
        "x,y\n1,(1.2 ± 0.1) × 10^3\n2,(2.3 ± 0.1) × 10^3\n",
    ],
)
def test_a_table_typed_with_wide_brackets_reads_the_same(read, text):
    plain, wide = read(text), read(text.replace("(", "（").replace(")", "）"))
    assert (wide.x.tolist(), wide.y.tolist()) == (plain.x.tolist(), plain.y.tolist())
    assert (wide.y_quantity, wide.y_unit) == (plain.y_quantity, plain.y_unit)


def test_a_wide_slash_is_a_slash(read):
    assert read("x,质量／kg\n1,5\n2,7\n").y_unit == "kg"
