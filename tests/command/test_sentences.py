"""The command's answer, in the reader's own words and units."""

import re

import numpy as np
import pytest

from lsq.app.answer.fitting import fit_columns, read
from lsq.app.answer.question import Question
from lsq.app.answer.words.whole import sentences

SHAPES = "line", "growth", "power"


@pytest.mark.parametrize(
    ("name", "xs", "phrase"),
    [
        ("Year", "2000 2003 2006", "From 2000 to 2006, n doubled every 3 years,"),
        ("Time (h)", "0 3 6", "doubled every 3 hours,"),
        ("Day", "0 1 2", "From day 0 to day 2, n doubled every day,"),
        ("t", "0min 3min 6min", "doubled every 3 minutes,"),
        ("Depth (mm)", "0 3 6", "n doubles every 3 mm,"),
        ("Dose", "0 3 6", "n doubles every 3 units of Dose,"),
        ("d", "2024-01-01 2024-01-04 2024-01-07", "doubled every 3 days,"),
        ("d", "2000-01-01 2004-01-01 2008-01-01", "doubled every 4 years,"),
        ("d", "2024-01-01T00:00 2024-01-01T03:00 2024-01-01T06:00", "doubled every 3 hours,"),
        ("d", "2024-01 2024-03 2024-05", "doubled every 1.99 months"),
        ("Elapsed", "0:00:00 0:20:00 0:40:00", "doubled every 20 minutes,"),
    ],
)
def test_the_answer_is_in_the_readers_own_unit(told, table, name, xs, phrase):
    assert phrase in told("growth", table(f"{name},n", xs.split(), [1, 2, 4])).splitlines()[0]


def test_a_slope_is_not_told_in_a_finer_unit_than_its_dates(told, table):
    days, quarters = ["2024-01-01", "2024-01-02", "2024-01-03"], ["2024-Q1", "2024-Q2", "2024-Q3"]
    assert "rose by 5 a day" in told("trend", table("d,n", days, [0, 5, 10]))
    assert re.search(r"20\.0\d* a year", told("trend", table("d,n", quarters, [0, 5, 10])))


def test_elapsed_times_have_one_unit_in_the_answer_its_equation_and_its_working(told, table):
    path = table("Time,Volume", ["0:00:30", "0:01:00", "0:01:30"], [5, 11, 14])
    text = told("line", path, "--working", "--predict", "0:02:00")
    assert "y = 0.15 x + 1, where x is Time in seconds" in text
    assert "At x = 120: fit = a x + b = 0.15 × 120 + 1 = 19" in text


def test_an_intercept_of_zero_is_not_written_as_rounding_error(told, table):
    assert "y = 0.244 x," in told("line", table("m,e", [50, 100, 150, 200], [12, 25, 36, 49]))


@pytest.mark.parametrize("choice", [("--y", "Chad"), ("--where", "Country=Chad")])
@pytest.mark.parametrize(("measure", "subject"), [("People", "People for Chad"), ("", "Chad")])
def test_a_chosen_row_is_named_once(told, file, choice, measure, subject):
    path = file(f"Country,Series,2019,2020,2021\nChad,{measure},1,2,4\nPeru,{measure},7,8,9\n")
    assert f"2021, {subject} doubled" in told("growth", path, *choice)


def test_a_falling_cost(told, file):
    path = file("Year,Cost\n2000,$80\n2005,$40\n2010,$20\n")
    assert told("growth", path, "--predict", 2015, "--solve", "$5").splitlines() == [
        "From 2000 to 2010, Cost halved every 5 years, -13% a year.",
        "That is its half-life. "
        f"The rate constant is {np.log(2) / 5:.6g} per year, "
        f"and the time constant is {5 / np.log(2):.6g} years.",
        "In 2015, expect $10, if the trend goes on.",
        "Cost should reach $5 in 2020, if the trend goes on.",
        "The curve is y = 80 × 0.5^((x - 2000) / 5), where x is Year.",
        "3 points, from $80 in 2000 to $20 in 2010. R² 1.000.",
    ]


def test_a_falling_trend_gives_its_interval_as_a_fall(told, table):
    path = table("Year,Ice (m)", range(2000, 2005), [50, 46, 44, 39, 36])
    assert "Ice fell by 3.5 m a year (95% interval: 2.8 to 4.2)." in told("trend", path)


@pytest.mark.parametrize("ys", ["100 108 97 110 104", "5 5 5", "1 2"])
@pytest.mark.parametrize("heading", ["Day", "x"])
@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_not_known_is_said_in_words(told, table, ys, heading, shape):
    path = table(f"{heading},y", range(1, len(ys.split()) + 1), ys.split())
    text = told(shape, path, "--predict", 9, *["--solve", 120] * (ys != "5 5 5"))
    assert "not established" in text or "no interval" in text
    assert not re.search(r"nan|inf|  |: \)", text)


def test_a_solution_says_when_not_to_trust_it(told, table):
    path = table("x,y", [1, 2, 3, 4], [2.1, 3.9, 6.1, 7.9])
    assert "outside the data" not in told("line", path, "--solve", 5)
    assert "outside the data" in told("line", path, "--solve", 9)
    assert "too unsure" in told("line", table("x,y", [1, 2, 3, 4], [2, 9, 1, 5]), "--solve", 4.2)


def test_groups_make_one_ranked_table(told, file):
    path = file("Town,2000,2001,2002\n東京,5,10,20\nBrook,9,9.9,10.89\nAshby,1,4,16\n")
    _, head, *rows = told("growth", path, "--by", "Town", "--predict", 2003).splitlines()
    assert head.startswith("Town   Change a year")
    assert [row.split()[:2] for row in rows] == [
        ["Ashby", "4"],
        ["東京", "+100%"],
        ["Brook", "+10%"],
    ]
    assert len(rows[0]) == len(rows[1]) + 2  # each of its letters fills two cells


