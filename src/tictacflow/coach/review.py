"""Judges every move of a game, and spends the time where the chance of winning moves.

In each position only the *rival* is searched: the best move but the one that was played. The value
of that one follows from the next position. So what is plain late in a game is known when judging
what led to it, and a side's chance can fall only by its own move.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from tictacflow.coach.analysis import Analysis, merit
from tictacflow.coach.by_book import place_in_book, proven
from tictacflow.coach.problem import Problem, check_seconds
from tictacflow.coach.thinking import judge_move, or_pass, prepare, rank_moves, traced
from tictacflow.coach.verdict import INACCURACY, Verdict, verdict_on
from tictacflow.core import PASS, Cell, Game, Swap2
from tictacflow.core.game import game_after
from tictacflow.solver import History, Value
from tictacflow.support.deadline import Deadline, Stop

# As multiples of the time for one move: the first look at each position, and the longest.
_FIRST_LOOK, _LONGEST_LOOK = 0.3, 6
_GROWTH = 3  # Each further look at a position is so many times as long.
_SUSPECT = INACCURACY / 2  # A fall that a longer look may well turn into a mistake, or into none.
_CALM_SHARE = 0.5  # What a level position with no such fall gets, of the time of one that has.


@dataclass(frozen=True, slots=True)
class Review:
    """A game's verdicts. `last` is the best move that was still open when the game stopped."""

    game: Game
    verdicts: list[Verdict]
    last: Analysis | None
    opening: Swap2 | None = None


@dataclass(slots=True)
class _Turn:
    """A position of the game. The last has no `move`."""

    problem: Problem
    move: Cell | None
    is_judged: bool = True
    by_book: Value | None = None  # The move's value, where the book proves that none is better.
    rival: Analysis | None = None
    is_exact: bool = False  # Whether no other move can be better than the rival.
    seconds: float = 0

    def look(self, seconds: float, stop: Stop | None) -> None:
        """Search for the rival."""
        self.seconds = seconds
        self.problem = problem = replace(self.problem, deadline=Deadline.after(seconds, stop))
        rival, *others = rank_moves(problem, without=self.move)
        self.rival = rival if self.move == PASS else or_pass(problem, rival)
        # The engine proves a draw only of one move, which leaves the others' values open.
        has_all = others or len(problem.position.legal_moves) <= 2
        self.is_exact = self.rival.value != "unknown" and bool(has_all or self.rival.plies)
        self.is_exact |= self.rival.value == "win"


def review_game(
    game: Game,
    seconds: float = 1,
    on_each: Callable[[], object] = lambda: None,
    stop: Stop | None = None,
) -> list[Verdict]:
    """Judge every move, taking up to `seconds` a move in all, or next to none once `stop` is set.

    `on_each` is called once for each move, as the work goes on.
    """
    return review(game, seconds, on_each=on_each, stop=stop).verdicts


def review(
    game: Game,
    seconds: float = 1,
    opening: Swap2 | None = None,
    on_each: Callable[[], object] = lambda: None,
    stop: Stop | None = None,
) -> Review:
    """Review a game. The stones of a swap2 `opening` aren't judged, as they were nobody's yet."""
    unjudged = len(opening.stones) if opening else 0
    return replace(_review(game, seconds, unjudged, on_each, stop), opening=opening)


def judge_try(game: Game, move: str, seconds: float = 1, stop: Stop | None = None) -> Verdict:
    """Judge one move that might be played next."""
    tried = game_after(game, len(game.moves))
    tried.play(move)
    return _review(tried, seconds, len(game.moves), lambda: None, stop).verdicts[-1]


