"""Error bars, from a column of their own or from cells such as 5.1 ± 0.2."""

import pytest

from lsq import DataError


@pytest.mark.parametrize("bars", [("±0.2", "±0.5"), ("+/- 0.2", "+/- 0.5"), ("2%", "2.5%")])
def test_a_column_of_bars_may_have_signs_or_be_shares(read, bars):
    columns = read("x,y,error\n1,10,{}\n2,20,{}\n".format(*bars), sigma="error")
    assert columns.sigma.tolist() == [0.2, 0.5]


@pytest.mark.parametrize("sigma", ["2%", "2 %", "2.0%"])
def test_one_share_for_every_point(read, sigma):
    assert read("x,y\n1,10\n2,-25\n", sigma=sigma).sigma.tolist() == [0.2, 0.5]
    assert read("x,Yield (%)\n1,10\n2,25\n", sigma=sigma).sigma.tolist() == [2, 2]
    assert read("x,T\n1,10\n2,25\n", y="T^2", sigma=sigma).sigma == pytest.approx([4, 25])


def test_weights_that_are_named_come_before_bars_in_the_cells(read):
    columns = read("x,y,n\n1,5 ± 1,2\n2,7 ± 2,3\n3,8,4\n", "x", "y", weights="n")
    assert (columns.sigma, columns.weights.tolist()) == (None, [2, 3, 4])


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("x,L (cm),error (mm)\n1,5,1\n2,7,2\n", {"sigma": 3}, "in cm, but .* in mm"),
        ("x,y\n1,45 ± 3%\n2,50 ± 3%\n", {}, "line 2: .*percentage points"),
        ("x,y,n,s\n1,5,2,1\n2,7,3,1\n", {"weights": "n", "sigma": "s"}, "either weights or"),
        ("x,a,b\n1,5 ± 1,2\n2,7 ± 1,3\n", {"y": ["a", "b"]}, "only some of a and b"),
        ("x,a (m),b (s)\n1,5,2\n2,7,3\n", {"y": ["a", "b"], "pool": True}, "different units"),
    ],
)
def test_bars_and_units_that_do_not_go_together_are_refused(read, text, options, words):
    with pytest.raises(DataError, match=words):
        read(text, **options)


def test_a_formula_of_a_column_of_shares_is_taken_as_written(read):
    columns = read("x,Area,RSD %\n1,200,2\n2,400,5\n", "x", "Area", sigma="Area/100*[RSD %]")
    assert columns.sigma.tolist() == [4, 20]
