"""Two named players, their games and the score. The terminal and the web page both play this."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tictacflow.core.game import Game, is_set_up
from tictacflow.core.levels import Auto, parse_level
from tictacflow.core.outcome import Outcome
from tictacflow.core.position import Position, Rules
from tictacflow.core.rules import Mark
from tictacflow.core.swap2 import Swap2
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError
from tictacflow.support.text import is_blank, printable

MAX_NAME_LENGTH = 40

_CLASSIC = Rules.parse("classic")


@dataclass(frozen=True, slots=True)
class Player:
    """A name, made harmless to show. The computer is a player with a `level`."""

    name: str
    level: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", "" if is_blank(self.name) else printable(self.name))
        if len(self.name) > MAX_NAME_LENGTH:
            raise TicTacFlowError(f"a name can have at most {MAX_NAME_LENGTH} characters")
        if self.level is not None:
            object.__setattr__(self, "level", parse_level(self.level))

    def __str__(self) -> str:
        return self.name


@dataclass(slots=True)
class Round:
    """A game of a match, with who began it and, under swap2, how the marks were shared out."""

    game: Game
    starter: Player
    opening: Swap2 | None = None


class Match:
    """Games between two players, who take turns to start.

    In `classic` the first player has `mark` throughout. In every other game X starts, so the
    players swap marks. With `start`, every game begins at that position; with `swap2`, with that
    opening. An empty name gets a default, and equal names are told apart.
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
        start: Position | None = None,
        swap2: bool = False,
    ) -> None:
        if Mark(mark) is not Mark.X and not keeps_marks(rules):
            raise TicTacFlowError(f"X always starts in {rules.name}, so there is no mark to choose")
        if start and start.outcome:
            raise TicTacFlowError("a match can't start from a position in which the game is over")
        if swap2 and (start or rules.start(mark)) != rules.start():
            raise TicTacFlowError("swap2 begins on an empty board, so it can't follow a position")
        self.rules = rules
        self.players = _told_apart(first, second)
        self.seed = seed
        game = Game(rules, max_moves=max_moves, start=start or rules.start(mark))
        self.rounds = [Round(game, self.players[0], Swap2(rules) if swap2 else None)]

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game so far, the current one last."""
        return tuple(played.game for played in self.rounds)

    @property
    def game(self) -> Game:
        """The current game."""
        return self.rounds[-1].game

    @property
    def opening(self) -> Swap2 | None:
        """The current game's swap2 opening, for as long as the marks are undecided."""
        opening = self.rounds[-1].opening
        return opening if opening and opening.x_player is None and not self.game.outcome else None

    @property
    def mover(self) -> Player:
        """Who must move or, in a swap2 opening, place a stone or choose."""
        if opening := self.opening:
            return self.starter_first()[opening.decider or 0]
        return self.player(self.game.position.turn)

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
        played = self.rounds[game]
        starter, other = self.starter_first(game)
        return starter if Mark(mark) is starters_mark(played.game, played.opening) else other

    def mark(self, player: Player) -> Mark:
        """Return a player's mark in the current game."""
        return Mark.X if self.player(Mark.X) == player else Mark.O

    def play(self, step: str) -> None:
        """Make the mover's next step: a move, or a stone or a choice of a swap2 opening."""
        opening = self.opening
        if opening:
            self.rounds[-1].opening = opening.play(step)
        if not opening or opening.stones_due:
            self.game.play(step)

    def next_game(self) -> Game:
        """Begin another game, which the other player starts."""
        last, starter = self.rounds[-1], self.starter_first()[1]
        if last.game.outcome is None:
            raise IllegalMoveError("the current game isn't over")
        first = self.mark(starter) if keeps_marks(self.rules) else Mark.X
        start = last.game.start if is_set_up(last.game) else self.rules.start(first)
        game = Game(self.rules, max_moves=last.game.max_moves, start=start)
        self.rounds.append(Round(game, starter, Swap2(self.rules) if last.opening else None))
        return game

    def starter_first(self, game: int = -1) -> tuple[Player, Player]:
        """Return the player who began a game, by default the current one, and then the other."""
        one, two = self.players
        return (one, two) if self.rounds[game].starter == one else (two, one)

    def rename_second(self, name: str) -> None:
        """Name the second player, who has joined during the first game."""
        self.players = _told_apart(self.players[0], name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Unpickle. A match from before swap2 has each round as a game and its starter."""
        if "_rounds" in state:
            state["rounds"] = [Round(*played) for played in state.pop("_rounds")]
        vars(self).update(state)


def keeps_marks(rules: Rules) -> bool:
    """Tell whether the first player chooses a mark, which they then keep for the match."""
    return rules == _CLASSIC


def starters_mark(game: Game, opening: Swap2 | None) -> Mark:
    """Return the mark of whoever began a game: the first to move, unless swap2 exchanged them."""
    return Mark.O if opening and opening.x_player == 1 else game.first


def points(outcome: Outcome, mark: Mark) -> int:
    """Return what a game earns: 2 for a win, 1 for a draw, 0 for a loss."""
    if outcome.winner is None:
        return 1
    return 2 if outcome.winner is mark else 0


def auto_after(match: Match, games: int | None = None) -> Auto | None:
    """Return where a match's `auto` stands after so many games, by default all that are over."""
    computer = next((player for player in match.players if player.level), match.players[0])
    auto = Auto.parse(computer.level)
    for number, game in enumerate(match.games[:games]):
        if auto and (outcome := game.outcome):
            auto = auto.after(
                bool(outcome.winner and match.player(outcome.winner, number) != computer)
            )
    return auto


def level_now(match: Match, player: Player) -> str | None:
    """Return the level at which a player is playing the current game, or None for a person."""
    auto = auto_after(match, -1) if Auto.parse(player.level) else None
    return auto.level if auto else player.level


def same_name(one: Player, other: Player) -> bool:
    """Tell whether two players' names differ at most in letter case."""
    return one.name.casefold() == other.name.casefold()


def _told_apart(first: Player | str, second: Player | str) -> tuple[Player, Player]:
    one, two = _named(first, "Player 1"), _named(second, "Player 2")
    suffix = 2
    while same_name(one, two):
        ending = f" ({suffix})"
        two = replace(two, name=two.name[: MAX_NAME_LENGTH - len(ending)] + ending)
        suffix += 1
    return one, two


def _named(player: Player | str, default: str) -> Player:
    player = Player(player) if isinstance(player, str) else player
    return player if player.name else replace(player, name="Computer" if player.level else default)
