"""Cuts a proof into its steps, and reads their cases."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tictacflow.core import Mark
from tictacflow.support.errors import TicTacFlowError

FORMAT = 2  # Each format allows all that the one before it did.

_CELL = "[a-z][0-9]{1,2}"
_HEADING = re.compile(r"([xo]) (wins|draws|blocks|forces):")
_STEP = re.compile(r"([1-9][0-9]{0,8})\. (.+)")
_CASE = re.compile(
    rf"(?P<moves>start|others|{_CELL}(?: {_CELL})*):(?: (?P<reply>{_CELL}),?)?"
    rf"(?: then (?P<step>[0-9]{{1,9}})| (?P<holds>weights|pairs(?: {_CELL}-{_CELL})+))?"
)


class ProofError(Exception):
    """A proof doesn't hold. The message says where and why."""


class Strategy(NamedTuple):
    """A claim that a player "wins" or "forces" a win, at least "draws", or "blocks" every line."""

    line_number: int
    player: Mark
    aim: str

    def is_met_by(self, winner: Mark | None) -> bool:
        """Tell whether the end of a game is good enough."""
        return winner is self.player or (winner is None and self.aim != "wins")


class Step(NamedTuple):
    """A position with the opponent to move, and the lines under it. Step 0 is the start."""

    strategy: Strategy
    line_number: int
    number: int
    position: str
    lines: list[tuple[int, str]]


class Case(NamedTuple):
    """The player's reply to some moves, and why that is enough."""

    line_number: int
    moves: list[str]
    reply: str | None
    step: int | None
    paired: list[str] | None  # The cells of the pairs, two by two.


def steps_in(lines: Iterable[tuple[int, str]], most_cases: int) -> Iterator[Step]:
    """Yield each step as soon as it is whole, so that a proof need not fit in memory."""
    step = None
    for line_number, line in lines:
        text = " ".join(line.lower().split())
        numbered, heading = _STEP.fullmatch(text), _HEADING.fullmatch(text)
        if step and (numbered or heading or text == "end" or len(step.lines) > most_cases):
            yield step
        if heading:
            strategy = Strategy(line_number, Mark(heading[1]), heading[2])
            step = Step(strategy, line_number, 0, "", [])
        elif step and numbered:
            step = Step(step.strategy, line_number, int(numbered[1]), numbered[2], [])
        elif text == "end":
            return
        elif step and text:
            step.lines.append((line_number, text))
        elif text.startswith("format:"):
            if text not in [f"format: {number}" for number in range(1, FORMAT + 1)]:
                raise TicTacFlowError(f"this version checks only proofs up to format {FORMAT}")
        else:
            require(not text, line_number, "this is no heading")
    raise ProofError('it stops before the line "End", so it has been cut short')


def case_of(line_number: int, text: str) -> Case:
    """Read a line that stands under a step."""
    if not (found := _CASE.fullmatch(text)):
        raise ProofError(f"line {line_number}: this is no heading, step or case")
    moves, reply, step, holds = found.groups()
    paired = holds.replace("-", " ").split()[1:] if holds else None
    return Case(line_number, moves.split(), reply, int(step) if step else None, paired)


def require(holds: object, line_number: int, otherwise: str) -> None:
    """Refuse the proof unless something holds."""
    if not holds:
        raise ProofError(f"line {line_number}: {otherwise}")
