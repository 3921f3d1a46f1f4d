"""Each figure to play with shows the numbers that lsq gives."""

import re
from itertools import permutations

import numpy as np
import pytest
from exploring import centre, shown
from exploring import open_figure as open_figure

import lsq

HOURS, GRADES = np.array([1, 2, 4, 5, 8]), np.array([52, 50, 66, 62, 80])


@pytest.fixture(scope="module")
def cpus():
    return lsq.datasets.transistors().query("kind == 'cpu'")


@pytest.mark.parametrize("name", ["squares", "bowl"])
def test_the_class(open_figure, name):
    figure = open_figure(name)
    residuals = GRADES - (-1.3 * HOURS + 70.4)
    now = shown(figure, a=-1.3, b=70.4)
    assert (now["E"], now["sum"]) == (f"{residuals @ residuals:.1f}", f"{residuals.sum():.1f}")

    figure.locator("button[name=best]").click()
    fit, now = lsq.fit_line(HOURS, GRADES), shown(figure)
    assert (now["a"], now["b"]) == (f"{fit.slope:.1f}", f"{fit.intercept:.1f}")
    assert now["E"] == f"{np.sum((GRADES - fit.predict(HOURS)) ** 2):.1f}"
    assert now["sum"] == "0.0"
    assert now["least"] == now["E"] if name == "squares" else now["xsum"] == "0.0"


def press(figure, name):
    figure.locator(f"button[name={name}]").click()


def data_of(figure):
    return figure.locator("script").evaluate("script => JSON.parse(script.textContent)")


@pytest.mark.parametrize(("ring", "pinned"), [(0, 9.5), (2, 0.3)])
@pytest.mark.parametrize("pixels", [-260, 260])
def test_a_turned_line_keeps_its_other_end_and_comes_back(open_figure, ring, pinned, pixels):
    figure = open_figure("squares")
    mouse, start = figure.page.mouse, shown(figure)
    x, y = centre(figure.locator(".ring").nth(ring))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y + pixels, steps=20)
    before, after = (float(now["a"]) * pinned + float(now["b"]) for now in (start, shown(figure)))
    assert after == pytest.approx(before, abs=0.11)  # half a step of the intercept
    assert shown(figure) != start
    mouse.move(x, y, steps=20)
    assert shown(figure) == start


def test_bens_line_is_within_reach(open_figure):
    now = shown(open_figure("squares"), a=-3, b=74)
    assert (now["a"], now["b"], now["sum"]) == ("-3.0", "74.0", "0.0")


def test_taking_turns_in_the_bowl_goes_as_its_answer_says(open_figure):
    figure, scores = open_figure("bowl"), []
    for name in "ab" * 12:
        figure.locator(f"input[name={name}]").evaluate(
            """(slider) => {
                // E is least along a slider where that slider's sum of residuals is nearest zero.
                const name = slider.name === "a" ? "xsum" : "sum";
                const sum = slider.closest(".live").querySelector(`output[name=${name}]`);
                const size = () => Math.abs(sum.value.replace("−", "-"));
                const step = (by) => {
                    slider.stepUp(by);
                    slider.dispatchEvent(new Event("input", { bubbles: true }));
                };
                for (const by of [1, -1]) {
                    for (let last = Infinity; size() < last; step(by)) last = size();
                    step(-by);
                }
            }"""
        )
        scores.append(shown(figure)["E"])
    answer = figure.locator(".answer").text_content()
    assert f"where E = {scores[1]}" in answer
    assert f"At E = {scores[-1]} you stick" in answer
    assert shown(figure)["says"].startswith("Stuck")


def test_rectangles(open_figure):
    figure = open_figure("rectangles")
    for hours, grade in (4, 90), (0, 40), (10, 42):
        x, y = np.append(HOURS, hours), np.append(GRADES, grade)
        areas, now = (x - x.mean()) * (y - y.mean()), shown(figure, x=hours, y=grade)
        assert float(now["sum"]) == pytest.approx(areas.sum(), abs=0.051)
        assert float(now["minus"]) == pytest.approx(areas[areas < 0].sum(), abs=0.051)
        assert now["r"] == f"{np.corrcoef(x, y)[0, 1]:.2f}"


