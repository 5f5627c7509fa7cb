"""What a page is told: enough to draw a match and offer its moves, without knowing any rule."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from tictacflow.match import keeps_marks, points
from tictacflow.position import Outcome, Position
from tictacflow.rules import Mark, Rules, describe
from tictacflow.web.sitting import Sitting

Json = dict[str, Any]


def of_rules(rules: Rules) -> Json:
    """Describe a game."""
    return {
        "name": rules.name,
        "width": rules.width,
        "height": rules.height,
        "description": describe(rules),
        "choose_mark": keeps_marks(rules),
    }


def of_position(position: Position, outcome: Outcome | None) -> Json:
    """Describe a board. The `outcome` is the game's, which a board alone may not show."""
    return {
        "turn": position.turn,
        "marks": {mark: position.marks(mark) for mark in Mark},
        "vanishing": [cell for mark in Mark if not outcome and (cell := position.vanishing(mark))],
        "legal": () if outcome else position.legal_moves,
        "outcome": asdict(outcome) if outcome else None,
    }


def of_moment(sitting: Sitting, number: int, ply: int, position: Position) -> Json:
    """Describe the game with this number, from 0, as it stood after `ply` moves."""
    game = sitting.match.games[number]
    return {
        "game": number,
        "ply": ply,
        "moves": game.moves,
        "first": game.first,
        "holders": {mark: sitting.player_with(mark, number) for mark in Mark},
        **of_position(position, game.outcome if ply == len(game.moves) else None),
    }


def of_sitting(sitting: Sitting, online: Collection[int | None], trouble: str | None) -> Json:
    """Describe a match. Players and spectators are told the same, so it holds no secret."""
    match = sitting.match
    leader = match.leader
    return {
        "revision": sitting.revision,
        **of_moment(sitting, len(match.games) - 1, len(match.game.moves), match.game.position),
        "rules": of_rules(match.rules),
        "opponent": sitting.opponent,
        "players": [
            {
                "name": player.name,
                "level": player.level,
                "points": total,
                "online": seat in online,
                "may_move": sitting.may_move(seat),
                "actions": sitting.actions(seat),
            }
            for seat, (player, total) in enumerate(match.score.items())
        ],
        "results": [
            [points(game.outcome, mark) for mark in _marks_by_player(sitting, number)]
            for number, game in enumerate(match.games)
            if game.outcome
        ],
        "leader": match.players.index(leader) if leader else None,
        "offer": asdict(sitting.offer) if sitting.offer else None,
        "awaits_friend": sitting.awaits_friend,
        "allows_study": sitting.allows_study,
        "thinking": sitting.computer_due is not None,
        "trouble": trouble,
        "finished": sitting.finished,
    }


def _marks_by_player(sitting: Sitting, game: int) -> tuple[Mark, Mark]:
    return (Mark.X, Mark.O) if sitting.player_with(Mark.X, game) == 0 else (Mark.O, Mark.X)
