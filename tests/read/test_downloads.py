"""The layouts that publishers and textbooks use, with made-up numbers."""

import pytest
from in_page.as_read import rows_of
from in_page.chart import as_written

from lsq import DataError
from lsq.app.asking import NeedsChoice

HOPKINS = """Province/State,Country/Region,Lat,Long,1/22/20,1/23/20,1/24/20
,Italy,41.8,12.5,1,2,4
Hubei,China,30.9,112.2,444,549,761
Beijing,China,40.1,116.4,14,22,36
"""
WORLD_BANK = """"Data Source","World Development Indicators",

"Last Updated Date","2024-01-25",

"Country Name","Country Code","Indicator Name","2019","2020","2021","2022",
"Chad","TCD","Population","1","2","4","",
"Peru","PER","Population","30","31","33","",
"""
EUROSTAT = (
    "freq,geo\\TIME_PERIOD\t2019 \t2020 \t2021 \t2022 \nA,AT\t1 \t2 b\t4 p\t: c\nA,BE\t9\t9\t8\t7\n"
)
ONS = '"Title","GDP"\n"CDID","ABMI"\n"PreUnit","£"\n"Unit","m"\n"Release date","15-02-2024"\n'
ONS += '"2018","3"\n"2019","7"\n"2019 Q1","1"\n"2019 Q2","2"\n"2019 Q3","4"\n'
YEARS, DAYS = ["2019", "2020", "2021"], ["2020-01-22", "2020-01-23", "2020-01-24"]
MONTHS = ["2019-11-01", "2019-12-01", "2020-01-01"]
LAYOUTS = {  # a file in which y is 1, 2, 4; the options; x; and the name of y
    "Johns Hopkins": (HOPKINS, {"where": {"Country/Region": "italy"}}, DAYS, "Italy"),
    "a row as y": (HOPKINS, {"y": "Italy"}, DAYS, "Italy"),
    "World Bank": (WORLD_BANK, {"where": {"Country Code": "TCD"}}, YEARS, "Population"),
    "DataBank": (
        "Country,2019 [YR2019],2020 [YR2020],2021 [YR2021]\nChad,1,2,4\n",
        {},
        YEARS,
        "Chad",
    ),
    "Eurostat": (EUROSTAT, {"where": {"geo": "AT"}}, YEARS, "AT"),
    "Eurostat's sheet": (
        "TIME,2019,,2020,,2021\nGEO,,,,,\nChad,1,,2,p,4\nPeru,3,,4,,:\n",
        {"y": "Chad"},
        YEARS,
        "Chad",
    ),
    "ONS": (ONS, {}, ["2019-01-01", "2019-04-01", "2019-07-01"], "GDP"),
    "FRED": (
        "DATE,GDP\n2019-10-01,.\n2019-11-01,1\n2019-12-01,2\n2020-01-01,4\n",
        {},
        MONTHS,
        "GDP",
    ),
    "NOAA": (
        "# a\nyear,month,ppm,unc\n2019,11,1,.1\n2019,12,2,.1\n2020,1,4,.2\n2020,2,-99.99,0\n",
        {},
        MONTHS,
        "ppm",
    ),
    "NASA": ("-END HEADER-\nYEAR,MO,DY,T\n2020,1,22,1\n2020,1,23,2\n2020,1,24,4\n", {}, DAYS, "T"),
    "day of year": ("YEAR,DOY,T\n2020,22,1\n2020,23,2\n2020,24,4\n", {"x": 1}, DAYS, "T"),
    "the month alone": (
        "Year,Month,T\n1990,1,1\n2005,6,2\n1999,7,4\n",
        {"x": 2, "y": 3},
        ["1", "6", "7"],
        "T",
    ),
    "months under years": (",2019,,2020\n,Nov,Dec,Jan\nSales,1,2,4\n", {}, MONTHS, "Sales"),
    "one year": (
        "YEAR,MO,DY,T,U\n2020,1,22,1,7\n2020,1,23,2,5\n2020,1,24,4,9\n",
        {"y": "T"},
        DAYS,
        "T",
    ),
    "numbered trials": (
        "Dose,1,2,3\n0,1,1,2\n5,2,3,2\n10,4,4,5\n",
        {"x": "Dose", "y": "1"},
        ["0", "5", "10"],
        "1",
    ),
    "race": ("km,Time\n5,0:00:01\n10,0:00:02\n21,0:00:04\n", {}, ["5", "10", "21"], "Time"),
    "Open-Meteo": (
        "lat,lon\n52.5,13.4\n\ntime,T\n2020-01-22,1\n2020-01-23,2\n2020-01-24,4\n",
        {},
        DAYS,
        "T",
    ),
    "Destatis": (
        "Jahr;Monat;Index\n2019;November;1\n;Dezember;2\n2020;Januar;4\n© 2024\n",
        {},
        MONTHS,
        "Index",
    ),
    "BLS": (
        "Year,Period,CPI\n2019,M11,1\n2019,M12,2\n2019,M13,1.5\n2020,M01,4\n",
        {"x": "Year"},
        MONTHS,
        "CPI",
    ),
    "French": ("Mois;Ventes\nnov. 2019;1\ndéc. 2019;2\njanv. 2020;4\n", {}, MONTHS, "Ventes"),
    "Japanese": ("年,売上\n2019年,1\n2020年,2\n2021年,4\n合計,7\n", {}, YEARS, "売上"),
    "pandas, printed": ("   year  n\n0  2019  1\n1  2020  2\n2  2021  4\n", {}, YEARS, "n"),
    "pandas, unnamed": (",0,1\n0,2019,1\n1,2020,2\n2,2021,4\n", {}, YEARS, "y"),
    "years in a row": (
        "Year,2019,2020,2021,Total\nCars,1,2,4,7\nBuses,3,4,5,12\n",
        {"y": "Cars"},
        YEARS,
        "Cars",
    ),
    "rows": ("Table 3\n\nTime (s) 0 5 10\nFall (m) 1 2 4\n", {}, ["0", "5", "10"], "Fall (m)"),
    "rows with colons": ("x: 0, 5, 10\ny: 1, 2, 4\n", {}, ["0", "5", "10"], "y"),
    "pairs": ("(0, 1)\n(5, 2)\n(10, 4)\n", {}, ["0", "5", "10"], "y"),
    "a reciprocal": ("1/T,ln k\n0,1\n5,2\n10,4\n", {}, ["0", "5", "10"], "ln k"),
    "students": ("Student,Hours,Mark\n1,0,1\n2,5,2\n3,10,4\n", {}, ["0", "5", "10"], "Mark"),
    "position": ("x,t\n1,0\n2,5\n4,10\n", {"y": "x"}, ["0", "5", "10"], "x"),
    "a measured time": ("Length,Time\n0.2,1\n0.4,2\n0.6,4\n", {}, ["0.2", "0.4", "0.6"], "Time"),
    "sums beside": ("x,y,,\n0,1,,\n5,2,slope,0.3\n10,4,,\n", {}, ["0", "5", "10"], "y"),
}


