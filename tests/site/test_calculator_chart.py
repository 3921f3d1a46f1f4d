"""The calculator's chart, and what a student hands in: pictures, numbers and the report."""

import csv
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from browsing import expect
from calculating import (
    CLASS,
    COUNTRIES,
    answer,
    download,
    paste,
    press,
    unfold,
)
from calculating import command as command
from calculating import page as page
from calculating import shared as shared

CLIPPED = """(svg) => {
    const { left, right, bottom } = svg.getBoundingClientRect();
    const out = (box) => box.left < left - 1 || box.right > right + 1 || box.bottom > bottom + 1;
    const clipped = (text) => out(text.getBoundingClientRect()) || text.textContent.endsWith("…");
    return [...svg.querySelectorAll("text")].filter(clipped).map((text) => text.textContent);
}"""


def test_all_the_countries_leave_the_chart_and_the_forecast_in_reach(page):
    paste(page, COUNTRIES)
    press(page, "Each Country Name apart")
    page.fill("#predict", "1970")
    answer(page)
    assert (
        page.evaluate("scrollY + document.querySelector('#predict').getBoundingClientRect().y")
        < 1600
    )
    forecasts = page.locator("#predict-reply .groups")
    assert forecasts.locator("th").all_inner_texts() == ["Country Name", "In 1970", "95% interval"]
    assert forecasts.evaluate("table => table.scrollWidth <= table.clientWidth")


def test_a_point_is_named_and_switched_by_mouse_finger_and_keyboard(page):
    press(page, "Planets")
    answer(page)
    chart, tip = page.locator("#chart"), page.locator("#chart .tip")
    chart.press("Home")
    chart.press("ArrowRight")
    expect(tip).to_contain_text("Venus")
    venus = page.get_by_label("Use line 3")

    def at_the_ring(act):
        chart.press("Home")
        chart.press("ArrowRight")
        chart.scroll_into_view_if_needed()
        ring = chart.locator("circle").first.bounding_box()
        chart.press("Escape")
        expect(tip).to_be_empty()
        for each in act:
            each(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)

    for wanted in False, True:
        chart.press("Space")
        expect(venus).to_be_checked(checked=wanted)
        expect(tip).to_contain_text("Venus")
    at_the_ring([page.touchscreen.tap])
    expect(tip).to_contain_text("Tap again to leave it out")
    at_the_ring([page.touchscreen.tap] * 2)
    expect(venus).not_to_be_checked()
    at_the_ring([page.mouse.click])
    expect(venus).to_be_checked()


def test_the_chart_stays_put_when_the_answer_above_it_grows(page):
    page.fill("#data", CLASS)
    answer(page)
    (chart := page.locator("#chart")).press("Home")
    before = chart.bounding_box()["y"], page.locator("#answer").bounding_box()["height"]
    chart.press("Space")
    answer(page)
    assert page.locator("#answer").bounding_box()["height"] > before[1]
    assert chart.bounding_box()["y"] == pytest.approx(before[0], abs=1)


def test_a_chart_is_labelled_and_handed_in(page):
    page.fill("#data", CLASS)
    answer(page)
    name, svg = download(page, "SVG")
    assert name == "Grade against Hours.svg"
    assert all(words in svg.decode() for words in ("y = 4.2 x", "R²", "Residual"))
    unfold(page, "Label the chart")
    labels = {
        "Title": "Work: does it pay?",
        "Source": "9B",
        "Label across": "t / h",
        "Label up": "%",
    }
    for label, text in labels.items():
        page.get_by_label(label, exact=True).fill(text)
    for part in "Equation", "R²", "Residuals":
        page.get_by_label(part, exact=True).uncheck()
    name, svg = download(page, "SVG")
    assert name == "Work does it pay.svg"
    assert set(labels.values()) <= set(ElementTree.fromstring(svg).itertext())
    assert not any(words in svg.decode() for words in ("y = ", "R²", "Residual", "Grade"))


@pytest.mark.parametrize("width", [375, 1280])
def test_no_word_of_a_chart_with_a_forecast_is_clipped(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    press(page, "Chips")
    page.fill("#predict", "2035")
    expect(page.locator("#chart")).to_contain_text("Forecast")
    assert page.locator("#chart > svg").evaluate(CLIPPED) == []


def test_downloads(page, command):
    page.fill("#data", CLASS)
    answer(page)
    ours = json.loads(download(page, "JSON")[1])
    theirs = json.loads(command(CLASS, "line", "--json"))
    assert ours.keys() == theirs.keys()
    assert ours["slope_interval"] == pytest.approx(theirs["slope_interval"])
    rows = list(csv.DictReader(download(page, "CSV")[1].decode("utf-8-sig").splitlines()))
    x, y, fit, residual = ([float(row[name]) for row in rows] for name in list(rows[0])[2:])
    assert fit == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))
    assert np.add(fit, residual) == pytest.approx(y)
    assert "Grade" in ElementTree.fromstring(download(page, "SVG")[1]).itertext()
    assert download(page, "PNG")[1].startswith(b"\x89PNG")


@pytest.mark.parametrize("example", ["Grades", "Chips", "Penguins"])
def test_the_report_is_one_page(page, example):
    press(page, example)
    answer(page)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
