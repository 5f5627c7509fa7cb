"""The computer as an opponent and as a teacher: the solver where it answers, else the engine."""

from tictacflow.computer.analysis import Analysis, analyse, analyse_moves
from tictacflow.computer.hints import Hint, hint
from tictacflow.computer.levels import Computer, accepts_draw, choose_for, prepare
from tictacflow.computer.opening import swap2_decision

__all__ = [
    "Analysis",
    "Computer",
    "Hint",
    "accepts_draw",
    "analyse",
    "analyse_moves",
    "choose_for",
    "hint",
    "prepare",
    "swap2_decision",
]
