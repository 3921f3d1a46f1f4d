"""Each of the calculator's buttons, menus and ticks does what the command's option does."""

import pytest
from browsing import expect
from calculating import (
    CLASS,
    COUNTRIES,
    NAMES,
    answer,
    assert_same,
    give,
    paste,
    press,
    unfold,
    workbook,
)
from calculating import command as command
from calculating import page as page
from calculating import shared as shared

PENDULUM = "L (m),T (s)\n0.2,0.90\n0.4,1.27\n0.6,1.55\n0.8,1.80\n1.0,2.00\n"
SPRING = "Mass,Gain\n10,0.41\n20,0.79\n30,1.2\n40,1.61\n50,9.0\n60,2.4\n70,2.81\n80,3.19\n"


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
