"""A beginner who writes Python as mathematics is told so, and right code is left alone."""

import pytest
from in_page.cells import run

LESSON = [
    "import numpy as np\nimport lsq\nx = np.array([1, 2, 4, 5, 8])\ny = x * 4 + 45",
    "ax = a_figure_that_cannot_be_drawn()",
    "a, b = 4, 45\ne = y - a * x\nu, v = x - 4, y - 61",
]
EXPLAINED = {
    "y - ax - b": "write a * x.",
    "def score(x, y, m, c):\n    return y - mx - c\nscore(x, y, 1, 2)": "write m * x.",
    "np.sum(uv)": "write u * v.",
    "ax.plot(x, y)": "download this lesson",
    "np.sum(e^2)": "Write **",
    "(e / 2)^2": "Write **",
    "def unused(e):\n    return e ^ 2": "Write **",
    "y - 4x": "Write 4 * x.",
    "y - (4.5x + 45)": "Write 4.5 * x.",
    "y - 4 x": "Write 4 * x.",
    "print(a x + b)": "Write a * x.",
    "2np.sum(x)": "Write 2 * np.sum.",
    "(a + 1)x": "Write (…) * x.",
    "print(a(x + b))": "Write a * (…).",
    "4(x + 1)": "Write 4 * (…).",
    "(x - 4)(y - 61)": "Write (…) * (…).",
    "np.sum(u(y - 61))": "Write u * (…).",
    "father = 160,5": "write 160.5.",
    "a, b = 4,2, 45": "write 4.2.",
    "a, b = -4,2, 45,2": "write 4.2.",
    "a = 0,05": "write 0.05.",
    "count = 1,250": "write 1.250, or 1250 with no comma.",
    "x = np.array([1, 2, 3])\ny - a * x": "y has 5, x has 3",
    "w = [1, 2]\nx @ w": "x has 5, w has 2",
    "lsq.fit_line(x, y[1:])": "equally many",
    "np.polyfit(x, [1, 2], 1)": "equally many",
    "lsq.fit_line(x, y).predict(6,5)": "write 6.5.",
    "x = [1, 2, 4, 5, 8]\ny - (a * x + b)": "np.array([",
    "y - ŷ": "(a * x + b)",
    "x - x̄": "x.mean()",
    "e²": "Write **2",
    "y − 4": "Write -",
    "a × x": "Write *",
    "print(“E”)": 'Write "',
    "Σ(e)": "np.sum",
    "sqrt(4)": "np.sqrt",
    "print(hours)": "name 'hours' is not defined",
    "if a > 1\n    print(a)": "SyntaxError",
    "for i in x print(i)": "SyntaxError",
    "b = 1e3 +": "SyntaxError",
}
DOUBTFUL = [
    "np.array([1,5, 2,5])",
    "print(4,5 * x)",
    "len((4,5 * x))",
    "def f(x):\n    return 0,5 * x",
]
INNOCENT = ["a,b = 4,45", "w = [1,2,3]", "w = 1,2,3", "np.zeros((2,3))", "round(a / 3,1)"]
INNOCENT += ["print('4x^2 = 1,5')  # 4x^2", "ax = a * x\ny - ax", "np.eye(2)[0,1]"]


@pytest.mark.parametrize("code", EXPLAINED)
def test_a_slip_is_explained(code):
    result = run(code, LESSON, None)
    assert EXPLAINED[code] in result["error"]["message"]
    assert result["error"]["line"] and result["printed"] == ""


def test_a_slip_is_explained_inside_a_function_that_is_checked():
    code = "def sum_of_squares(x, y, a, b):\n    return np.sum((y - ax - b)**2)"
    error = run(code, LESSON, "sum_of_squares")["error"]
    assert error["line"] == 2 and "write a * x." in error["message"]


@pytest.mark.parametrize("code", DOUBTFUL)
def test_a_comma_that_may_be_a_decimal_point_is_pointed_out(code):
    assert "as two numbers" in run(code, LESSON, None)["warning"]


@pytest.mark.parametrize("code", INNOCENT)
def test_right_code_is_left_alone(code):
    assert set(run(code, LESSON, None)) == {"printed"}
