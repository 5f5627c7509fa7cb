"""Picks the positions that make good puzzles, and decides how long the next one should be."""

import random
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from tictacflow._deadline import Deadline, OutOfTimeError, Stop
from tictacflow._text import counted
from tictacflow.computer import prepare
from tictacflow.computer.tactics import winning_cells
from tictacflow.position import Position
from tictacflow.puzzles.candidates import candidates
from tictacflow.puzzles.puzzle import NoPuzzleError, Puzzle, check_moves
from tictacflow.puzzles.searches import Search, TooHardError, search_for
from tictacflow.rules import Rules

_SOLVED_TO_STEP_UP = (1, 4, 8, 14)  # After so many, puzzles take 2 moves, 3, and so on.
_SECONDS_TO_MAKE = 10
_SECONDS_BEFORE_SETTLING = 2
_MOST_TRIES = 2000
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
    prepare(rules, "hard")
    search = search_for(rules, moves, Deadline.after(seconds, stop))
    positions = candidates(rules, moves, random.Random(seed), search.deadline)
    with suppress(OutOfTimeError):
        for position in islice(positions, _MOST_TRIES):
            if _is_puzzle(search, position, moves) and Puzzle(position, moves).key not in seen:
                return Puzzle(position, moves)
    raise NoPuzzleError(
        f"no {'new ' if seen else ''}win in {counted(moves, 'move')} with only one first move "
        f"was found in {rules.name}"
    )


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
    for moves in range(min(longest, _longest_win(rules)), 1, -1):
        with suppress(NoPuzzleError):
            seconds = _SECONDS_BEFORE_SETTLING
            return make_puzzle(rules, moves, seed=seed, seen=seen, seconds=seconds, stop=stop)
    return make_puzzle(rules, 1, seed=seed, seen=seen, stop=stop)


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


def _longest_win(rules: Rules) -> float:
    """Return a length that puzzles hardly pass, since a board that fills has no room for more."""
    return len(rules.cells) // 3 if rules.style is None else len(rules.cells)


def _is_puzzle(search: Search, position: Position, moves: int) -> bool:
    us = position.turn
    if moves > 1 and len(position.legal_moves) > 9 and winning_cells(position, us.other):
        return False  # The first move would be a block that anyone sees.
    search.work_left = _WORK_PER_TRY
    try:
        if search.wins(position, us, moves - 1) or not search.wins(position, us, moves):
            return False
        return len(list(islice(search.winning_moves(position, moves), 2))) == 1
    except TooHardError:
        return False
