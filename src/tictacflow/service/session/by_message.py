"""A match by message. Each friend keeps a copy, and the link that they send holds every step.

A step is a seat's number and then a cell or an action, as in "0b2" or "1resign". A copy follows a
link by replaying its steps through an ordinary session, so a link can hold nothing illegal.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Self, cast, get_args

from tictacflow.core import PASS, Labels, Match
from tictacflow.records import match_of, parse, records_of, to_text
from tictacflow.service import links
from tictacflow.service.errors import ConflictError
from tictacflow.service.session.session import Action, MatchAction, Session, Talk
from tictacflow.service.wording import words
from tictacflow.support.errors import TicTacFlowError

_MOST_TOLD = 4  # Enough for a turn of swap2.


@dataclass(slots=True)
class Thread:
    """All that has happened since `start`, which is a record. Both copies have the same `id`."""

    id: str
    seat: int  # Whose copy this is.
    start: str
    steps: list[str] = field(default_factory=list)
    sent: int = 0  # How many of the steps have travelled, either way.


@dataclass(kw_only=True)
class MessageSession(Session):
    """One friend's copy. The other seat is held by nobody's token."""

    thread: Thread

    @classmethod
    def begin(cls, session: Session, match_id: str, seat: int) -> Self:
        """Go on by message with a match that was side by side."""
        thread = Thread(match_id, seat, to_text(records_of(session.match)))
        copy = cls(session.match, "friend", session.labels, ["", ""], thread=thread)
        copy.seats[seat], copy.revision = session.seats[0], session.revision + 1
        return copy

    @classmethod
    def from_link(cls, link: str) -> Self:
        """Return the copy of whoever was sent a link, with their seat still free."""
        try:
            match_id, sender, start, bottom, names, steps = json.loads(links.unpacked(link))
            thread = Thread(match_id, {0: 1, 1: 0}[sender], start, steps.split())
            match, thread.sent = match_of(parse(start)), len(thread.steps)
            copy = cls(match, "friend", Labels.of(match.rules, bool(bottom)), thread=thread)
            copy.seats[sender] = ""
            copy._replay(names)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise TicTacFlowError(links.DAMAGED) from None
        return copy

    @property
    def link(self) -> str:
        """The text that holds the whole match."""
        thread, bottom = self.thread, self.labels.counting == "bottom"
        held = [thread.id, thread.seat, thread.start, bottom, self._names, " ".join(thread.steps)]
        return links.packed(thread.id, json.dumps(held, ensure_ascii=False))

    @property
    def has_unsent(self) -> bool:
        """Whether this player has done something that their friend can't know of yet."""
        return self.thread.sent < len(self.thread.steps)

    def join(self, name: str, digest: str) -> None:
        names, seat = self._names, self.thread.seat
        names[seat], self.seats[seat] = name.strip() or names[seat], digest
        self._replay(names)

    def offer_text(self, seat: int | None) -> str:
        return super().offer_text(None if self.has_unsent else seat)

    def actions(self, seat: int) -> list[Action]:
        allowed = super().actions(seat)
        return [*allowed, "undo"] if self.has_unsent and "undo" not in allowed else allowed

    def move(self, seat: int, cell: str) -> None:
        super().move(seat, cell)
        self.thread.steps.append(f"{seat}{self.match.game.moves[-1]}")

    def act(self, seat: int, action: Action, player: int | None = None) -> None:
        """What hasn't been sent is taken back without asking, and leaves no trace."""
        if self.has_unsent and action in ("undo", "withdraw") and action in self.actions(seat):
            self.thread.steps.pop()
            self._replay(self._names)
        else:
            super().act(seat, action)
            self.thread.steps.append(f"{seat}{action}")

    def merge(self, arrived: Self, overrule: bool = False) -> str:
        """Follow a link that is further on, and return any remark. Refuse one that disagrees.

        Messages may cross. Of two copies whose games agree, both friends then pick the same.
        """
        ours, theirs = self.thread.steps, arrived.thread.steps
        pairs = zip(_changes(ours), _changes(theirs), strict=False)
        agrees = all(one == other for one, other in pairs)
        if not (agrees or overrule):
            raise ConflictError(f"this link contradicts your match. {arrived.news}".strip())
        if agrees and _progress(theirs) <= _progress(ours):
            return "" if theirs == ours else words.OLDER_LINK
        has_crossed = agrees and theirs[: len(ours)] != ours
        names, seat = arrived._names, self.thread.seat
        if self.awaits_friend:  # It may be that this copy was made by the sender, looking in.
            self.seats = arrived.seats
        else:
            arrived.thread.seat, names[seat] = seat, self._names[seat]
        self.thread = arrived.thread
        self._replay(names)
        return words.CROSSED_LINK if has_crossed else ""

    @property
    def _names(self) -> list[str]:
        return [player.name for player in self.match.players]

    def _replay(self, names: list[str]) -> None:
        """Rebuild the match, and tell what the friend has done since this player last acted."""
        played = Session(_named(self.thread.start, names), "friend", self.labels, seats=["", ""])
        told: list[list[str]] = []
        for seat, step in (({"0": 0, "1": 1}[it[0]], it[1:]) for it in self.thread.steps):
            if step in get_args(Action) and step != PASS:
                played.act(seat, cast("Action", step))
            else:
                played.move(seat, step)
            told = [] if seat == self.thread.seat else [*told, _news(played, step)][-_MOST_TOLD:]
        told = told[:-1] if played.offer else told  # An offer speaks for itself.
        self.match, self.offer, self.finished = played.match, played.offer, played.finished
        self.news, self.news_with_stones = (" ".join(it[look] for it in told) for look in (0, 1))
        self.revision, self.updated = self.revision + 1, played.updated


def _changes(steps: list[str]) -> list[str]:
    """Return the steps that changed the games. Friends who both press Rematch agree."""
    made = (step for step in steps if step[1:] not in get_args(Talk))
    return [step[1:] if step[1:] in get_args(MatchAction) else step for step in made]


def _progress(steps: list[str]) -> tuple[int, int, list[str]]:
    return len(_changes(steps)), len(steps), steps


def _named(record: str, names: list[str]) -> Match:
    match = match_of(parse(record))
    before, match.players = match.players, Match(match.rules, names[0], names[1]).players
    for played in match.rounds:
        played.starter = match.players[before.index(played.starter)]
    return match


def _news(session: Session, step: str) -> list[str]:
    """Say what the last step was: with marks, and with stones."""
    match, game = session.match, session.match.game
    if step in get_args(Action):
        return [it or session.offer_text(None) for it in (session.news, session.news_with_stones)]
    looks = session.labels, replace(session.labels, stones=True)
    return [words.last_move(match, -1, len(game.moves), game.position, it) for it in looks]
