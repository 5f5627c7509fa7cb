"""Going back over a match: rebuilding it from its games, listing its steps, and undoing them.

A step is whatever `Match.play` takes: a move, or a stone or a choice of a swap2 opening.
"""

from collections.abc import Iterable, Mapping

from tictacflow.core.game import Game, game_after
from tictacflow.core.match import Match, Player, Round, same_name, starters_mark
from tictacflow.core.rules import Mark
from tictacflow.core.swap2 import Swap2
from tictacflow.support.errors import TicTacFlowError


def resume(
    games: Iterable[tuple[Game, Mapping[Mark, Player], Swap2 | None]], seed: int | None = None
) -> Match:
    """Rebuild a match from its games, each with its known players and any swap2 opening."""
    (opener, known, opening), *rest = games
    mark, nobody = starters_mark(opener, opening), Player("")
    match = Match(opener.rules, known.get(mark, nobody), known.get(mark.other, nobody), seed=seed)
    match.rounds = [Round(opener, match.players[0], opening)]
    for number, (game, known, opening) in enumerate(rest, start=2):
        if game.rules != match.rules:
            raise TicTacFlowError(f"not one match: game {number} has other rules than game 1")
        if match.game.outcome is None:
            raise TicTacFlowError(f"not one match: game {number - 1} is unfinished")
        starter = _next_starter(match, known, starters_mark(game, opening))
        if starter is None:
            raise TicTacFlowError(f"not one match: game {number} has other players than game 1")
        match.rounds.append(Round(game, starter, opening))
    return match


def steps_of(match: Match, game: int = -1) -> list[tuple[Player, str]]:
    """Return the steps of a game, by default the current one, each with who made it."""
    played, players = match.rounds[game], match.starter_first(game)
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
    kept, played = steps_of(match)[:steps], match.rounds[-1]
    played.game = game_after(played.game, 0)
    played.opening = Swap2(match.rules) if played.opening else None
    for _, step in kept:
        match.play(step)


def _next_starter(match: Match, known: Mapping[Mark, Player], mark: Mark) -> Player | None:
    """Return who began the next game with `mark`: whoever was due to, unless its names deny it."""
    began, due = match.starter_first()
    for starter, other in ((due, began), (began, due)):
        expected = {mark: starter, mark.other: other}
        if all(same_name(player, expected[held]) for held, player in known.items()):
            return starter
    return None
