"""A match as it is played over the web: who holds the seats, and what each may do now."""

from __future__ import annotations

import hashlib
import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from http import HTTPStatus
from typing import Literal

from fastapi import HTTPException

from tictacflow.game import plies_to_undo
from tictacflow.match import Match
from tictacflow.records import match_of, parse, records_of, to_text
from tictacflow.rules import Mark
from tictacflow.web import limits

Opponent = Literal["friend", "computer", "local"]
Action = Literal["undo", "draw", "resign", "accept", "decline", "rematch", "finish"]

_ENDINGS_BY_CHOICE = ("agreement", "resignation", "forfeit")


@dataclass(frozen=True, slots=True)
class Offer:
    """What one player has asked of the other. It lapses when the game moves on."""

    kind: Literal["draw", "undo"]
    by: int
    declined: bool = False


@dataclass(slots=True)
class Sitting:
    """A match and its seats, numbered like its players. Side by side, seat 0 plays for both.

    `revision` counts changes to the games alone, so that a friend who joins or makes an offer
    never spoils a move that is on its way.
    """

    match: Match
    opponent: Opponent
    seats: list[str | None] = field(default_factory=lambda: [None, None])  # Digests of tokens.
    revision: int = 0
    offer: Offer | None = None
    finished: bool = False

    @classmethod
    def from_json(cls, text: str) -> Sitting:
        """Read what `to_json` wrote."""
        fields = json.loads(text)
        record, offer = fields.pop("record"), fields.pop("offer")
        return cls(match_of(parse(record)), offer=Offer(**offer) if offer else None, **fields)

    def to_json(self) -> str:
        """Return all that is needed to go on later."""
        return json.dumps(
            {
                "record": self.record,
                "opponent": self.opponent,
                "seats": self.seats,
                "revision": self.revision,
                "offer": asdict(self.offer) if self.offer else None,
                "finished": self.finished,
            }
        )

    @property
    def record(self) -> str:
        """The match in the text format of records."""
        return to_text(records_of(self.match))

    @property
    def mover(self) -> int:
        """The number of the player whose turn it is."""
        return self.player_with(self.match.game.position.turn)

    @property
    def awaits_friend(self) -> bool:
        """Whether the invitation is still open."""
        return self.opponent == "friend" and self.seats[1] is None

    @property
    def allows_study(self) -> bool:
        """Whether hints, values, reviews and records may be had: not during a friend's game."""
        return self.opponent != "friend" or self.match.game.outcome is not None

    @property
    def open_offer(self) -> Offer | None:
        """The offer that awaits an answer, if any."""
        return self.offer if self.offer and not self.offer.declined else None

    @property
    def computer_due(self) -> int | None:
        """The computer's seat, if it owes a move or an answer."""
        if self.opponent != "computer" or self.match.game.outcome:
            return None
        seat = self.seats.index(None)
        return seat if self.mover == seat or self.open_offer else None

    def player_with(self, mark: Mark, game: int = -1) -> int:
        """Return the number of the player who has `mark` in a game."""
        return self.match.players.index(self.match.player(mark, game))

    def seat_of(self, token: str | None) -> int | None:
        """Return the seat that a token holds, or None for a spectator."""
        digest = _digest(token or "")
        return self.seats.index(digest) if digest in self.seats else None

    def take_seat(self, seat: int) -> str:
        """Return a new token for a seat. Only its digest is kept."""
        token = secrets.token_urlsafe(24)
        self.seats[seat] = _digest(token)
        return token

    def join(self, name: str) -> str:
        """Seat the invited friend, and return their token."""
        if not self.awaits_friend:
            raise HTTPException(HTTPStatus.CONFLICT, "both seats are taken")
        begun = self.match.game
        self.match = Match(begun.rules, self.match.players[0], name, mark=begun.first)
        for move in begun.moves:
            self.match.game.play(move)
        return self.take_seat(1)

    def may_move(self, seat: int) -> bool:
        """Tell whether it is a seat's turn."""
        return self.match.game.outcome is None and self._player_at(seat) == self.mover

    def move(self, seat: int, cell: str) -> None:
        """Play a cell for a seat."""
        if self.match.game.outcome is None and not self.may_move(seat):
            raise HTTPException(HTTPStatus.FORBIDDEN, "it isn't your turn")
        self.match.game.play(cell)
        self._advance()

    def actions(self, seat: int) -> list[Action]:
        """Return what a seat may do now, besides moving."""
        if self.finished or self.awaits_friend:
            return []
        over = self.match.game.outcome is not None
        player, offer = self._player_at(seat), self.open_offer
        asked = offer is not None and (offer.by != seat or self.opponent == "local")
        allowed: dict[Action, bool] = {
            "undo": self._may_offer(Offer("undo", player)) and self._may_undo(player),
            "draw": self._may_offer(Offer("draw", player)) and not over,
            "resign": not over,
            "accept": asked,
            "decline": asked,
            "rematch": over and len(self.match.games) < limits.GAMES_PER_MATCH,
            "finish": over,
        }
        return [action for action, may in allowed.items() if may]

    def act(self, seat: int, action: Action) -> None:
        """Do one of a seat's `actions`."""
        if action not in self.actions(seat):
            full = action == "rematch" and len(self.match.games) >= limits.GAMES_PER_MATCH
            why = f": a match has at most {limits.GAMES_PER_MATCH} games" if full else " now"
            raise HTTPException(HTTPStatus.CONFLICT, f"{action} isn't possible{why}")
        player = self._player_at(seat)
        match action:
            case "undo" if self.opponent != "friend":
                self._grant(Offer("undo", player))
            case "undo" | "draw":
                self.offer = Offer(action, player)
            case "accept" if self.offer:
                self._grant(self.offer)
            case "decline" if self.offer:
                self.offer = replace(self.offer, declined=True)
            case "resign":
                self.match.game.resign(self.match.mark(self.match.players[player]))
                self._advance()
            case "rematch":
                self.match.next_game()
                self._advance()
            case "finish":
                self.finished = True
                self._advance()

    def _player_at(self, seat: int) -> int:
        return self.mover if self.opponent == "local" else seat

    def _may_offer(self, offer: Offer) -> bool:
        return self.open_offer is None and self.offer != replace(offer, declined=True)

    def _may_undo(self, player: int) -> bool:
        game = self.match.game
        if game.outcome and (
            self.opponent == "friend" or game.outcome.reason in _ENDINGS_BY_CHOICE
        ):
            return False
        return len(game.moves) >= self._plies_to_undo(player)

    def _plies_to_undo(self, player: int) -> int:
        mark = None if self.opponent == "local" else self.match.mark(self.match.players[player])
        return plies_to_undo(self.match.game, mark)

    def _grant(self, offer: Offer) -> None:
        if offer.kind == "draw":
            self.match.game.agree_draw()
        else:
            for _ in range(self._plies_to_undo(offer.by)):
                self.match.game.undo()
        self._advance()

    def _advance(self) -> None:
        self.revision += 1
        self.offer = None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