def _review(
    game: Game, seconds: float, unjudged: int, on_each: Callable[[], object], stop: Stop | None
) -> Review:
    check_seconds(seconds)
    prepare(game.rules)
    turns, moves = _turns(game, unjudged), len(game.moves)
    whole = seconds * (moves - unjudged)
    deadline, told = Deadline.after(whole, stop), 0

    def tell(share: float) -> None:
        nonlocal told
        for told in range(told + 1, int(share * moves) + 1):  # noqa: B007, B020
            on_each()

    def first_look(turn: _Turn) -> None:
        turn.look(seconds * _FIRST_LOOK, stop)
        tell(min(1 - (deadline.end - time.perf_counter()) / whole, 1) if whole else 0)

    verdicts = _verdicts(turns, first_look)
    while deadline.left and (turn := _neediest(turns, verdicts, seconds, deadline.left)):
        turn.look(turn.seconds * _GROWTH, stop)
        tell(1 - deadline.left / whole)
        verdicts = _verdicts(turns, first_look)
    tell(1)
    verdicts = [_with_lines(turn.problem, it) for turn, it in zip(turns, verdicts, strict=False)]
    last = turns[-1].rival if len(turns) > moves else None
    return Review(game, verdicts, last and traced(turns[-1].problem, last))


def _turns(game: Game, unjudged: int) -> list[_Turn]:
    replay, turns = game_after(game, 0), []
    for ply, move in enumerate((*game.moves, None)):
        if not replay.outcome:
            problem = Problem(replay.position, History.of(replay), Deadline())
            turns.append(_Turn(problem, move, is_judged=ply >= unjudged))
        if move:
            replay.play(move)
    places = [place_in_book(turn.problem) for turn in turns]
    for turn, before, after in zip(turns, places, places[1:], strict=False):
        if before and before.winner is not turn.problem.position.turn:
            turn.by_book = "loss"
        elif after and after.winner is turn.problem.position.turn:
            turn.by_book = "win"
    return turns


def _verdicts(turns: list[_Turn], first_look: Callable[[_Turn], None]) -> list[Verdict]:
    """Work back from the end, taking a first look at each position that turns out to need one."""
    verdicts: list[Verdict] = []
    reply: Analysis | None = None
    for turn in reversed(turns):
        position = turn.problem.position
        played = judge_move(turn.problem, turn.move, reply) if turn.move else None
        if played and turn.by_book:
            played = proven(played, turn.by_book)
        has_no_rival = played and (
            played.value == "win" or turn.by_book or position.legal_moves == (turn.move,)
        )
        if played and (has_no_rival or not turn.is_judged):
            reply, is_exact = played, bool(has_no_rival)
        else:
            if turn.rival is None:
                first_look(turn)
            assert turn.rival
            reply, is_exact = max(played or turn.rival, turn.rival, key=merit), turn.is_exact
            if not is_exact or (played and played.value == "unknown" and reply.value != "win"):
                reply = replace(reply, value="unknown", plies=None)
        if played:
            is_proven = is_exact and played.value != "unknown"
            verdicts.append(verdict_on(position, reply, played, is_proven))
    return verdicts[::-1]


def _neediest(
    turns: list[_Turn], verdicts: list[Verdict], seconds: float, left: float
) -> _Turn | None:
    """Return the position that has had least time for how much hangs on it."""
    stakes = [0.0] * len(turns)
    source = len(turns) - 1  # The next turn whose rival gives the value of what was played.
    for ply, verdict in reversed(list(enumerate(verdicts))):
        chance = verdict.before.chance
        stakes[ply] += (
            0 if verdict.after.value == "win" else _CALM_SHARE * 4 * chance * (1 - chance)
        )
        if verdict.fall >= _SUSPECT:
            stakes[ply] += 1
            for later in {source, min(ply + 1, len(turns) - 1)}:
                stakes[later] += 0.5
        source = ply if verdict.fall else source
    longest = min(_LONGEST_LOOK * seconds, left) / _GROWTH
    needs = {
        ply: stake / turn.seconds
        for ply, (turn, stake) in enumerate(zip(turns, stakes, strict=True))
        if stake and not turn.is_exact and 0 < turn.seconds <= min(longest, stake * seconds * 2)
    }
    return turns[max(needs, key=needs.__getitem__)] if needs else None


def _with_lines(problem: Problem, verdict: Verdict) -> Verdict:
    """Give a graded move the best play after it, and after the better move."""
    if not verdict.grade:
        return verdict
    before, after = (traced(problem, each) for each in (verdict.before, verdict.after))
    return replace(verdict, before=before, after=after)
