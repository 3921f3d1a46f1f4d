"""What the tests of a student's work share: a settled page, its questions and its storage."""

import pytest
from browsing import expect

LESSON, REVIEW = "lessons/01-which-line", "reviews/line"
TYPESET = "Promise.resolve(window.MathJax?.startup?.promise).then(() => document.fonts.ready)"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def open_page(visit, served):
    """Open a page. Typesetting is most of the cost, so only tests that it could upset have it."""

    def open_page(name=LESSON, *args, maths=False, **options):
        page = visit("about:blank", *args, **options)
        page.on("dialog", lambda dialog: dialog.accept())
        if not maths:
            page.context.route("**/mathjax/**", lambda route: route.fulfill(body=""))
        page.goto(f"{served}/{name}.html")
        settle(page)
        return page

    return open_page


def settle(page):
    page.wait_for_load_state()
    page.evaluate(TYPESET)
    page.evaluate(TWO_FRAMES)


def attempt(box, rightly=True):
    if box.locator(".blank").count():
        key = box.locator(".blank").get_attribute("data-key")
        box.get_by_role("textbox").fill(key if rightly else "987654")
        box.get_by_role("textbox").press("Enter")
    else:
        option = "li:not(:has(.hint))" if rightly else "li:has(.hint)"
        box.locator(f".options {option} button").first.click()
    expect(box.get_by_role("status")).to_contain_text("Right." if rightly else "Not ")
