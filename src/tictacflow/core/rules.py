"""What a game is: the size of its board, which lines win, and how marks vanish."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Self, cast, get_args

from tictacflow.core.cells import MAX_SIDE, Cell, grid_of
from tictacflow.support.errors import RulesError, TicTacFlowError
from tictacflow.support.text import counted, quoted

Style = Literal["flow", "vanish", "reuse"]
Variant = Literal["exact", "renju"]

PRESETS = {
    "classic": "3x3k3",
    "flow": "3x3k3-flow3",
    "vanish": "3x3k3-vanish3",
    "gomoku": "15x15k5",
    "standard": "15x15k5-exact",
    "renju": "15x15k5-renju",
}

_MAX_MARKS = MAX_SIDE * MAX_SIDE
_GAME_NAME = re.compile(
    r"([0-9]{1,6})x([0-9]{1,6})k([0-9]{1,6})(?:-([a-z]+)([0-9]{1,6}))?(?:-(exact|renju))?"
)
_WHAT_HAPPENS = {
    "flow": "your oldest vanishes, unless the new one makes a line (the oldest still counts)",
    "vanish": "your oldest vanishes, and only then do lines count",
    "reuse": "your oldest is lifted first, and you may play its cell again",
}


class Mark(StrEnum):
    """A cross or a nought."""

    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> Mark:
        """The opponent's mark."""
        return Mark.O if self is Mark.X else Mark.X

    @classmethod
    def _missing_(cls, value: object) -> Mark:
        if value in ("x", "o"):
            return cls(str(value).upper())
        raise TicTacFlowError(f"{quoted(value)} is not a mark: the marks are X and O")


@dataclass(frozen=True, slots=True)
class RuleSet:
    """`k` or more in a row wins. With a `style`, each player keeps at most `marks` marks.

    The `variant` "exact" lets only a line of exactly `k` win. "renju" holds X alone to that, and
    makes X lose by a foul. These are the facts alone: `Rules` adds the making of positions.
    """

    width: int
    height: int
    k: int
    style: Style | None = None
    marks: int | None = None
    variant: Variant | None = None

    def __post_init__(self) -> None:
        if any(
            type(size) is not int for size in (self.width, self.height, self.k, self.marks or 0)
        ):
            raise RulesError("sizes and counts must be whole numbers")
        self._check_board()
        self._check_variant()
        self._check_vanishing()

    @classmethod
    def parse(cls, name: str) -> Self:
        """Read a preset such as `flow`, or a name such as `4x4k3` or `5x4k4-vanish4`."""
        plain = str(name).strip().lower().replace("\N{MULTIPLICATION SIGN}", "x")
        parts = _GAME_NAME.fullmatch(PRESETS.get(plain, plain))
        if parts is None:
            raise RulesError(
                f"{quoted(name)} is not a game: choose {', '.join(PRESETS)}, "
                "or a name such as 5x5k4, 4x4k3-flow3 or 9x9k5-exact"
            )
        width, height, k, style, marks, variant = parts.groups()
        sizes = int(width), int(height), int(k)
        kept = int(marks) if marks else None
        return cls(*sizes, cast("Style | None", style), kept, cast("Variant | None", variant))

    def __str__(self) -> str:
        ending = f"{self.style}{self.marks}" if self.style else self.variant
        return f"{self.width}x{self.height}k{self.k}{f'-{ending}' if ending else ''}"

    @property
    def name(self) -> str:
        """The preset with these rules, or else their full name."""
        full = str(self)
        return next((preset for preset, meaning in PRESETS.items() if meaning == full), full)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the board, row by row."""
        return grid_of(self.width, self.height).cells

    def _check_board(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise RulesError(
                f"sides run from 1 to {MAX_SIDE}, so {self.width}x{self.height} is out"
            )
        if self.k < 2:
            raise RulesError(f"a line needs at least 2 marks, not {self.k}")
        if self.k > max(self.width, self.height):
            raise RulesError(f"a line of {self.k} doesn't fit on {board_of(self)}")

    def _check_variant(self) -> None:
        if self.variant is None:
            return
        if self.variant not in get_args(Variant):
            raise RulesError(f"{quoted(self.variant)} is not a variant: choose exact or renju")
        if self.style:
            raise RulesError(f"{self.variant} doesn't combine with vanishing marks")
        if self.variant == "renju" and self.k != 5:
            raise RulesError(f"renju is played to a line of 5, not {self.k}")

    def _check_vanishing(self) -> None:
        if self.style is None and self.marks is None:
            return
        if self.style is None or self.marks is None:
            raise RulesError("a style and a number of marks go together")
        if self.style not in get_args(Style):
            raise RulesError(f"{quoted(self.style)} is not a style: choose flow, vanish or reuse")
        # In flow the new mark counts beside the oldest, so one fewer is enough.
        fewest = self.k - 1 if self.style == "flow" else self.k
        if self.marks < fewest:
            raise RulesError(
                f"too few marks: with {self.marks} each, nobody can make a line of {self.k} "
                f"({self.style} needs at least {fewest})"
            )
        if self.marks > _MAX_MARKS:
            raise RulesError(f"too many marks: no board has room for more than {_MAX_MARKS}")


def board_of(rules: RuleSet) -> str:
    """Return "a 3x3 board" or "an 8x8 board"."""
    return f"{'an' if rules.width in (8, 11, 18) else 'a'} {rules.width}x{rules.height} board"


def describe(rules: RuleSet) -> list[str]:
    """Return the rules in words, a sentence each."""
    if rules.variant == "exact":
        length = f"exactly {rules.k}"
    elif rules.variant or rules.k == max(rules.width, rules.height):
        length = str(rules.k)
    else:
        length = f"{rules.k} or more"
    sentences = [f"Get {length} in a row on {board_of(rules)}: across, down or diagonally."]
    if rules.variant == "exact":
        sentences.append("A longer line is allowed, but counts for nothing.")
    if rules.variant == "renju":
        sentences += [
            "O (White) wins with 5 or more, but X (Black) needs exactly 5.",
            "X loses by a foul: a move that makes 6 or more, two fours, or two open threes.",
        ]
    if rules.style and rules.marks:
        sentences.append(
            f"You keep {counted(rules.marks, 'mark')}. "
            f"When you play another, {_WHAT_HAPPENS[rules.style]}."
        )
    return sentences
