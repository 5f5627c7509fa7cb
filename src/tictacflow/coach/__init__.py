"""The computer as an opponent and as a teacher: the solver where it answers, else the engine."""

from tictacflow.coach.analysis import Analysis
from tictacflow.coach.hints import Hint, hint
from tictacflow.coach.levels import Computer, accepts_draw, choose_for
from tictacflow.coach.opening import swap2_decision
from tictacflow.coach.thinking import analyse, analyse_moves, prepare
