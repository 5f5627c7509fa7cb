"""Lists the solver's score for every position of a game, and has the checker go through them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import perm

from solved_games.score_checker import (
    NO_FAULT,
    Game,
    Scores,
    describe,
    first_fault,
    is_finished,
    spell_out,
)

from tictacflow import Rules
from tictacflow.kernels import allocate, allocate_array, entry
from tictacflow.solver.retrograde import store
from tictacflow.solver.retrograde.induction import Entries, Scratch, score_of_row
from tictacflow.solver.retrograde.layout import Layout
from tictacflow.solver.score import WIN
from tictacflow.support.cores import usable_cores
from tictacflow.support.deadline import Deadline

_ROWS_PER_TASK = 1_000_000


def from_solver(rules: Rules) -> Scores:
    """Return what the solver says of each position, as the checker lists them."""
    table, game = store.get(rules, Deadline()), describe(rules)
    scores = allocate_array("i2", game.first_score[game.full_length + 1])

    def copy(*task: int) -> None:
        _copy(table.layout, allocate(Scratch), table.entries, describe(rules), scores, *task)

    _for_all_rows(game, copy)
    return scores


def hold(rules: Rules, scores: Scores) -> bool:
    """Tell whether every score follows from those of the positions after it."""
    faults = _for_all_rows(
        describe(rules), lambda *task: first_fault(describe(rules), scores, *task)
    )
    return set(faults) == {NO_FAULT}


def _for_all_rows(game: Game, work: Callable[[int, int, int], int | None]) -> list[int | None]:
    """Do some work on every core, for each length of row and each range of its numbers."""
    with ThreadPoolExecutor(usable_cores()) as pool:
        tasks = [
            pool.submit(work, length, start, min(start + _ROWS_PER_TASK, perm(game.cells, length)))
            for length in range(game.full_length + 1)
            for start in range(0, perm(game.cells, length), _ROWS_PER_TASK)
        ]
    return [task.result() for task in tasks]


@entry
def _copy(
    layout: Layout,
    scratch: Scratch,
    entries: Entries,
    game: Game,
    scores: Scores,
    length: int,
    start: int,
    stop: int,
) -> None:
    for number in range(start, stop):
        spell_out(game, length, number)
        if not is_finished(game, length):
            for place in range(length):
                scratch.row[place] = game.row[place]
            score = score_of_row(layout, scratch, entries, length)
            sign = (score > 0) - (score < 0)
            scores[game.first_score[length] + number] = sign * WIN - score
