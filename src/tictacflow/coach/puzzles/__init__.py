"""Puzzles of the kind "win in N moves", made for any rules, and proven."""

from tictacflow.coach.puzzles.making import make_puzzle, make_puzzles, next_puzzle
from tictacflow.coach.puzzles.puzzle import MAX_MOVES, Answer, NoPuzzleError, Puzzle
