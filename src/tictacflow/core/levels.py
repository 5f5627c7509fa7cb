"""What the computer's levels are called, and how `auto` moves among them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted

LEVELS = ("easy", "medium", "hard", "best")
# Levels 1 to 10. Four of them go by their names.
LADDER = ("1", "easy", "3", "4", "medium", "6", "hard", "8", "9", "best")
AUTO = "auto"

_AUTO_STATE = re.compile(r"auto-([1-9]|10)(\+?)")


@dataclass(frozen=True, slots=True)
class Auto:
    """Where `auto` stands. As a level it is written `auto-5`, or `auto-5+` while it is climbing.

    It goes up after a person's win and down after anything else, so they win about half. It starts
    gently, and until they first fail to win it takes two steps at a time.
    """

    number: int = 3
    is_climbing: bool = True

    @classmethod
    def parse(cls, level: str | None) -> Auto | None:
        """Return what a level says of `auto`, or None if it is a fixed one."""
        if state := _AUTO_STATE.fullmatch(level or ""):
            return cls(int(state[1]), bool(state[2]))
        return cls() if level == AUTO else None

    def after(self, person_won: bool) -> Auto:
        """Return where it stands after one more game."""
        step = (2 if self.is_climbing else 1) if person_won else -1
        return Auto(min(max(self.number + step, 1), len(LADDER)), self.is_climbing and person_won)

    @property
    def level(self) -> str:
        """The level at which it plays."""
        return LADDER[self.number - 1]

    def __str__(self) -> str:
        return f"{AUTO}-{self.number}{'+' * self.is_climbing}"


def parse_level(text: str | int) -> str:
    """Return the level that a number or a name stands for."""
    level = str(text).strip().lower()
    numbered = {str(number): each for number, each in enumerate(LADDER, start=1)}
    if level not in (*numbered, *LEVELS) and not Auto.parse(level):
        raise TicTacFlowError(
            f"{quoted(text)} is not a level: choose {', '.join(LEVELS)}, 1 to 10, or {AUTO}"
        )
    return numbered.get(level, level)


def number_of(level: str) -> int:
    """Return a fixed level's place on the ladder, from 1."""
    return LADDER.index(level) + 1
