"""A recorded game, and how a match turns into records and back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tictacflow.core import Game, Mark, Match, Player, Swap2
from tictacflow.core.match import MAX_NAME_LENGTH
from tictacflow.core.match_history import resume
from tictacflow.support.text import printable

_MOST_NAME_READ = 1000  # Cleaning a name of megabytes would be slow.


@dataclass(frozen=True, slots=True)
class Record:
    """A game, with whichever of its players are known.

    `notes` are the lines that mean nothing to us, such as a title, kept to be written back.
    `swap2` is the opening, if it had one, whose stones are the game's first moves.
    """

    game: Game
    players: Mapping[Mark, Player] = field(default_factory=dict)
    seed: int | None = None
    notes: Sequence[str] = ()
    swap2: Swap2 | None = None

    @property
    def result(self) -> str:
        """`X`, `O`, `draw`, or `*` for an unfinished game."""
        outcome = self.game.outcome
        return "*" if outcome is None else str(outcome.winner or "draw")


# A game that has been found in a file but not yet replayed, so that a damaged one can be skipped.
Unread = Callable[[], Record]


def records_of(match: Match) -> list[Record]:
    """Return a record for each game of a match."""
    return [
        Record(
            played.game,
            {mark: match.player(mark, index) for mark in Mark},
            match.seed,
            swap2=played.opening,
        )
        for index, played in enumerate(match.rounds)
    ]


def match_of(records: Sequence[Record]) -> Match:
    """Return the match that these records, at least one, tell of."""
    return resume(((it.game, it.players, it.swap2) for it in records), records[-1].seed)


def players_named(crosses: str, noughts: str) -> dict[Mark, Player]:
    """Return the players whose names aren't blank. A long name doesn't spoil a file: it is cut."""
    names = {Mark.X: crosses, Mark.O: noughts}
    clean = {mark: printable(name[:_MOST_NAME_READ]) for mark, name in names.items()}
    return {mark: Player(name[:MAX_NAME_LENGTH]) for mark, name in clean.items() if name}
