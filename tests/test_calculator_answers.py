"""The calculator's Python, outside the browser: awkward tables, and what its chart shows."""

import json

import numpy as np
import pytest
from in_page import calculator, serve

AWKWARD = {
    "two points": "1,2\n2,5",
    "flat": "1,3\n2,3\n3,3",
    "all zero": "1,0\n2,0\n3,0",
    "exact": "1,0.1\n2,0.2\n3,0.3\n4,0.4",
    "huge": "1e100,1e140\n2e100,3e140\n3e100,4e140",
    "tiny": "1e-100,1e-140\n2e-100,3e-140\n3e-100,4e-140",
    "steep": "1,1e-100\n2,1\n3,1e120\n4,1e140\n5,1e130",
    "crowded": "1700000000.001,5\n1700000000.002,7\n1700000000.004,8",
    "seconds": "t,y\n2024-01-01 10:00:01,1\n2024-01-01 10:00:02,3\n2024-01-01 10:00:04,4",
    "centuries": "Date,y\n1066-10-14,1\n1666-09-02,3\n1966-07-30,4",
    "elapsed": "Time,y\n0:00:10,1\n0:00:20,3\n0:00:40,4",
    "long bars": "x,y\n1,2 ± 5\n2,4 ± 1\n3,5 ± 9",
    "one group of one": "x,y,g\n1,2,a\n2,4,a\n3,7,a\n1,1,b",
}
OPTIONS = [
    {},
    {"origin": True},
    {"by": 3},
    {"drop": "2", "split": "3", "textbook": True},
    {"predict": "0; -5", "solve": "0"},
    {"predict": "1e300", "solve": "1e300"},
    {"predict": "7", "solve": "3.000001"},
    {"predict": "9999-12-31", "solve": "1e9"},
    {"predict": "0001-01-01", "solve": "-1e15"},
]


@pytest.fixture
def answer(tmp_path, monkeypatch):
    monkeypatch.setattr(calculator, "DATA", tmp_path / "data")

    def ask(text, log_axes=True, **options):
        calculator.DATA.write_text(text, encoding="utf-8")
        request = {"options": options | {"encoding": "utf-8"}, "log_axes": log_axes}
        return json.loads(serve("calculator.answer", json.dumps(request)))

    return ask


def places(chart, kind, panel=0):
    """Where the layers of one kind lie across the chart, and where they lie up it."""
    layers = chart["panels"][panel]["layers"]
    return np.concatenate([layer["places"] for layer in layers if layer["kind"] == kind]).T


def axes(chart):
    return chart["x"]["ticks"][-1], *chart["panels"]


def read_off(axis, places, value=float):
    """The values at some places, as a reader would take them from the ticks."""
    at, texts = zip(*axis["ticks"], strict=True)
    values = [value(text.replace("−", "-").replace(",", "")) for text in texts]
    return np.polyval(np.polyfit(at, values, 1), places)


@pytest.mark.parametrize("shape", ["line", "trend", "growth", "power"])
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_table_gets_a_chart_or_a_reason(answer, name, shape):
    for index, options in enumerate(OPTIONS):
        page = answer(AWKWARD[name], log_axes=index % 3 < 2, command=shape, **options)
        if "chart" in page:
            points = places(page["chart"], "points")
            assert ((points >= 0) & (points <= 1)).all(), options
            assert all(
                axis["ticks"] for axis in (*page["chart"]["x"]["ticks"], *axes(page["chart"]))
            ), options
        else:
            assert "--" not in page["problem"]["text"]


def test_the_chart_shows_the_points_the_line_and_the_residuals(answer):
    x, y = np.array([1, 2, 4, 5, 8]), np.array([52, 50, 66, 62, 80])
    chart = answer("x,y\n8,80\n1,52\n2,50\n4,66\n5,62")["chart"]
    line = np.poly1d(np.polyfit(x, y, 1))
    across, up, below = axes(chart)
    points, fit = places(chart, "points"), places(chart, "line")
    order = np.argsort(points[0])
    assert read_off(across, points[0][order]) == pytest.approx(x, abs=0.02)
    assert read_off(up, points[1][order]) == pytest.approx(y, abs=0.02)
    assert read_off(up, fit[1]) == pytest.approx(line(read_off(across, fit[0])), abs=0.02)
    residuals = read_off(below, places(chart, "points", panel=1)[1][order])
    assert residuals == pytest.approx(y - line(x), abs=0.02)


def test_dates_and_log_axes_show_real_values(answer):
    dates = np.array(["2012-01-15", "2015-05-01", "2020-11-20"], "datetime64[D]")
    text = "Date,y\n" + "\n".join(map("{},{}".format, dates, [3, 170, 9000]))
    chart = answer(text, command="growth")["chart"]
    x, y = places(chart, "points")
    days = read_off(axes(chart)[0], x, lambda text: np.datetime64(text, "D").astype(float))
    assert days == pytest.approx(dates.astype(float), abs=1)
    logs = read_off(axes(chart)[1], y, lambda text: np.log(float(text)))
    assert np.exp(logs) == pytest.approx([3, 170, 9000], rel=0.01)


def test_a_long_table_still_shows_its_outlier_and_its_bad_row(answer):
    rows = [f"{i},{2 * i + i % 7}" for i in range(20_000)]
    rows[12_345], rows[15_000] = "12345,30000", "15000,oops"
    page = answer("\n".join(["x,y", *rows]))
    (points,) = (layer for layer in page["chart"]["panels"][0]["layers"] if "tips" in layer)
    assert ["Line 12347", "x: 12345", "y: 30000"] in points["tips"]
    assert "of 19,999 points" in page["chart"]["note"]
    assert page["table"]["rows"][-1]["line"] == 15_002 and page["table"]["rows"][-1]["reason"]


def test_each_change_is_fitted_once(answer, monkeypatch):
    fits = []
    fit_columns = calculator.fit_columns
    monkeypatch.setattr(calculator, "fit_columns", lambda *a: fits.append(a) or fit_columns(*a))
    page = answer("x,y\n1,2\n2,5\n3,7", predict="4", solve="soon")
    assert len(fits) == 1
    assert "soon" in page["faults"]["solve"]["text"]
    assert [part["tag"] for part in page["parts"]].count("predict") == 1
