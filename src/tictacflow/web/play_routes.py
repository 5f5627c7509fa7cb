"""The routes that make, join, follow and play a match. Those in the schema are public."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, StrictInt

from tictacflow.match import Match, Player
from tictacflow.rules import Mark, Rules
from tictacflow.web.lobby import Lobby, Room, Watcher
from tictacflow.web.sitting import Action, Opponent, Sitting
from tictacflow.web.views import Json

router = APIRouter(prefix="/api/matches")

_SEEDS = 1_000_000
_REFUSED = 4000  # A refused socket closes with this code plus the HTTP status.


class NewMatch(BaseModel):
    """With only `game` and `name`, a match that a friend joins."""

    game: str
    name: str = ""
    mark: Mark = Mark.X
    opponent: Opponent = "friend"
    level: str = "medium"
    other_name: str = ""


class Guest(BaseModel):
    name: str = ""


class Move(BaseModel):
    cell: str
    revision: StrictInt


class Deed(BaseModel):
    action: Action
    revision: StrictInt


def lobby_of(connection: HTTPConnection) -> Lobby:
    """Return the lobby of the server that a request came to."""
    lobby: Lobby = connection.app.state.lobby
    return lobby


def seat_of(request: Request, room: Room) -> int:
    """Return the seat whose token a request bears, or refuse it."""
    token = _token(request)
    if token is None:
        message = "this needs a seat's token, in the header Authorization: Bearer"
        raise HTTPException(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
    seat = room.sitting.seat_of(token)
    if seat is None:
        raise HTTPException(HTTPStatus.FORBIDDEN, "that token holds no seat in this match")
    return seat


@router.post("", status_code=HTTPStatus.CREATED)
async def create(wish: NewMatch, request: Request) -> Json:
    """Make a match, and return its `id` and the `token` of the seat that starts."""
    other, seed = Player(wish.other_name), None
    if wish.opponent == "computer":
        other, seed = Player("", wish.level), secrets.randbelow(_SEEDS)
    match = Match(Rules.parse(wish.game), wish.name, other, mark=wish.mark, seed=seed)
    sitting = Sitting(match, wish.opponent)
    token = sitting.take_seat(0)
    return {"id": lobby_of(request).open(sitting).id, "token": token}


@router.post("/{match_id}/join")
async def join(match_id: str, guest: Guest, request: Request) -> Json:
    """Take the second seat, and return its `token`."""
    lobby = lobby_of(request)
    room = lobby.room(match_id)
    if room.sitting.awaits_friend and room.sitting.seat_of(_token(request)) is not None:
        return {"token": _token(request)}  # The host, following their own invitation.
    with lobby.changing(room) as sitting:
        return {"token": sitting.join(guest.name)}


@router.get("/{match_id}")
async def state(match_id: str, request: Request) -> Json:
    """Return the state: `revision`, the current game's `moves`, and the rest."""
    room = lobby_of(request).room(match_id)
    return {**room.view(), "seat": room.sitting.seat_of(_token(request))}


@router.post("/{match_id}/moves")
async def move(match_id: str, wish: Move, request: Request) -> Response:
    """Play a cell in answer to a revision, and return the new state."""
    with _turn(request, match_id, wish.revision) as (room, seat):
        room.sitting.move(seat, wish.cell)
    return await _answer(room)


@router.post("/{match_id}/actions", include_in_schema=False)
async def act(match_id: str, wish: Deed, request: Request) -> Response:
    """Resign, offer, answer an offer, play again or finish, and return the new state."""
    with _turn(request, match_id, wish.revision) as (room, seat):
        room.sitting.act(seat, wish.action)
    return await _answer(room)


@router.websocket("/{match_id}/socket")
async def follow(match_id: str, socket: WebSocket) -> None:
    """Send the state now, after every change, and in answer to any message."""
    lobby = lobby_of(socket)
    await socket.accept()
    try:
        room = lobby.room(match_id)
        with lobby.watching(room) as watcher:
            sending = asyncio.create_task(_keep_up_to_date(socket, room, watcher))
            try:
                await _hear(socket, room, watcher)
            finally:
                sending.cancel()
    except HTTPException as refusal:
        with suppress(WebSocketDisconnect):
            await socket.close(_REFUSED + refusal.status_code, refusal.detail[:120])


def _token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


@contextmanager
def _turn(request: Request, match_id: str, revision: int) -> Iterator[tuple[Room, int]]:
    """Let a seat change its match, provided that it has seen the latest revision."""
    lobby = lobby_of(request)
    room = lobby.room(match_id)
    seat = seat_of(request, room)
    if revision != room.sitting.revision:
        message = f"the game has moved on: it is at revision {room.sitting.revision}"
        raise HTTPException(HTTPStatus.CONFLICT, message)
    with lobby.changing(room):
        yield room, seat


async def _answer(room: Room) -> Response:
    answer = Response(room.state, media_type="application/json")
    await asyncio.sleep(0)  # The sockets go first: the mover knows their move, the friend doesn't.
    return answer


async def _keep_up_to_date(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Either means that the socket has closed.
        while await watcher.behind.wait():
            watcher.behind.clear()
            await socket.send_text(room.state)


async def _hear(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    """A page sends its token, if it has one, to show that it's there and to test the line."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        watcher.behind.set()
        seat = room.sitting.seat_of(message.get("text"))
        if seat != watcher.seat:
            watcher.seat = seat
            room.tell_watchers()
