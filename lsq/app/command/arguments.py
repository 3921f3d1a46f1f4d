"""The command's arguments, and their help."""

import argparse
import re
import sys
from collections.abc import Sequence
from dataclasses import fields
from itertools import takewhile
from pathlib import Path
from typing import Any

from lsq import __version__
from lsq.app.answer.question import Question

_COMMANDS = {
    "line": "the slope and intercept of the least-squares line through your file",
    "trend": "how fast a series in time has changed, and where it is heading",
    "growth": "the doubling or halving time of a column of your file",
    "power": "the power of x to which y is proportional in your file",
    "moore": "the doubling time of the transistors in the bundled chips",
}
_EXAMPLES = [
    "lsq line homework.csv --working",
    "lsq line standards.csv --solve 0.42 --plot calibration.png",
    "lsq line spring.csv --sigma error --origin",
    'lsq line pendulum.csv --x L --y "T^2" --drop 6',
    "lsq trend temperatures.csv --split 1970 --predict 2040",
    "lsq growth sales.xlsx",
    'lsq growth costs.csv --y "Cost per unit" --from 2015 --predict 2030',
    "lsq growth cases.csv --by Country --plot countries.png",
    "lsq power planets.csv --x Distance --y Period",
    "lsq moore --plot moore.png",
    'lsq moore --y "transistors/area_mm2" --split 2010',
    'lsq moore --where kind=gpu --solve "1 trillion"',
]


class _Once(argparse.Action):
    """Store a value, and refuse a second, which would silently replace it."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{flag} is given twice. Give it once, and run lsq again for the other")
        setattr(namespace, self.dest, value)


def _level(text: str) -> float:
    try:
        if 0 < float(text) < 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("it must lie between 0 and 1. For 95%, write 0.95")


def _picture(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f'"{text}" must end in .png, .svg or .pdf')
    return Path(text)


def _condition(text: str) -> str:
    if not re.search(r"\S.*[=<>]", text):
        examples = 'Country=India or "Year>=2000"'
        raise argparse.ArgumentTypeError(f'"{text}" must be like COL=VALUE, as in {examples}')
    return text


def _manual(description: str, start: str) -> dict[str, Any]:
    examples = "\n  ".join(["examples:", *(each for each in _EXAMPLES if each.startswith(start))])
    form = argparse.RawDescriptionHelpFormatter
    return {"description": description, "epilog": examples, "formatter_class": form}


def _quoting(argv: list[str], extra: list[str]) -> str:
    """Words that are left over are most often the rest of a name with spaces."""
    start = argv.index(extra[0])
    if extra[0].startswith("-") or argv[start - 1].startswith("-"):
        return ""
    name = " ".join([argv[start - 1], *takewhile(extra.__contains__, argv[start:])])
    return f'. Put anything with spaces in quotation marks, as in "{name}"'


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The arguments, under the names of a Question's fields. Wrong usage exits with status 2."""
    purpose = "Fit a straight line, a trend in time, steady growth or a power law."
    parser = argparse.ArgumentParser("lsq", **_manual(purpose, ""))
    parser.add_argument("--version", action="version", version=f"lsq {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        usage = f"lsq {name}{'' if name == 'moore' else ' FILE'} [options]"
        manual = _manual(f"Find {purpose}.", f"lsq {name}")
        _add_options(commands.add_parser(name, help=purpose, usage=usage, **manual), name)
    argv = sys.argv[1:] if argv is None else list(argv)
    args, extra = parser.parse_known_args(argv)
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}{_quoting(argv, extra)}")
    if args.title is not None and not args.plot:
        parser.error("--title is the title of a chart, so it needs --plot FILE")
    return args


def question_of(args: argparse.Namespace) -> Question:
    """What those arguments ask."""
    names = {field.name for field in fields(Question)}
    given = {k: v for k, v in vars(args).items() if k in names and v is not None}
    given |= {k: tuple(v) for k, v in given.items() if isinstance(v, list)}
    given |= {k: ",".join(given[k]) for k in given.keys() & {"drop", "keep"}}
    if len(given.get("y", ())) == 1:
        (given["y"],) = given["y"]
    return Question(**given)


def _add_options(command: argparse.ArgumentParser, name: str) -> None:
    column: dict[str, Any] = {"metavar": "COL", "action": _Once}
    if name != "moore":
        command.add_argument(
            "file", metavar="FILE", help="text, a workbook or a web page; - for stdin"
        )
    add = command.add_argument_group("columns").add_argument
    add("--x", **column, help='a name, a number from 1, a formula such as "1/T", or row')
    add("--y", metavar="COL", action="append", help="the same; repeat it for several series")
    if name != "moore":
        add("--sigma", **column, help="the error bar of each y, as a standard deviation; or 2%%")
        add("--weights", **column, help="multiply each squared residual by this column")

    add = command.add_argument_group("rows").add_argument
    add("--from", dest="start", metavar="X", help="use only rows from this x on")
    add("--to", dest="stop", metavar="X", help="use only rows up to and including this x")
    meaning = "use only these rows; also !=, <, <=, > and >=, in quotation marks"
    add("--where", metavar="COL=VALUE", type=_condition, action="append", help=meaning)
    add("--drop", metavar="LINES", action="append", help="leave out these lines, as in 6,9-12")
    add("--keep", metavar="LINES", action="append", help="use these lines, whatever they look like")
    add("--by", **column, help="fit each group in this column, and rank them")
    if name != "moore":
        add("--pool", action="store_true", help="fit several series as one")

    add = command.add_argument_group("questions").add_argument
    add("--predict", metavar="X", action="append", help="find y at X")
    add("--solve", metavar="Y", action="append", help='find the x at which y is Y, or "Y +/- BAR"')
    add("--split", metavar="X", action=_Once, help="fit before X and from X on, and compare them")
    if name == "line":
        add("--origin", action="store_true", help="make the line pass through (0, 0)")
    elif name != "power":
        add("--textbook", action="store_true", help="make no allowance for streaks or seasons")
    add("--level", type=_level, default=0.95, help="the level of the intervals (default: 0.95)")

    add = command.add_argument_group("output").add_argument
    add("--working", action="store_true", help="show the sums and formulas, as done by hand")
    add("--json", action="store_true", help="print every number, as JSON")
    add("--plot", metavar="FILE", type=_picture, help="draw the fit as PNG, SVG or PDF")
    add("--title", metavar="TEXT", help="the title of that chart")

    if name != "moore":
        add = command.add_argument_group("if lsq asks").add_argument
        add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
        orders = ["dmy", "mdy", "ymd", "hm", "ms"]
        meaning = "dmy, mdy or ymd for dates; hm or ms for times like 1:30"
        add("--dates", choices=orders, metavar="ORDER", help=meaning)
        add("--sheet", metavar="NAME", help="the sheet of a workbook")
        add("--table", metavar="N", type=int, help="the table of a page, sheet or file, from 1")
        add("--encoding", metavar="NAME", help="the encoding of text, such as cp1251")
