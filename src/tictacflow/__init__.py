"""Noughts and crosses, Tic-Tac-Flow and gomoku: rules, matches, a solver and an opponent.

The names in `__all__`, and `tictacflow.env.env`, are the library. All else may change.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from tictacflow.core import Cell, Game, Mark, Match, Outcome, Player, Position, Rules
from tictacflow.support.errors import (
    IllegalMoveError,
    RulesError,
    TicTacFlowError,
    UnreadableMoveError,
)
from tictacflow.support.moved import MovedModules

if TYPE_CHECKING:
    from tictacflow.coach import Analysis, Computer, analyse
    from tictacflow.coach.review import review_game
    from tictacflow.coach.solving import solve
    from tictacflow.records import format_games, parse_games, read_games, write_games
    from tictacflow.solver import Solution, solve_moves

__version__ = "1.0.0"

__all__ = [
    "Analysis",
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
    "Solution",
    "TicTacFlowError",
    "UnreadableMoveError",
    "analyse",
    "format_games",
    "parse_games",
    "read_games",
    "review_game",
    "solve",
    "solve_moves",
    "write_games",
]

sys.meta_path.insert(0, MovedModules())

# These load on first use, so that importing the rules stays quick.
_LAZY = {
    **dict.fromkeys(["Analysis", "Computer", "analyse"], "coach"),
    **dict.fromkeys(["format_games", "parse_games", "read_games", "write_games"], "records"),
    **dict.fromkeys(["Solution", "solve_moves"], "solver"),
    "solve": "coach.solving",
    "review_game": "coach.review",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
