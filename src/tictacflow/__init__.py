"""Noughts and crosses, Tic-Tac-Flow and gomoku: rules, matches, a solver and an opponent.

The names in `__all__`, and `tictacflow.env.env`, are the library. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tictacflow._errors import IllegalMoveError, RulesError, TicTacFlowError, UnreadableMoveError
from tictacflow._grid import Cell
from tictacflow.game import Game
from tictacflow.match import Match, Player
from tictacflow.outcome import Outcome
from tictacflow.position import Position
from tictacflow.rules import Mark, Rules

if TYPE_CHECKING:
    from tictacflow.computer import Analysis, Computer, analyse
    from tictacflow.records import format_games, parse_games, read_games, write_games
    from tictacflow.review import review_game
    from tictacflow.solver import Solution, solve, solve_moves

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

# These load on first use, so that importing the rules stays quick.
_LAZY = {
    **dict.fromkeys(["Analysis", "Computer", "analyse"], "computer"),
    **dict.fromkeys(["format_games", "parse_games", "read_games", "write_games"], "records"),
    **dict.fromkeys(["Solution", "solve", "solve_moves"], "solver"),
    "review_game": "review",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
