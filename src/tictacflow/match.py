"""Two named players, their games and the score. The terminal and the web page both play this."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tictacflow._errors import IllegalMoveError, TicTacFlowError
from tictacflow._text import printable, quoted
from tictacflow.game import Game
from tictacflow.position import Outcome
from tictacflow.rules import Mark, Rules

LEVELS = ("easy", "medium", "hard", "best")
MAX_NAME_LENGTH = 40

_CLASSIC = Rules.parse("classic")


@dataclass(frozen=True, slots=True)
class Player:
    """A name, made harmless to show. The computer is a player with a `level`."""

    name: str
    level: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", printable(self.name))
        if len(self.name) > MAX_NAME_LENGTH:
            raise TicTacFlowError(f"a name can have at most {MAX_NAME_LENGTH} characters")
        if self.level is not None:
            object.__setattr__(self, "level", parse_level(self.level))

    def __str__(self) -> str:
        return self.name


class Match:
    """Games between two players, who take turns to start.

    In `classic` the first player has `mark` throughout. In every other game X starts, so the
    players swap marks. An empty name gets a default, and equal names are told apart.
    """

    def __init__(
        self,
        rules: Rules,
        first: Player | str,
        second: Player | str,
        *,
        mark: Mark = Mark.X,
        max_moves: int | None = None,
        seed: int | None = None,
    ) -> None:
        if Mark(mark) is not Mark.X and not keeps_marks(rules):
            raise TicTacFlowError(f"X always starts in {rules.name}, so there is no mark to choose")
        self.rules = rules
        self.players = _told_apart(first, second)
        self.seed = seed
        self._rounds = [(Game(rules, mark, max_moves), self.players[0])]  # Each with its starter.

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game so far, the current one last."""
        return tuple(game for game, _ in self._rounds)

    @property
    def game(self) -> Game:
        """The current game."""
        return self._rounds[-1][0]

    @property
    def score(self) -> dict[Player, int]:
        """Each player's points, the first player's first."""
        totals = dict.fromkeys(self.players, 0)
        for index, game in enumerate(self.games):
            if game.outcome:
                for mark in Mark:
                    totals[self.player(mark, index)] += points(game.outcome, mark)
        return totals

    @property
    def leader(self) -> Player | None:
        """The player with more points, or None in a tie."""
        (first, ours), (second, theirs) = self.score.items()
        if ours == theirs:
            return None
        return first if ours > theirs else second

    def player(self, mark: Mark, game: int = -1) -> Player:
        """Return who has `mark` in a game, by default the current one."""
        played, starter = self._rounds[game]
        return starter if Mark(mark) is played.first else self._opponent(starter)

    def mark(self, player: Player) -> Mark:
        """Return a player's mark in the current game."""
        return Mark.X if self.player(Mark.X) == player else Mark.O

    def next_game(self) -> Game:
        """Begin another game, which the other player starts."""
        last, starter = self._rounds[-1]
        if last.outcome is None:
            raise IllegalMoveError("the current game isn't over")
        starter = self._opponent(starter)
        first = self.mark(starter) if keeps_marks(self.rules) else Mark.X
        self._rounds.append((Game(self.rules, first, last.max_moves), starter))
        return self.game

    def _opponent(self, player: Player) -> Player:
        return self.players[player == self.players[0]]


def resume(games: Iterable[tuple[Game, Mapping[Mark, Player]]], seed: int | None = None) -> Match:
    """Rebuild a match from its games, each with whichever of its players are known."""
    (opener, seats), *rest = games
    nobody = Player("")
    first, second = seats.get(opener.first, nobody), seats.get(opener.first.other, nobody)
    match = Match(opener.rules, first, second, seed=seed)
    match._rounds = [(opener, match.players[0])]
    for number, (game, seats) in enumerate(rest, start=2):
        if game.rules != match.rules:
            raise TicTacFlowError(f"not one match: game {number} has other rules than game 1")
        if match.game.outcome is None:
            raise TicTacFlowError(f"not one match: game {number - 1} is unfinished")
        due = match._opponent(match._rounds[-1][1])
        for starter in (due, match._opponent(due)):
            names = {game.first: starter.name, game.first.other: match._opponent(starter).name}
            if all(_same_name(player.name, names[mark]) for mark, player in seats.items()):
                match._rounds.append((game, starter))
                break
        else:
            raise TicTacFlowError(f"not one match: game {number} has other players than game 1")
    return match


def keeps_marks(rules: Rules) -> bool:
    """Tell whether the first player chooses a mark, which they then keep for the match."""
    return rules == _CLASSIC


def points(outcome: Outcome, mark: Mark) -> int:
    """Return what a game earns: 2 for a win, 1 for a draw, 0 for a loss."""
    if outcome.winner is None:
        return 1
    return 2 if outcome.winner is mark else 0


def parse_level(text: str) -> str:
    """Return the level of the computer that `text` names."""
    level = str(text).strip().lower()
    if level not in LEVELS:
        raise TicTacFlowError(f"{quoted(text)} is not a level: choose {', '.join(LEVELS)}")
    return level


def _same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _told_apart(first: Player | str, second: Player | str) -> tuple[Player, Player]:
    one, two = _named(first, "Player 1"), _named(second, "Player 2")
    suffix = 2
    while _same_name(one.name, two.name):
        two = replace(two, name=f"{two.name[: MAX_NAME_LENGTH - 4]} ({suffix})")
        suffix += 1
    return one, two


def _named(player: Player | str, default: str) -> Player:
    player = Player(player) if isinstance(player, str) else player
    return player if player.name else replace(player, name="Computer" if player.level else default)
