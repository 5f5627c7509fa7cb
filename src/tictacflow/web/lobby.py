"""The matches in play. Every change passes through here: made, stored, and only then told."""

import asyncio
import json
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus

from tictacflow.service.errors import DamagedError, UnavailableError
from tictacflow.service.jobs import lane_for
from tictacflow.service.messages import Json
from tictacflow.service.routes.api import Api
from tictacflow.service.session import opponent, views
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import from_json, to_json
from tictacflow.web import limits
from tictacflow.web.database import Database
from tictacflow.web.pool import ComputerPool
from tictacflow.web.quotas import visitor

_LEAST_REPLY_SECONDS = 0.4  # An instant reply would hide the player's own move.
_RETRY_SECONDS = 2

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(eq=False, slots=True)
class Watcher:
    """An open socket. It is woken, not sent to, so a slow one holds up nobody."""

    seat: int | None = None
    behind: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class Room:
    """A match in memory, and whoever is watching it."""

    id: str
    session: Session
    stored: str  # The session as the database has it.
    watchers: set[Watcher] = field(default_factory=set)
    computer: asyncio.Task[None] | None = None
    computer_state: tuple[int, bool] | None = None  # The state that it is thinking about.
    trouble: str | None = None  # Why the computer hasn't answered.
    _view: Json | None = None
    _text: str | None = None

    @property
    def view(self) -> Json:
        """The match as it is now, described once for all who are told of it."""
        if self._view is None:
            online = {watcher.seat for watcher in self.watchers}
            self._view = views.of_session(self.session, online, self.trouble)
        return self._view

    @property
    def text(self) -> str:
        """The `view` as JSON."""
        if self._text is None:
            self._text = encode(self.view)
        return self._text

    def tell_watchers(self) -> None:
        """Let every socket know that the view has changed."""
        self._view = self._text = None
        for watcher in self.watchers:
            watcher.behind.set()


class Lobby:
    """The service's `Store` on a server. It also has the computer take its turns.

    All of this runs on the event loop, and a change never awaits. So changes can't interleave,
    and of two moves that answer one revision, the second finds that revision gone.
    """

    is_private = False

    def __init__(self, database: Database, pool: ComputerPool) -> None:
        self.api = Api(self)
        self.pool = pool
        self._database = database
        self._rooms: OrderedDict[str, Room] = OrderedDict()  # The least lately used first.
        self._sockets = 0

    def load(self, match_id: str) -> Session:
        return self.room(match_id).session

    def view(self, match_id: str) -> Json:
        return self.room(match_id).view

    def add(self, match_id: str, session: Session) -> None:
        visitor.get().take("new matches")
        stored = encode(to_json(session))
        self._database.add(match_id, stored)
        for player in session.match.players:
            if player.level:
                self.pool.warm_up(lane_for(session.match.rules, player.level))
        self._schedule_computer(self._admit(Room(match_id, session, stored)))

    def save(self, match_id: str, session: Session) -> None:
        room, changed = self._rooms[match_id], encode(to_json(session))
        try:
            self._database.save(match_id, changed)
        except UnavailableError:
            room.session = _decode(room.stored)
            raise
        room.stored, room.trouble = changed, None
        room.tell_watchers()
        self._schedule_computer(room)

    def room(self, match_id: str) -> Room:
        """Find a match. If the server stopped while the computer was thinking, it goes on."""
        if room := self._rooms.get(match_id):
            self._rooms.move_to_end(match_id)
        else:
            stored = self._database.load(match_id)
            room = self._admit(Room(match_id, _decode(stored), stored))
        self._schedule_computer(room)
        return room

    def forget(self, match_id: str) -> bool:
        """Delete a match, unless somebody is at it. Tell whether it has gone."""
        room = self._rooms.get(match_id)
        if room and (room.watchers or room.computer):
            return False
        self._database.delete(match_id)
        self._rooms.pop(match_id, None)
        return True

    @contextmanager
    def watching(self, room: Room) -> Iterator[Watcher]:
        """Count a socket among a room's watchers."""
        if self._sockets >= limits.SOCKETS:
            raise UnavailableError(f"the server takes at most {limits.SOCKETS:,} sockets")
        if len(room.watchers) >= limits.SOCKETS_PER_MATCH:
            raise UnavailableError(f"a match takes at most {limits.SOCKETS_PER_MATCH} sockets")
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
        self.pool.gives_way = self._sockets >= limits.SOCKETS_THAT_COME_FIRST

    def _admit(self, room: Room) -> Room:
        """Keep a room in memory, in place of those that have been idle longest."""
        for _ in range(len(self._rooms) + 1 - self._sockets - limits.IDLE_MATCHES_IN_MEMORY):
            idle = (old for old in self._rooms.values() if not (old.watchers or old.computer))
            if oldest := next(idle, None):
                del self._rooms[oldest.id]
        self._rooms[room.id] = room
        return room

    def _schedule_computer(self, room: Room) -> None:
        """Have the computer think about what it owes now, and about nothing else."""
        owed = opponent.state_to_answer(room.session)
        if owed != room.computer_state:
            if room.computer:
                room.computer.cancel()
            room.computer_state = owed
            room.computer = asyncio.create_task(self._take_turn(room)) if owed else None

    async def _take_turn(self, room: Room) -> None:
        while job := opponent.job_for(room.session, room.id):
            earliest = time.monotonic() + _LEAST_REPLY_SECONDS
            result = await self.pool.run(job)
            await asyncio.sleep(earliest - time.monotonic())
            answer = self.api.finish(job, result)
            if answer.status == HTTPStatus.OK:
                return
            room.trouble = answer.body["detail"]
            room.tell_watchers()
            if not room.watchers:
                break  # Whoever next asks for the match wakes the computer again.
            await asyncio.sleep(_RETRY_SECONDS)
        room.computer = room.computer_state = None


def _decode(stored: str) -> Session:
    try:
        value = json.loads(stored)
    except ValueError:
        raise DamagedError("this match is damaged in the database") from None
    return from_json(value)
