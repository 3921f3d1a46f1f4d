"""The calculator gives the command's answer, and works as a reader would use it."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browsing import PATIENCE, expect, findings
from calculating import (
    CLASS,
    answer,
    assert_same,
    download,
    give,
    press,
    unfold,
)
from calculating import command as command
from calculating import page as page
from calculating import shared as shared

from lsq.app.command.arguments import parse, question_of

CASES = [
    pytest.param(
        listing.parent / case["file"],
        case["arguments"],
        id=case["file"],
        marks=[pytest.mark.exhaustive] * bool(number % 20),
    )
    for listing in sorted((Path(__file__).parents[1] / "cases").rglob("expected.json"))
    for number, case in enumerate(json.loads(listing.read_bytes()))
    if not case["file"].endswith(".html")  # the page has no parser for saved web pages
]
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.querySelector("#data").dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.mark.parametrize(("path", "arguments"), CASES)
def test_the_answer_is_the_commands(page, command, path, arguments):
    options = asdict(question_of(parse([arguments[0], str(path), *arguments[1:]])))
    options |= {box: ";".join(options[box]) for box in ("predict", "solve")}
    give(page, path)
    page.evaluate("options => calculator.choose(options)", options)
    lines = answer(page)
    if page.locator("#predict-reply .fault").count():  # the page keeps the rest of its answer
        lines = answer(page, "#predict-reply")
    printed = command(path, *arguments)
    if page.locator(".boxes .groups").count():  # and gives the groups' forecasts their own table
        printed = printed.splitlines()[0]
        lines = lines[:1]
    assert_same(lines, printed)


def test_each_example_is_answered_in_one_click(page):
    examples = page.locator("[data-example]").all()
    assert "Chips" in [example.inner_text() for example in examples]
    for example in examples:
        example.click()
        answer(page)
        expect(page.locator("#answer .headline")).to_be_visible()
        expect(page.locator("#chart > svg")).to_be_visible()


def test_the_answer_follows_each_edit_and_shape(page, command):
    page.fill("#data", CLASS)
    assert_same(answer(page), command(CLASS, "line"))
    page.keyboard.type("9,95")
    for shape in "line", "growth", "power":
        page.get_by_role("radio", name=shape, exact=True).check()
        assert_same(answer(page), command(f"{CLASS}9,95", shape))


def test_predict_solve_and_the_working(page, command):
    page.fill("#data", CLASS)
    page.fill("#predict", "6; 7")
    page.fill("#solve", "70")
    flags = "--predict", "6", "--predict", "7", "--solve", "70"
    assert_same(answer(page), command(CLASS, "line", *flags))
    assert page.inner_text("#solve-reply p") in answer(page)
    working = command(CLASS, "line", *flags, "--working").split("Working:")[1]
    unfold(page, "Show the working")
    expect(page.locator("#working table").first).to_be_visible()
    assert page.inner_text("#working > div").split() == working.split()

    page.fill("#predict", "soon")
    assert_same(answer(page), command(CLASS, "line", "--solve", "70"))
    assert "soon" in page.inner_text("#predict-reply") and "--" not in page.inner_text(".boxes")


def test_without_headings_the_axes_are_x_and_y(page):
    page.fill("#data", "1,2\n2,5\n3,7")
    answer(page)
    assert {"x", "y"} <= set(page.locator("#chart text").all_text_contents())
    assert "column" not in page.inner_text(".results")


def test_a_long_paste_is_fitted(page, command):
    text = "x\ty\n" + "".join(f"{x}\t{3 * x + x * x % 11}\n" for x in range(100_000))
    page.evaluate(PASTE, text)
    expect(page.locator("#file-in-use")).to_contain_text("pasted")
    assert_same(answer(page), command(text, "line"))


def test_a_row_left_out_is_marked(page):
    page.evaluate(DROP, ["class.csv", CLASS.replace("66", "absent")])
    expect(page.locator("#as-read tbody tr")).to_have_count(5)
    expect(page.locator("#as-read .left-out")).to_contain_text("absent")


def test_on_a_phone_the_answer_follows_the_typing_in_view(page):
    page.set_viewport_size({"width": 375, "height": 420})  # the keyboard has the rest
    page.fill("#data", CLASS)
    page.locator("#data").evaluate(
        "box => box.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    page.keyboard.type("9,95")
    expect(page.locator("#echo")).to_have_text(answer(page)[0])
    expect(page.locator("#echo")).to_be_in_viewport(ratio=0.9)


def test_the_readers_words_stay_text(page):
    markup = "<img src=x onerror=alert(1)>"
    page.fill("#data", f"Name,{markup},=B1\n{markup},1,2\n=1+1,2,4\nc,3,7\nd,4,{markup}")
    assert markup in answer(page)[0]
    page.locator("#chart").press("Home")
    expect(page.locator("#chart .tip")).to_contain_text(markup)
    assert page.locator("#fitter img").count() == 0
    assert markup in ElementTree.fromstring(download(page, "SVG")[1]).itertext()
    assert b",=" not in download(page, "CSV")[1]


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (375, "light"), (1280, "dark")])
def test_it_fits_and_is_accessible(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    fold = "open => document.querySelectorAll('form details').forEach((each) => (each.open = open))"
    page.evaluate(fold, True)
    for start in lambda: press(page, "Penguins"), lambda: page.fill("#data", f"{CLASS}9,?"):
        start()
        answer(page)
        assert findings(page, "#fitter") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("#fitter .table-wrapper.more-right:not(.scrolls)").count() == 0
    page.evaluate(fold, False)


def test_too_much_is_refused_before_python_starts(visit, served):
    page = visit(f"{served}/calculator.html")
    limit = int(re.search(r"Up to (\d+) MB", page.inner_text("article"))[1])
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"1" * (limit * 10**6 + 1)}
    page.set_input_files("#file", large)
    expect(page.locator("#notice")).to_contain_text(f"{limit} MB")
    expect(page.locator("#notice a")).to_have_text("Install the command")
    assert not page.workers
    page.focus("#data")  # and Python starts before a letter is typed
    page.wait_for_function("python.ready", timeout=PATIENCE)
