"""The scores of a tournament, in a space that grows with the bots and not with their games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from tictacflow.arena.bots import Bot
from tictacflow.arena.tournament import Result
from tictacflow.core import Mark
from tictacflow.core.match import points

COLUMNS = ("bot", "games", "wins", "draws", "losses", "forfeits", "points")

_MAX_EXAMPLES = 3
_Z_95 = 1.96


@dataclass(slots=True)
class Standing:
    """One bot's results. Its `forfeits` are among its `losses`; `examples` has one of a kind."""

    bot: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    points: int = 0
    examples: dict[str, Result] = field(default_factory=dict)
    varies: bool = False  # Whether it has met an opponent twice from one side, in different games.

    @property
    def games(self) -> int:
        """How many games it has played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Its share of the points that it could have had."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.0

    @property
    def margin(self) -> float:
        """Half the width of a 95% confidence interval for the score."""
        # Agresti and Coull's two extra wins and losses keep a clean sweep from looking certain.
        games, wins = self.games + 4, self.wins + 2
        mean = (wins + self.draws / 2) / games
        variance = (wins + self.draws / 4) / games - mean**2
        return _Z_95 * math.sqrt(variance / games)

    @property
    def row(self) -> list[str | int]:
        """Its values for `COLUMNS`."""
        return [getattr(self, column) for column in COLUMNS]


class Standings:
    """Every bot's results so far."""

    def __init__(self, bots: Sequence[Bot], results: Sequence[Result] = ()) -> None:
        self.games = 0
        self._standings = {bot: Standing(bot.name) for bot in bots}
        self._latest: dict[tuple[str, str], Result] = {}  # By the names of X and O.
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        """Count a game for both of its players."""
        outcome = result.game.outcome
        assert outcome is not None
        self.games += 1
        sides = result.bots[Mark.X].name, result.bots[Mark.O].name
        differs = self._latest.get(sides, result).game.moves != result.game.moves
        self._latest[sides] = result
        for mark, bot in result.bots.items():
            standing = self._standings[bot]
            standing.varies |= differs
            standing.points += points(outcome, mark)
            standing.wins += outcome.winner is mark
            standing.draws += outcome.winner is None
            standing.losses += outcome.winner is mark.other
            if result.reason and outcome.winner is mark.other:
                standing.forfeits += 1
                if len(standing.examples) < _MAX_EXAMPLES:
                    standing.examples.setdefault(result.reason.partition(":")[0], result)

    def ranked(self) -> list[Standing]:
        """Return the standings, the best first."""
        return sorted(self._standings.values(), key=lambda one: (-one.score, -one.wins))

    def final(self) -> list[Result]:
        """Return the latest games between the two leaders: one with each of them as X."""
        first, second, *_ = (standing.bot for standing in self.ranked())
        pairs = (first, second), (second, first)
        return [self._latest[sides] for sides in pairs if sides in self._latest]
