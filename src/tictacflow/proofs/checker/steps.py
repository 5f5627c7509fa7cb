"""Checks each step of a proof by itself, and then that the steps fit together."""

import multiprocessing
import signal
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from tictacflow.core import Mark, Position
from tictacflow.proofs.checker.boards import Board, board_of
from tictacflow.proofs.checker.forcing import check_forcing
from tictacflow.proofs.checker.reading import (
    Case,
    ProofError,
    Step,
    Strategy,
    case_of,
    require,
    steps_in,
)
from tictacflow.support.cores import usable_cores
from tictacflow.support.errors import TicTacFlowError

MAX_STEPS = 10_000_000

_STEPS_ON_ONE_CORE, _STEPS_PER_TASK = 2000, 200
_ONE_START = "a strategy begins with one line for the start"

Link = tuple[int, int, Hashable]  # A line says that the step of some number has some position.


def check(
    start: Position, lines: Iterable[tuple[int, str]], on_step: Callable[[], object] = lambda: None
) -> Mark | None:
    """Return who is proven to win, or None for a draw, from the numbered lines after the first."""
    strategies: list[Strategy] = []
    known: dict[int, Hashable] = {}  # The position of each step of this strategy so far.
    awaited: dict[int, list[Link]] = {}
    steps = steps_in(lines, len(start.rules.cells))
    first = list(islice(steps, 1))
    if first and first[0].strategy.aim == "forces":
        return check_forcing(start, first[0], steps, on_step)
    for strategy, own, links in _on_every_core(partial(_check_step, start), chain(first, steps)):
        line_number, number, position = own
        if not number:
            require(len(strategies) < len(Mark), line_number, "each side has only one strategy")
            _follow(chain(*awaited.values()), known)
            strategies.append(strategy)
            known.clear()
        require(number not in known, line_number, "its number is taken")
        require(len(known) <= MAX_STEPS, line_number, f"there are over {MAX_STEPS:,} steps")
        known[number] = position
        for link in links:
            if link[1] in known:
                _follow([link], known)
            else:
                awaited.setdefault(link[1], []).append(link)
        _follow(awaited.pop(number, []), known)
        on_step()
    _follow(chain(*awaited.values()), known)

    winners = [it.player for it in strategies if it.aim == "wins"]
    if not winners and {it.player for it in strategies} != set(Mark):
        raise ProofError("it needs a strategy that wins, or one for each side that draws")
    return winners[0] if winners else None


def _follow(links: Iterable[Link], known: dict[int, Hashable]) -> None:
    for line_number, number, position in links:
        is_same = number and known.get(number) == position
        require(is_same, line_number, f"this doesn't lead to the position of {number}")


Checked = tuple[Strategy, Link, list[Link]]  # A step's own position, and those that it leads to.


def _on_every_core(work: Callable[[Step], Checked], steps: Iterator[Step]) -> Iterator[Checked]:
    yield from map(work, islice(steps, _STEPS_ON_ONE_CORE))
    if step := next(steps, None):
        leave_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
        with multiprocessing.get_context("spawn").Pool(usable_cores(), *leave_ctrl_c) as pool:
            yield from pool.imap(work, chain([step], steps), _STEPS_PER_TASK)


def _check_step(start: Position, step: Step) -> Checked:
    """Check that every move of the opponent's is answered, or needs no answer."""
    strategy, line_number = step.strategy, step.line_number
    require(strategy.aim != "forces", line_number, "a strategy that forces must stand alone")
    cases, listed = [case_of(*line) for line in step.lines], set[str]()
    for case in cases:
        require((case.moves == ["start"]) == (not step.number), case.line_number, _ONE_START)
        require(listed.isdisjoint(case.moves), case.line_number, "a move is answered twice")
        listed.update(case.moves)
    links = []
    try:
        board = board_of(step.position or start.notation, start.rules, strategy)
        if step.number:
            is_open = board.turn is not strategy.player and not board.is_over
            require(is_open, line_number, "the opponent must be to move")
            _check_listed(board, strategy, listed, line_number)
        else:
            require(cases, line_number, _ONE_START)
        for case in cases:
            line_number = case.line_number
            if step.number and case.paired is not None:
                _check_defence(board, strategy, case)
                continue
            for move in case.moves:
                if link := _check_case(step, board.play(move) if step.number else board, case):
                    links.append(link)
    except TicTacFlowError as error:
        raise ProofError(f"line {line_number}: {error}") from None
    return strategy, (step.line_number, step.number, min(board.images())), links


def _check_case(step: Step, board: Board, case: Case) -> Link | None:
    """Check that the player's reply leads to the result. Otherwise return the step it leads to."""
    strategy, line_number = step.strategy, case.line_number
    if board.turn is strategy.player and not board.is_over:
        require(case.reply, line_number, "a reply is missing")
        board = board.play(case.reply or "")
    if board.is_over:
        require(strategy.is_met_by(board.winner), line_number, "the game ends too badly")
    elif case.step is not None:
        # A winner must make progress, or the game could go round for ever.
        is_onward = case.step > step.number or strategy.aim != "wins"
        require(is_onward, line_number, "a win may not go back to an earlier step")
        return line_number, case.step, min(board.images())
    elif case.paired is not None:
        _check_defence(board, strategy, case._replace(moves=[], reply=None))
    else:
        _check_listed(board, strategy, set(), line_number)
    return None


def _check_defence(board: Board, strategy: Strategy, case: Case) -> None:
    require(strategy.aim != "wins", case.line_number, "pairs and weights can't win")
    is_stopped = board.is_stopped(case.moves, case.reply, case.paired or [])
    require(is_stopped, case.line_number, "some line is not stopped")


def _check_listed(board: Board, strategy: Strategy, listed: set[str], line_number: int) -> None:
    missing = next(board.unanswered(strategy, listed), None)
    require(missing is None, line_number, f"there is no reply to {missing}")
