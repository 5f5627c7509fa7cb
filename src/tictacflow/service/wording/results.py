"""A result in words: how a game ended, or what a position is worth. No full stop ends these."""

from collections.abc import Mapping
from typing import Protocol

from tictacflow.core import PASS, Game, Labels, Mark
from tictacflow.core.game import game_after
from tictacflow.core.position import foul_name
from tictacflow.support.text import counted


class Valued(Protocol):
    """A `Solution` or an `Analysis`."""

    @property
    def value(self) -> str: ...
    @property
    def plies(self) -> int | None: ...


def of_game(game: Game, labels: Labels, names: Mapping[Mark, str] | None = None) -> str:
    """Say who won a game and how, as in "Ann wins with a1, b2, c3"."""
    if game.outcome is None:
        return "Unfinished"
    won = headline(game, labels, names) if game.outcome.winner else "It's a draw"
    return f"{won} {ending(game, labels)}"


def headline(game: Game, labels: Labels, names: Mapping[Mark, str] | None = None) -> str:
    """Name the winner of a finished game: by their side, unless there are `names`."""
    assert game.outcome
    winner = game.outcome.winner
    return f"{names[winner] if names else labels.side(winner)} wins" if winner else "Draw"


def ending(game: Game, labels: Labels) -> str:
    """Say how a game ended, in words that follow "Ann wins" or "A draw"."""
    outcome = game.outcome
    assert outcome
    if outcome.line:
        return f"with {', '.join(map(labels.name, outcome.line))}"
    match outcome.reason:
        case "no moves":
            return "with no moves left"
        case "repetition":
            return "by repetition: this position has stood three times"
        case "move limit":
            return f"by the move limit of {counted(len(game.moves), 'move')}"
        case "agreement" if game.moves[-2:] == (PASS, PASS):
            return "by two passes in a row"
        case "foul" if game.moves:
            last = game.moves[-1]
            foul = foul_name(game_after(game, -1).position, last)
            return f"by a foul: {labels.side(Mark.X)}'s move at {labels.name(last)} made {foul}"
        case reason:
            return f"by {reason}"


def with_best_play(mover: Mark, found: Valued, labels: Labels) -> str:
    """Say exactly how a solved position ends, counting the plies."""
    if found.value == "draw":
        return "a draw with best play"
    winner = labels.side(mover if found.value == "win" else mover.other)
    if found.plies is None:
        return f"{winner} wins with best play. How fast is not proven"
    return f"{winner} wins in {found.plies} {'ply' if found.plies == 1 else 'plies'} with best play"
