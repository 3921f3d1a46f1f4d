import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

import lsq
from lsq.app.command import cli

CASES = Path(__file__).parents[1] / "cases"


def test_moore_is_the_fit_of_every_cpu(run, numbers):
    cpus = lsq.datasets.transistors().query("kind == 'cpu'")
    textbook = sm.OLS(np.log2(cpus.transistors), sm.add_constant(cpus.year)).fit()
    result = numbers("moore")
    assert result["n"] == len(cpus)
    assert result["textbook_doubling_interval"][::-1] == pytest.approx(
        1 / textbook.conf_int().loc["year"].to_numpy()
    )
    assert result["doubling_interval"] == pytest.approx(
        lsq.fit_growth(cpus.year, cpus.transistors).doubling_interval()
    )
    assert f"doubled every {1 / textbook.params.year:.2f} years" in run("moore")[1]
    assert numbers("moore", "--from", 2010)["n"] == (cpus.year >= 2010).sum()


def test_moore_can_take_other_chips(told, numbers):
    chips = lsq.datasets.transistors()
    assert numbers("moore", "--where", "Kind=GPU")["n"] == (chips.kind == "gpu").sum()
    assert "GPU transistor count doubled" in told("moore", "--where", "kind=gpu")
    intel = chips.query("kind == 'cpu' and designer == 'Intel'")
    assert numbers("moore", "--where", "designer=Intel")["n"] == len(intel)
    assert set(numbers("moore", "--by", "kind")["groups"]) == {"cpu", "gpu"}


def test_a_weighted_line_agrees_with_statsmodels(numbers, file):
    x, y, w = [1, 2, 4, 5, 8], [52, 50, 66, 62, 80], [1, 2, 1, 3, 1]
    path = file("w,x,y\n" + "\n".join(f"{c},{a},{b}" for a, b, c in zip(x, y, w, strict=True)))
    result = numbers("line", path, "--weights", "w", "--level", 0.9, "--predict", "6.5")
    other = sm.WLS(y, sm.add_constant(x), w).fit()
    forecast = other.get_prediction([1, 6.5], weights=np.mean(w))
    assert result["slope_interval"] == pytest.approx(other.conf_int(0.1)[1])
    assert result["predictions"][0]["prediction_band"] == pytest.approx(
        forecast.conf_int(True, 0.1)[0]
    )


def test_established_follows_the_level(numbers):
    results = [numbers("growth", CASES / "flat.csv", "--level", level) for level in (0.95, 0.2)]
    assert [result["established"] for result in results] == [False, True]
    assert results[0]["doubling_interval"][1] is results[0]["halving_time"] is None


def test_options_are_read_as_cells_are(numbers, file):
    path = file("x;y\n1,5 kg;3\n2,5 kg;5\n1.000 kg;2.001,0\n9 kg;?\n")
    result = numbers(
        "line", path, "--predict", "1.200", "--predict", "2.5 kg", "--predict", "2k", "--to", "2,5"
    )
    assert [each["x"] for each in result["predictions"]] == [1200, 2.5, 2000]
    assert (result["n"], result["left_out"]) == (2, [])
    dated = numbers("growth", CASES / "day-first.csv", "--predict", "03/04/2024")
    assert dated["predictions"][0]["x"] == "2024-04-03"


def test_a_doubt_about_scale_stops_only_what_depends_on_it(run, numbers, file):
    path = file("x;y\n1;1,200\n2;2,400\n")
    assert numbers("growth", path)["doubling_time"] == pytest.approx(1)
    assert "--decimal" in run("growth", path, "--predict", 3)[2]
    assert "--decimal" in run("growth", path, "--working")[2]
    assert "--decimal" in run("line", path)[2]
    assert numbers("growth", path)["start"] is None
    assert "y =" not in run("growth", path)[1]


def test_one_bad_group_does_not_stop_the_rest(run, numbers, file):
    path = file("g,x,y\na,0,0\nb,1,4\na,1,3\nb,2,0\na,3,6\nb,3,5\nc,1,1\n")
    result = numbers("growth", path, "--by", "g")
    assert result["groups"]["a"]["doubling_time"] == pytest.approx(2)
    assert "line 5" in result["groups"]["b"]["reason"]
    assert "2 points" in result["groups"]["c"]["reason"]
    assert [row["line"] for row in result["left_out"]] == [2]
    assert "No fit for c: a fit needs" in run("growth", path, "--by", "g")[1]
    assert run("growth", path, "--by", "y")[0] == 1


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF"), ("svg", b"<?xml")]
)
def test_plots(run, tmp_path, suffix, start):
    path = tmp_path / f"a.{suffix}"
    status, out, err = run("growth", CASES / "prices.csv", "--plot", path, "--title", "My $ title")
    assert (status, err) == (0, "")
    assert out.endswith(f"Wrote {path}.\n")
    drawn = path.read_bytes()
    assert suffix != "svg" or b"My $ title" in drawn
    assert drawn.startswith(start)
    assert suffix != "svg" or b"Cost ($) per unit ($_1^)" in drawn


