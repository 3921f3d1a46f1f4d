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
    COUNTRIES,
    NAMES,
    answer,
    assert_same,
    download,
    give,
    paste,
    press,
    unfold,
    workbook,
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
PENDULUM = "L (m),T (s)\n0.2,0.90\n0.4,1.27\n0.6,1.55\n0.8,1.80\n1.0,2.00\n"
SPRING = "Mass,Gain\n10,0.41\n20,0.79\n30,1.2\n40,1.61\n50,9.0\n60,2.4\n70,2.81\n80,3.19\n"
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


def test_a_doubt_is_settled_by_a_button(page, command):
    dates = "Date,Cases\n01/02/2024,10\n02/03/2024,14\n03/04/2024,21\n05/05/2024,33\n"
    page.fill("#data", dates)
    assert "--" not in answer(page)[0]
    page.locator(".choices button").first.click()
    lines = answer(page)
    assert_same(lines, command(dates, "line", "--dates", page.input_value("[name=dates]")))
    page.fill("#data", CLASS)  # another table, to which the choice must not carry over
    assert page.input_value("[name=dates]") == ""


def test_the_menus_choose_columns_and_error_bars(page, command):
    press(page, "Error bars")
    answer(page)
    text = page.input_value("#data")
    assert_same(answer(page), command(text, "line", "--x", "1", "--y", "2", "--sigma", "3"))
    page.get_by_label("Error bars (σ)").select_option("")
    page.get_by_label("x, across").select_option(label="Cross-section")
    assert_same(answer(page), command(text, "line", "--x", "2", "--y", "1"))


def test_a_workbooks_sheets_are_offered(page, command, tmp_path):
    give(page, path := workbook(tmp_path / "two.xlsx"))
    press(page, "Down")
    assert_same(answer(page), command(path, "line", "--sheet", "Down"))
    page.get_by_label("Sheet").select_option("Up")
    assert_same(answer(page), command(path, "line", "--sheet", "Up"))


def test_a_warning_offers_to_leave_its_point_out(page, command):
    page.fill("#data", SPRING)
    press(page, "Leave out line 6")
    assert_same(answer(page), command(SPRING, "line", "--drop", "6"))
    expect(page.get_by_label("Use line 6")).not_to_be_checked()
    expect(page.locator("#chart .hollow").first).to_be_visible()
    page.get_by_label("Use line 6").check()
    assert_same(answer(page), command(SPRING, "line"))
    expect(page.get_by_label("Use line 6")).to_be_focused()


def test_a_row_that_the_reader_left_out_can_be_put_back(page, command):
    page.fill("#data", text := f"{CLASS}9,-999\n10,91\n11,absent\n")
    expect(page.get_by_label("Use line 9")).to_be_disabled()
    for wanted, flags in (True, []), (False, ["--drop", "7"]), (True, []):
        page.get_by_label("Use line 7").set_checked(wanted)
        assert_same(answer(page), command(text, "line", "--keep", "7", *flags))


def test_a_row_far_down_the_table_can_be_left_out(page, command):
    press(page, "Chips")
    answer(page)
    page.locator("#as-read .rows").press("End")
    page.get_by_label("Use line 200").uncheck()
    assert_same(answer(page), command(page.input_value("#data"), "growth", "--drop", "200"))
    expect(page.get_by_label("Use line 200")).to_be_in_viewport()


def test_a_point_stays_left_out_when_an_edit_moves_its_row(page, command):
    page.fill("#data", SPRING)
    page.get_by_label("Use line 6").uncheck()
    page.fill("#data", longer := SPRING.replace("20,", "15,0.6\n20,"))
    assert_same(answer(page), command(longer, "line", "--drop", "7"))
    page.fill("#data", shorter := longer.replace("50,9.0\n", ""))
    assert_same(answer(page), command(shorter, "line"))


def test_one_point_of_a_table_across_the_page_can_be_left_out(page):
    page.fill("#data", "Hours,1,2,3,4,5\nGrade,12,14,90,18,20")
    page.locator("#as-read input").nth(2).uncheck()
    assert "y = 2 x + 10" in " ".join(answer(page))


