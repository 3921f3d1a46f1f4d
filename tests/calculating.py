"""What the calculator's browser tests share: one started page, and ways to use and read it."""

import re

import pytest
from browsing import PATIENCE, expect

from lsq.app.command.cli import main

CLASS = "Hours,Grade\n1,52\n2,50\n4,66\n5,62\n8,80\n"
# Like the World Bank's downloads: a row for each country, and years across the top.
NAMES = ["Peru", "India", "Côte d'Ivoire", "Japan", *(f"Land {n}" for n in range(259, 0, -1))]
COUNTRIES = "Country Name,Indicator Name,1960,1961,1962,1963,1964\n" + "".join(
    f"{name},Population,{','.join(str(900 + (n + 3) * t + t * t % 3) for t in range(5))}\n"
    for n, name in enumerate(NAMES)
)
CLIPBOARD = ["clipboard-read", "clipboard-write"]
AFRESH = """() => {
    for (const fold of document.querySelectorAll("#fitter details")) fold.open = false;
    calculator.change(EMPTY);
    scrollTo({ top: 0, behavior: "instant" });
}"""
LINES = """(shown) => [...document.querySelector(shown).querySelectorAll("p, tr")].map((part) =>
    part.cells ? [...part.cells].map((cell) => cell.textContent).join(" ") : part.textContent)"""


def answer(page, shown="#answer:not(:empty), #problem"):
    """The answer's sentences and rows, once it is up to date."""
    page.wait_for_selector("#fitter:not([data-busy]) :is(#answer, #problem) > *", timeout=PATIENCE)
    return [" ".join(line.split()) for line in page.evaluate(LINES, shown)]


def give(page, path):
    page.set_input_files("#file", path)
    expect(page.locator("#file-in-use:visible")).to_contain_text(path.name)


def paste(page, text):
    """Put in many lines at once: `fill` would make an edit of each."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator("#data").press("ControlOrMeta+v")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, name):
    page.locator("#fitter summary", has_text=name).click()


def undo(page, times=1):
    for _ in range(times):
        press(page, "Undo")
    return page.input_value("#data")


def download(page, form):
    """The name and the bytes of a file."""
    with page.expect_download(timeout=PATIENCE) as started:
        page.get_by_role("button", name=f"as {form}").click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def workbook(path):
    """A workbook with two sheets of numbers."""
    from openpyxl import Workbook

    book = Workbook()
    for name, slope in ("Up", 2), ("Down", -3):
        sheet = book.create_sheet(name)
        rows = ([x, 50 + slope * x + x % 3 / 8] for x in range(8))
        for row in [f"The run called {name}"], [], ["Mass (g)", "Length (mm)"], *rows:
            sheet.append(row)
    book.save(path)
    return path


def assert_same(lines, printed):
    """The same sentences, except that the command may follow one with advice about its flags."""
    printed = [" ".join(line.split()) for line in printed.splitlines() if line.strip()]
    assert len(lines) == len(printed), (lines, printed)
    for ours, theirs in zip(lines, printed, strict=True):
        assert theirs.startswith(ours), (ours, theirs)
        assert ours == theirs or re.search(r"--[a-z]|lsq [a-z]", theirs.removeprefix(ours))
        assert not re.search(r"--[a-z]|lsq [a-z]", ours)


@pytest.fixture
def command(capsys, tmp_path):
    """What the command prints for a file, or for some text."""

    def run(source, shape, *flags):
        if isinstance(source, str):
            (tmp_path / "typed.csv").write_text(source, encoding="utf-8")
            source = tmp_path / "typed.csv"
        main([shape, str(source), *flags])
        printed = capsys.readouterr()
        return printed.out or re.sub(rf"^lsq: {re.escape(str(source))}[:,]? ", "", printed.err)

    return run


@pytest.fixture(scope="module")
def shared(visit_for_module, served):
    return visit_for_module(f"{served}/calculator.html", has_touch=True, permissions=CLIPBOARD)


@pytest.fixture
def page(shared):
    """An empty calculator. The tests share its Python, which takes seconds to start."""
    shared.set_viewport_size({"width": 1280, "height": 800})
    shared.emulate_media(color_scheme="light")
    shared.evaluate(AFRESH)
    shared.wait_for_selector("#fitter:not([data-busy]) #waiting", timeout=PATIENCE)
    return shared
