"""Saying and asking, the same at a keyboard and through a pipe."""

import sys
from collections.abc import Callable
from typing import TypeVar

from rich.text import Text

from tictacflow.console.output import results
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import sentence

Answer = TypeVar("Answer")

_LONGEST_LINE = 1000
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Quit(Exception):  # noqa: N818 (it is no error)
    """The player has typed `quit`."""


class Terminal:
    """A dialogue on standard input and output."""

    def __init__(self) -> None:
        self._console = results()
        self.ascii_only = self._console.options.ascii_only

    def say(self, *parts: str | Text | tuple[str, str], style: str = "") -> None:
        """Print a line from its parts, each of which may come with a style."""
        self._print(Text.assemble(*parts, style=style))

    def explain(self, paragraph: str, style: str = "") -> None:
        """Print text, wrapped to the window."""
        for line in Text(paragraph, style).wrap(self._console, max(self._console.width, 20)):
            line.rstrip()
            self.say(line)

    def ask(self, prompt: str | Text, read: Callable[[str], Answer]) -> Answer:
        """Ask until `read` accepts the answer. Raise EOFError at the end of input."""
        while True:
            self._print(Text.assemble(prompt), end=" ")
            try:
                return read(self._read_line())
            except TicTacFlowError as error:
                self.complain(str(error))

    def confirm(self, question: str) -> bool:
        """Ask for a yes or a no."""
        return self.ask(f"{question} (y/n)", lambda typed: choose(typed, YES_OR_NO, "y or n"))

    def complain(self, message: str) -> None:
        """Explain what was wrong with an answer."""
        self.explain(sentence(message), "yellow")

    def _print(self, text: Text, end: str = "\n") -> None:
        if self.ascii_only:  # A legacy code page would show a name's isolating marks as "?".
            text = Text().join(text.split("\N{FIRST STRONG ISOLATE}", allow_blank=True))
            text = Text().join(text.split("\N{POP DIRECTIONAL ISOLATE}", allow_blank=True))
        self._console.print(text, end=end, soft_wrap=True)

    def _read_line(self) -> str:
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        if not (sys.stdin.isatty() and self._console.is_terminal):
            self.say()  # Nobody's Enter has ended the prompt's line.
        if rest is not line:
            raise TicTacFlowError(f"that is too long: the limit is {_LONGEST_LINE} characters")
        return " ".join(line.replace("\ufeff", "").split())


def choose(typed: str, answers: dict[str, Answer], expected: str) -> Answer:
    """Return the answer that was typed, in any letter case."""
    if typed.lower() == "quit":
        raise Quit
    if typed.lower() not in answers:
        raise TicTacFlowError(f"please type {expected}")
    return answers[typed.lower()]
