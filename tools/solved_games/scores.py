"""Lists the solver's table in the checker's order, and has the checker go through it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from solved_games.score_checker import (
    BEST,
    CELL,
    ENTRY_SIZE,
    NO_FAULT,
    SECOND,
    Game,
    Scores,
    describe,
    first_fault,
    is_finished,
    spell_out,
)

from tictacflow import Rules
from tictacflow.kernels import allocate, allocate_array, entry, inlined
from tictacflow.solver.retrograde import store
from tictacflow.solver.retrograde.induction import Entries, Scratch, entry_of
from tictacflow.solver.retrograde.layout import Layout
from tictacflow.solver.score import WIN
from tictacflow.support.cores import usable_cores
from tictacflow.support.deadline import Deadline

_ROWS_PER_TASK = 1_000_000


def from_solver(rules: Rules) -> Scores:
    """Return what the solver says of each row, as the checker lists them."""
    table, game = store.get(rules, Deadline()), describe(rules)
    scores = allocate_array("i2", ENTRY_SIZE * game.first_entry[game.longest + 1])

    def copy(*task: int) -> None:
        _copy(table.layout, allocate(Scratch), table.entries, describe(rules), scores, *task)

    _for_all_rows(game, copy)
    return scores


def hold(rules: Rules, scores: Scores) -> bool:
    """Tell whether every entry follows from those of the rows after it."""
    faults = _for_all_rows(
        describe(rules), lambda *task: first_fault(describe(rules), scores, *task)
    )
    return set(faults) == {NO_FAULT}


def _for_all_rows(game: Game, work: Callable[[int, int, int], int | None]) -> list[int | None]:
    """Do some work on every core, for each length of row and each range of its numbers."""
    counts = [game.first_entry[it + 1] - game.first_entry[it] for it in range(game.longest + 1)]
    with ThreadPoolExecutor(usable_cores()) as pool:
        tasks = [
            pool.submit(work, length, start, min(start + _ROWS_PER_TASK, count))
            for length, count in enumerate(counts)
            for start in range(0, count, _ROWS_PER_TASK)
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
            best, second, move = entry_of(layout, scratch, entries, 0, length)
            at = ENTRY_SIZE * (game.first_entry[length] + number)
            scores[at + BEST], scores[at + SECOND] = _in_plies(best), _in_plies(second)
            scores[at + CELL] = move if best != second else 0


@inlined
def _in_plies(score: int) -> int:
    return ((score > 0) - (score < 0)) * WIN - score
