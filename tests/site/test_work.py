"""The reader's work is kept on the device, and forgotten when they ask."""

import json
import re

import pytest
from browsing import expect
from studying import LESSON, REVIEW, attempt, settle
from studying import open_page as open_page

RESIDUAL, MEANING = "which_line.residual", "which_line.meaning"
FULL = """for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
}"""
# The theme reads its own key with no guard, which is not ours to test.
BLOCKED = """const real = localStorage;
Object.defineProperty(window, "localStorage", { get() {
    if (/work\\.js/.test(new Error().stack)) throw new DOMException("Denied", "SecurityError");
    return real;
} })"""
# Format 1, as 0.3.0 wrote it. In braces are the fingerprints of what this edition asks.
SAMPLE = {
    "last": '{"page":"lessons/01-which-line","section":"exercises"}',
    "lessons/02-finding-the-line finished": '{"finished":true}',
    f"{LESSON} question {RESIDUAL}": (
        '{"version":"{third}","answer":"987","checked":true,"helped":true,"result":"missed"}'
    ),
    f"{LESSON} question {MEANING}": (
        '{"version":"{first}","answer":"{right}","checked":true,"helped":false,"result":"first"}'
    ),
    f"{LESSON} prediction squares": '{"answer":"{prediction}"}',
    f"{LESSON} cell {{cell}}": (
        '{"code":"print(6 * 7)","basis":"","printed":"","warning":"","kind":"","line":0,'
        '"message":""}'
    ),
}


def question(page, name):
    return page.locator(f"[data-question='{name}']")


def stored(page):
    return page.evaluate("({...localStorage})")


def store(page, records, start="lsq /some/where/ 1 "):
    items = {start + name: text for name, text in records.items()}
    page.evaluate("items => Object.assign(localStorage, items) && 0", items)


def fnv_1a(text):
    number = 0x811C9DC5
    for letter in text:
        number = (number ^ ord(letter)) * 0x01000193 % 2**32
    return f"{number:08x}"


def test_answers_versions_and_predictions_outlast_the_tab(open_page, served):
    page = open_page(maths=True)
    number, choice = question(page, RESIDUAL), question(page, MEANING)
    number.get_by_role("button", name="Another one").click()
    attempt(number)
    attempt(choice, rightly=False)
    question(page, "which_line.score").get_by_role("textbox").fill("12.")
    page.locator(".predict input").last.check()

    def state(page):
        settle(page)
        boxes = page.locator(".checked")
        typed = boxes.locator("input").evaluate_all("all => all.map((one) => one.value)")
        return boxes.all_inner_texts(), typed, page.locator(".predict input").last.is_checked()

    before = state(page)
    later = page.context.new_page()
    page.close()
    later.goto(f"{served}/{LESSON}.html")
    assert state(later) == before
    assert "version 2 of" in question(later, RESIDUAL).inner_text()


def test_the_sample_of_format_1_is_read_and_is_what_is_written(open_page, served):
    page = open_page()
    number, choice = question(page, RESIDUAL), question(page, MEANING)
    area = page.locator(".runnable textarea").first
    names = {
        "third": number.locator(".another")
        .nth(1)
        .evaluate("template => template.content.firstElementChild.dataset.version"),
        "first": choice.locator(".variant").get_attribute("data-version"),
        "right": choice.locator(".options li:not(:has(.hint))").get_attribute("data-option"),
        "prediction": page.locator(".predict label").first.inner_text().strip(),
        "cell": fnv_1a(area.input_value()),
    }
    sample = {
        name.format(**names): re.sub(r"\{(\w+)\}", lambda match: names[match[1]], text)
        for name, text in SAMPLE.items()
    }

    for _ in range(2):
        number.get_by_role("button", name="Another one").click()
    number.get_by_role("textbox").fill("987")
    number.get_by_role("textbox").press("Enter")
    attempt(choice)
    page.locator(".predict input").first.check()
    area.fill("print(6 * 7)")
    written = stored(page)
    for name in (name for name in sample if name.startswith(LESSON)):
        assert json.loads(written[f"lsq /some/where/ 1 {name}"]) == json.loads(sample[name])

    page.goto(f"{served}/index.html")
    page.evaluate("localStorage.clear()")
    store(page, sample)
    page.reload()
    assert page.locator(".sidebar-tree a:has(.finished)").inner_text().startswith("2. ")
    page.get_by_role("link", name="Continue: 1. ").click()
    expect(page).to_have_url(re.compile("#exercises$"))
    expect(number).to_contain_text(re.compile("version 3 of.*Not yet", re.DOTALL))
    expect(number.get_by_role("textbox")).to_have_value("987")
    expect(choice.get_by_role("status")).to_contain_text("Right.")
    expect(page.locator(".predict input").first).to_be_checked()
    expect(area).to_have_value("print(6 * 7)")


