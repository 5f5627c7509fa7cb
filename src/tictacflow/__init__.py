"""Noughts and crosses, Tic-Tac-Flow and gomoku: rules, matches, a solver and an opponent.

The names in `__all__`, and `tictacflow.env.env`, are the library. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tictacflow._errors import IllegalMoveError, RulesError, TicTacFlowError, UnreadableMoveError
from tictacflow._grid import Cell
from tictacflow.game import Game
from tictacflow.match import Match, Player
from tictacflow.position import Outcome, Position
from tictacflow.rules import Mark, Rules

if TYPE_CHECKING:
    from tictacflow.computer import Computer, analyse
    from tictacflow.solver import solve, solve_moves

__version__ = "1.0.0"

__all__ = [
    "Cell",
    "Computer",
    "Game",
    "IllegalMoveError",
    "Mark",
    "Match",
    "Outcome",
    "Player",
    "Position",
    "Rules",
    "RulesError",
    "TicTacFlowError",
    "UnreadableMoveError",
    "analyse",
    "solve",
    "solve_moves",
]

# These need Numba, which is slow to import, so they load on first use.
_LAZY = {"Computer": "computer", "analyse": "computer", "solve": "solver", "solve_moves": "solver"}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
