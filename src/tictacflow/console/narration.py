"""The sentences that tell players what has happened."""

from tictacflow._text import counted
from tictacflow.console.notation import Notation
from tictacflow.match import Match
from tictacflow.position import Outcome, Position
from tictacflow.rules import Mark


def score(match: Match) -> str:
    """Return the totals, as in "Score: Ann 3, Ben 1"."""
    return "Score: " + ", ".join(f"{player} {total}" for player, total in match.score.items())


def overall(match: Match) -> str:
    """Name the overall winner."""
    return f"{match.leader} wins the match!" if match.leader else "The match is a tie."


def last_move(match: Match, before: Position, notation: Notation) -> str:
    """Say who played where, and which mark went."""
    mark, cell, after = before.turn, match.game.moves[-1], match.game.position
    sentence = f"{match.player(mark)} played {notation.name(cell)}."
    oldest = before.vanishing(mark)
    if oldest and after[oldest] is None:
        sentence += f" The {mark} at {notation.name(oldest)} vanished."
    return sentence


def next_to_vanish(position: Position, notation: Notation) -> str:
    """Say which marks go next, the mover's first. Empty if none does."""
    marks = (position.turn, position.turn.other)
    going = [
        f"({mark.lower()}) at {notation.name(cell)}"
        for mark in marks
        if (cell := position.vanishing(mark))
    ]
    return f"Next to vanish: {', then '.join(going)}." if going else ""


def ending(match: Match, outcome: Outcome, notation: Notation) -> str:
    """Say how the current game ended."""
    if outcome.winner is None:
        length = counted(len(match.game.moves), "move")
        return {
            "no moves": "It's a draw: there are no moves left.",
            "repetition": "It's a draw by repetition: this position has stood three times.",
            "move limit": f"It's a draw by the move limit of {length}.",
            "agreement": "It's a draw by agreement.",
        }[outcome.reason]
    winner = match.player(outcome.winner)
    if outcome.line:
        return f"{winner} wins with {', '.join(map(notation.name, outcome.line))}!"
    return f"{winner} wins by {outcome.reason}."


def heading(match: Match) -> str:
    """Introduce the current game."""
    sides = ", ".join(f"{match.player(mark)} is {mark}" for mark in Mark)
    return f"Game {len(match.games)}: {sides}. {match.player(match.game.first)} starts."
