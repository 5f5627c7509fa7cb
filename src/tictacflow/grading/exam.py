"""The positions that a bot is graded on, and the solver's right moves in each."""

import math
import random
import threading
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import lru_cache

from tictacflow.arena import cs50
from tictacflow.coach.tactics import winning_cells
from tictacflow.core import Cell, Game, Labels, Position, Rules
from tictacflow.solver import Value, reach, solve_moves, solve_moves_quickly
from tictacflow.support.errors import TicTacFlowError

SAMPLE_SIZE = 200

_SMALL = 3**12  # Positions: a board of 12 cells, or `flow`.
_SEED = 1
_LATE_PLIES = 14  # So near the end of a game, the solver is quick on any board.
_MOST_CELLS_PROVEN_EARLY = 50  # With lines of three. Longer lines are slow on any board.
_MAX_SAMPLED_CELLS = 10_000  # Games times cells: a long game takes long to make up.
_SOLVER_SECONDS = 120
_BEST_FIRST: tuple[Value, ...] = ("win", "draw", "loss")
_SOLVER = threading.Lock()


@dataclass(frozen=True, slots=True)
class Question:
    """A position and the moves that lead to it. The `right` moves are those that keep its value."""

    moves: tuple[Cell, ...]
    position: Position
    labels: Labels

    @property
    def values(self) -> dict[Cell, Value]:
        """What each move leads to for the mover, under perfect play."""
        with _SOLVER:
            return _values(self.position)

    @property
    def right(self) -> list[Cell]:
        """The moves that keep the position's value: none, if the game is over."""
        values = self.values
        best = min(values.values(), key=_BEST_FIRST.index, default=None)
        return [move for move, value in values.items() if value == best]

    @property
    def description(self) -> str:
        """Where the game stands, to start a sentence with."""
        when = f"After {self.labels.names(self.moves)}" if self.moves else "At the start"
        state = "the game over" if self.position.outcome else f"{self.position.turn} to move"
        return f"{when}, with {state}"

    def after(self, move: Cell) -> "Question":
        """Return the position that a move leads to."""
        return Question((*self.moves, move), self.position.play(move), self.labels)


class Exam:
    """Every position that a bot can meet or, in a bigger game, a `sample` that never changes."""

    def __init__(self, rules: Rules, labels: Labels | None = None) -> None:
        self.rules = rules
        self.labels = labels or Labels.of(rules)
        _require_solvable(rules)
        self.sample = None if _is_small(rules) else _sample(rules, self.labels)
        if self.sample is None:
            _values(rules.start())  # The long wait comes here, where Ctrl-C is heard.

    def questions(self) -> Generator[Question, Cell | None, None]:
        """Yield positions, the shortest games first. Each is to be sent the move played in it."""
        if self.sample is not None:
            for question in self.sample:
                yield question
            return
        start = Question((), self.rules.start(), self.labels)
        waiting = deque([start, *_replies(start)])  # The bot has X, and then O.
        seen = {question.position for question in waiting}
        while waiting:
            question = waiting.popleft()
            move = yield question
            assert move
            for reply in _replies(question.after(move)):
                if reply.position not in seen:
                    seen.add(reply.position)
                    waiting.append(reply)


def cs50_questions(labels: Labels) -> Generator[Question, Cell | None, None]:
    """Yield every board of `classic`. The fullest come first, as they take a minimax least time."""
    for position, moves in sorted(cs50.every_board().items(), key=lambda it: -len(it[1])):
        yield Question(moves, position, labels)


def _replies(question: Question) -> Iterator[Question]:
    """Yield what each of the opponent's moves leads to, unless it ends the game."""
    replies = map(question.after, question.position.legal_moves)
    return (reply for reply in replies if not reply.position.outcome)


@lru_cache(maxsize=20_000)
def _values(position: Position) -> dict[Cell, Value]:
    solutions = solve_moves(position, seconds=_SOLVER_SECONDS)
    values = {move: solutions[move].value for move in position.legal_moves}
    if "unknown" in values.values():
        raise TicTacFlowError(f"the solver found no answer in {_SOLVER_SECONDS} s for {position!r}")
    return values


def _require_solvable(rules: Rules) -> None:
    """Refuse at once a game whose table would take long to build, unless it has been built."""
    slow = _SOLVER_SECONDS / 2 < reach(rules).seconds < math.inf
    if slow and solve_moves_quickly(rules.start(), _SOLVER_SECONDS) is None:
        raise TicTacFlowError(
            f"{rules.name} takes long to solve: run 'tictacflow solve {rules.name}' first, "
            "or grade on a smaller game"
        )


def _is_small(rules: Rules) -> bool:
    cells = len(rules.cells)
    if rules.marks is None:
        return bool(3**cells <= _SMALL)
    return 2 * math.perm(cells, min(2 * rules.marks, cells)) <= _SMALL


def _sample(rules: Rules, labels: Labels) -> list[Question]:
    """Draw late positions from random games, keeping those in which a move can be wrong."""
    dice = random.Random(_SEED)
    sample: dict[Position, Question] = {}
    for _ in range(_MAX_SAMPLED_CELLS // len(rules.cells)):
        game = _random_game(rules, dice)
        for ply, position in list(enumerate(game.positions()))[-_LATE_PLIES - 1 : -1]:
            if len(sample) < SAMPLE_SIZE and len(set(_values(position).values())) > 1:
                sample.setdefault(position, Question(game.moves[:ply], position, labels))
        if len(sample) == SAMPLE_SIZE:
            break
    if not sample:
        raise TicTacFlowError(f"no position of {rules.name} was found in which a move can be wrong")
    return sorted(sample.values(), key=lambda question: len(question.moves))


def _random_game(rules: Rules, dice: random.Random) -> Game:
    """Play at random, but block threats. Where proofs are slow, pass over wins to fill up."""
    filling = reach(rules).positions == math.inf and (
        rules.k > 3 or len(rules.cells) > _MOST_CELLS_PROVEN_EARLY
    )
    game = Game(rules, max_moves=len(rules.cells) + _LATE_PLIES)
    while not game.outcome:
        position = game.position
        moves = dice.sample(position.legal_moves, len(position.legal_moves))
        wins = winning_cells(position, position.turn)
        move = next((move for move in moves if (move in wins) != filling), moves[0])
        threats = winning_cells(position.play(move), position.turn.other)
        block = next((cell for cell in moves if cell in threats), None)
        game.play(block if block and block not in wins else move)
    return game