def test_answers_follow_their_questions_when_an_edition_moves_them(open_page, html, site):
    from bs4 import BeautifulSoup

    page = open_page()
    number, choice = question(page, RESIDUAL), question(page, MEANING)
    redrawn = question(page, "which_line.score")
    number.get_by_role("button", name="Another one").click()
    for box in number, choice, redrawn:
        attempt(box)
    typed = number.get_by_role("textbox").input_value()

    edition = BeautifulSoup(str(html[site / f"{LESSON}.html"]), "html.parser")
    moved = edition.find(attrs={"data-question": RESIDUAL})
    moved.append(moved.find(class_="another").extract())
    edition.article.section.append(moved.extract())
    options = edition.find(attrs={"data-question": MEANING}).find(class_="options")
    options.append(options.li.extract())
    edition.select_one("[data-question='which_line.score'] .variant")["data-version"] = "new"
    page.route(page.url, lambda route: route.fulfill(body=str(edition), content_type="text/html"))
    page.reload()
    assert number.get_by_role("textbox").input_value() == typed
    for box in number, choice:
        assert box.get_by_role("status").inner_text().startswith("Right.")
    assert redrawn.get_by_role("textbox").input_value() == ""
    assert "Questions right: 3 of" in page.locator(".score").inner_text()


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_without_storage_the_page_works_and_says_so(open_page, trouble):
    page = open_page(REVIEW)
    if trouble == "full":
        page.evaluate(FULL)
    else:
        page.add_init_script(BLOCKED)
    page.reload()
    attempt(page.locator(".checked").first)
    expect(page.locator(".score")).to_contain_text("Your score: 1 of")
    expect(page.locator(".score")).to_contain_text("cannot keep your work")
    page.locator(".score").get_by_role("button", name="Forget my work").click()
    expect(page.locator(".score")).to_contain_text("Your score: 0 of")


def test_a_damaged_record_loses_only_itself(open_page, served):
    page = open_page()
    attempt(question(page, MEANING))
    area = page.locator(".runnable textarea").first
    code = area.input_value()
    names = ["last", f"{LESSON} finished", f"{LESSON} question {RESIDUAL}"]
    names += [f"{LESSON} cell {fnv_1a(code)}", f"{LESSON} prediction squares"]
    odd = {"version": "?", "result": "toString", "code": 4, "page": "<b>", "finished": "no"}
    for damage in '{"version', "null", "[1]", json.dumps(odd):
        store(page, dict.fromkeys(names, damage))
        page.goto(f"{served}/index.html")
        assert page.locator(".finished").count() == 0
        page.goto(f"{served}/{LESSON}.html")
        assert "Questions right: 1 of" in page.locator(".score").inner_text()
        assert area.input_value() == code
        attempt(question(page, RESIDUAL))


def test_two_tabs_keep_and_forget_each_others_work(open_page):
    one = open_page()
    other = one.context.new_page()
    other.goto(one.url)
    attempt(question(one, RESIDUAL))
    attempt(question(other, MEANING))
    for tab in one, other:
        expect(tab.locator(".score")).to_contain_text("Questions right: 2 of")
    one.locator(".score").get_by_role("button", name="Forget my work").click()
    expect(question(other, RESIDUAL).get_by_role("textbox")).to_have_value("")


def test_forgetting_leaves_nothing_of_this_site_and_all_of_another(open_page):
    page = open_page()
    neighbours = {"lsq /some/where/else/ 1 last": "{}", "lsq / 1 last": "{}", "theirs": "1"}
    neighbours[f"lsq /some/ 1 {LESSON} finished"] = '{"finished":true}'
    store(page, neighbours, start="")
    store(page, {"from a later release": "?"}, start="lsq /some/where/ 2 ")
    page.evaluate("sessionStorage['/some/where/calculator.html data'] = '1'")
    attempt(question(page, RESIDUAL))
    area = page.locator(".runnable textarea").first
    code = area.input_value()
    area.fill("secret = 1")
    assert page.locator(".finished").count() == 0

    expect(page.locator(".sidebar-drawer .kept")).to_contain_text("kept in this browser")
    page.locator(".sidebar-drawer").get_by_role("button", name="Forget my work").click()
    expect(page.locator(".sidebar-drawer .kept")).to_contain_text("forgotten")
    assert question(page, RESIDUAL).get_by_role("status").inner_text() == ""
    assert area.input_value() == code
    page.evaluate("scrollBy(0, -900), dispatchEvent(new Event('beforeunload'))")
    assert stored(page) == neighbours
    assert page.evaluate("sessionStorage.length") == 0
