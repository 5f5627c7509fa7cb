"""A puzzle, and how it answers a move."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tictacflow.coach import Computer
from tictacflow.coach.problem import check_unfinished
from tictacflow.coach.puzzles.searches import Search, counts_only_forcing_moves, search_for
from tictacflow.coach.tactics import winning_cells
from tictacflow.core import Cell, Labels, Position
from tictacflow.core.geometry import numbers, symmetries
from tictacflow.core.position import foul_name
from tictacflow.support.deadline import Deadline, OutOfTimeError, Stop
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import counted

MAX_MOVES = 10

_SECONDS_TO_JUDGE = 20  # Only a puzzle that somebody made up by hand can come near it.


class NoPuzzleError(TicTacFlowError):
    """No such puzzle was found, or the position doesn't hold the win that it was said to."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The player to move is to win within `moves` moves of their own."""

    position: Position
    moves: int

    def __post_init__(self) -> None:
        check_moves(self.moves)
        check_unfinished(self.position)

    @property
    def forcing(self) -> bool:
        """Whether each move but the last must threaten to win at once."""
        return self.moves > 1 and counts_only_forcing_moves(self.position.rules, self.moves)

    def goal(self, labels: Labels) -> str:
        """Return the task, in a sentence."""
        task = f"{labels.side(self.position.turn)} to play and win in {counted(self.moves, 'move')}"
        return (
            f"{task}, by forcing moves: each must threaten a line." if self.forcing else f"{task}."
        )

    @property
    def key(self) -> str:
        """A short text that this puzzle shares only with its mirror images, in either colour."""
        position, rules = self.position, self.position.rules
        sides = [
            numbers(rules, position.marks(mark)) for mark in (position.turn, position.turn.other)
        ]
        in_order = list if rules.style else sorted  # Ages matter only where marks vanish.
        least = min(
            [in_order(image[cell] for cell in side) for side in sides]
            for image in symmetries(rules)
        )
        return hashlib.sha256(f"{rules} {least}".encode()).hexdigest()[:12]

    def hint(self, stop: Stop | None = None) -> Cell:
        """Return the first move of the quickest win."""
        with suppress(NoPuzzleError), self._searching(stop) as search:
            return self._quickest(search)
        with self._searching(stop, any_win=True) as search:  # A quiet move may have led here.
            return self._quickest(search)

    def solution(self, stop: Stop | None = None) -> tuple[Cell, ...]:
        """Return the moves of both sides: the quickest win against the most stubborn defence."""
        line: list[Cell] = []
        with self._searching(stop) as search:
            is_forced = search.wins(self.position, self.position.turn, self.moves)
        with self._searching(stop, any_win=not is_forced) as search:
            rest: Puzzle | None = self
            while rest:
                answer = rest._answer(rest._quickest(search), search)
                line += [answer.move, answer.reply] if answer.reply else [answer.move]
                rest = answer.rest
        return tuple(line)

    def answer(self, move: str, stop: Stop | None = None) -> Answer:
        """Judge a move, and reply to it. Any move that still wins in time is right."""
        with self._searching(stop, any_win=True) as search:
            return self._answer(Cell(move), search)

    @contextmanager
    def _searching(self, stop: Stop | None, any_win: bool = False) -> Iterator[Search]:
        try:
            deadline = Deadline.after(_SECONDS_TO_JUDGE, stop)
            yield search_for(self.position.rules, self.moves, deadline, any_win)
        except OutOfTimeError:
            raise NoPuzzleError("this puzzle couldn't be worked out in time") from None

    def _quickest(self, search: Search) -> Cell:
        for moves in range(1, self.moves + 1):
            if search.wins(self.position, self.position.turn, moves):
                return next(search.winning_moves(self.position, moves))
        raise NoPuzzleError(
            f"{self.position.turn} has no win in {counted(self.moves, 'move')} here"
        )

    def _answer(self, move: Cell, search: Search) -> Answer:
        attacker, left = self.position.turn, self.moves - 1
        after = self.position.play(move)
        is_right = search.wins(after, attacker, left)
        if after.outcome:
            return Answer(self, move, is_right, None)
        # The defence puts the win off for as long as it can, and past the limit if it can.
        avoidable = next(n for n in range(left, -1, -1) if not search.wins(after, attacker, n))
        replies = (
            reply
            for reply in _likeliest_first(after)
            if not search.wins(after.play(reply), attacker, avoidable)
        )
        return Answer(self, move, is_right, next(replies, after.legal_moves[0]))


@dataclass(frozen=True, slots=True)
class Answer:
    """What came of a move. `reply` is the defence to a right one, or what refutes a wrong one."""

    puzzle: Puzzle
    move: Cell
    is_right: bool
    reply: Cell | None  # None if the move ended the game.

    @property
    def position(self) -> Position:
        """The position after the move and its reply."""
        return self.puzzle.position.play(self.move, *filter(None, [self.reply]))

    @property
    def rest(self) -> Puzzle | None:
        """What is left to do after a right move, or None if the move was wrong or has won."""
        if not self.is_right or self.position.outcome:
            return None
        return Puzzle(self.position, self.puzzle.moves - 1)

    def sentence(self, labels: Labels) -> str:
        """Return the answer in words."""
        start, move = self.puzzle.position, labels.name(self.move)
        us, left = start.turn, counted(self.puzzle.moves - 1, "more move")
        if self.is_right and not self.rest:
            return f"Solved: {move} wins."
        if self.reply is None:
            foul = foul_name(start, self.move)
            return f"No: {move} is a foul, {foul}." if foul else f"No: {move} only draws."
        reply = f"{labels.side(us.other)} plays {labels.name(self.reply)}"
        if self.is_right:
            return f"Right: {move}. {reply}. Now win in {left}."
        if outcome := self.position.outcome:
            return f"No: after {move}, {reply} and {'wins' if outcome.winner else 'draws'}."
        if self.puzzle.moves == 1:
            return f"No: {move} doesn't make a line, and {reply}."
        if self.puzzle.forcing and not winning_cells(start.play(self.move), us):
            return f"No: {move} doesn't threaten a line, and {reply}."
        how = "force a win by threats" if self.puzzle.forcing else "force a win"
        return f"No: after {move}, {reply}, and {labels.side(us)} can't {how} in {left}."


def check_moves(moves: int) -> None:
    """Refuse a length that no puzzle may have."""
    if not (isinstance(moves, int) and 1 <= moves <= MAX_MOVES):
        raise TicTacFlowError(f"a puzzle takes from 1 to {MAX_MOVES} moves, not {moves}")


def _likeliest_first(position: Position) -> list[Cell]:
    """Return the legal moves, led by those that a person would play: a win, then a block."""
    us = position.turn
    urgent = [*winning_cells(position, us), *winning_cells(position, us.other)]
    moves = dict.fromkeys([*urgent, Computer("hard", seed=0)(position), *position.legal_moves])
    return sorted(moves, key=lambda move: foul_name(position, move) is not None)
