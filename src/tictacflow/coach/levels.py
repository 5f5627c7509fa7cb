"""The opponent, from gentle to perfect. The lower levels err as people do: by overlooking."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from tictacflow import engine
from tictacflow.coach.analysis import merit
from tictacflow.coach.problem import Problem, check_seconds
from tictacflow.coach.tactics import runs_beside, winning_cells
from tictacflow.coach.thinking import analyse, proven_moves, rank_moves
from tictacflow.core import Cell, Game, Mark, Match, Position
from tictacflow.core.levels import LADDER, parse_level
from tictacflow.core.match import level_now
from tictacflow.core.position import foul_name
from tictacflow.engine import Limits
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError

_ONE_PLY = Limits(depth=1, nodes=300, fours=0, noise=250, remembers=False)


@dataclass(frozen=True, slots=True)
class _Level:
    """Some of a level's moves come from a glance at the board, and the rest from a search."""

    glances: float = 0  # Their share,
    # and their share with lines of three, where a search of one ply is nearly perfect.
    short_glances: float = 0
    sees_threat: float = 0.8  # How often a glance notices what the opponent is about to do,
    sees_win: float = 1  # and a win of its own.
    limits: Limits = _ONE_PLY


_LEVELS = {
    "1": _Level(1, 1, sees_threat=0.25, sees_win=0.25),
    "easy": _Level(1, 1, sees_threat=0.5),
    "3": _Level(0.55, 0.98, sees_threat=0.62),
    "4": _Level(0.25, 0.9, sees_threat=0.72),
    "medium": _Level(0, 0.7),
    "6": _Level(0, 0.35, limits=Limits(depth=2, nodes=800, fours=5, noise=110, remembers=False)),
    "hard": _Level(limits=Limits(depth=5, nodes=2000, fours=9, noise=60, remembers=False)),
    "8": _Level(limits=Limits(nodes=6000, noise=30, remembers=False)),
    "9": _Level(limits=Limits(nodes=24_000, noise=10, remembers=False)),
}
_RUN_APPEAL = 4  # A glance favours a cell by this power of the runs that it would join.
_DRAW_TAKEN_BELOW = -0.2


class Computer:
    """A bot: call it with a position, or a game, to get its move, within `seconds`.

    Its `level` is 1 to 10, or a name for one of those. Its games vary. A `seed` repeats them,
    except where `best` has to search against the clock.
    """

    threads = 1  # For a computer that was pickled before it had any.

    def __init__(
        self,
        level: str | int = "best",
        seconds: float = 1,
        seed: int | None = None,
        *,
        threads: int = 1,
    ) -> None:
        check_seconds(seconds)
        self.level = parse_level(level)
        if self.level not in LADDER:
            raise TicTacFlowError("auto follows the results of a match, so here choose 1 to 10")
        self.seconds = seconds
        self.threads = threads
        self._dice = random.Random(seed)
        self._salt = self._dice.getrandbits(32)

    def __call__(self, position: Position | Game, stop: Stop | None = None) -> Cell:
        problem = Problem.of(position, self.seconds, stop)
        if self.level == "best":
            return self._best_move(problem)
        level = _LEVELS[self.level]
        if self._happens(level.short_glances if problem.position.rules.k <= 3 else level.glances):
            return self._glance(problem.position, level)
        request = replace(problem.request, limits=level.limits, seed=self._dice.getrandbits(32))
        return engine.think(request)[0].moves[0]

    def __repr__(self) -> str:
        return f"Computer(level={self.level!r}, seconds={self.seconds})"

    def _happens(self, chance: float) -> bool:
        return chance == 1 or (chance > 0 and self._dice.random() < chance)

    def _glance(self, position: Position, level: _Level) -> Cell:
        """Perhaps win or block, and otherwise add to a row: the longer, the likelier.

        A row counts even if one of its marks is about to vanish, which people forget too.
        """
        us = position.turn
        attentive, wins = self._happens(level.sees_threat), winning_cells(position, us)
        overlooked = [] if not wins or self._happens(level.sees_win) else wins
        urgent = (not overlooked and wins) or (attentive and winning_cells(position, us.other))
        if urgent := [cell for cell in urgent or () if not foul_name(position, cell)]:
            return self._dice.choice(urgent)
        appeal: Counter[Cell] = Counter()
        for mark in (us, us.other) if attentive or not position.marks(us) else (us,):
            for cell, runs in runs_beside(position, mark):
                if cell not in overlooked and not foul_name(position, cell):
                    appeal[cell] += sum(run**_RUN_APPEAL for run in runs)
        if not appeal:
            return self._dice.choice(_middle(position))
        return self._dice.choices(list(appeal), list(appeal.values()))[0]

    def _best_move(self, problem: Problem) -> Cell:
        ranked = rank_moves(problem, threads=self.threads, seed_to_play=self._salt)
        best = [it.move for it in ranked if merit(it) == merit(ranked[0])]
        if len(best) > 1 and ranked[0].value == "draw":
            best = _with_most_traps(problem, best) or [
                engine.think(replace(problem.request, seed=self._salt, among=best))[0].moves[0]
            ]
        return self._dice.choice(best)


def choose_for(match: Match, seconds: float = 1, stop: Stop | None = None) -> Cell:
    """Return the move of the computer whose turn it is. A resumed match repeats its seed too."""
    game = match.game
    so_far = f"{match.seed} {len(match.games)} {' '.join(game.moves)}"
    seed = None if match.seed is None else random.Random(so_far).getrandbits(64)
    return Computer(level_now(match, match.mover) or "best", seconds, seed)(game, stop)


def accepts_draw(
    position: Position | Game, mark: Mark, seconds: float = 0.5, stop: Stop | None = None
) -> bool:
    """Tell whether the computer, playing `mark`, takes a draw: if it can't win, or looks behind."""
    analysis = analyse(position, seconds, stop=stop)
    turn = position.position.turn if isinstance(position, Game) else position.turn
    score = analysis.score if mark is turn else -analysis.score
    return analysis.value == "draw" or score < _DRAW_TAKEN_BELOW


def _with_most_traps(problem: Problem, draws: list[Cell]) -> list[Cell]:
    """Return the drawn moves that leave most losing replies, or none if time runs out."""
    traps: dict[Cell, int] = {}
    for move in draws:
        after = problem.after(move)
        is_over = after.position.outcome or problem.history.ends(after.position)
        replies = {} if is_over else proven_moves(after)
        if not replies and not is_over:
            return []
        traps[move] = sum(reply.value == "loss" for reply in replies.values())
    return [move for move in draws if traps[move] == max(traps.values())]


def _middle(position: Position) -> list[Cell]:
    """Return the moves beside the centre, or all of them if none is. Fouls come last of all."""
    row, column = position.rules.height // 2, position.rules.width // 2
    legal = position.legal_moves
    moves = [cell for cell in legal if not foul_name(position, cell)] or list(legal)
    return [c for c in moves if max(abs(c.row - row), abs(c.column - column)) <= 1] or moves
