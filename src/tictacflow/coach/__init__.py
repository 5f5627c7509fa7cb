"""The computer as an opponent and as a teacher: the solver where it answers, else the engine."""

from tictacflow.coach.analysis import Analysis, analyse, analyse_moves
from tictacflow.coach.hints import Hint, hint
from tictacflow.coach.levels import Computer, accepts_draw, choose_for, prepare
from tictacflow.coach.opening import swap2_decision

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
