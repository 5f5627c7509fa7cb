"""The opponent, from gentle to perfect. The lower levels err as people do: by not seeing far."""

import random
import time
from collections import Counter

from tictacflow import engine, solver
from tictacflow._grid import Cell
from tictacflow.computer.analysis import (
    Clock,
    analyse,
    best_moves,
    check_seconds,
    check_unfinished,
    needs_search,
)
from tictacflow.computer.tactics import runs_beside, winning_cells
from tictacflow.engine import Sight
from tictacflow.match import Match, parse_level
from tictacflow.position import Position
from tictacflow.rules import Mark, Rules

_SIGHTS = {
    "medium": Sight(depth=1, nodes=300, fours=0, noise=250, remembers=False),
    "hard": Sight(depth=5, nodes=2000, fours=9, noise=60, remembers=False),
}
_EASY_ATTENTION = 0.5  # How often `easy` looks at what its opponent is about to do.
_ALWAYS_SOLVED_CELLS = 9
_WORRYING = -0.2


class Computer:
    """A bot: call it with a position to get its move, within `seconds`.

    Its games vary. A `seed` repeats them, except where `best` has to search against the clock.
    """

    def __init__(self, level: str = "best", seconds: float = 1, seed: int | None = None) -> None:
        check_seconds(seconds)
        self.level = parse_level(level)
        self.seconds = seconds
        self._dice = random.Random(seed)
        self._salt = self._dice.getrandbits(32)

    def __call__(self, position: Position) -> Cell:
        check_unfinished(position)
        if self.level == "easy":
            return self._glance(position)
        if self.level == "best":
            return self._do_best(position)
        sight, salt = _SIGHTS[self.level], self._dice.getrandbits(32)
        deadline = time.perf_counter() + self.seconds
        return engine.think(lambda mind: mind.search(position, sight, salt), deadline).moves[0]

    def __repr__(self) -> str:
        return f"Computer(level={self.level!r}, seconds={self.seconds})"

    def _glance(self, position: Position) -> Cell:
        """Win if possible, perhaps block, and otherwise add to a row: the longer, the likelier."""
        us = position.turn
        attentive = self._dice.random() < _EASY_ATTENTION
        urgent = winning_cells(position, us) or (attentive and winning_cells(position, us.other))
        if urgent:
            return self._dice.choice(urgent)
        appeal: Counter[Cell] = Counter()
        for mark in (us, us.other) if attentive or not position.marks(us) else (us,):
            for cell, runs in runs_beside(position, mark):
                appeal[cell] += sum(run**4 for run in runs)
        if not appeal:
            return self._dice.choice(_middle(position))
        return self._dice.choices(list(appeal), list(appeal.values()))[0]

    def _do_best(self, position: Position) -> Cell:
        clock = Clock(position, self.seconds)
        solutions = clock.solve(position)
        best = best_moves(solutions)
        if len(best) > 1 and solutions[best[0]].value == "draw":
            if traps := _most_treacherous(position, best, clock):
                return self._dice.choice(traps)
        elif best and (len(best) == 1 or not needs_search(solutions[best[0]])):
            return self._dice.choice(best)
        line = engine.think(
            lambda mind: mind.search(position, Sight(), self._salt, among=best, hurry=True),
            clock.deadline,
        )
        return line.moves[0]


def choose_for(match: Match, seconds: float = 1) -> Cell:
    """Return the move of the computer whose turn it is. A resumed match repeats its seed too."""
    game = match.game
    moment = f"{match.seed} {len(match.games)} {' '.join(game.moves)}"
    seed = None if match.seed is None else random.Random(moment).getrandbits(64)
    return Computer(match.player(game.position.turn).level or "best", seconds, seed)(game.position)


def accepts_draw(position: Position, mark: Mark, seconds: float = 0.5) -> bool:
    """Tell whether the computer, playing `mark`, takes a draw: if it can't win, or looks behind."""
    analysis = analyse(position, seconds)
    score = analysis.score if mark is position.turn else -analysis.score
    return analysis.value == "draw" or score < _WORRYING


def prepare(rules: Rules, level: str | None = None) -> None:
    """Compile and load what a level needs to answer on time; with no level, what any needs."""
    if level in (None, "best"):
        solver.prepare(rules)
    if level != "easy" and (level != "best" or len(rules.cells) > _ALWAYS_SOLVED_CELLS):
        engine.load()


def _most_treacherous(position: Position, draws: list[Cell], clock: Clock) -> list[Cell]:
    """Return the drawn moves that leave most losing replies, or none if time runs out."""
    traps: dict[Cell, int] = {}
    for move in draws:
        after = position.play(move)
        replies = {} if after.outcome else clock.solve(after)
        if not replies and not after.outcome:
            return []
        traps[move] = sum(reply.value == "loss" for reply in replies.values())
    return [move for move in draws if traps[move] == max(traps.values())]


def _middle(position: Position) -> list[Cell]:
    """Return the legal moves beside the centre, or all of them if none is."""
    row, column = position.rules.height // 2, position.rules.width // 2
    moves = list(position.legal_moves)
    return [c for c in moves if max(abs(c.row - row), abs(c.column - column)) <= 1] or moves
