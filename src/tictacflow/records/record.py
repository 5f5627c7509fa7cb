"""A recorded game, and how a match turns into records and back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tictacflow.game import Game
from tictacflow.match import Match, Player, resume
from tictacflow.rules import Mark


@dataclass(frozen=True, slots=True)
class Record:
    """A game, with whichever of its players are known."""

    game: Game
    players: Mapping[Mark, Player] = field(default_factory=dict)
    seed: int | None = None

    @property
    def result(self) -> str:
        """`X`, `O`, `draw`, or `*` for an unfinished game."""
        outcome = self.game.outcome
        return "*" if outcome is None else str(outcome.winner or "draw")


def records_of(match: Match) -> list[Record]:
    """Return a record for each game of a match."""
    return [
        Record(game, {mark: match.player(mark, index) for mark in Mark}, match.seed)
        for index, game in enumerate(match.games)
    ]


def match_of(records: Sequence[Record]) -> Match:
    """Return the match that these records, at least one, tell of."""
    return resume(((record.game, record.players) for record in records), records[-1].seed)