@pytest.mark.parametrize(
    ("axis", "pressed", "formula"),
    [("y", "y²", "T^2"), ("x", "√x", "sqrt(L)"), ("y", "1/y", "1/T"), ("x", "ln x", "ln(L)")],
)
def test_one_press_straightens_a_curve_and_another_undoes_it(page, command, axis, pressed, formula):
    page.fill("#data", PENDULUM)
    unfold(page, "Straighten a curve")
    press(page, pressed)
    flags = {"--x": "L", "--y": "T", f"--{axis}": formula}
    assert_same(answer(page), command(PENDULUM, "line", *sum(flags.items(), ())))
    expect(page.get_by_label(f"Formula for {axis}")).to_have_value(formula)
    press(page, pressed)
    assert_same(answer(page), command(PENDULUM, "line"))


def test_a_formula_can_be_typed(page, command):
    page.fill("#data", PENDULUM)
    unfold(page, "Straighten a curve")
    page.get_by_label("Formula for y").press_sequentially("(T/2)^")
    expect(page.locator("#problem .fault")).to_be_visible()
    page.keyboard.type("2")
    assert_same(answer(page), command(PENDULUM, "line", "--x", "L", "--y", "(T/2)^2"))


def test_three_countries_are_found_and_compared(page, command):
    paste(page, COUNTRIES)
    expect(page.locator("#series label")).to_have_count(263)
    listed = page.locator("#series label").all_inner_texts()
    assert listed[:5] == ["Côte d'Ivoire", "India", "Japan", "Land 1", "Land 2"]
    for sought in "PERU", "ind", "cote":
        page.get_by_label("Search Country Name").fill(sought)
        page.locator("#series [type=checkbox]").check()
        answer(page)
    chosen = [f"--where=Country Name={name}" for name in NAMES[:3]]
    assert_same(answer(page), command(COUNTRIES, "line", "--by", "Country Name", *chosen))
    page.locator("#series [type=checkbox]").uncheck()
    assert_same(answer(page), command(COUNTRIES, "line", "--by", "Country Name", *chosen[:2]))


def test_the_menus_of_a_turned_table_choose_what_they_show(page, command):
    paste(page, COUNTRIES)
    for menu, column in ("x, across", "Year"), ("y, up", "Value"), ("Group by", "Country Name"):
        page.get_by_label(menu).select_option(label=column)
        answer(page)
    assert_same(answer(page), command(COUNTRIES, "line", "--by", "Country Name"))


def test_the_menu_of_error_bars_knows_of_those_in_the_cells(page):
    page.fill("#data", "x,y\n1,2 ± 0.1\n2,4.1 ± 0.2\n3,5.9 ± 0.1")
    expect(page.locator("[name=sigma] :checked")).to_have_text("The ± in the cells")


def test_trend_the_textbook_a_split_a_condition_and_several_y(page, command):
    rows = (f"{2000 + t},{t * t + t % 3},{40 - t + t % 2}\n" for t in range(14))
    page.fill("#data", text := f"Year,Wind,Coal\n{''.join(rows)}")
    page.get_by_label("y, up").select_option(label="Wind")
    unfold(page, "More options")
    flags = ["--y", "Wind"]
    for label, more in ("A trend in time", []), ("The textbook's", ["--textbook"]):
        page.get_by_role("checkbox", name=label).check()
        assert_same(answer(page), command(text, "trend", *(flags := flags + more)))
    page.locator("#split").fill("2007")
    assert_same(answer(page), command(text, "trend", *flags, "--split", "2007"))
    expect(page.locator("#chart")).to_contain_text("Before 2007")
    unfold(page, "More options")  # once it is folded, what it holds must still be seen
    press(page, "Remove: Split at 2007")
    unfold(page, "More options")
    page.get_by_label("Only rows where").fill("Year >= 2003")
    page.get_by_role("checkbox", name="Coal").check()
    assert_same(answer(page), command(text, "trend", *flags, "--y", "Coal", "--where=Year>=2003"))


def test_a_doubtful_comma_is_offered_as_both_numbers(page):
    page.fill("#data", "x\ty\n1\t1,200\n2\t2,300\n3\t3,500")
    expect(page.locator(".choices button")).to_have_text(["1200", "1.2"])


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
