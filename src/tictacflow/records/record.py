"""A recorded game, and how a match turns into records and back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tictacflow.core import Game, Mark, Match, Player, Swap2
from tictacflow.core.match import MAX_NAME_LENGTH
from tictacflow.core.match_history import resume
from tictacflow.core.tree import Node, Tree
from tictacflow.support.text import printable

_MOST_NAME_READ = 1000  # Cleaning a name of megabytes would be slow.


@dataclass(frozen=True, slots=True)
class Record:
    """A game, with whichever of its players are known.

    `notes` are the lines that mean nothing to us, such as a title, kept to be written back.
    `swap2` is the opening, if it had one, whose stones are the game's first moves.
    `root` holds its variations and comments, if it has any, with the game as the main line.
    `warnings` are sentences for whoever opened its file: what was assumed, and what was left out.
    """

    game: Game
    players: Mapping[Mark, Player] = field(default_factory=dict)
    seed: int | None = None
    notes: Sequence[str] = ()
    swap2: Swap2 | None = None
    root: Node | None = None
    warnings: Sequence[str] = ()

    @property
    def is_study(self) -> bool:
        """Whether it has a variation or a comment."""
        nodes = enumerate(self.root.walk()) if self.root else ()
        plies = len(self.game.moves)
        return any(count > plies or node.comment for count, (_, node) in nodes)

    @property
    def result(self) -> str:
        """`X`, `O`, `draw`, or `*` for an unfinished game."""
        outcome = self.game.outcome
        return "*" if outcome is None else str(outcome.winner or "draw")


# A game that has been found in a file but not yet replayed, so that a damaged one can be skipped.
# It may read on in the file, so it must be called before the next is asked for, or never.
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


def tree_of(record: Record) -> Tree:
    """Return a record's lines, to be walked and changed."""
    return Tree(record.game, record.root)


def with_tree(record: Record, tree: Tree) -> Record:
    """Return a record with the lines that its tree now has."""
    game, opening = tree.main_game(), record.swap2
    if opening:  # It stands only while the main line begins with its stones.
        begun = game.moves[: len(opening.stones)] if opening.decider is None else game.moves
        opening = opening if begun == opening.stones else None
    return replace(record, game=game, swap2=opening, root=tree.root)


def notes_of(event: str = "", date: str = "") -> list[str]:
    """Return the notes that say where and when a game was played, as far as that is known."""
    known = {"Event": event, "Date": date}
    clean = {header: printable(value[:_MOST_NAME_READ]) for header, value in known.items()}
    return [f"{header}: {value}" for header, value in clean.items() if value.strip("?.")]


def players_named(crosses: str, noughts: str) -> dict[Mark, Player]:
    """Return the players whose names aren't blank. A long name doesn't spoil a file: it is cut."""
    names = {Mark.X: crosses, Mark.O: noughts}
    clean = {mark: printable(name[:_MOST_NAME_READ]) for mark, name in names.items()}
    return {mark: Player(name[:MAX_NAME_LENGTH]) for mark, name in clean.items() if name}
