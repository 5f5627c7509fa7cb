"""What was wrong with a move, as something that can be pointed at on the board.

Each reason is checked against the position. Where none holds, the reason says only what changed.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from tictacflow.coach.tactics import DoubleThreat, double_threat, open_threes, winning_rows
from tictacflow.coach.verdict import Verdict
from tictacflow.core import PASS, Cell, Position
from tictacflow.core.game import after_move
from tictacflow.core.geometry import lines

Kind = Literal[
    "foul",
    "left a win",
    "vanished too soon",  # The move filled a row, but its oldest mark went first.
    "left a row",
    "left a three",
    "allowed a threat",
    "lost a block",  # The opponent wins on a cell that a vanishing mark gives up.
    "allowed an attack",  # The double threat comes after some forcing moves.
    "allowed a three",
    "missed a threat",
    "changed the result",
]


@dataclass(frozen=True, slots=True)
class Reason:
    """`cells` are the rows to point at. `fading` is the mover's mark whose vanishing matters."""

    kind: Kind
    cells: tuple[Cell, ...] = ()
    threat: DoubleThreat | None = None
    fading: Cell | None = None

    @property
    def is_oversight(self) -> bool:
        """Whether the threat stood on the board for anyone to see."""
        return self.kind in ("left a row", "left a three")

    @property
    def is_missed_chance(self) -> bool:
        """Whether it is seen on the board before the move, and not after it."""
        return self.kind in ("left a win", "missed a threat")


def reason_for(position: Position, verdict: Verdict) -> Reason:
    """Return the plainest thing that is wrong with a move."""
    us, move = position.turn, verdict.move
    after = after_move(position, move)
    if after.outcome and after.outcome.reason == "foul":
        return Reason("foul", (move,))
    if rows := winning_rows(position, us):
        return Reason("left a win", rows[0])
    if (fading := position.vanishing(us)) and (row := _row_made(position, move)):
        return Reason("vanished too soon", row, fading=fading)
    if verdict.kind != "missed win" and (reason := _punishment(position, after, verdict)):
        return reason
    best = verdict.before
    if best.value == "win" and (threat := double_threat(position, best.move)):
        return Reason("missed a threat", threat.cells, threat)
    return Reason("changed the result", (move,) if move != PASS else ())


def _punishment(before: Position, after: Position, verdict: Verdict) -> Reason | None:
    """Find what the opponent does about it. Past their first move, only a proven line counts."""
    us, line = before.turn, verdict.after.variation[1:]
    standing = winning_rows(before, us.other)
    if rows := [row for row in winning_rows(after, us.other) if row in standing]:
        return Reason("left a row", rows[0])
    line = line if verdict.after.value == "loss" else line[:1]
    *positions, end = accumulate(line, after_move, initial=after)
    threats = (
        (ply, double_threat(position, move))
        for ply, (position, move) in enumerate(zip(positions, line, strict=True))
        if position.turn is not us and move != PASS
    )
    ply, threat = next(((ply, it) for ply, it in threats if it), (None, None))
    if threat and ply == 0:
        if threat.name == "open four":
            return Reason("left a three", tuple(it for it in threat.cells if after[it]))
        return Reason("allowed a threat", threat.cells, threat)
    if end.outcome and end.outcome.line and before[line[-1]] is us:
        return Reason("lost a block", end.outcome.line, fading=line[-1])
    if threat:
        return Reason("allowed an attack", threat.cells, threat)
    threes = open_threes(after.play(line[0]), line[0]) if line and line[0] != PASS else []
    return Reason("allowed a three", threes[0]) if threes else None


def _row_made(position: Position, move: Cell) -> tuple[Cell, ...]:
    """Return the row that a move would complete if no mark vanished."""
    ours, cells = {*position.marks(position.turn), move}, position.rules.cells
    rows = (tuple(cells[number] for number in line) for line in lines(position.rules))
    return next((row for row in rows if ours.issuperset(row)), ())
