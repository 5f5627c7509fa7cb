"""A dialogue line by line, for pipes, scripts, dumb terminals and screen readers."""

import sys
import threading
from collections.abc import Callable

from rich.text import Text

from tictacflow.console import board
from tictacflow.console.output import results
from tictacflow.console.scene import Controls, Line, Part, Scene, line
from tictacflow.console.terminal import LONGEST_LINE, TYPING, Answer, Terminal, tidied
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError


class Plain(Terminal):
    """Prints to standard output, and reads standard input."""

    def __init__(self) -> None:
        self._console = results()
        self.ascii_only = self._console.options.ascii_only

    def say(self, *parts: Part, style: str = "") -> None:
        self._print(_text(line(*parts, style=style)))

    def explain(self, paragraph: str, style: str = "") -> None:
        self._wrap(line(paragraph, style=style))

    def draw(self, scene: Scene) -> None:
        """Print a board alone."""
        for row in board.for_printing(scene, self.ascii_only):
            self._print(_stripped(_text(row)))

    def show(self, scene: Scene) -> None:
        self.say()
        self.draw(scene)
        self.say()
        for note in scene.notes:
            self._wrap(note)

    def ask(
        self, prompt: str | Line, read: Callable[[str], Answer], controls: Controls = TYPING
    ) -> Answer:
        while True:
            self._print(Text(prompt) if isinstance(prompt, str) else _text(prompt), end=" ")
            try:
                return read(self._read_line())
            except TicTacFlowError as error:
                self.complain(str(error))

    def wait_for(self, activity: str, work: Callable[[Stop | None], Answer]) -> Answer:
        return work(None)

    def meanwhile(self, work: Callable[[threading.Event], None]) -> threading.Event:
        stop = threading.Event()
        work(stop)
        return stop

    def _wrap(self, paragraph: Line) -> None:
        for row in _text(paragraph).wrap(self._console, max(self._console.width, 20)):
            self._print(_stripped(row))

    def _print(self, text: Text, end: str = "\n") -> None:
        if self.ascii_only:  # A legacy code page would show a name's isolating marks as "?".
            text = Text().join(text.split("\N{FIRST STRONG ISOLATE}", allow_blank=True))
            text = Text().join(text.split("\N{POP DIRECTIONAL ISOLATE}", allow_blank=True))
        self._console.print(text, end=end, soft_wrap=True)

    def _read_line(self) -> str:
        typed = rest = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        if not typed:
            raise EOFError
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        if not (sys.stdin.isatty() and self._console.is_terminal):
            self.say()  # Nobody's Enter has ended the prompt's line.
        return tidied(typed.removesuffix("\n"))


def _text(spans: Line) -> Text:
    return Text.assemble(*((span.text, span.style) for span in spans))


def _stripped(text: Text) -> Text:
    text.rstrip()
    return text
