"""The lsq command: from its arguments to its output and its exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lsq._support.inputs import DataError
from lsq.app.answer.answer import Answer, Comparison
from lsq.app.answer.equations import working
from lsq.app.answer.fitting import ask
from lsq.app.answer.json_output import as_json
from lsq.app.answer.words.ranking import Ranking
from lsq.app.answer.words.whole import sentences
from lsq.app.command import terminal
from lsq.app.command.arguments import parse, question_of


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status. Wrong usage exits at once with status 2."""
    args = parse(argv)
    try:
        if sys.stdout is None:
            raise DataError("standard output is closed, so there is nowhere to write the answer.")
        terminal.write(sys.stdout, _run(args))
    except DataError as error:
        terminal.write(sys.stderr, [f"lsq: {error}"])
        return 1
    except BrokenPipeError:  # the reader has had enough; Python must not flush to it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, MemoryError) as error:
        terminal.write(sys.stderr, [f"lsq: {str(error) or 'out of memory'}"])
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(args: argparse.Namespace) -> list[str]:
    file = getattr(args, "file", None)
    if file == "-" and sys.stdin is None:
        raise DataError("standard input is closed. Give the name of a file.")
    with terminal.progress(file != "-" or not sys.stdin.isatty()):  # not while someone is typing
        answer = ask(question_of(args), sys.stdin.buffer if file == "-" else file)
    if answer.points.scale_doubt and (args.plot or args.working):
        raise answer.points.scale_doubt
    if args.plot:
        _draw(answer, args.plot, args.title, file)
    if args.json:
        return [as_json(answer)]
    lines = []
    for part in sentences(answer):
        lines += part.lines() if isinstance(part, Ranking) else [str(part)]
    if args.plot:
        lines.append(f"Wrote {args.plot}.")
    if args.working:
        for label, each in answer.answers.items():
            lines += ["", f"Working for {label}:" if label else "Working:"]
            lines += str(working(each)).split("\n")
    return lines


def _draw(answer: Answer | Comparison, path: Path, title: str | None, file: str | None) -> None:
    from lsq.app.command.picture import draw  # Matplotlib takes longer to load than all the rest

    try:
        with suppress(FileNotFoundError):
            if file and path.samefile("/dev/stdin" if file == "-" else file):
                raise DataError(f"{path} is the input file. Give the plot another name.")
        draw(answer, path, title)
    except OSError as error:
        raise DataError(f"{path} cannot be written: {error.strerror or error}.") from None
