"""Picks the positions that make good puzzles, and decides how long the next one should be."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from tictacflow.coach import prepare
from tictacflow.coach.puzzles.candidates import candidates_of_a_game, plays_at_random
from tictacflow.coach.puzzles.puzzle import NoPuzzleError, Puzzle, check_moves
from tictacflow.coach.puzzles.searches import Search, TooHardError, search_for
from tictacflow.coach.tactics import winning_cells
from tictacflow.core import Rules
from tictacflow.solver import TINY
from tictacflow.support.deadline import Deadline, OutOfTimeError, Step, Stop
from tictacflow.support.text import counted

_SOLVED_TO_STEP_UP = (1, 4, 8, 14)  # After so many, puzzles take 2 moves, 3, and so on.
_SECONDS_TO_MAKE = 10
# How many games are searched before a puzzle that is one move shorter will do.
_RANDOM_GAMES_PER_LENGTH, _REAL_GAMES_PER_LENGTH = 40, 2
_MOST_GAMES = 2000
_WORK_PER_TRY = 3_000_000  # About 60 ms. Proofs that need more are for computers, not people.


def make_puzzle(
    rules: Rules,
    moves: int,
    *,
    seed: int | None = None,
    seen: Collection[str] = (),
    seconds: float = _SECONDS_TO_MAKE,
    stop: Stop | None = None,
) -> Puzzle:
    """Return a win that takes exactly `moves` moves, and that only one first move achieves.

    Its key is not among `seen`. A `seed` repeats it.
    """
    check_moves(moves)
    return _find(rules, moves, moves, seed, seen, Deadline.after(seconds, stop))


def next_puzzle(
    rules: Rules,
    solved: int = 0,
    *,
    seed: int | None = None,
    seen: Collection[str] = (),
    stop: Stop | None = None,
) -> Puzzle:
    """Return a puzzle for one who has solved so many, or a shorter one if the game has no such."""
    longest = 1 + sum(solved >= step for step in _SOLVED_TO_STEP_UP)
    return _find(rules, 1, longest, seed, seen, Deadline.after(_SECONDS_TO_MAKE, stop))


def make_puzzles(
    rules: Rules,
    count: int,
    moves: int | None = None,
    *,
    seed: int | None = None,
    stop: Stop | None = None,
) -> Iterator[Puzzle]:
    """Yield puzzles of which no two are mirror images. Without `moves`, they grow longer."""
    dice, seen = random.Random(seed), set[str]()
    for solved in range(count):
        own_seed = dice.getrandbits(64)
        if moves is None:
            puzzle = next_puzzle(rules, solved, seed=own_seed, seen=seen, stop=stop)
        else:
            puzzle = make_puzzle(rules, moves, seed=own_seed, seen=seen, stop=stop)
        seen.add(puzzle.key)
        yield puzzle


def _find(
    rules: Rules,
    shortest: int,
    longest: int,
    seed: int | None,
    seen: Collection[str],
    deadline: Deadline,
) -> Puzzle:
    """Play games until one holds a puzzle. The longer that takes, the shorter a puzzle will do."""
    with deadline.paused():
        prepare(rules, "hard")
    dice = random.Random(seed)
    search_of = cache(lambda moves: search_for(rules, moves, deadline))
    patience = _RANDOM_GAMES_PER_LENGTH if plays_at_random(rules) else _REAL_GAMES_PER_LENGTH
    untried: defaultdict[int, list[Puzzle]] = defaultdict(list)
    with suppress(OutOfTimeError):
        for games in range(_MOST_GAMES):
            deadline.check(Step("Playing a game"))
            for puzzle in candidates_of_a_game(rules, longest, dice):
                untried[puzzle.moves].append(puzzle)
            for moves in range(longest, max(longest - games // patience, shortest) - 1, -1):
                for puzzle in untried.pop(moves, []):
                    if _is_sound(puzzle, search_of(moves)) and puzzle.key not in seen:
                        return puzzle
    wanted = f"win in {counted(longest, 'move')}" if shortest == longest else "win"
    raise NoPuzzleError(
        f"no {'new ' if seen else ''}{wanted} with only one first move was found in {rules.name}"
    )


def _is_sound(puzzle: Puzzle, search: Search) -> bool:
    """Tell whether a puzzle takes exactly its moves, and has just one first move."""
    position, moves, us = puzzle.position, puzzle.moves, puzzle.position.turn
    if moves > 1 and len(position.rules.cells) > TINY and winning_cells(position, us.other):
        return False  # The first move would be a block that anyone sees.
    search.work_left = _WORK_PER_TRY
    try:
        if search.wins(position, us, moves - 1) or not search.wins(position, us, moves):
            return False
        return len(list(islice(search.winning_moves(position, moves), 2))) == 1
    except TooHardError:
        return False