def as_text(x):
    return [str(each).removesuffix("T00:00:00.000000").removesuffix(".0") for each in x]


@pytest.mark.parametrize(("text", "options", "x", "name"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout(read, text, options, x, name):
    columns = read(text, **options)
    assert (as_text(columns.x), columns.y.tolist(), columns.y_name) == (x, [1, 2, 4], name)


def test_a_gap_under_a_year_is_listed_by_that_year(read):
    assert read(WORLD_BANK, where={1: "Chad"}).left_out == ((6, "2022", "", "empty"),)


TIMES = {
    "Month: Mar-10 Mar-11 Mar-12": "2010-03-01 2011-03-01 2012-03-01",
    "Date: Dec-10 Mar-11 Jun-11": "2010-12-01 2011-03-01 2011-06-01",
    "Month: 2022.9 2022.10 2022.11": "2022-09-01 2022-10-01 2022-11-01",
    "Date: 1871.09 1871.1 1871.11": "1871-09-01 1871-10-01 1871-11-01",
    "Quarter: 2022.3 2022.4 2023.1": "2022-07-01 2022-10-01 2023-01-01",
    "Year: 2022.1 2022.2 2022.3": "2022.1 2022.2 2022.3",
    "Year: 2020.08 2021.11 2022.04": "2020.08 2021.11 2022.04",
    "Month: 10.2020 11.2020 12.2020": "2020-10-01 2020-11-01 2020-12-01",
    "Year: 01 99 00 98": "2001 1999 2000 1998",
    "Year: 95 0 5": "1995 2000 2005",
    "Year: 0 25 50 75": "0 25 50 75",
    "Year: FY99 FY00 FY01": "1999 2000 2001",
    "Year: 2021A 2022A 2023E": "2021 2022 2023",
    "Season: 98/99 99/00 00/01": "1998 1999 2000",
    "Month: 2011-11 2011-12 2012-01": "2011-11-01 2011-12-01 2012-01-01",
    "year_week: 2020-10 2020-11": "2020-03-02 2020-03-09",
    "Period: 2020-12 2020-13 2020-14": "2020-03-16 2020-03-23 2020-03-30",
    "Date: 45306 45342": "2024-01-15 2024-02-20",
    "Month: Nov Dec Jan": "11 12 13",
    "Month: 1 12 3 7": "1 12 3 7",
    "n: 2022.3 2022.4 2023.1": "2022.3 2022.4 2023.1",
    "Time: 0.06:00:00 1.12:00:00": "0.25 1.5",
    "Week: 1 2 3 1 2 3": "1 2 3 1 2 3",
    "Quarter: 20204 20211": "2020-10-01 2021-01-01",
    "Time: 0900 1200": "0.375 0.5",
    "Year: 2019 2020¹ 2021": "2019 2020 2021",
    "Year: 28 48 96 00 04": "1928 1948 1996 2000 2004",
    "Year: 200BC 100BC 100AD": "-200 -100 100",
    "Quarter: Q3 Q4 Q1": "3 4 5",
    "Time: 18:00 21:00 00:00": "0.75 0.875 1",
    "Time: 0:00:00 12:00:00 24:00:00 0:00:00": "0 0.5 1 0",
    "Time: 360min 12h 1d6h": "0.25 0.5 1.25",
}


@pytest.mark.parametrize(("column", "x"), TIMES.items())
def test_a_time_is_settled_by_its_column_and_heading(read, column, x):
    heading, cells = column.split(": ")
    assert (
        as_text(read(f"{heading},v\n" + "".join(f"{c},1\n" for c in cells.split())).x) == x.split()
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Date,v\nMar-30,1\nMar-31,2\nApr-01,4", "year or in a day"),
        ("Date,v\n10 Mar,1\n11 Mar,2\n12 Mar,4", "10 Mar 2024"),
        ("Date,v\n30.03,1\n31.03,2\n01.04,4", "10 Mar 2024"),
        ("Time,v\n0:00,9\n0:30,8\n1:00,7", 'dates="ms"'),
        ("Year,RAM\n1975,512B\n1977,1K\n1980,1M", "mixed units"),
        ("Rok;Miesiąc;v\n2019;styczeń;1\n2019;luty;2\n2020;styczeń;5", "2024-01-31"),
        ("x,y\n1,45 ± 3%\n2,50 ± 3%", "45% ± 3%"),
        ("x,y\n1,2 ± 0\n2,4 ± 1", "line 2: .*above zero"),
    ],
)
def test_what_has_two_readings_is_not_guessed(read, text, words):
    with pytest.raises(DataError, match=words):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        HOPKINS,
        "a,b,c\n1,5,2\n2,3,4\n4,1,9",
        "Year,Cars,Buses\n2018,5,2\n2019,3,4\n2020,1,9",
        "Year;n\n2018;1.200\n2019;1.700",
        "Date,n\n01/02/2024,1\n01/03/2024,2",
        "Date,n\nMar-10,1\nMar-11,2",
        "Time,n\n0:00,9\n0:30,8",
        "Week,n\n51,1\n52,2\n1,4\n2,5",
        "x,y\n1,2\n# 2,3\n3,5",
        "x,y\n1,50\n2,51\n3,0\n4,52\n5,53",
        "x,y\n1,2\n2,4\n3,5\n6,11",
        "x,y\n1,5 kg\n2,6 kg\n3,700 g",
        "Day,Run\n1,800m\n2,5k\n3,10k",
        "Year,Sales,Note\n2019,900,\n2020,1,000\n2021,950,low",
        "x,y\n1,2\n2,4\n3,5\n\n1,7\n2,9",
        "x,y\n1,2\n2,4\n\na,b\n1,7\n2,9",
        "0,1\n2018,100\n2019,210\n2020,400",
        "Shop,Sales\nA,5\nB,6\nC,9",
    ],
)
def test_each_choice_settles_its_question_and_python_is_told_of_no_flag(read, text):
    with pytest.raises(NeedsChoice) as asked:
        read(text)
    assert asked.value.choices and "--" not in str(asked.value)
    for choice in asked.value.choices:
        try:
            assert len(read(text, **choice.options).x) > 1
        except NeedsChoice as next_:
            assert next_.problem != asked.value.problem


