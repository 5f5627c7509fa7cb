"""Two named players, their games and the score. The terminal and the web page both play this."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tictacflow._errors import IllegalMoveError, TicTacFlowError
from tictacflow._text import is_blank, printable, quoted
from tictacflow.game import Game, game_after, is_set_up
from tictacflow.position import Outcome, Position
from tictacflow.rules import Mark, Rules
from tictacflow.swap2 import Swap2

LEVELS = ("easy", "medium", "hard", "best")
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
class _Round:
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
        self._rounds = [_Round(game, self.players[0], Swap2(rules) if swap2 else None)]

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game so far, the current one last."""
        return tuple(played.game for played in self._rounds)

    @property
    def game(self) -> Game:
        """The current game."""
        return self._rounds[-1].game

    @property
    def opening(self) -> Swap2 | None:
        """The current game's swap2 opening, for as long as the marks are undecided."""
        opening = self._rounds[-1].opening
        return opening if opening and opening.x_player is None and not self.game.outcome else None

    @property
    def mover(self) -> Player:
        """Who must move or, in a swap2 opening, place a stone or choose."""
        if opening := self.opening:
            return self._in_order(-1)[opening.decider or 0]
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
        played = self._rounds[game]
        swapped = played.opening is not None and played.opening.x_player == 1
        return self._in_order(game)[(Mark(mark) is played.game.first) == swapped]

    def mark(self, player: Player) -> Mark:
        """Return a player's mark in the current game."""
        return Mark.X if self.player(Mark.X) == player else Mark.O

    def play(self, step: str) -> None:
        """Make the mover's next step: a move, or a stone or a choice of a swap2 opening."""
        opening = self.opening
        if opening:
            self._rounds[-1].opening = opening.play(step)
        if not opening or opening.stones_due:
            self.game.play(step)

    def next_game(self) -> Game:
        """Begin another game, which the other player starts."""
        last, starter = self._rounds[-1], self._in_order(-1)[1]
        if last.game.outcome is None:
            raise IllegalMoveError("the current game isn't over")
        first = self.mark(starter) if keeps_marks(self.rules) else Mark.X
        start = last.game.start if is_set_up(last.game) else self.rules.start(first)
        game = Game(self.rules, max_moves=last.game.max_moves, start=start)
        self._rounds.append(_Round(game, starter, last.opening and Swap2(self.rules)))
        return game

    def _in_order(self, game: int) -> tuple[Player, Player]:
        """Return the player who began a game, and then the other."""
        one, two = self.players
        return (one, two) if self._rounds[game].starter == one else (two, one)


# What follows serves records and the service, and is no part of the library.


def resume(
    games: Iterable[tuple[Game, Mapping[Mark, Player], Swap2 | None]], seed: int | None = None
) -> Match:
    """Rebuild a match from its games, each with its known players and any swap2 opening."""
    (opener, seats, opening), *rest = games
    mark, nobody = _starters_mark(opener, opening), Player("")
    match = Match(opener.rules, seats.get(mark, nobody), seats.get(mark.other, nobody), seed=seed)
    match._rounds = [_Round(opener, match.players[0], opening)]
    for number, (game, seats, opening) in enumerate(rest, start=2):
        if game.rules != match.rules:
            raise TicTacFlowError(f"not one match: game {number} has other rules than game 1")
        if match.game.outcome is None:
            raise TicTacFlowError(f"not one match: game {number - 1} is unfinished")
        mark, (began, due) = _starters_mark(game, opening), match._in_order(-1)
        for starter, other in ((due, began), (began, due)):
            names = {mark: starter.name, mark.other: other.name}
            if all(_same_name(player.name, names[held]) for held, player in seats.items()):
                match._rounds.append(_Round(game, starter, opening))
                break
        else:
            raise TicTacFlowError(f"not one match: game {number} has other players than game 1")
    return match


def opening_of(match: Match, game: int) -> Swap2 | None:
    """Return a game's swap2 opening, finished or not."""
    return match._rounds[game].opening


def steps_of(match: Match, game: int = -1) -> list[tuple[Player, str]]:
    """Return all that was passed to `Match.play` in a game, each step with who made it."""
    played, players = match._rounds[game], match._in_order(game)
    steps, placed = [], 0
    if played.opening:
        state, placed = Swap2(match.rules), len(played.opening.stones)
        for action in played.opening.actions:
            steps.append((players[state.decider or 0], action))
            state = state.play(action)
    first = played.game.first
    movers = match.player(first, game), match.player(first.other, game)
    moves = enumerate(played.game.moves[placed:], start=placed)
    return steps + [(movers[ply % 2], move) for ply, move in moves]


def rewind(match: Match, steps: int) -> None:
    """Replay only so many steps of the current game. That also takes back a resignation."""
    kept, played = steps_of(match)[:steps], match._rounds[-1]
    played.game, played.opening = game_after(played.game, 0), played.opening and Swap2(match.rules)
    for _, step in kept:
        match.play(step)


def drop_game(match: Match) -> None:
    """Forget the current game, which must not be the first."""
    del match._rounds[-1]


def rename_second(match: Match, name: str) -> None:
    """Name the second player, who has joined during the first game."""
    match.players = _told_apart(match.players[0], name)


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


def _starters_mark(game: Game, opening: Swap2 | None) -> Mark:
    return Mark.O if opening and opening.x_player == 1 else game.first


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
