"""A match as people play it: who holds the seats, what each may do now, and what has happened."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from tictacflow.core import PASS, Cell, Labels, Mark, Match
from tictacflow.core.match_history import rewind, steps_of
from tictacflow.core.swap2 import ADD, FIRST_STONES
from tictacflow.service import catalog, limits
from tictacflow.service.errors import ConflictError, ForbiddenError
from tictacflow.service.wording import words
from tictacflow.support.errors import IllegalMoveError

Opponent = Literal["friend", "computer", "local"]
Talk = Literal["undo", "draw", "decline", "withdraw"]  # Between friends, these change no game.
MatchAction = Literal["rematch", "finish", "reopen"]
Choice = Literal["play_x", "play_o", "place_two"]
Action = Literal[Talk, MatchAction, Choice, "redo", "resign", "accept", "pass"]

# News that may name a side is made from the labels, so that it can be told in either look.
News = str | Callable[[Labels], str]

SWAP2_ACTIONS: dict[str, Action] = {"X": "play_x", "O": "play_o", ADD: "place_two"}

_MOST_MOVES_IN_A_TURN = FIRST_STONES  # After more, both players have moved, even in swap2.


@dataclass(frozen=True, slots=True)
class Offer:
    """What one player has asked of the other. It lapses when the game moves on."""

    kind: Literal["draw", "undo"]
    by: int
    declined: bool = False

    def __str__(self) -> str:
        return "offer of a draw" if self.kind == "draw" else "request to take back a move"


@dataclass(slots=True)
class Session:
    """A match and its seats, numbered like its players. Side by side, one screen holds both.

    `revision` counts changes to the games alone, so that a friend who joins or makes an offer
    never spoils a move that is on its way. `news` tells of the last change, unless it was a move.
    """

    match: Match
    opponent: Opponent
    labels: Labels
    # For each seat, the digest of its token, and the key of its last change, to spot a retry.
    seats: list[str | None] = field(default_factory=lambda: [None, None])
    keys: list[str | None] = field(default_factory=lambda: [None, None])
    revision: int = 0
    offer: Offer | None = None
    finished: bool = False
    news: str = ""
    news_with_stones: str = ""
    undone: list[list[str]] = field(default_factory=list)  # The steps of each undo, to redo them.
    updated: int | None = field(default_factory=lambda: int(time.time()))

    @classmethod
    def of(cls, match: Match, labels: Labels) -> Session:
        """Seat a match's players at one screen: two people, or one and the computer."""
        has_computer = any(player.level for player in match.players)
        return cls(match, "computer" if has_computer else "local", labels)

    @property
    def mover(self) -> int:
        """The seat whose turn it is."""
        return self.match.players.index(self.match.mover)

    @property
    def awaits_friend(self) -> bool:
        """Whether the invitation is still open."""
        return self.opponent == "friend" and None in self.seats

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
        seat = 0 if self.match.players[0].level else 1
        return seat if self.mover == seat or self.open_offer else None

    def offer_text(self, seat: int | None) -> str:
        """Say what is on offer, or was just declined, as a seat or a spectator should read it."""
        offer = self.offer
        if offer is None:
            return ""
        asker, asked = self._who(offer.by), self._who(1 - offer.by)
        if offer.declined:
            return f"{asked} declined the {offer.kind}."
        request = "offers a draw" if offer.kind == "draw" else "asks to take back a move"
        if self.opponent == "local":
            return f"{asker} {request}. {asked}, do you agree?"
        return f"Waiting for {asked} to answer…" if offer.by == seat else f"{asker} {request}."

    def holder(self, mark: Mark, game: int = -1) -> int:
        """Return the seat that has `mark` in a game."""
        return self.match.players.index(self.match.player(mark, game))

    def join(self, name: str, digest: str) -> None:
        """Seat the invited friend."""
        self.match.rename_second(name)
        self.seats[1] = digest
        self._tell(f"{self._who(1)} has joined.")

    def relabel(self, seat: int, labels: Labels) -> None:
        """Name the cells another way, for everyone in the match."""
        self.labels = labels
        by = f"{self._who(seat)} changed the labels: rows" if self.opponent == "friend" else "Rows"
        self._tell(f"{by} now count from the {labels.counting}.")

    def may_move(self, seat: int) -> bool:
        """Tell whether a seat may play a cell now."""
        opening = self.match.opening
        return self._has_turn(seat) and not (opening and opening.choices)

    def move(self, seat: int, cell: str) -> None:
        """Play a cell for a seat."""
        if self.match.game.outcome is None and not self._has_turn(seat):
            raise ForbiddenError("it isn't your turn")
        self._play(PASS if cell == PASS else Cell(cell))

    def actions(self, seat: int) -> list[Action]:
        """Return what a seat may do now, besides playing a cell."""
        if self.awaits_friend:
            return []
        if self.finished:
            return ["reopen"]
        match, player, offer = self.match, self._player_at(seat), self.open_offer
        over, opening, has_turn = bool(match.game.outcome), match.opening, self._has_turn(seat)
        asked = offer is not None and (offer.by != seat or self.opponent == "local")
        allowed: dict[Action, bool] = {
            "undo": self._may_offer("undo", player) and self._may_undo(player),
            "redo": bool(self.undone) and not offer,
            "draw": self._may_offer("draw", player) and not over and not opening,
            "resign": not over,
            "accept": asked,
            "decline": asked,
            "withdraw": offer is not None and not asked and self.opponent == "friend",
            "rematch": over and len(match.games) < limits.GAMES_PER_MATCH,
            "finish": over or self.is_fresh_rematch,
            "pass": has_turn and not opening and catalog.offers_pass(match.rules),
        }
        choices = [SWAP2_ACTIONS[it] for it in opening.choices] if opening and has_turn else []
        return [action for action, may in allowed.items() if may] + choices

    def act(self, seat: int, action: Action, player: int | None = None) -> None:
        """Do one of a seat's `actions`. Side by side, `player` may say whose it is."""
        if action not in self.actions(seat):
            raise ConflictError(self._why_not(action))
        if player is None or self.opponent != "local":
            player = self._player_at(seat)
        match action:
            case "undo" if self.opponent != "friend":
                self._undo(player)
            case "redo":
                *earlier, latest = self.undone
                for step in latest:
                    self.match.play(step)
                self._advance("")
                self.undone = earlier
            case "undo" | "draw":
                self.offer = Offer(action, player)
                self._tell("")
            case "accept" | "decline" | "withdraw":
                self._answer(action)
            case "resign":
                self.match.game.resign(self.match.mark(self.match.players[player]))
                self._advance(f"{self._who(player)} resigned.")
            case "rematch":
                self.match.next_game()
                self._advance_for_friend(player, "started a rematch")
            case "finish":
                if self.is_fresh_rematch:
                    self.match.rounds.pop()
                self.finished = True
                self._advance_for_friend(player, "ended the match")
            case "reopen":
                self.finished = False
                self._advance_for_friend(player, "reopened the match")
            case "pass":
                self._play(PASS)
            case _:
                choice = next(it for it, named in SWAP2_ACTIONS.items() if named == action)
                self._play(choice, partial(words.opening_choice, self.match.mover, choice))

    @property
    def is_fresh_rematch(self) -> bool:
        """Whether a later game has begun, in which no person has moved yet."""
        return len(self.match.games) > 1 and self._is_untouched

    @property
    def is_empty(self) -> bool:
        """Whether nothing would be lost with this match: nobody has joined it or moved in it."""
        return None in self.seats and len(self.match.games) == 1 and self._is_untouched

    @property
    def _is_untouched(self) -> bool:
        game = self.match.game
        if game.outcome or len(game.moves) > _MOST_MOVES_IN_A_TURN:
            return False
        return all(player.level for player, _ in steps_of(self.match))

    def _play(self, step: str, news: Callable[[Labels], str] = lambda _: "") -> None:
        mover, offer = self._who(self.mover), self.open_offer
        try:
            self.match.play(step)
        except IllegalMoveError as error:
            raise type(error)(self.labels.explain(error)) from None
        told = f"{self._who(offer.by)}'s {offer} has lapsed." if offer else ""
        if step == PASS and self.opponent == "friend":  # The board doesn't show it.
            told += f" {mover} passed."
        self._advance(lambda labels: f"{told} {news(labels)}".strip())

    def _answer(self, answer: Action) -> None:
        assert self.offer
        asker, answerer = self.offer.by, self._who(1 - self.offer.by)
        if answer == "withdraw":
            self._tell(f"{self._who(asker)} withdrew the {self.offer}.")
            self.offer = None
        elif answer == "decline":
            self.offer = replace(self.offer, declined=True)
            self._tell("")  # The offer itself now says so.
        elif self.offer.kind == "draw":
            self.match.game.agree_draw()
            self._advance(f"{answerer} accepted the draw.")
        else:
            self._undo(asker, self._who(asker), answerer)

    def _advance_for_friend(self, player: int, did: str) -> None:
        """Count a change that is news only to a friend: at one screen, everyone saw it done."""
        self._advance(f"{self._who(player)} {did}." if self.opponent == "friend" else "")

    def _undo(self, player: int, *names: str) -> None:
        """Take back a resignation, an agreed draw, or moves up to a player's own. Say which."""
        steps = steps_of(self.match)
        ending = self._chosen_ending
        kept = len(steps)
        if ending is None:
            anyone, asker = self.opponent == "local", self.match.players[player]
            kept = max(at for at, (by, _) in enumerate(steps) if anyone or by == asker)
        rewind(self.match, kept)
        earlier, taken = self.undone, [step for _, step in steps[kept:]]
        self._advance(
            lambda labels: words.undone(ending or words.taken_back(taken, labels), *names)
        )
        if taken and self.opponent != "friend":
            self.undone = [*earlier, taken]

    @property
    def _chosen_ending(self) -> str | None:
        """The name of the game's ending, if no move brought it about."""
        game = self.match.game
        if game.outcome is None or game.moves[-2:] == (PASS, PASS):
            return None
        name = "draw" if game.outcome.reason == "agreement" else game.outcome.reason
        return f"the {name}" if name in ("draw", "resignation", "forfeit") else None

    def _may_undo(self, player: int) -> bool:
        match = self.match
        if match.game.outcome and self.opponent == "friend":
            return False
        if self._chosen_ending or len(match.game.moves) > _MOST_MOVES_IN_A_TURN:
            return True
        anyone, asker = self.opponent == "local", match.players[player]
        return any(anyone or by == asker for by, _ in steps_of(match))

    def _may_offer(self, kind: str, player: int) -> bool:
        """One offer stands at a time, and one that was declined waits for the next move."""
        last = self.offer
        return last is None or (last.declined and (last.kind, last.by) != (kind, player))

    def _why_not(self, action: Action) -> str:
        if action == "rematch" and len(self.match.games) >= limits.GAMES_PER_MATCH:
            return f"rematch isn't possible: a match has at most {limits.GAMES_PER_MATCH} games"
        if action == "undo" and not self.match.game.outcome and not self.offer:
            return "there is no move to undo"
        if self.offer and self.offer.declined and action == self.offer.kind:
            return "that has just been declined: ask again after the next move"
        return f"{action} isn't possible now"

    def _has_turn(self, seat: int) -> bool:
        return self.match.game.outcome is None and self._player_at(seat) == self.mover

    def _player_at(self, seat: int) -> int:
        return self.mover if self.opponent == "local" else seat

    def _who(self, seat: int) -> str:
        return words.who(self.match.players[seat])

    def _advance(self, news: News) -> None:
        """Count a change to the games, which ends any offer, and any chance to redo."""
        self.revision += 1
        self.offer, self.undone = None, []
        self._tell(news)

    def _tell(self, news: News) -> None:
        looks = self.labels, replace(self.labels, stones=True)
        self.news, self.news_with_stones = (news(it) if callable(news) else news for it in looks)
        self.updated = int(time.time())
