"""The best move, and why, in plain words."""

from dataclasses import dataclass

from tictacflow._grid import Cell
from tictacflow._text import counted
from tictacflow.computer.analysis import Analysis, analyse
from tictacflow.computer.tactics import winning_cells
from tictacflow.position import Position

_OUTLOOKS = (
    (0.6, "you look well ahead"),
    (0.2, "you look a little ahead"),
    (-0.2, "the game looks even"),
    (-0.6, "you look a little behind"),
    (-1.0, "you look well behind"),
)


@dataclass(frozen=True, slots=True)
class Hint:
    """`reason` follows the move's name, as in "b2 wins now". It names no cell itself."""

    analysis: Analysis
    reason: str


def hint(position: Position, seconds: float = 1) -> Hint:
    """Find the best move, and say what it does and where it leads."""
    analysis = analyse(position, seconds)
    if analysis.value == "win" and analysis.plies == 1:
        return Hint(analysis, "wins now")
    return Hint(analysis, _reason(analysis, _deeds(position, analysis.move)))


def _deeds(position: Position, move: Cell) -> list[str]:
    us = position.turn
    deeds = ["blocks a line"] if move in winning_cells(position, us.other) else []
    threats = len(winning_cells(position.play(move), us))
    if threats:
        deeds.append("makes two threats" if threats > 1 else "makes a threat")
    return deeds


def _reason(analysis: Analysis, deeds: list[str]) -> str:
    moves = counted((analysis.plies + 1) // 2, "move") if analysis.plies else ""
    if analysis.value == "win":
        return _listed([*deeds, f"wins in {moves}" if moves else "wins by force"])
    if analysis.value == "draw":
        return _listed([*deeds, "keeps the draw"])
    if analysis.value == "loss":
        when = f" in {moves}" if moves else ""
        return f"{_listed(deeds or ['holds out longest'])}, but best play beats you{when}"
    outlook = next(words for floor, words in _OUTLOOKS if analysis.score >= floor)
    return f"{_listed(deeds or ['seems best'])}; {outlook}, but that is only an estimate"


def _listed(phrases: list[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last
