"""The reader's work is shown as progress: their place, finished lessons and a review's score."""

import re

import pytest
from browsing import expect, findings
from studying import LESSON, REVIEW, attempt, settle
from studying import open_page as open_page


def test_the_place_is_kept_through_a_reload_and_back(open_page):
    page = open_page("lessons/04-correlation", 375, maths=True)
    page.locator(".solution > summary").first.click()
    fold = page.locator(".exercise details.sd-dropdown").nth(1)
    fold.locator("summary").click()
    words = fold.locator(".sd-card-body > *").first
    words.evaluate("words => words.scrollIntoView({block: 'center'})")
    top = words.bounding_box()["y"]

    page.reload()
    settle(page)
    assert words.bounding_box()["y"] == pytest.approx(top, abs=2)

    term = page.locator("article a[href*='glossary.html']:visible").last
    term.evaluate("term => term.scrollIntoView({block: 'center'})")
    top = term.bounding_box()["y"]
    term.click()
    page.wait_for_url(re.compile("glossary"))
    page.go_back()
    settle(page)
    assert term.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_reader_of_the_core_is_offered_its_next_lesson(open_page, served):
    page = open_page("index")
    for lesson, offered in (LESSON, []), ("lessons/02-finding-the-line", ["4"]):
        page.goto(f"{served}/{lesson}.html")
        page.get_by_label("I have finished this lesson").check()
        page.goto(f"{served}/index.html")
        links = page.get_by_role("link", name="Next in the core").all_inner_texts()
        assert [re.search(r"\d+", text)[0] for text in links] == offered


def test_a_finished_lesson_is_ticked_and_continue_moves_on(open_page, served):
    page = open_page("index", maths=True)
    assert page.locator(".continue").count() == 0
    page.get_by_role("link", name="Start the course").click()
    settle(page)
    section = page.locator("article section section").nth(2)
    section.evaluate("section => section.scrollIntoView()")
    anchor = section.get_attribute("id")
    page.goto(f"{served}/index.html")
    page.get_by_role("link", name="Continue: 1. ").click()
    page.wait_for_url(f"**/{LESSON}.html#{anchor}")
    settle(page)
    assert 0 <= section.bounding_box()["y"] < 100

    ticked = page.locator(".sidebar-tree a:has(.finished)")
    for box in page.locator(".checked:visible:not(#exercises *)").all():
        assert ticked.count() == 0
        attempt(box)
    assert ticked.inner_text().startswith("1. ")
    page.goto(f"{served}/index.html")
    page.get_by_role("link", name="Continue: 2. ").click()
    page.get_by_label("I have finished this lesson").check()
    assert ticked.count() == 2
    page.get_by_label("I have finished this lesson").uncheck()
    assert ticked.count() == 1


def test_a_review_scores_first_tries_and_names_the_sections_to_reread(open_page):
    page = open_page(REVIEW, 375, color_scheme="dark")
    score, boxes = page.locator(".score"), page.locator(".checked").all()
    peeked, *others, mixed = boxes
    peeked.locator("summary").click()
    attempt(mixed, rightly=False)
    for box in boxes:
        attempt(box)
    expect(score).to_contain_text(f"Your score: {len(others)} of {len(boxes)}")
    addresses = "links => links.map((link) => link.href)"
    wanted = [box.locator(".reread a").evaluate_all(addresses) for box in (peeked, mixed)]
    assert all(wanted)
    assert set(score.locator("li > a:first-child").evaluate_all(addresses)) == set().union(*wanted)
    assert findings(page, ".score") == []

    mixed.get_by_role("button", name="Another one").click()
    attempt(mixed)
    expect(score).to_contain_text(f"Your score: {len(others) + 1} of")
    score.get_by_role("button", name="Clear these answers").click()
    expect(score).to_contain_text("Your score: 0 of")


def test_every_question_of_a_review_names_a_section_that_teaches_it(site, html):
    boxes = [box for path in site.glob("reviews/*.html") for box in html[path].select(".checked")]
    assert boxes
    for box in boxes:
        links = box.select(".variant .reread a")
        assert links, box["data-question"]
        for link in links:
            path, anchor = link["href"].removeprefix("../").split("#")
            section = html[site / path].find("section", id=anchor)
            asked = {one["data-question"] for one in section.select(".checked")}
            assert section.h1 is None and asked and anchor != "exercises", box["data-question"]
            if html[site / path].find(attrs={"data-question": box["data-question"]}):
                assert box["data-question"] in asked
