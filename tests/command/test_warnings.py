"""What the command says against a fit, and the cures that it offers."""

import re

import numpy as np
import pytest

import lsq
from lsq.app.answer.fitting import ask
from lsq.app.answer.question import Question
from lsq.app.answer.words.whole import sentences
from lsq.app.asking import NeedsChoice

SHAPES = "line", "growth", "power"

ANSCOMBE = lsq.datasets.FOLDER / "anscombe.csv"


@pytest.mark.parametrize(
    ("sigma", "meaning"), [(0.1, "about as much"), (0.01, "too narrow"), (5, "too large")]
)
def test_chi_squared_has_its_meaning(told, table, sigma, meaning):
    path = table("x,y,s", [1, 2, 3, 4], [2.1, 3.9, 6.1, 7.9], [sigma] * 4)
    text = told("line", path, "--sigma", "s")
    assert "on 2 degrees of freedom" in text
    assert meaning in text


def test_anscombes_quartet_gets_three_warnings(told):
    first, second, third, fourth = (
        told("line", ANSCOMBE, "--where", f"dataset={name}") for name in ("I", "II", "III", "IV")
    )
    assert not re.search("curve|Check|alone", first)
    assert "The points curve" in second
    assert "Check line 33 (" in third
    assert "would be 0.345" in third
    assert "one point alone, line 45" in fourth


@pytest.mark.parametrize(
    ("y", "sentence", "note"),
    [
        ([2, 4.1, 7.9, 16.3, 31.8], "Try lsq growth", "curves"),
        ([1.1, 3.9, 9.2, 15.8, 25.1], "Try lsq power", "curves"),
        ([1, 8, 13, 16, 17, 16.1, 13], "both ends below", "curves"),
        ([2, 4.1, 5.9, 8.1, 10, 12.1, 13.9, 30], "Check line 9 ", "check line 9"),
        ([1, 1.3, 2, 4, 9, 20, 31, 36, 38, 38.7, 39, 39.1], "make an S", "S-shaped"),
    ],
)
def test_a_groups_note_is_the_warning_that_it_gets_alone(told, table, y, sentence, note):
    x, straight = range(1, len(y) + 1), [2, 4.1, 5.9, 8.2, 9.9]
    path = table("Tank,x,y", "A" * len(y) + "B" * 5, [*x, *range(5)], y + straight)
    assert sentence in told("line", path, "--where", "Tank=A")
    rows = {row[0]: row for row in told("line", path, "--by", "Tank").splitlines()}
    assert rows["A"].endswith(f"  {note}")
    assert rows["B"][-1].isdigit()


@pytest.mark.parametrize("truth", SHAPES)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_right_command_is_suggested(told, table, truth, shape):
    x = np.arange(1.0, 16)
    y = {"line": 30 + 9 * x, "growth": 3 * 1.4**x, "power": 2 * x**2.5}[truth]
    text = told(shape, table("x,y", x, y * np.random.default_rng(0).normal(1, 0.005, 15)))
    assert re.findall(r"Try lsq (\w+)", text) == ([] if truth == shape else [truth])


def test_ordinary_homework_seldom_gets_a_warning():
    rng, warned = np.random.default_rng(0), 0
    for n in [5, 8, 12, 30] * 50:
        x = np.linspace(1, 10, n)
        rows = (f"{a},{b}\n" for a, b in zip(x, 20 + 3 * x + rng.normal(0, 2, n), strict=True))
        parts = sentences(ask(Question(), ("x,y\n" + "".join(rows)).encode()))
        warned += any(re.search("curve|Check", part.text) for part in parts)
    assert warned <= 10


def test_a_page_gets_choices_in_place_of_flags():
    planets = (lsq.datasets.FOLDER / "planets.csv").read_bytes()
    parts = sentences(ask(Question(), planets))
    assert not any("--" in part.text or "lsq" in part.text for part in parts)
    cures = [Question().choose(choice) for part in parts for choice in part.choices]
    assert cures[0] == Question("power")
    assert [cure.x[:2] for cure in cures[1:]] == ["1/", "ln"]

    question, cases = Question("growth"), b"Day,n\n1,4\n2,0\n3,5\n4,9\n5,21\n"
    with pytest.raises(NeedsChoice) as refusal:
        ask(question, cases, name="")
    assert refusal.value.problem == "line 3: n is 0, which has no logarithm."
    counts = {ask(question.choose(choice), cases).line.n for choice in refusal.value.choices}
    assert counts == {3, 4, 5}  # start after the zero, drop it, or fit a line


def test_a_slipped_digit_is_named(told, table):
    path = table("Year,Sales", range(2015, 2023), [100, 121, 139, 171, 2050, 246, 300, 355])
    assert "Check line 6 (2,050 in 2019)" in told("growth", path)


def test_a_slip_at_the_end_is_no_other_shape(told, table):
    text = told("line", table("x,y", range(1, 9), [2, 4.1, 6, 7.9, 10, 12.1, 14, 61]))
    assert "Check line 9" in text
    assert "Try lsq growth" in told("line", table("x,y", range(1, 9), 10 ** np.arange(8)))


def test_unused_error_bars_are_pointed_out(told, table):
    path = table("x,y,Uncertainty", [1, 2, 4], [2, 4.1, 7.9], [0.1, 0.1, 0.2])
    assert '--sigma "Uncertainty"' in told("line", path)
    assert "not used" not in told("line", path, "--sigma", "uncertainty")


def test_the_far_end_of_a_curve_is_no_slip(told, table):
    path = table("S,v", [0.5, 1, 2, 4, 8, 16, 32], [0.9, 1.6, 2.5, 3.3, 4.0, 4.4, 4.7])
    assert "The points curve" in told("line", path)


def test_rounding_is_no_wild_point(told, table):
    path = table("Year,n", range(2015, 2023), [100, 141, 200, 283, 400, 566, 800, 1131])
    assert "Check" not in told("growth", path)


@pytest.mark.parametrize(
    ("command", "ys"),
    [
        ("line", [2, 4.1, 6, 7.9, 19, 12.1, 14, 16.1]),
        ("line", [1, 4, 9, 16, 25, 36, 49, 64]),
        ("line", [1, 7, 11, 13, 13, 11, 7, 1]),
        ("trend", [0, 1, 2, 10, 20, 28, 29, 30, 30]),
        ("power", [2, 4, 8, 16, 32, 64, 128, 256]),
    ],
)
def test_every_warning_has_cures_that_work(table, command, ys):
    path, question = table("Dose (mg),y", range(1, len(ys) + 1), ys), Question(command)
    (warning,) = (part for part in sentences(ask(question, path)) if part.tag == "warning")
    assert warning.choices
    for choice in warning.choices:
        assert sentences(ask(question.choose(choice), path)) != sentences(ask(question, path))
