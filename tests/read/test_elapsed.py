"""Elapsed times and times of day: in days as x, and in seconds as y."""

import pytest

from lsq import DataError

SECONDS = [  # a heading, its cells, and what they come to
    ("Time (h:mm)", ["0:30", "1:30"], [1800, 5400]),
    ("Lap (m:ss)", ["0:30", "1:30"], [30, 90]),
    ("Pace", ["4:30", "5:10"], [270, 310]),
    ("Time", ["58:00", "59:30", "1:01:00"], [3480, 3570, 3660]),
    ("Time", ["1:02.5", "1:04.25"], [62.5, 64.25]),
    ("Time", ["1:30 min", "2:00 min"], [90, 120]),
    ("Time", ["11:30 AM", "12:15 PM", "1:05 PM"], [41_400, 44_100, 47_100]),
    ("Time", ["30 min", "1h 30m", "2 h"], [1800, 5400, 7200]),
]


@pytest.mark.parametrize(("heading", "cells", "seconds"), SECONDS)
def test_the_heading_or_the_cells_say_what_a_time_is(as_column, heading, cells, seconds):
    assert as_column(cells, "y", heading=heading).y.tolist() == seconds
    assert as_column(cells, "x", heading=heading).x * 86400 == pytest.approx(seconds)


@pytest.mark.parametrize(("order", "seconds"), [("hm", [5400, 8100]), ("ms", [90, 135])])
def test_where_neither_does_it_asks(as_column, order, seconds):
    with pytest.raises(DataError, match=f'dates="{order}"'):
        as_column(["1:30", "2:15"])
    assert as_column(["1:30", "2:15"], dates=order).y.tolist() == seconds


def test_a_typed_time_is_in_the_unit_of_its_column(as_column):
    cells = ["0:01:30", "0:02:00"]
    assert as_column(cells, "y").read_y("0:03:00") == as_column(cells, "y").read_y("180") == 180
    assert as_column(cells, "x").read_x("12:00:00") == 0.5


def test_a_cell_that_is_no_time_is_listed(as_column):
    (row,) = as_column(["0:01:30", "fell", "0:02:00", "0:02:20"]).left_out
    assert (row.cell, row.reason) == ("fell", "not a time")
