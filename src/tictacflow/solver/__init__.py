"""Exact values: backward induction where marks vanish, and a search for a proof where not.

The rest of the package uses only the names here. `methods.py` decides how a position is solved.
"""

from tictacflow.solver.blocking.defence import Defence
from tictacflow.solver.book import Book, Page, Place, place_of, read_book_with, solution_by_book
from tictacflow.solver.export import COLUMNS, require_exportable, rows_from
from tictacflow.solver.history import NO_HISTORY, History
from tictacflow.solver.methods import TINY, Solver, reach, solve_moves
from tictacflow.solver.quick import prepare, solve_moves_quickly
from tictacflow.solver.short_wins import ShortWins
from tictacflow.solver.solution import FOR_OPPONENT, Pairs, Solution, TooBigError, Value
from tictacflow.solver.strategy import Player, blocking_defence, player_for