def test_guess(open_figure):
    figure, misses = open_figure("guess"), []
    for cloud in data_of(figure)["clouds"]:
        r = np.corrcoef(cloud["x"], cloud["y"])[0, 1]
        assert shown(figure, r=0.5)["truth"] == "?"
        press(figure, "check")
        shown(figure, r=-1)
        press(figure, "check")  # a second guess, made in sight of the answer, does not count
        misses.append(abs(r - 0.5))
        assert float(shown(figure)["truth"]) == pytest.approx(r, abs=0.0051)
        assert float(shown(figure)["miss"]) == pytest.approx(np.mean(misses), abs=0.0051)
        assert shown(figure)["says"].count("every cloud") == (len(misses) == 12)
        press(figure, "next")
    press(figure, "reset")
    assert (shown(figure)["cloud"], shown(figure)["miss"]) == ("1 of 12", "?")


def test_explained(open_figure):
    figure = open_figure("explained")
    residuals = GRADES - np.polyval(np.polyfit(HOURS, GRADES, 1), HOURS)
    for a, stretch in (4.2, 1), (4.2, 2), (0, 3), (6, 0):
        y, now = a * HOURS + stretch * residuals, shown(figure, a=a, stretch=stretch)
        assert now["E0"] == f"{np.var(y) * len(y):.1f}"
        assert now["E"] == f"{stretch**2 * residuals @ residuals:.1f}"
        assert now["r2"] == f"{np.corrcoef(HOURS, y)[0, 1] ** 2:.2f}"
    assert shown(figure, a=0, stretch=0)["r2"] == "none"


def test_match(open_figure):
    figure = open_figure("match")
    data = data_of(figure)
    for number, points in enumerate(data["sets"], 1):
        residuals = points["y"] - np.polyval(np.polyfit(data["x"], points["y"], 1), data["x"])
        assert points["residuals"] == pytest.approx(residuals, abs=1e-5)
        assert np.abs(residuals).max() < data["reach"]
        assert f"scatter plot {number} of" in figure.locator(".panel").first.text_content()
        for letter in "ABCDEF":
            figure.get_by_role("button", name=f"Residual plot {letter}").press("Enter")
            assert ("Right" in shown(figure)["says"]) == (letter == points["letter"])
        press(figure, "next")


def test_shuffle(open_figure):
    figure = open_figure("shuffle")
    assert (shown(figure)["slope"], shown(figure)["count"]) == ("4.20", "1 of 1")
    press(figure, "all")
    press(figure, "one")
    # Whole numbers, so that ties are exact: the slope is Σuy / 30.
    thirtieths = np.array(list(permutations(GRADES))) @ (HOURS - 4)
    for both, counted in (False, thirtieths), (True, np.abs(thirtieths)):
        figure.get_by_label("Two tails").set_checked(both)
        for tenths in 42, 40, 20, 1:
            count = np.sum(counted >= 3 * tenths)
            assert shown(figure, edge=tenths / 10)["count"] == f"{count} of 120"


def test_bands(open_figure):
    figure = open_figure("bands")
    data = data_of(figure)
    for n, at in (5, 0), (10, 6), (320, 12):
        x, y = np.array(data["x"][:n]), np.array(data["y"][:n])
        fit, now = lsq.fit_line(x, y), shown(figure, n=n, x=at)
        for name, band in ("confidence", fit.confidence_band), ("prediction", fit.prediction_band):
            low, high = band(at)
            assert now[name] == f"{(low + high) / 2:.1f} ± {(high - low) / 2:.1f}"
            low, high = band(x)
            assert now[f"{name}Holds"] == f"{np.sum((low <= y) & (y <= high))} of {n}"


def test_samples_mark_what_is_cut_off_and_stop_at_the_last(open_figure):
    figure = open_figure("samples")
    shown(figure, n=5, drawn=100)
    ends = np.array(data_of(figure)["intervals"]["5"])
    assert figure.locator(".arrow").count() == np.sum(ends[:, 0] < 0) + np.sum(ends[:, 1] > 8) > 0
    press(figure, "one")
    assert shown(figure)["drawn"] == "100"
    assert "all 100" in shown(figure)["says"]


