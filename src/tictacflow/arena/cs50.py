"""CS50 AI's tic-tac-toe exercise: its boards, and what each of its functions must do."""

import reprlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from tictacflow.core import Cell, Mark, Position, Rules

FUNCTIONS = ("player", "actions", "result", "winner", "terminal", "utility")

Board = list[list[str | None]]
Function = Callable[..., Any]

_OFF_THE_BOARD = ((3, 0), (0, 3), (-1, 0), (0, -1))  # Python would count -1 from the other end.
_UTILITIES = {Mark.X: 1, Mark.O: -1, None: 0}


@cache
def every_board() -> dict[Position, tuple[Cell, ...]]:
    """Return all 5,478 positions of a game, the emptiest first, each with moves that lead to it."""
    waiting = [Rules.parse("classic").start()]
    moves: dict[Position, tuple[Cell, ...]] = {waiting[0]: ()}
    for position in waiting:
        for move in position.legal_moves:
            if (after := position.play(move)) not in moves:
                moves[after] = (*moves[position], move)
                waiting.append(after)
    return moves


def board_of(position: Position) -> Board:
    """Return a position as the exercise has it: three rows of "X", "O" and None."""
    return [list(row) for row in _rows(position)]


def boards_for(name: str) -> Iterator[Position]:
    """Yield the boards on which the exercise says what a function must return."""
    for position in every_board():
        is_over = position.outcome is not None
        if name in ("winner", "terminal") or is_over == (name == "utility"):
            yield position


def fault_of(name: str, function: Function, position: Position) -> str | None:
    """Say what one of the exercise's functions gets wrong on a board, if anything."""
    if name == "result":
        return _fault_of_result(function, position)
    answer, right = function(board_of(position)), _right_answer(name, position)
    if name == "actions":
        answer = _as_set(answer)
    if answer == right:
        return None
    return f"it returned {_shown(answer)}, not {_shown(right)}"


@cache
def _rows(position: Position) -> tuple[tuple[str | None, ...], ...]:
    marks = tuple(mark and mark.value for mark in map(position.__getitem__, position.rules.cells))
    return marks[0:3], marks[3:6], marks[6:9]


def _right_answer(name: str, position: Position) -> object:
    winner = position.outcome.winner if position.outcome else None
    return {
        "player": position.turn.value,
        "actions": {(cell.row, cell.column) for cell in position.legal_moves},
        "winner": winner and winner.value,
        "terminal": position.outcome is not None,
        "utility": _UTILITIES[winner],
    }[name]


def _fault_of_result(result: Function, position: Position) -> str | None:
    for cell in position.legal_moves:
        board, action = board_of(position), (cell.row, cell.column)
        after, right = result(board, action), board_of(position.play(cell))
        if board != board_of(position):
            return f"for the action {action} it changed the board that it was given"
        if after != right:
            return f"for the action {action} it returned {_shown(after)}, not {right}"
    taken = [(cell.row, cell.column) for cell in position.rules.cells if position[cell]]
    for action in taken or _OFF_THE_BOARD:
        try:
            result(board_of(position), action)
        except Exception:  # The exercise asks for an exception, of any kind.
            continue
        why = "taken" if taken else "off the board"
        return f"it accepted the action {action}, which is {why}, and should have raised"
    return None


def _as_set(actions: Any) -> object:
    """Let a list stand for the set, since `minimax` works as well with either."""
    try:
        return set(map(tuple, actions))
    except TypeError:
        return actions


def _shown(answer: object) -> str:
    short = reprlib.Repr()
    short.maxset = 9
    return short.repr(answer)
