import datetime as dt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq import DataError

SPELLINGS = {
    "2024-01-31": [
        "2024-01-31", "2024/1/31", "2024.01.31", "20240131", "31/01/2024", "1/31/2024",
        "31.1.2024", "31. 1. 2024", "31 January 2024", "31-Jan-24", "31JAN2024", "Jan 31, 2024",
        "January 31st 2024", "31st of January 2024", "Wed, 31 Jan 2024", "2024-Jan-31", "1/31/24",
        "Wednesday, January 31, 2024", "2024年1月31日", "2024-01-31[3]", "2024-W05-3",
        "31. Jan. 2024",
    ],
    "2024-09-01": [
        "2024-09", "Sept 2024", "Sep-24", "Sep '24", "09/2024", "2024M09", "202409", "09.2024",
    ],
    "2024-07-01": ["2024-Q3", "2024Q3", "Q3 2024", "3Q24", "2024 H2"],
    "2024-01-31T13:05": [
        "2024-01-31 13:05", "2024-01-31T13:05:00Z", "2024-01-31T18:35:00.000+05:30",
        "2024-01-31 08:05:00 -0500", "2024-01-31 14:05+01", "1/31/2024 1:05 PM", "20240131T130500Z",
        "20240131130500", "Wed, 31 Jan 2024 13:05:00 GMT", "Jan 31, 2024 at 8:05 a.m. EST",
        "2024-01-31 15:05 UTC+2", "Wed Jan 31 13:05:00 2024", "Wed Jan 31 13:05:00 UTC 2024",
    ],
    "2024-01-31T00:30:00.25": ["2024-01-31 12:30:00.25 am"],
}  # fmt: skip


def moments(*texts):
    return np.array(texts, "datetime64[us]").tolist()


@pytest.mark.parametrize(("iso", "cell"), [(k, c) for k, v in SPELLINGS.items() for c in v])
def test_spellings(as_column, iso, cell):
    assert as_column([cell, cell], "x", heading="Date").x.tolist() == moments(iso, iso)


@given(
    st.datetimes(dt.datetime(1800, 1, 1), dt.datetime(2199, 1, 1)),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S.%f", "%d/%m/%Y %I:%M:%S.%f %p", "%B %d, %Y %H:%M:%S.%f"]),
    st.integers(-12 * 60, 14 * 60),
)
def test_a_moment_written_in_any_zone_reads_back(as_column, moment, form, offset):
    local = moment.replace(tzinfo=dt.UTC).astimezone(dt.timezone(dt.timedelta(minutes=offset)))
    assert as_column([local.strftime(f"{form} %z")], "x", dates="dmy").x.tolist() == [moment]


@pytest.mark.parametrize(
    "cell", ["2023-02-29", "2024-13-01", "2024-01-01 25:00", "2024-Q5", "Jan 24", "45"]
)
def test_a_bad_date_is_listed(as_column, cell):
    columns = as_column([cell, "2024-01-01", "2024-02-29"], "x")
    assert [row.cell for row in columns.left_out] == [cell]


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["03/04/2024", "05/04/2024"], 'dates="dmy"'),
        (["13/01/2024", "01/14/2024"], 'dates="dmy"'),
        (["24-01-15", "24-01-16", "24-01-17"], "ymd"),
        (["Jan-45", "Jan-55"], "century"),
    ],
)
def test_doubts_are_refused(as_column, cells, named):
    with pytest.raises(DataError, match=named):
        as_column(cells, "x")


def test_an_order_that_does_not_matter_is_not_asked_for(as_column):
    assert as_column(["01/01/2020", "1/1/2021"], "x").x.tolist() == moments("2020", "2021")


def test_two_digit_years_cross_the_century(as_column):
    assert as_column(["Jan-65", "Jan-03"], "x").x.tolist() == moments("1965", "2003")


def test_numbers_that_only_resemble_dates_stay_numbers(as_column):
    assert as_column(["20240131", "20457799", "31000000"], "x").x[0] == 20240131
    assert as_column(["1801011200000", "1801011201000"], "x").x[0] == 1801011200000
    assert as_column(["20240131", "20240229"], "x").x[0] == 20240131
    assert as_column(["20240131", "20240229"]).y[0] == 20240131


def test_a_slip_among_compact_dates_is_listed(as_column):
    columns = as_column(["20240131", "20240231", "20240331"], "x", heading="Date")
    assert columns.x.tolist() == moments("2024-01-31", "2024-03-31")


def test_bare_years_make_years_but_do_not_blur_a_daily_series(as_column):
    assert as_column(["2012", "July 2016", "2018-03-01"], "x").x.tolist() == [2012, 2016, 2018]
    daily = as_column([f"2024-01-{day}" for day in range(10, 20)] + ["2024"], "x")
    assert (len(daily.x), daily.left_out[0].cell) == (10, "2024")


@pytest.mark.parametrize(
    ("between", "kept"),
    [
        (("2024", "2024"), 3),
        ((None, "Jan 2024"), 2),
        (("31 Jan 2024", "20240201"), 2),
        (("2024-Q2", None), 2),
    ],
)
def test_a_range_includes_the_whole_of_its_last_day_month_or_year(as_column, between, kept):
    cells = [
        "2023-12-31 12:00",
        "2024-01-31 12:00",
        "2024-02-01 12:00",
        "2024-12-31 12:00",
        "2025-01-01",
    ]
    assert len(as_column(cells, "x", between=between).x) == kept


@pytest.mark.parametrize("role", ["x", "y"])
def test_a_date_among_four_digit_numbers_is_not_read_as_its_year(as_column, role):
    columns = as_column(["1000", "2024-05-02", "2700", "3700"], role)
    assert [row.cell for row in columns.left_out] == ["2024-05-02"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Date,Time,v\n2024-01-01,06:00,1\n2024-01-01,18:00,2", ["2024-01-01T06", "2024-01-01T18"]),
        ("Year,Period,v\n2020,Q4,1\n2021,Q1,2", ["2020-10", "2021-01"]),
    ],
)
def test_a_time_in_two_columns_is_joined(read, text, times):
    assert read(text).x.tolist() == moments(*times)


def test_names_of_months_carry_on_when_the_latest_comes_first(read):
    assert read("Month,v\nFeb,4\nJan,3\nDec,2\nNov,1\n").x.tolist() == [14, 13, 12, 11]


def test_cells_alone_can_say_that_they_count_years_or_weeks(read):
    years = read("When,v\nFY2019,1\nFY2020,2\nFY2021,4\n", between=("2020-06-30", None))
    assert (years.time_unit, years.x.tolist()) == ("year", [2020, 2021])
    assert read("When,v\nWeek 1,1\nWeek 2,3\n").time_unit == "week"


@pytest.mark.parametrize("cell", ["10 Mar", "Mar 10", "10th March", "10 janv.", "10/03", "10 Okt"])
def test_a_day_with_no_year_is_refused_as_such(as_column, cell):
    with pytest.raises(DataError, match="has no year"):
        as_column([cell, cell.replace("10", "11")], "x", heading="Date")


def test_a_date_with_no_such_month_is_not_said_to_lack_its_year(as_column):
    with pytest.raises(DataError, match="not a whole, valid date"):
        as_column(["2024-13-01", "2024-14-01", "2024-15-01"], "x", heading="Date")
