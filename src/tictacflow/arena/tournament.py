"""A round robin: who plays whom, and the playing of each game."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import product

from tictacflow.arena.bots import Bot
from tictacflow.arena.contestants import BotError
from tictacflow.arena.pool import RESIDENTS, Pool
from tictacflow.arena.sandbox import Sandbox
from tictacflow.core import Cell, Game, Mark, Player, Position, Rules, Swap2
from tictacflow.records import Record
from tictacflow.support.errors import TicTacFlowError


@dataclass(frozen=True, slots=True)
class Pairing:
    """A game to be played, with everything that decides it. In swap2, X here places first."""

    bots: Mapping[Mark, Bot]
    opening: Sequence[Cell]
    seed: int


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game. If it was forfeited, `reason` and `place` are the loser's `BotError`'s."""

    bots: Mapping[Mark, Bot]
    game: Game
    reason: str = ""
    place: str = ""
    in_play: bool = True  # False if the loser didn't even load.
    swap2: Swap2 | None = None

    @property
    def record(self) -> Record:
        """The game as it is saved."""
        players = {mark: Player(bot.name) for mark, bot in self.bots.items()}
        notes = [f"# {line}" for line in (self.reason, self.place) if line]
        return Record(self.game, players, notes=notes, swap2=self.swap2)


@dataclass(frozen=True, slots=True)
class Tournament:
    """Every pair of bots plays `games` games, taking each opening from both sides in turn."""

    rules: Rules
    bots: Sequence[Bot]
    games: int
    seconds: float
    seed: int
    openings: Sequence[Sequence[Cell]] = ((),)
    swap2: bool = False
    position: Position | None = None  # Where every game starts, if not on the empty board.

    def __post_init__(self) -> None:
        set_up = self.start != self.rules.start()
        if set_up + any(self.openings) + self.swap2 > 1:
            raise TicTacFlowError("choose one way to begin: a position, --openings or --swap2")
        if self.start.outcome:
            raise TicTacFlowError("the game is already over in that position")
        if self.swap2:
            Swap2(self.rules)  # Refuses a game that can't open so.
        x, o = (len(self.start.marks(mark)) for mark in Mark)
        if x - o != (self.start.turn is Mark.O) and any(bot.kind == "engine" for bot in self.bots):
            raise TicTacFlowError(
                "a Gomocup engine needs a position that taking turns could reach: "
                "equal stones with X to move, or one more for X with O to move"
            )

    @property
    def start(self) -> Position:
        """The position from which every game is played."""
        return self.position or self.rules.start()

    @property
    def size(self) -> int:
        """The number of games in all."""
        return math.comb(len(self.bots), 2) * self.games

    def play(
        self, jobs: int, report: Callable[[Result], None], sandbox: Sandbox | None = None
    ) -> None:
        """Play `jobs` games at a time, and report them in an order that `jobs` doesn't affect."""
        pool = Pool(self.start, self.seconds, min(jobs, self.size), sandbox)
        pool.run(partial(self._play_game, pool), self._pairings(), report)

    def _pairings(self) -> Iterator[Pairing]:
        dice = random.Random(str(self.seed))  # As a number, -1 would seed the same as 1.
        for played in range(0, self.games, 2):
            opening = self.openings[played // 2 % len(self.openings)]
            for crosses, noughts in _meetings(len(self.bots), min(2, self.games - played)):
                bots = {Mark.X: self.bots[crosses], Mark.O: self.bots[noughts]}
                yield Pairing(bots, opening, dice.getrandbits(48))

    def _play_game(self, pool: Pool, pairing: Pairing) -> Result:
        game = Game(self.rules, start=self.start)
        for move in pairing.opening:
            game.play(move)
        bots, playing = pairing.bots, {}
        swap2 = Swap2(self.rules) if self.swap2 else None
        with ExitStack() as loans:
            try:
                # Throughout, `mark` is that of the bot being asked, which a failure is blamed on.
                for offset, mark in enumerate(Mark):
                    loan = pool.lend(bots[mark], 2 * pairing.seed + offset)
                    playing[mark] = loans.enter_context(loan)
                while swap2 and swap2.decider is not None:
                    mark = Mark.O if swap2.decider else Mark.X
                    swap2 = playing[mark].decide(swap2)
                    game = swap2.game()
                if swap2 and swap2.x_player == 1:
                    bots = {side: bots[side.other] for side in Mark}
                    playing = {side: playing[side.other] for side in Mark}
                while not game.outcome:
                    mark = game.position.turn
                    game.play(playing[mark].choose(game.moves, game.position))
            except BotError as error:
                game.forfeit(mark)
                return Result(bots, game, error.reason, error.place, len(playing) == 2, swap2)
        return Result(bots, game, swap2=swap2)


def _meetings(bots: int, legs: int) -> Iterator[tuple[int, int]]:
    """Yield each pair once a leg, the first mover first.

    So that few processes have to start, some bots stay while each of the rest visits them all.
    """
    for first in range(0, bots, RESIDENTS):
        for visitor in range(first + 1, bots):
            residents = range(first, min(first + RESIDENTS, visitor))
            for leg, resident in product(range(legs), residents):
                # Even in a single leg, each bot moves first in half of its games.
                yield (resident, visitor) if (resident + visitor + leg) % 2 else (visitor, resident)