def test_the_input_is_never_written_to(run, file, tmp_path):
    path = file("1,2\n2,3\n3,5\n", "data.svg")
    (tmp_path / "folder").mkdir()
    for target in path, tmp_path / "folder" / ".." / "data.svg":
        assert "is the input file" in run("line", path, "--plot", target)[2]
    assert path.read_text() == "1,2\n2,3\n3,5\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["growth", "absent.csv"], "absent.csv: it cannot be read: No such file"),
        (["growth", CASES], "cannot be read"),
        (["moore", "--plot", CASES / "absent" / "a.png"], "cannot be written"),
        (["moore", "--from", "soon"], '"soon" is not a number'),
        (["moore", "--predict", "2030-01-01"], '"2030-01-01" is not a number'),
        (["moore", "--from", "3000"], "at least 2 points"),
        (["moore", "--from", "2010", "--to", "2010"], "Year is the same in every row"),
        (["moore", "--solve", "0"], "never reaches 0"),
        (["moore", "--solve", "lots"], '"lots" is not a number'),
        (["power", CASES / "zeros-first.csv"], "line 2"),
        (["power", CASES / "months.csv"], "no true zero"),
        (["power", lsq.datasets.FOLDER / "planets.csv", "--predict", "0"], "above 0"),
        (["line", CASES / "months.csv", "--origin"], "no true zero"),
        (["line", CASES / "flat.csv", "--encoding", "klingon"], "klingon"),
        (["line", CASES / "flat.csv", "--sheet", "a"], "not a workbook"),
    ],
)
def test_a_problem_gets_one_line(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "arguments",
    [
        *["", "growth", "moore --level 95", "moore --plot a.gif", "moore --title a"],
        *["line a --x b --x c", "line a --where b", "growth a --origin", "line a --textbook"],
    ],
)
def test_wrong_usage(run, arguments):
    with pytest.raises(SystemExit, match="2"):
        run(*arguments.split())


@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        ("line my lab data.csv --working", '"my lab data.csv"'),
        ("growth costs.csv --y Cost per unit", '"Cost per unit"'),
        ("moore --solve 1 trillion", '"1 trillion"'),
    ],
)
def test_a_name_with_spaces_is_shown_in_quotation_marks(run, capsys, arguments, quoted):
    with pytest.raises(SystemExit, match="2"):
        run(*arguments.split())
    assert quoted in capsys.readouterr().err


@pytest.mark.parametrize(
    ("stream", "arguments", "status", "said"),
    [
        ("stdin", "line -", 1, "standard input is closed"),
        ("stdout", "moore", 1, "standard output is closed"),
        ("stderr", "line absent.csv", 1, ""),
        ("stderr", "moore", 0, ""),
    ],
)
def test_a_closed_stream(run, monkeypatch, stream, arguments, status, said):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)  # as Python leaves a stream that was closed at its start
        result = run(*arguments.split())
    assert result[0] == status
    assert said in result[2]


def test_the_version(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsys.readouterr().out == f"lsq {lsq.__version__}\n"


def test_cells_cannot_steer_the_terminal(run, file):
    _, out, _ = run("line", file("x,y\x1b]0;t\x07\n1,2\n2,\x1b[2J\n3,5\n4,6\n"))
    assert "\\x1b[2J" in out
    assert out.replace("\n", "").isprintable()


def test_a_slow_read_shows_progress_on_a_terminal(run, monkeypatch):
    def slow(*arguments, read=cli.ask, **options):
        time.sleep(1.2)
        return read(*arguments, **options)

    monkeypatch.setattr(cli, "ask", slow)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Working: 1 s" in run("line", CASES / "flat.csv")[2]


def test_a_process_on_standard_input_and_a_plain_terminal():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lsq", "growth", "-", "--working"],
        input=b"x,y\n1,2\n2,4\n3,9\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert b"R^2 0.998" in result.stdout
    assert b"\\" not in result.stdout  # every symbol is spelled out
    assert b"numpy" in result.stderr
    for library in b"scipy", b"pandas", b"matplotlib":
        assert library not in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="pipes close differently")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [sys.executable, "-m", "lsq", "moore"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert result.stderr == b""


def test_a_table_under_pages_of_prose(numbers, reference_data):
    options = "--x", 2, "--y", 1
    result = numbers("line", reference_data / "nist" / "Norris.dat", *options)
    assert (result["n"], result["slope"]) == (36, pytest.approx(1.00211681802045, rel=1e-13))


def test_weights_beside_error_bars_on_x_are_refused_in_the_files_own_words(run, file):
    path = file("Mass,y,n\n1 ± 0.1,5,2\n2 ± 0.1,7,3\n3 ± 0.1,8,1\n")
    status, _, error = run("line", path, "--weights", "n")
    assert status == 1 and "Mass has error bars" in error
