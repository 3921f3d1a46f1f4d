"""One method to a command, and what is said of series in time."""

import json
import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import lsq
from lsq.app.answer.fitting import ask, fit_columns, read
from lsq.app.answer.question import Question
from lsq.app.answer.words.whole import sentences
from lsq.app.asking import NeedsChoice

YEARS = np.arange(1960, 2020)
WALK = (60 + np.random.default_rng(3).normal(0.6, 1, 60).cumsum()).round(3)
MONTHS = np.arange("2016-01", "2022-01", dtype="datetime64[M]")


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def welch(a, b):
    """The second slope less the first, its interval and p."""
    variances = np.array([a.bse[1], b.bse[1]]) ** 2
    dof = variances.sum() ** 2 / (variances**2 / [a.df_resid, b.df_resid]).sum()
    value, error = b.params[1] - a.params[1], variances.sum() ** 0.5
    interval, p = stats.t.interval(0.95, dof, value, error), 2 * stats.t.sf(abs(value) / error, dof)
    found = {"value": value, "interval": interval, "p_value": p}
    return {key: pytest.approx(number) for key, number in found.items()}


def as_csv(headings, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([headings, *rows]).encode()


@pytest.mark.parametrize("command", ["line", "trend", "growth", "power"])
def test_a_heading_changes_no_number(numbers, table, command):
    results = []
    for heading in "Lesson", "Day", "t", "Time (s)", "Mass (kg)":
        path = table(f"{heading},y", range(1, 61), WALK)
        result = numbers(command, path, "--predict", 70, "--solve", 120)
        result["predictions"][0].pop("forecast", None)
        results.append(
            {key: value for key, value in result.items() if key not in ("x", "equation")}
        )
    assert all(result == results[0] for result in results)


def test_a_line_in_time_is_the_textbooks_and_points_to_trend(numbers, told, table):
    path, other = table("Year,y", YEARS, WALK), ols(YEARS, WALK)
    line, trend = (numbers(command, path, "--predict", 2022) for command in ("line", "trend"))
    (new,), (forecast,) = line["predictions"], trend["predictions"]
    assert line["slope_interval"] == pytest.approx(other.conf_int()[1])
    assert line["p_value"] == pytest.approx(other.pvalues[1], rel=1e-6, abs=0)
    assert new["prediction_band"] == pytest.approx(
        other.get_prediction([1, 2022]).conf_int(True)[0]
    )
    assert line["widened_slope_interval"] == trend["slope_interval"] != line["slope_interval"]
    assert new["forecast"] == {key: forecast[key] for key in ("y", "prediction_band")}

    headline, second, *rest = told("line", path, "--predict", 2022).splitlines()
    assert "({:.0%} interval: {:.3f} to {:.3f})".format(0.95, *other.conf_int()[1]) in headline
    assert headline.endswith(f"standard error of {other.bse[1]:.2g}.")
    assert "streaks" in second
    assert "lsq trend" in second
    assert any("forecast" in each and "lsq trend" in each for each in rest)
    assert "lsq trend" not in told("line", table("Lesson,y", range(60), WALK), "--predict", 62)


def test_trend_is_what_python_gives(numbers, table):
    result = numbers("trend", table("Year,y", YEARS, WALK), "--predict", 2022, "--solve", 160)
    fit, (new,), (when,) = lsq.fit_trend(YEARS, WALK), result["predictions"], result["solutions"]
    assert result["slope_interval"] == pytest.approx(fit.slope_interval())
    assert result["textbook_slope_interval"] == pytest.approx(ols(YEARS, WALK).conf_int()[1])
    assert result["long_run_slope_interval"] == pytest.approx(fit.long_run.slope_interval())
    assert [new["y"], *new["prediction_band"]] == pytest.approx(fit.forecast(2022))
    assert when["x"] == pytest.approx(fit.solve(160).value)


@pytest.mark.parametrize(("command", "key"), [("trend", "slope"), ("growth", "rate")])
@pytest.mark.parametrize("is_short", [False, True])
def test_the_textbooks_numbers_when_asked_for_or_with_few_x(numbers, table, command, key, is_short):
    x, y = (np.repeat([1, 2, 3], 2), [5, 5.2, 9, 9.1, 11, 11.3]) if is_short else (YEARS, WALK)
    options = ["--predict", x[-1] + 2] + ["--textbook"] * (not is_short)
    result = numbers(command, table("Day,y", x, y), *options)
    straighten = np.log if command == "growth" else np.array
    other = ols(x, straighten(y))
    assert result[f"{key}_interval"] == pytest.approx(other.conf_int()[1])
    band = other.get_prediction([1, x[-1] + 2]).conf_int(True)[0]
    assert straighten(result["predictions"][0]["prediction_band"]) == pytest.approx(band)


def test_carbon_dioxide_is_forecast_from_where_it_is(told, reference_data):
    text = told("line", reference_data / "noaa-co2.csv", "--y", "mean", "--predict", 2023)
    assert re.search(r"In 2023, expect 411\b.*\nBut a forecast .* is 42[01]\b", text)


def test_a_slowdown_is_told_as_the_latest_pace(numbers, told, table):
    x = np.arange(40)
    logs = np.minimum(x / 2, 10 + (x - 20) / 8) + np.random.default_rng(0).normal(0, 0.002, 40)
    path = table("Year,n", 1980 + x, 2**logs)
    text = told("growth", path)
    assert re.search(r"slowed: from 20\d\d to 2019, it doubled every (7\.9|8\.0)\d* years", text)
    assert "long run" not in text
    assert numbers("growth", path)["lately"]["doubling_time"] == pytest.approx(8, rel=0.02)


def test_a_split_compares_the_two_sides(numbers, told, table):
    path = table("Year,y", YEARS, WALK)
    before, since = ols(YEARS[:25], WALK[:25]), ols(YEARS[25:], WALK[25:])
    for command in ["line"], ["trend", "--textbook"]:
        result = numbers(*command, path, "--split", 1985)
        assert result["before"]["slope_interval"] == pytest.approx(before.conf_int()[1])
        assert result["since"]["slope_interval"] == pytest.approx(since.conf_int()[1])
        assert result["difference"] == welch(before, since)
    with_streaks = numbers("trend", path, "--split", 1985)["difference"]
    assert with_streaks["p_value"] > result["difference"]["p_value"]
    assert re.search(
        r"\nBefore 1985, .*\nFrom 1985 on, .*\n.* p ", told("trend", path, "--split", 1985)
    )


@pytest.mark.parametrize("command", ["line", "power"])
def test_two_groups_get_their_difference(numbers, told, table, command):
    x = np.arange(1, 7)
    a, b = [2.2, 3.9, 6.3, 7.8, 10.2, 11.9], [2.1, 4.6, 6.5, 9.1, 10.9, 13.3]
    path = table("Spring,Load,y", "AAAAAABBBBBB", [*x, *x], a + b)
    result, scale = (
        numbers(command, path, "--by", "Spring"),
        np.log if command == "power" else np.array,
    )
    assert list(result["groups"]) == ["B", "A"]
    assert result["difference"] == welch(ols(scale(x), scale(b)), ols(scale(x), scale(a)))
    p = result["difference"]["p_value"]
    verdict = "they differ" if p < 0.05 else "a difference is not established"
    assert f"With p = {p:.2g}, {verdict}." in told(command, path, "--by", "Spring")


def test_january_is_forecast_as_a_january(numbers, told, table):
    y = 11 - 10 * np.cos(np.arange(72) * np.pi / 6) + np.random.default_rng(0).normal(0, 0.5, 72)
    path = table("Month,Temperature", MONTHS, y.round(1))
    result = numbers("trend", path, "--predict", "2023-01")
    assert result["predictions"][0]["y"] == pytest.approx(1, abs=1)
    assert (result["cycle"], result["influential_line"]) == ("year", None)
    assert re.search(r"cycle .* Jul\w* is (9\.\d|10) above", told("trend", path))
    assert "lsq trend" in told("line", path)
    assert "cycle" not in told("trend", path, "--textbook")
    slope = np.polyfit((MONTHS.astype("M8[D]") - MONTHS[0]).astype(float), y.round(1), 1)[0]
    assert f"= {slope * 365.25:.6g}\n" in told("trend", path, "--working")


@pytest.mark.parametrize("command", ["trend", "growth"])
@pytest.mark.parametrize("months", [12, 72])
def test_an_unfinished_last_month_draws_a_question(command, months):
    y = np.linspace(200, 315, months) + np.random.default_rng(0).normal(0, 4, months)
    data = as_csv("Month,Sales", MONTHS[-months:], [*y[:-1].round(), 50])
    question = Question(command, predict=("2022-01",))
    with pytest.raises(NeedsChoice, match=f"line {months + 1} .*--drop .*--keep") as doubt:
        ask(question, data)
    dropped, kept = (ask(question.choose(choice), data) for choice in doubt.value.choices)
    assert dropped.predictions[0].y.value == pytest.approx(320, rel=0.06)
    assert (dropped.line.n, kept.line.n) == (months - 1, months)
    assert ask(Question(command), data).line.n == months


def test_a_line_keeps_its_prediction_and_asks_about_the_forecast(told, table):
    text = told("line", table("Year,y", YEARS, [*WALK[:-1], WALK[-1] - 9]), "--predict", 2020)
    assert re.search(r"In 2020, expect .*\nThere is no forecast .* --drop 61.* --keep 61", text)


def test_a_sound_last_point_seldom_draws_one():
    rng, asked = np.random.default_rng(0), 0
    for n in [8, 15, 40] * 25:
        for y in rng.normal(1, 1, n).cumsum(), np.arange(n) + rng.normal(0, 2, n):
            question = Question("trend", predict=("2050",))
            columns = read(question, as_csv("Year,y", YEARS[:n], y.round(2)))
            asked += bool(fit_columns(question, columns).problems)
    assert asked <= 4


@pytest.mark.parametrize("step", [0.25, 1])
def test_a_culture_is_sent_to_its_fastest_stretch(step):
    hours = np.arange(0, 14, step)
    size = 1.5 / (1 + 150 * 2 ** -np.maximum(hours - 1.5, 0))
    size *= np.random.default_rng(0).normal(1, 0.02, len(hours))
    data, question = as_csv("Time (h),OD", hours, size.round(4)), Question("growth")
    (advice,) = (each for each in sentences(ask(question, data)) if "--to" in each.advice)
    assert ask(question, data).fit.doubling_time > 1.5
    assert ask(question.choose(*advice.choices), data).fit.doubling_time == pytest.approx(1, 0.2)


@pytest.mark.parametrize("command", ["line", "trend", "growth"])
@pytest.mark.parametrize("minutes", [1, 600])
def test_the_equation_of_timestamps_passes_through_the_points(told, table, command, minutes):
    times = np.datetime64("2025-03-14T09:30") + np.timedelta64(minutes, "m") * np.arange(7)
    y = 20 * 1.1 ** np.arange(7) if command == "growth" else 20 + 0.8 * np.arange(7)
    text = told(command, table("When,y", times, y))
    formula, unit = re.search(
        r"y = (.*), where x is the (\w+) since 2025-03-14T09:30", text
    ).groups()
    formula = formula.replace(" x ", " * x ").replace("×", "*").replace("^", "**")
    x = minutes * np.arange(7) / {"minutes": 1, "hours": 60}[unit]
    assert eval(formula, {"x": x}) == pytest.approx(y, rel=1e-5)


def test_so_does_that_of_a_clock_that_counts_from_long_ago(told, table):
    path = table("Stamp,y", 1_700_000_000 + 7 * np.arange(4), [20, 21, 22, 23])
    assert "y = 0.142857 (x - 1700000000) + 20," in told("line", path)


@pytest.mark.parametrize("command", ["line", "trend", "growth", "power"])
@pytest.mark.parametrize("powers", [(0, 60), (-150, 150), (300, -300), (290, 307)])
@pytest.mark.filterwarnings("error")
def test_values_that_span_many_powers_of_ten(run, table, command, powers):
    y = 10 ** (np.linspace(*powers, 12) + np.random.default_rng(0).normal(0, 0.3, 12))
    options = table("Day,y", range(1, 13), y), "--predict", 400, "--split", 6
    status, out, err = run(command, *options)
    assert not re.search(r"\b(inf|nan)\b|  |\( | [,.]", out + err)
    assert status or json.loads(run(command, *options, "--json")[1])["n"] == 12


@pytest.mark.parametrize("command", ["line", "growth"])
def test_scatter_seldom_makes_an_s(command):
    rng, seen = np.random.default_rng(0), 0
    for n, scatter in [(8, 0.1), (14, 0.06), (40, 0.06)] * 40:
        straight = np.linspace(0, 1, n) + rng.normal(0, scatter, n)
        y = np.exp(5 * straight) if command == "growth" else straight
        seen += bool(ask(Question(command), as_csv("x,y", range(n), y)).misfit.steepest)
    assert seen <= 3
