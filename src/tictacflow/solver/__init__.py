"""Exact values: backward induction where marks vanish, and a search for a proof where not."""

from tictacflow.solver.methods import solve, solve_moves
from tictacflow.solver.quick import prepare, solve_moves_quickly
from tictacflow.solver.solution import Solution, TooBigError

__all__ = ["Solution", "TooBigError", "prepare", "solve", "solve_moves", "solve_moves_quickly"]