def test_the_working_has_the_sums_and_the_prediction(told, table):
    path = table("a,b", [1, 2, 4, 5, 8], [52, 50, 66, 62, 80])
    text = told("line", path, "--working", "--predict", 6)
    assert all(part in text for part in ("x is a, and y is b.", "126 / 30 = 4.2", "= 70.4"))
    assert "y is the natural logarithm of b" in told("growth", path, "--working")


def test_only_the_first_few_rows_left_out_are_shown(told, table):
    lines = told("line", table("x,y", range(1, 16), [i % 2 or "?" for i in range(1, 16)]))
    assert 'Left out 7 rows:\n  line 3, y "?" is missing.' in lines
    assert lines.endswith("  and 2 more. --json lists them all.\n")


def test_a_group_that_never_gets_there_keeps_its_fit(run, told, table):
    path = table("g,x,y", "aaabbb", [1, 2, 3] * 2, [1, 2, 3, 5, 5, 5])
    _, _, rising, level, _, why = told("line", path, "--by", "g", "--solve", 9).splitlines()
    assert " 9 " in rising
    assert level.startswith("b ")
    assert why == "No solution for b: y is too nearly level ever to reach 9."
    assert "ever to reach 9" in run("line", path, "--where", "g=b", "--solve", 9)[2]


def test_units_are_written_as_people_write_them(told, table, file):
    x, y = range(2020, 2023), [4, 5, 6]
    assert "Sales rose by $1m a year" in told("trend", table("Year,Sales ($m)", x, y))
    assert "rose by 1 percentage points" in told("trend", table("Year,Share (%)", x, y))
    assert "From 0 to 2 seconds," in told("trend", table("Time (s),v", range(3), y))
    assert told("line", file("1 2\n2 4\n4 8")).startswith("y has a slope of 2 per unit of x.")


def test_elapsed_time_is_told_as_it_was_written(told, table):
    path = table("Time,n", ["0:00:00", "0:20:30", "0:41:00"], [1, 2, 4])
    text = told("growth", path, "--solve", 8)
    assert text.startswith("From 0:00:00 to 0:41:00, n doubled every 20.5 minutes")
    assert "should reach 8 at 1:01:30" in text


@pytest.mark.parametrize(
    ("command", "headings", "ys", "options", "words"),
    [
        ("line", "T,k", [1, 2, 4.1], ["--y", "ln(k)"], "ln(k) has a slope of 0.7"),
        ("line", "L,f", [6, 3, 2], ["--x", "1/L"], "f has a slope of 6 per unit of 1/L."),
        ("line", "1/L,ln(k)", [2, 4, 6], [], "ln(k) has a slope of 2 per unit of 1/L."),
        ("line", "x,y", [5, -9, 5.28], [], "y has a slope of 0.1 "),
        ("growth", "Year,n", [100, 365, 1376], [], "3.7 times a year"),
        (
            "line",
            "Year,Revenue ($m)",
            [400, 600, 800],
            ["--solve", "1 billion"],
            "$1,000m in year 4",
        ),
        ("line", "x,n (millions)", [1, 2, 3], ["--predict", "2e6"], "expect 2,000,000 million,"),
    ],
)
def test_words(told, table, command, headings, ys, options, words):
    assert words in told(command, table(headings, [1, 2, 3], ys), *options)


def test_a_fast_decay_has_constants_and_no_percentage(told, table):
    t = np.arange(8) * 0.0001
    text = told("growth", table("Second,V", t.round(4), (5 * np.exp(-t / 0.0004)).round(9)))
    assert re.search(r"V halve[sd] every 0.000277", text)
    assert "at 0.0007 seconds" in text
    assert "100%" not in text
    assert re.search(r"rate constant is 2,(500|499).* time constant is 0.000(4|399)", text)


def test_a_choice_of_rows_is_named_with_its_column_unless_it_is_a_name(told):
    assert "count for multi_die = false doubled" in told("moore", "--where", "multi_die=false")
    assert "count for Intel doubled" in told("moore", "--where", "designer=Intel")
    assert "count for area_mm2 < 100 doubled" in told("moore", "--where", "area_mm2<100")


def test_a_half_typed_question_leaves_the_rest_answered():
    question = Question(predict=("2e",), solve=("5",), split="9")
    answer = fit_columns(question, read(question, b"x,y\n1,2\n2,4.1\n3,5.9"))
    assert set(answer.problems) == {"predict", "split"}
    assert [part.tag for part in sentences(answer)] == [
        "answer",
        "answer",
        "solve",
        "basis",
        "basis",
    ]


def test_several_chosen_series_are_named_once(told, file):
    path = file("Country,2000,2005,2010\nChad,8,10,12\nPeru,26,28,29\nMali,11,13,16\nFiji,1,1,1")
    three = [f"--where=Country={name}" for name in ("Chad", "Peru", "Mali")]
    assert told("line", path, *three, "--by", "Country").startswith("Value against Year")
    assert told("line", path, *three, "--pool").startswith("Value for Chad, Peru and Mali has")


def test_pooled_columns_are_one_subject_and_unused_bars_of_x_are_told(told, file):
    path = file("c,c error,A,B\n1,0.1,2,2.2\n2,0.1,4.1,4\n3,0.2,6,6.1")
    answer = " ".join(told("line", path, "--x=c", "--y=A", "--y=B", "--pool").split())
    assert answer.startswith("y (A and B) has a slope")
    assert "c error is not used. For error bars on x" in answer
    assert "--sigma" not in answer
