"""The matches in play. Every change passes through here: made, stored, and only then told."""

import asyncio
import json
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

from fastapi import HTTPException

from tictacflow.web import limits, questions, views
from tictacflow.web.sitting import Sitting
from tictacflow.web.store import Store
from tictacflow.web.thinker import Thinker

_SHORTEST_THOUGHT_SECONDS = 0.4  # An instant reply would hide the player's own move.
_RETRY_SECONDS = 2


@dataclass(eq=False, slots=True)
class Watcher:
    """An open socket. It is woken, not sent to, so a slow one holds up nobody."""

    seat: int | None = None
    behind: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class Room:
    """A match in memory, and whoever is watching it."""

    id: str
    sitting: Sitting
    stored: str  # The sitting as the database has it.
    watchers: set[Watcher] = field(default_factory=set)
    computer: asyncio.Task[None] | None = None
    trouble: str | None = None  # Why the computer hasn't answered.
    _state: str | None = None

    def view(self) -> views.Json:
        """Describe the match as it is now."""
        online = {watcher.seat for watcher in self.watchers}
        return views.of_sitting(self.sitting, online, self.trouble)

    @property
    def state(self) -> str:
        """The `view` as JSON, encoded once for all who are told of it."""
        if self._state is None:
            self._state = json.dumps(self.view(), separators=(",", ":"))
        return self._state

    def tell_watchers(self) -> None:
        """Let every socket know that the state has changed."""
        self._state = None
        for watcher in self.watchers:
            watcher.behind.set()


class Lobby:
    """Finds, changes and watches matches.

    All of this runs on the event loop, and a change never awaits. So changes can't interleave,
    and of two moves that answer one revision, the second finds that revision gone.
    """

    def __init__(self, store: Store, thinker: Thinker) -> None:
        self.thinker = thinker
        self._store = store
        self._rooms: OrderedDict[str, Room] = OrderedDict()  # The least lately used first.
        self._sockets = 0

    def open(self, sitting: Sitting) -> Room:
        """Store a new match."""
        stored = sitting.to_json()
        room = self._admit(Room(self._store.add(stored), sitting, stored))
        self._wake_computer(room)
        return room

    def room(self, match_id: str) -> Room:
        """Find a match. If the server stopped while the computer was thinking, it goes on."""
        if room := self._rooms.get(match_id):
            self._rooms.move_to_end(match_id)
        else:
            room = self._admit(self._load(match_id))
        self._wake_computer(room)
        return room

    @contextmanager
    def changing(self, room: Room) -> Iterator[Sitting]:
        """Lend out a sitting to be changed, and store the change or else take it back."""
        yield room.sitting
        changed = room.sitting.to_json()
        try:
            self._store.save(room.id, changed)
        except HTTPException:
            room.sitting = Sitting.from_json(room.stored)
            raise
        room.stored, room.trouble = changed, None
        room.tell_watchers()
        self._wake_computer(room)

    @contextmanager
    def watching(self, room: Room) -> Iterator[Watcher]:
        """Count a socket among a room's watchers."""
        if self._sockets >= limits.SOCKETS:
            raise _crowded(f"the server takes at most {limits.SOCKETS:,} sockets")
        if len(room.watchers) >= limits.SOCKETS_PER_MATCH:
            raise _crowded(f"a match takes at most {limits.SOCKETS_PER_MATCH} sockets")
        watcher = Watcher()
        watcher.behind.set()
        room.watchers.add(watcher)
        self._count_sockets(+1)
        try:
            yield watcher
        finally:
            self._count_sockets(-1)
            room.watchers.remove(watcher)
            if watcher.seat is not None:
                room.tell_watchers()

    def _count_sockets(self, change: int) -> None:
        self._sockets += change
        self.thinker.gives_way = self._sockets >= limits.SOCKETS_THAT_COME_FIRST

    def _load(self, match_id: str) -> Room:
        stored = self._store.load(match_id)
        try:
            return Room(match_id, Sitting.from_json(stored), stored)
        except (ValueError, TypeError, LookupError, AttributeError):
            raise HTTPException(HTTPStatus.GONE, "this match is damaged in the database") from None

    def _admit(self, room: Room) -> Room:
        """Keep a room in memory, in place of those that have been idle longest."""
        for _ in range(len(self._rooms) + 1 - self._sockets - limits.IDLE_MATCHES_IN_MEMORY):
            idle = (old for old in self._rooms.values() if not (old.watchers or old.computer))
            if oldest := next(idle, None):
                del self._rooms[oldest.id]
        self._rooms[room.id] = room
        return room

    def _wake_computer(self, room: Room) -> None:
        if room.computer is None and room.sitting.computer_due is not None:
            room.computer = asyncio.create_task(self._play_computer(room))

    async def _play_computer(self, room: Room) -> None:
        try:
            while (seat := room.sitting.computer_due) is not None:
                try:
                    await self._take_turn(room, seat)
                except HTTPException as refusal:
                    room.trouble = refusal.detail
                    room.tell_watchers()
                    if not room.watchers:
                        return  # Whoever next asks for the match wakes the computer again.
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            room.computer = None

    async def _take_turn(self, room: Room, seat: int) -> None:
        asked_at, earliest = room.sitting.revision, time.monotonic() + _SHORTEST_THOUGHT_SECONDS
        answer = await self._decide(room.sitting, seat)
        await asyncio.sleep(earliest - time.monotonic())
        if room.sitting.revision == asked_at:  # Else the player took back a move, or resigned.
            with self.changing(room) as sitting:
                answer(sitting)

    async def _decide(self, sitting: Sitting, seat: int) -> Callable[[Sitting], None]:
        ask, match = self.thinker.ask, sitting.match
        computer = match.players[seat]
        if sitting.open_offer:
            question = partial(questions.accepts_draw, match.game.position, match.mark(computer))
            agreed = await ask("play", question, match.rules)
            return lambda now: now.act(seat, "accept" if agreed else "decline")
        cell = await ask(
            "play", partial(questions.move, sitting.record), match.rules, computer.level
        )
        return lambda now: now.move(seat, cell)


def _crowded(limit: str) -> HTTPException:
    return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, limit)
