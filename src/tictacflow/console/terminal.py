"""Saying and asking. Each dialogue is written once, for the screen and for plain lines alike."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from tictacflow.console.scene import WARNING, Controls, Key, Line, Part, Scene
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import sentence

Answer = TypeVar("Answer")

LONGEST_LINE = 1000
TYPING = Controls()
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
_YES_OR_NO_KEYS = Controls(
    [Key("y", "yes", "Yes"), Key("n", "no", "No"), Key("escape", "no")], takes_text=False
)
_PAUSE_KEYS = Controls([Key("enter", "go", "Go on"), Key("escape", "go")], takes_text=False)


class Quit(Exception):  # noqa: N818 (it is no error)
    """The player has typed `quit`."""


class Terminal(ABC):
    """Where a dialogue takes place. A question raises EOFError if nobody is left to answer."""

    is_screen = False
    ascii_only = False

    def run(self, dialogue: Callable[[], None]) -> None:
        """Hold a dialogue, and leave the terminal as it was."""
        dialogue()

    @abstractmethod
    def say(self, *parts: Part, style: str = "") -> None:
        """Say a line from its parts, each of which may come with a style."""

    def explain(self, paragraph: str, style: str = "") -> None:
        """Say text that is wrapped to the window."""
        self.say(paragraph, style=style)

    def complain(self, message: str) -> None:
        """Explain what was wrong with an answer."""
        self.explain(sentence(message), WARNING)

    @abstractmethod
    def show(self, scene: Scene) -> None:
        """Show a board, and what is to be said about it."""

    @abstractmethod
    def ask(
        self, prompt: str | Line, read: Callable[[str], Answer], controls: Controls = TYPING
    ) -> Answer:
        """Ask until `read` accepts the answer."""

    def confirm(self, question: str) -> bool:
        """Ask for a yes or a no."""
        return self.ask(
            f"{question} (y/n)", lambda typed: choose(typed, YES_OR_NO, "y or n"), _YES_OR_NO_KEYS
        )

    @abstractmethod
    def wait_for(self, activity: str, work: Callable[[Stop | None], Answer]) -> Answer:
        """Return the result of slow work. The screen says what goes on, and still takes keys."""

    @abstractmethod
    def meanwhile(self, work: Callable[[threading.Event], None]) -> threading.Event:
        """Do work behind the next questions, or in plain lines before them. Return its stop."""

    def soon(self, change: Callable[[], None], stop: threading.Event) -> None:
        """From such work, have the dialogue make a change, unless `stop` is set by then."""
        change()

    def pause(self) -> None:
        """On the screen, wait for Enter, as what comes next would hide what is on show."""
        if self.is_screen:
            self.ask("Press Enter to go on.", lambda typed: None, _PAUSE_KEYS)


def tidied(typed: str) -> str:
    """Return an answer without stray spaces, unless it is too long to be one."""
    if len(typed) >= LONGEST_LINE:
        raise TicTacFlowError(f"that is too long: the limit is {LONGEST_LINE} characters")
    return " ".join(typed.replace("\ufeff", "").split())


def choose(typed: str, answers: dict[str, Answer], expected: str) -> Answer:
    """Return the answer that was typed, in any letter case."""
    if typed.lower() == "quit":
        raise Quit
    if typed.lower() not in answers:
        raise TicTacFlowError(f"please type {expected}")
    return answers[typed.lower()]
