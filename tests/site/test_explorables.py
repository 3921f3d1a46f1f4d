"""Every figure to play with works by keyboard, mouse and touch, on a phone and in print."""

import re

import pytest
from exploring import centre, shown
from exploring import open_figure as open_figure

DRAGGED = [
    "squares", "bowl", "rectangles", "explained", "leverage", "shuffle", "samples", "bands",
    "doubling", "years",
]  # fmt: skip
each_figure = pytest.mark.parametrize("name", [*DRAGGED, "guess", "match", "descent"])
each_dragged_figure = pytest.mark.parametrize("name", DRAGGED)


def inward(figure, x):
    """Pixels to drag sideways, so as not to push against the end of an axis."""
    box = figure.bounding_box()
    return 30 if x < box["x"] + box["width"] / 2 else -30


@each_dragged_figure
def test_keyboard(open_figure, name):
    figure = open_figure(name)
    sliders = figure.get_by_role("slider").all()
    assert sliders
    for slider in sliders:
        assert slider.evaluate("slider => slider.labels[0].textContent")
        before = figure.locator(".readouts").inner_text(), figure.locator(".panels").inner_html()
        at_end = slider.input_value() == slider.get_attribute("max")
        slider.press("ArrowLeft" if at_end else "ArrowRight")
        assert figure.locator(".panels").inner_html() != before[1]
        slider.press("PageDown" if at_end else "PageUp")
        assert figure.locator(".readouts").inner_text() != before[0]


@each_dragged_figure
def test_mouse(open_figure, name):
    figure = open_figure(name)
    mouse, start, rings = figure.page.mouse, shown(figure), figure.locator(".ring").all()
    assert rings
    for ring in rings:
        x, y = centre(ring)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + inward(figure, x), y - 30, steps=3)
        mouse.up()
        dropped = shown(figure)
        assert dropped != start
        mouse.move(x, y + 30)
        assert shown(figure) == dropped
        figure.get_by_role("button", name="Start again").click()
        assert shown(figure) == start


@each_dragged_figure
def test_touch_drags_a_ring_without_scrolling(open_figure, name):
    figure = open_figure(name, 375, has_touch=True, is_mobile=True)
    screen = figure.page.context.new_cdp_session(figure.page)
    rings = figure.locator(".ring").all()
    assert rings
    for ring in rings:
        x, y = centre(ring)
        before, scroll = shown(figure), figure.page.evaluate("scrollY")
        for kind, share in ("touchStart", 0), ("touchMove", 0.6), ("touchMove", 1):
            finger = {"x": x + share * inward(figure, x), "y": y - share * 30}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert shown(figure) != before
        assert figure.page.evaluate("scrollY") == scroll


@each_figure
def test_question_comes_first_and_its_answer_is_folded(open_figure, name):
    figure = open_figure(name)
    question, panels = figure.locator("legend"), figure.locator(".panels")
    assert question.inner_text().endswith("?")
    assert question.bounding_box()["y"] < panels.bounding_box()["y"]
    assert figure.locator(".answer p").is_hidden()
    figure.get_by_text("Check your prediction").click()
    assert figure.locator(".answer p").is_visible()

    figure.get_by_role("radio").first.check()
    figure.get_by_role("button", name="Start again").click()
    assert figure.locator(".answer p").is_hidden()
    assert figure.locator("input:checked").count() == 0


@each_figure
def test_text_is_legible_and_whole_on_a_phone(open_figure, name):
    texts = (
        open_figure(name, 375)
        .locator(".panel text")
        .evaluate_all(
            """texts => texts.map((text) => {
            const own = text.getBoundingClientRect();
            const { left, right } = text.closest(".panel").getBoundingClientRect();
            const whole = !own.width || (own.left >= left - 1 && own.right <= right + 1);
            return [text.textContent, parseFloat(getComputedStyle(text).fontSize), whole];
        })"""
        )
    )
    assert texts
    assert [text for text, size, whole in texts if size < 13 or not whole] == []


@each_figure
def test_still_picture_in_print_and_without_javascript(open_figure, name):
    on_paper = open_figure(name)
    assert on_paper.locator(".still").is_hidden()
    on_paper.get_by_text("Check your prediction").click()
    words = on_paper.locator("legend").inner_text() + on_paper.locator(".answer").inner_text()
    assert not re.search(r"(?i)\b(slider|drag|ring|dashed|button)", words)
    on_paper.page.emulate_media(media="print")
    assert on_paper.locator(".answer p").is_hidden()
    for figure in on_paper, open_figure(name, java_script_enabled=False):
        assert figure.locator(".still").bounding_box()["height"] > 200
        assert figure.locator(".live").is_hidden()
