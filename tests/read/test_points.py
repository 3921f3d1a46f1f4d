"""Rows that are no points are left out and listed; real points that look like them stay."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_page.as_read import rows_of

from lsq import DataError

FIVE = "n,x,y a,1,2 b,2,4 c,3,5 d,4,4 e,5,5"
PEOPLE = "n,x,y Ann,150,45 Bodil,160,58 Cyril,171,62"
ROWS = {  # rows, with a space between each, and the lines that are left out
    f"{PEOPLE} Mean,160.3,55 SD,10.5,8.9 Max,171,62": [5, 6, 7],
    "n,x,y World,60,130 Chad,10,20 Peru,20,45 Iran,25,55 Fiji,5,10": [2],
    "n,x,y a,1,12 b,2,25 Subtotal,3,37 d,3,33 e,5,49 Subtotal,8,82 Total,11,119": [4, 7, 8],
    "n,Year,y N,2018,10 N,2019,20 N,2020,45 All,2020,75": [5],
    "n,x,y 1,2,3 A,10,20 B,20,41 C,30,59": [2],
    "x,y (1),(2) 10,20 20,41 30,59": [2],
    "x,y 1,5 2,-9999 3,7 4,-999 5,8 6,9": [3, 5],
    "p,y 2020-01,1 2020-02,2 2020-03,3 2020Q1,6 2020-04,4": [5],
    "1,2 missed,broken 3,6 4,9": [2],
    "x,y 1,14.1 2,-999.25 3,14.4 4,14.8": [3],
    f"{FIVE} Mittelwert,3,4 Stabw,1.6,1.2 Median,3,4 Max,5,5 n,5,5": [7, 8, 9, 10, 11],
    "Year,y 2020,20 2021,30 2022,41 2023Q1,12": [5],
    "Year,y 2020,20 2021,30 2022,41 2023(Jan-Mar),12": [5],
    f"{PEOPLE} Dinah,180,77 Class-average,165,61": [6],
    f"{PEOPLE} Min,150,45 Max,171,62 Mean,160.3,55": [5, 6, 7],
    f"{PEOPLE} Max,183,75 Mean,166,60": [6],
    "n,x,y Ain,100,5 Bar,200,6 Cher,300,7 Total,600,6.3": [5],
    # Each of these is a real point.
    "x,y 1,12 2,15 3,-99 4,14 5,-11 6,13": [],
    "n,x,y " + " ".join(f"chip{chr(97 + i)},{2**i},{3 * 2**i + i % 2}" for i in range(12)): [],
    "n,x,y Poor,1,2 Good,3,4 Average,2,3 Poor,5,1 Average,7,2 Good,2,2 Poor,4,8 Average,9,3": [],
    "n,x,y BP,70,280 Esso,45,160 Shell,83,380 Total,100,200": [],
    f"{PEOPLE} Max,182,80": [],
    f"{PEOPLE} Media,140,40": [],
    "x,y 0,0 1,2 2,4 3,6": [],
    "x,y 0,0 100,20 101,20.2 102,20.4 103,20.6": [],
    "x,y 1,2 2,4 4,8 5,10 3,6": [],
    "x,y 0,0 1,2 2,2 3,4 4,4": [],
    "x,y 0,1 100,20 101,22 102,25": [],
    "x,y 64,699 128,799 256,899 512,999": [],
    "x,y 1,10 2,100 3,1000 4,9999": [],
    "x,y 1,-99 2,-20 3,45 4,130": [],
    "x,y 1,-85 2,-99 3,-80 4,-91": [],
    "x,y 1999,2005 1200,900 3000,2900": [],
}


@pytest.mark.parametrize(("rows", "lines"), ROWS.items())
def test_what_is_left_out(read, rows, lines):
    columns = read(rows.replace(" ", "\n"))
    assert [row.line for row in columns.left_out] == lines
    assert len(columns.x) + len(lines) == rows.count(" ") + rows[0].isdigit()


@pytest.mark.parametrize(("rows", "lines"), [item for item in ROWS.items() if item[1]])
def test_whatever_has_an_x_and_a_y_can_be_put_back(read, rows, lines):
    text = rows.replace(" ", "\n")
    back = [row["handle"] for row in rows_of(read(text)) if row["can_keep"] and not row["used"]]
    assert {*read(text, keep=back).lines.tolist()} >= {*map(int, back)}
    assert len(back) == len(lines) or "missed" in rows or "Jan-Mar" in rows


DOUBTS = {
    f"{FIVE} Kokku,15,20 Średnia,3,4": [7, 8],
    f"{FIVE} ,15,20": [7],
    "x,y 0.1,0.052 0.2,0.101 0.3,0.149 0.4,0.2 1.0,0.502": [6],
    "x,y 1,5 2,999.9 3,7 4,8": [3],
    "x,y 1,52000 2,-9999 3,170000 4,180000": [3],
    "x,y 21,5 999,6 25,7 30,8": [3],
    "x,y 1,1200 2,1500 3,-99 4,2100 5,3310": [4],
    "x,y 1,83 2,0 3,82 4,0 5,81 6,80": [3, 5],
}


@pytest.mark.parametrize(("rows", "lines"), DOUBTS.items())
def test_a_doubtful_row_is_asked_about_and_either_answer_is_obeyed(read, rows, lines):
    text = rows.replace(" ", "\n")
    with pytest.raises(DataError, match=f"line {lines[0]}: .*drop=.*keep=") as asked:
        read(text)
    drop, keep = (read(text, **choice.options) for choice in asked.value.choices)
    assert [row.line for row in drop.left_out] == drop.dropped.lines.tolist() == lines
    assert (len(keep.x), keep.left_out) == (rows.count(" "), ())


def long_table(heading, levels):
    rows = (
        f"{k},{t},{level + t + t * 7 % 3 / 5}\n" for k, level in levels.items() for t in range(6)
    )
    return f"{heading},Day,y\n" + "".join(rows)


@pytest.mark.parametrize("levels", [{"Chad": 48, "Japan": 81}, {101: 10, 205: 20}])
def test_different_series_are_pooled_only_when_asked(read, levels):
    text = long_table("Place", levels)
    with pytest.raises(DataError, match=r'"Place".*by=.*where=.*pool=True'):
        read(text, y="y")
    assert len(read(text, y="y", pool=True).x) == len(read(text, y="y", by="Place").x) == 12
    assert len(read(text, y="y", where={"place": max(levels)}).x) == 6


def test_repeats_pool(read):
    assert len(read(long_table("Plant", {"A": 10, "B": 10.1})).x) == 12


def test_two_short_yearly_series_are_two(read):
    with pytest.raises(DataError, match="by="):
        read("geo,2019,2020,2021\nAT,397,380,405\nBE,478,460,507\n")


def test_series_that_only_a_title_or_a_first_label_divides(read):
    with pytest.raises(DataError, match="line 5: a second table"):
        read("x,y\n1,10\n2,20\n3,40\nSouth,\n1,100\n2,150\n3,230\n")
    columns = read("g,x,y\nN,1,10\n,2,20\n,3,40\nS,1,100\n,2,150\n,3,230\n", by="g")
    assert columns.by.tolist() == list("NNNSSS")


def test_a_mistyped_value_gets_a_suggestion(read):
    with pytest.raises(DataError, match='holds "Japan"'):
        read(long_table("Place", {"Chad": 48, "Japan": 81}), where={"Place": "Japn"})


CELLS = st.sampled_from(
    ["", "?", "n/a", "lost", "Total", '"', "-99.99", "1-2", "#N/A", "5 kg", "2020", "2020 Q1", "0"]
) | st.integers(1, 30).map(str)
LINES = st.lists(CELLS, min_size=2, max_size=2) | st.sampled_from([[""], ["# 1,2"], ["Note"]])


@settings(max_examples=400)
@given(st.lists(LINES, min_size=1, max_size=9), st.booleans(), st.sampled_from(",;\t"))
def test_every_line_is_a_point_a_heading_blank_a_comment_or_listed(read, rows, headed, delimiter):
    rows = [["x", "y"]] * headed + rows + [["31", "7"], ["32", "9"]]
    try:
        columns = read("\n".join(map(delimiter.join, rows)))
    except DataError:
        return
    accounted = [*columns.lines.tolist(), *(row.line for row in columns.left_out)]
    assert len(set(accounted)) == len(accounted)
    for line, cells in enumerate(rows, 1):
        if line not in accounted and any(cells) and not cells[0].startswith("#"):
            names = [columns.x_name, columns.y_name]
            is_point = len(cells) == 2 and all(cell.isdigit() for cell in cells) and cells != names
            assert line < columns.lines.min(initial=99) and not is_point, (line, cells)


def test_series_that_only_two_columns_together_divide(read):
    rows = [
        f"{country},{sex},{2000 + t},{(150 if country + sex in ('Af', 'Bm') else 50) + t + t % 3}"
        for country in "AB"
        for sex in "fm"
        for t in range(8)
    ]
    with pytest.raises(DataError, match="different series"):
        read("\n".join(["Country,Sex,Year,v", *rows]))