def test_leverage(open_figure):
    figure, first = open_figure("leverage"), lsq.datasets.anscombe().query("dataset == 'I'")
    for across, up in (2, 20), (9, 2.5), (17.5, 11), (26, 0):
        x, y = [*first.x, across], [*first.y, up]
        fit, now = lsq.fit_line(x, y), shown(figure, x=across, y=up)
        assert (now["slope"], now["r"]) == (f"{fit.slope:.2f}", f"{fit.r:.2f}")
        assert now["leverage"] == f"{lsq.diagnose(x, y).leverage.iloc[-1]:.2f}"
        assert now["without"] == f"{lsq.fit_line(first.x, first.y).slope:.2f}"


def test_samples(open_figure):
    figure = open_figure("samples")
    data = data_of(figure)
    for n, drawn in (5, 1), (35, 47), (80, 100):
        fits = [lsq.fit_line(data["x"][i][:n], data["y"][i][:n]) for i in range(drawn)]
        intervals = [tuple(fit.slope_interval()) for fit in fits]
        held = sum(low <= data["truth"][0] <= high for low, high in intervals)
        now = shown(figure, n=n, drawn=drawn)
        assert now["slope"] == f"{fits[-1].slope:.2f}"
        assert now["interval"] == "{:.2f} to {:.2f}".format(*intervals[-1])
        assert now["width"] == f"{np.diff(intervals).mean():.2f}"
        assert now["held"] == f"{held} of {drawn}"


def test_doubling(open_figure, cpus):
    figure, fit = open_figure("doubling"), lsq.fit_growth(cpus.year, cpus.transistors)
    logs = np.log(cpus.transistors)
    now = shown(figure, time=2.5)
    assert now["E"] == f"{np.var(logs - np.log(2) / 2.5 * cpus.year) * fit.n:.0f}"
    assert now["least"] == f"{np.sum((logs - fit.line.predict(cpus.year)) ** 2):.0f}"
    assert now["growth"] == "× 1.05 million"  # 2 ** 20

    figure.get_by_label("Log axis").check()
    assert "log axis" in figure.locator(".panels").text_content()
    figure.locator("button[name=best]").click()
    assert shown(figure)["time"] == f"{fit.doubling_time:.2f}"


def test_years(open_figure, cpus):
    figure = open_figure("years")
    for start, end in (cpus.year.min(), cpus.year.max()), (1975, 2000), (1998, 2019):
        chosen = cpus[cpus.year.between(start, end)]
        fit = lsq.fit_growth(chosen.year, chosen.transistors)
        now = shown(figure, **{"from": start, "to": end})
        assert (now["time"], now["r2"]) == (f"{fit.doubling_time:.2f}", f"{fit.r_squared:.2f}")
        interval = "{:.2f} to {:.2f}".format(*fit.doubling_interval())
        assert (now["interval"], now["chips"]) == (interval.replace("inf", "∞"), str(fit.n))

    crossed = shown(figure, to=1980)
    assert (crossed["from"], crossed["time"]) == ("1980", "none")


def test_steps_downhill_creep_or_diverge_until_the_hours_are_centred(open_figure):
    figure, fit = open_figure("descent"), lsq.fit_line(HOURS, GRADES)
    press(figure, "one")
    now = shown(figure)
    assert (now["a"], now["b"]) == (f"{0.008 * HOURS @ GRADES:.2f}", f"{0.008 * GRADES.sum():.2f}")
    assert shown(figure, steps=30)["says"] == ""
    assert "too long" in shown(figure, rate=0.01)["says"]
    assert shown(figure, rate=0.04, steps=300)["E"] == "huge"
    assert "too long" in shown(figure)["says"]

    figure.get_by_label("Centre the hours").check()
    now = shown(figure, rate=0.025, steps=60)
    assert (now["a"], now["b"]) == (f"{fit.slope:.2f}", f"{GRADES.mean():.2f}")
    steps = re.search(r"took (\d+) steps", now["says"])[1]
    assert f"bottom in {steps} steps" in " ".join(figure.page.inner_text("article").split())
