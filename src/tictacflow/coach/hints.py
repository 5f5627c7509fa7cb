"""The best move, and why, in plain words."""

from dataclasses import dataclass

from tictacflow.coach.analysis import Analysis, moves_to_end
from tictacflow.coach.tactics import winning_cells
from tictacflow.coach.thinking import analyse
from tictacflow.core import Cell, Game, Position
from tictacflow.core.position import foul_name
from tictacflow.support.deadline import Stop
from tictacflow.support.text import counted, listed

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


def hint(
    position: Position | Game,
    seconds: float = 1,
    stop: Stop | None = None,
    lines: int = 1,
    threads: int = 1,
) -> Hint:
    """Find the best move, and say what it does and where it leads."""
    analysis = analyse(position, seconds, lines=lines, threads=threads, stop=stop)
    if analysis.value != analysis.lines[0].value:
        holds = "holds" if analysis.score == 0 else "may hold"
        return Hint(analysis, f"loses, as does every other move, but passing {holds}")
    if analysis.plies == 1:
        is_win = analysis.value == "win"
        return Hint(analysis, "wins now" if is_win else "is a foul, as is every other move")
    board = position.position if isinstance(position, Game) else position
    return Hint(analysis, _reason(analysis, _effects(board, analysis.move)))


def _effects(position: Position, move: Cell) -> list[str]:
    us = position.turn
    effects = ["blocks a line"] if move in winning_cells(position, us.other) else []
    after = position.play(move)
    threats = winning_cells(after, us)
    if len(threats) > 1:
        effects.append("makes two threats")
    elif threats:
        only_a_foul_blocks = foul_name(after, threats[0])
        effects.append("makes a threat" + " that only a foul can block" * bool(only_a_foul_blocks))
    return effects


def _reason(analysis: Analysis, effects: list[str]) -> str:
    length = moves_to_end(analysis)
    moves = counted(length, "move") if length else ""
    if analysis.value == "win":
        return listed([*effects, f"wins in {moves}" if moves else "wins by force"])
    if analysis.value == "draw":
        return listed([*effects, "keeps the draw"])
    if analysis.value == "loss":
        when = f" in {moves}" if moves else ""
        return f"{listed(effects or ['holds out longest'])}, but best play beats you{when}"
    outlook = next(words for floor, words in _OUTLOOKS if analysis.score >= floor)
    return f"{listed(effects or ['seems best'])}; {outlook}, but that is only an estimate"
