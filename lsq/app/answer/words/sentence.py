"""One line of an answer, with what it is about and what could be done about it."""

from typing import Literal, NamedTuple, TypeAlias

from lsq.app.asking import Choice

Tag: TypeAlias = Literal["answer", "predict", "solve", "split", "warning", "basis", "left out"]


class Sentence(NamedTuple):
    """A line of the answer. Only `advice` names a flag: a page offers the `choices` instead."""

    text: str
    tag: Tag = "answer"
    advice: str = ""
    choices: tuple[Choice, ...] = ()

    def __str__(self) -> str:
        return f"{self.text} {self.advice}".rstrip()