@pytest.mark.parametrize(
    ("heading", "is_time", "unit"),
    [
        ("Day", True, "day"),
        ("Time (min)", True, "minute"),
        ("t / s", True, "second"),
        ("Days since launch", True, "day"),
        ("Woche", True, "week"),
        ("Hours studied", False, "hour"),
        ("Age (years)", False, "year"),
        ("Visits per year", False, None),
        ("T (K)", False, None),
    ],
)
def test_whether_x_is_time(read, heading, is_time, unit):
    columns = read(f"{heading},v\n1,5\n2,6\n4,9\n")
    assert (columns.x_is_time, columns.time_unit) == (is_time, unit)


def test_error_bars_come_from_cells_or_a_column_and_are_no_weights(read):
    columns = read("x,y\n1,(1.2 ± 0.1) × 10^3 m\n2,2400 +/- 50 m\n3,3500 m\n")
    assert (columns.y.tolist(), columns.sigma.tolist()) == ([1200, 2400], [100, 50])
    assert [row.line for row in columns.left_out] == [4]
    text = "V,I,error (%)\n1,20,5\n2,40,10\n"
    assert read(text, sigma=3).sigma.tolist() == [1, 4]
    with pytest.raises(NeedsChoice, match="sigma="):
        read(text, weights=3)


def test_one_more_cell_is_read_in_its_columns_units(read):
    columns = read("Length (km),Cost (millions)\n1,5\n2,7\n")
    assert (columns.read_x("2.5 km"), columns.read_y("1 trillion"), columns.read_y("9")) == (
        2.5,
        1e6,
        9,
    )
    with pytest.raises(DataError, match="500m"):
        columns.read_x("500m")


def test_points_keep_their_names_and_the_table_shows_what_became_of_each_row(read):
    columns = read("Planet,AU,Period\nVenus,0.7,0.6\nEarth,1,?\nMars,1.5,1.9\nCeres,2.8,4.6\n")
    some = columns.take(columns.x < 2)
    assert (some.label(1), as_written(some, 1)) == ("Mars", ("1.5", "1.9"))
    rows = [(row["line"], row["used"], row["reason"]) for row in rows_of(some)]
    assert rows == [(2, True, None), (3, False, "missing"), (4, True, None), (5, False, None)]


def test_one_more_x_goes_round_as_its_column_did(read):
    assert read("Month,v\nNov,1\nDec,2\nJan,4\n").read_x("Apr") == 16
    assert read("Month,v\nSep,1\nOct,2\nNov,4\n").read_x("Apr") == 4
